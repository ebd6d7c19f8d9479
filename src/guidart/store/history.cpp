#include "guidart/store/history.h"

#include "embedded/history.sql.h"
#include "embedded/states.sql.h"
#include "guidart/store/encoding.h"

namespace guidart {
namespace {

Database::Format history_format() {
  return {"history", 0x67644849, 1, std::string(embedded::states_sql) + embedded::history_sql};
}

} // namespace

History::History(const fs::path& path, Database::Access access)
    : database_(path, history_format(), access), states_(database_) {
  database_.read_document("latest run",
                          [&](const std::string& text) { latest = decode<RunInfo>(text); });
}

void History::begin(RunInfo run) {
  database_.execute("DELETE FROM observations");
  states_.clear();
  latest = std::move(run);
}

void History::put(Key test, const Observation& observation) {
  database_.execute("INSERT OR REPLACE INTO observations VALUES (?, ?, ?)",
                    {stored(test), encode_trace(observation.trace),
                     observation.reaction.running() ? "" : compress(encode(observation.reaction))});
}

std::unordered_map<Key, Observation> History::observations() {
  std::unordered_map<Key, Observation> found;
  database_.query(
      "SELECT test, trace, reaction FROM observations", {}, [&](const Database::Row& row) {
        found[static_cast<Key>(row.number(0))] = {
            decode_trace(row.bytes(1)),
            row.bytes(2).empty() ? Reaction{} : decode<Reaction>(decompress(row.bytes(2)))};
      });
  return found;
}

void History::add_summary(const RunSummary& summary) {
  database_.execute("INSERT INTO runs (summary) VALUES (?)", {compress(encode(summary))});
}

std::vector<RunSummary> History::summaries() {
  std::vector<RunSummary> found;
  database_.query("SELECT summary FROM runs ORDER BY id", {}, [&](const Database::Row& row) {
    found.push_back(decode<RunSummary>(decompress(row.bytes(0))));
  });
  return found;
}

void History::prune(std::size_t most) {
  std::vector<std::int64_t> ids;
  std::int64_t last_good = 0;
  database_.query("SELECT id, summary FROM runs ORDER BY id", {}, [&](const Database::Row& row) {
    ids.push_back(row.number(0));
    last_good =
        decode<RunSummary>(decompress(row.bytes(1))).is_good_night() ? ids.back() : last_good;
  });
  if (ids.size() > most) {
    database_.execute("DELETE FROM runs WHERE id <= ? AND id != ?",
                      {ids[ids.size() - most - 1], last_good});
  }
}

void History::commit() {
  if (latest) {
    database_.put_document("latest run", encode(*latest));
  }
  database_.commit();
}

} // namespace guidart
