#include "guidart/store/baseline.h"

#include "embedded/baseline.sql.h"
#include "embedded/states.sql.h"
#include "guidart/store/encoding.h"

#include <algorithm>

namespace guidart {
namespace {

Database::Format baseline_format() {
  return {"baseline", 0x67644c42, 1, std::string(embedded::states_sql) + embedded::baseline_sql};
}

} // namespace

Baseline::Baseline(const fs::path& path, Database::Access access)
    : database_(path, baseline_format(), access), states_(database_) {
  const bool has_info = database_.read_document(
      "info", [&](const std::string& text) { info = decode<BaselineInfo>(text); });
  const bool has_model = database_.read_document(
      "model", [&](const std::string& text) { model = decode<GuiModel>(text); });
  if (access == Database::Access::read && (!has_info || !has_model)) {
    database_.fail_as_damaged("it has no model");
  }
}

std::vector<RecordedTest> Baseline::tests() {
  std::vector<std::pair<Key, RecordedTest>> ordered;
  database_.query("SELECT id, events, trace, stale FROM tests", {}, [&](const Database::Row& row) {
    RecordedTest recorded{
        {decode_keys(row.bytes(1))}, decode_trace(row.bytes(2)), row.number(3) != 0};
    const auto is_known = [&](Key event) { return model.find(event) != nullptr; };
    if (stored(recorded.test.id()) != row.number(0) ||
        !std::ranges::all_of(events_of(recorded.trace, recorded.trace.size()), is_known) ||
        !std::ranges::all_of(recorded.test.events, is_known)) {
      database_.fail_as_damaged("a test does not match the model");
    }
    ordered.emplace_back(mix(recorded.test.id(), info.size.seed), std::move(recorded));
  });
  std::ranges::sort(ordered, {}, [&](const auto& entry) {
    return std::pair(model.rank_of(entry.second.test.events), entry.first);
  });
  std::vector<RecordedTest> tests;
  tests.reserve(ordered.size());
  for (auto& [order, recorded] : ordered) {
    tests.push_back(std::move(recorded));
  }
  return tests;
}

void Baseline::put(const RecordedTest& recorded) {
  database_.execute("INSERT OR REPLACE INTO tests VALUES (?, ?, ?, ?)",
                    {stored(recorded.test.id()), encode_keys(recorded.test.events),
                     encode_trace(recorded.trace), recorded.stale ? 1 : 0});
}

std::shared_ptr<const State> Baseline::state(Key hash) {
  std::shared_ptr<const State> found = states_.find(hash);
  if (found == nullptr) {
    database_.fail_as_damaged("a state is missing");
  }
  return found;
}

void Baseline::commit() {
  database_.put_document("model", encode(model));
  checkpoint();
}

void Baseline::checkpoint() {
  database_.put_document("info", encode(info));
  database_.commit();
}

} // namespace guidart
