#include "guidart/run/comparison.h"

#include <algorithm>

namespace guidart {
namespace {

/// An application may show where it lies and what it is called, as Qt's default title does.
std::vector<std::pair<std::string, std::string>> places_of(const BuildFacts& old,
                                                           const BuildFacts& current) {
  const fs::path from = old.program;
  const fs::path to = current.program;
  std::vector<std::pair<std::string, std::string>> places{
      {old.directory, current.directory},
      {from, to},
      {from.parent_path(), to.parent_path()},
      {from.parent_path().parent_path(), to.parent_path().parent_path()},
      {from.filename(), to.filename()},
      {from.stem(), to.stem()}};
  std::erase_if(places, [](const auto& place) {
    return place.first == place.second || place.first.size() < 2 || place.second.size() < 2;
  });
  std::ranges::stable_sort(places, std::greater{},
                           [](const auto& place) { return place.second.size(); });
  return places;
}

} // namespace

Comparison::Comparison(Baseline& baseline, const RunInfo& run, std::vector<IgnoreRule> rules,
                       StateLookup observed)
    : baseline_(baseline), level_(run.level), observed_(std::move(observed)),
      tolerance_{.rules = std::move(rules),
                 .first_sight = baseline.model.catalog,
                 .recorded = baseline.info.build.properties,
                 .places = places_of(baseline.info.build, run.build),
                 .varying = run.varying,
                 .other_rendering = baseline.info.build.draws_unlike(run.build)} {
  for (const Mask& mask : baseline.info.masks) {
    tolerance_.masks.add(mask);
  }
  for (const auto& [widget, window] : run.layout.moved) {
    tolerance_.moved.insert(widget);
  }
}

std::vector<Symptom> Comparison::symptoms(const RecordedTest& recorded,
                                          const Observation& observation) const {
  return symptoms(recorded, observation, {});
}

std::vector<Symptom> Comparison::symptoms(const RecordedTest& recorded,
                                          const Observation& observation,
                                          const std::vector<State>& states) const {
  const auto lookup = [&](Key hash) {
    const auto held = std::ranges::find(states, hash, &State::hash);
    return held != states.end() ? std::shared_ptr<const State>(std::shared_ptr<void>(), &*held)
                                : state(hash);
  };
  return Judge{baseline_.model, tolerance_, baseline_.info.accepted, lookup, level_}.symptoms(
      recorded, observation);
}

std::shared_ptr<const State> Comparison::state(Key hash) const {
  const std::shared_ptr<const State> seen = observed_ ? observed_(hash) : nullptr;
  return seen != nullptr ? seen : baseline_.state(hash);
}

} // namespace guidart
