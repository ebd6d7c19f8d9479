#include "guidart/oracle/grouping.h"

#include <algorithm>
#include <numeric>

namespace guidart {
namespace {

constexpr std::size_t id_digits = 6;

std::size_t root_of(const std::vector<std::size_t>& leaders, std::size_t entry) {
  while (leaders[entry] != entry) {
    entry = leaders[entry];
  }
  return entry;
}

void attach(std::vector<std::size_t>& leaders, std::size_t follower, std::size_t leader) {
  leaders[root_of(leaders, follower)] = root_of(leaders, leader);
}

std::ptrdiff_t odd_inputs_in(const std::vector<Key>& events, const GuiModel& model) {
  return std::ranges::count_if(events, [&](Key id) {
    const Event* event = model.find(id);
    return event != nullptr && event->is_odd_input();
  });
}

void add_difference(Finding& finding, const Difference& difference) {
  const bool listed = std::ranges::any_of(finding.differences, [&](const Difference& other) {
    return other.key == difference.key && other.property == difference.property;
  });
  if (!listed && !difference.property.empty()) {
    finding.differences.push_back(difference);
  }
}

} // namespace

void Grouping::add(const RecordedTest& test, const std::vector<Symptom>& symptoms) {
  std::vector<Occurrence>& occurrences = tests_.emplace_back();
  for (const Symptom& symptom : symptoms) {
    const auto [position, is_new] = positions_.emplace(symptom.id, entries_.size());
    if (is_new) {
      entries_.emplace_back();
    }
    std::vector<Key> events = events_of(test.trace, symptom.step);
    if (Entry& entry = entries_[position->second];
        is_new || std::pair(symptom.step, odd_inputs_in(events, model_)) <
                      std::pair(entry.symptom.step, odd_inputs_in(entry.events, model_))) {
      entry = {symptom, test.test.id(), std::move(events)};
    }
    occurrences.push_back({position->second, static_cast<std::uint32_t>(symptom.step),
                           symptom.is_effect, symptom.cause});
  }
}

bool Grouping::precedes(std::size_t left, std::size_t right) const {
  return std::pair(entries_[left].symptom.step, left) <
         std::pair(entries_[right].symptom.step, right);
}

std::optional<std::size_t> Grouping::explanation(const std::vector<Occurrence>& test,
                                                 std::size_t index) const {
  const Occurrence& own = test[index];
  if (const auto cause = positions_.find(own.cause); cause != positions_.end()) {
    return cause->second;
  }
  const Symptom& symptom = entries_[own.entry].symptom;
  std::optional<std::size_t> found;
  for (const Occurrence& other : test) {
    const bool same_step =
        other.step == own.step && own.is_effect && precedes(other.entry, own.entry);
    const bool same_widget =
        other.step < own.step &&
        entries_[other.entry].symptom.edit.difference.key == symptom.edit.difference.key;
    if (symptom.kind == Verdict::changed && other.is_effect && (same_step || same_widget) &&
        (!found || precedes(other.entry, *found))) {
      found = other.entry;
    }
  }
  return found;
}

std::vector<std::size_t> Grouping::find_leaders() const {
  std::vector<bool> stands_alone(entries_.size());
  std::vector<std::optional<std::size_t>> explained_by(entries_.size());
  for (const std::vector<Occurrence>& test : tests_) {
    for (std::size_t i = 0; i < test.size(); ++i) {
      if (const std::size_t entry = test[i].entry; !stands_alone[entry]) {
        const std::optional<std::size_t> cause = explanation(test, i);
        stands_alone[entry] = !cause;
        explained_by[entry] = explained_by[entry] ? explained_by[entry] : cause;
      }
    }
  }
  std::vector<std::size_t> leaders(entries_.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  std::unordered_map<Key, std::size_t> first_alike;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    if (!stands_alone[i]) {
      attach(leaders, i, explained_by[i].value_or(i));
    } else if (entry.symptom.kind == Verdict::changed) {
      const Key moment = key_of(entry.test, entry.symptom.step);
      for (const Key trait : {entry.symptom.edit.difference.key, entry.symptom.edit.likeness}) {
        attach(leaders, i, first_alike.emplace(mix(moment, trait), i).first->second);
      }
    }
  }
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    leaders[i] = root_of(leaders, i);
  }
  return leaders;
}

std::vector<Finding> Grouping::findings() const {
  const std::vector<std::size_t> leaders = find_leaders();
  std::map<std::size_t, Finding> by_leader;
  for (const std::size_t leader : std::set(leaders.begin(), leaders.end())) {
    const Entry& entry = entries_[leader];
    by_leader[leader] = {.id = to_hex(entry.symptom.id, id_digits),
                         .kind = entry.symptom.kind,
                         .test = entry.test,
                         .events = model_.names_of(entry.events),
                         .reaction = entry.symptom.reaction};
    add_difference(by_leader[leader], entry.symptom.edit.difference);
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Finding& finding = by_leader[leaders[i]];
    finding.symptoms.push_back(entries_[i].symptom.id);
    if (entries_[i].events == entries_[leaders[i]].events) {
      add_difference(finding, entries_[i].symptom.edit.difference);
    }
  }
  for (const std::vector<Occurrence>& test : tests_) {
    std::set<std::size_t> shown;
    for (const Occurrence& occurrence : test) {
      by_leader[leaders[occurrence.entry]].tests +=
          shown.insert(leaders[occurrence.entry]).second ? 1 : 0;
    }
  }
  std::vector<Finding> findings;
  findings.reserve(by_leader.size());
  for (auto& [leader, finding] : by_leader) {
    findings.push_back(std::move(finding));
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::pair(-static_cast<int>(finding.kind), finding.events.size());
  });
  return findings;
}

} // namespace guidart
