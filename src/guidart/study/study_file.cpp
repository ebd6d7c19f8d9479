#include "guidart/study/study_file.h"

#include "embedded/study.sql.h"
#include "guidart/model/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace guidart {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by their arguments' namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PoolTest, id, length, steps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FaultResult, id, kind, place, diff, discarded, cells, worst,
                                   seconds, screen, screen_test, good_picture, faulty_picture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OracleCosts, tests, bare_seconds, bytes, recording_seconds,
                                   comparing_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unreached, place, name, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Groundwork, key, command, pool, lines, lines_reached, unreached,
                                   costs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Study, seed, shard.number, shard.count, shard.work, planned,
                                   waiting, opportunities, notes)
// NOLINTEND(misc-use-internal-linkage)

namespace {

void store_document(Database& database, const std::string& name, const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  database.put_document(name, bytes);
  database.commit();
}

template <typename Value>
std::optional<Value> stored_document(Database& database, const std::string& name) {
  std::optional<Value> value;
  database.read_document(name, [&](const std::string& bytes) {
    value = nlohmann::json::from_cbor(bytes).get<Value>();
  });
  return value;
}

[[noreturn]] void refuse_shard(const fs::path& shard, const std::string& problem) {
  throw ToolError(ExitStatus::cannot_test, shard.string() + " " + problem,
                  "Each shard needs the same source, baseline, settings and seed, and has to be "
                  "named once.");
}

} // namespace

StudyFile::StudyFile(const fs::path& state, Database::Access access)
    : database_(path_in(state), {"study", 0x67645354, 1, embedded::study_sql}, access) {}

std::optional<Groundwork> StudyFile::groundwork() {
  return stored_document<Groundwork>(database_, "groundwork");
}

void StudyFile::put(const Groundwork& groundwork) {
  database_.execute("DELETE FROM documents");
  store_document(database_, "groundwork", groundwork);
}

std::optional<Screens> StudyFile::screens() {
  return stored_document<Screens>(database_, "screen hashes");
}

void StudyFile::put(const Screens& screens) { store_document(database_, "screen hashes", screens); }

std::optional<FaultResult> StudyFile::fault(Key id) {
  return stored_document<FaultResult>(database_, "fault " + to_hex(id));
}

void StudyFile::put(const FaultResult& fault) {
  store_document(database_, "fault " + to_hex(fault.id), fault);
}

std::optional<Study> StudyFile::study() {
  const auto document = stored_document<nlohmann::json>(database_, "study");
  if (!document) {
    return std::nullopt;
  }
  Study study = *document;
  study.ground = groundwork().value();
  for (const Key id : document->at("faults")) {
    study.faults.push_back(fault(id).value());
  }
  return study;
}

void StudyFile::put(const Study& study) {
  nlohmann::json document = study;
  document["faults"] = nlohmann::json::array();
  for (const FaultResult& fault : study.faults) {
    document["faults"].push_back(fault.id);
  }
  store_document(database_, "study", document);
}

Study merge_studies(const std::vector<fs::path>& shards) {
  std::map<std::size_t, Study> parts;
  for (const fs::path& shard : shards) {
    const std::optional<Study> part = StudyFile(shard, Database::Access::read).study();
    if (!part || part->waiting > 0) {
      refuse_shard(shard, "holds a study that is not finished");
    }
    if (!parts.empty() && (parts.begin()->second.shard.work != part->shard.work ||
                           parts.begin()->second.shard.count != part->shard.count)) {
      refuse_shard(shard, "is a shard of another study than " + shards.front().string());
    }
    if (!parts.emplace(part->shard.number, *part).second) {
      refuse_shard(shard, fmt::format("repeats shard {}", part->shard.number));
    }
  }
  Study whole = parts.begin()->second;
  whole.faults.clear();
  for (std::size_t number = 1; number <= whole.shard.count; ++number) {
    if (!parts.contains(number)) {
      refuse_shard(fmt::format("shard {}/{}", number, whole.shard.count), "is missing");
    }
    std::ranges::move(parts[number].faults, std::back_inserter(whole.faults));
  }
  whole.shard = {.work = whole.shard.work};
  return whole;
}

} // namespace guidart
