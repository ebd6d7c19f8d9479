#include "guidart/model/gui_model.h"

#include <algorithm>

namespace guidart {
namespace {

bool is_same(const KnownProblem& problem, Key event, const Reaction& reaction) {
  return (problem.events.empty() ? 0 : problem.events.back()) == event &&
         problem.reaction.ending == reaction.ending &&
         (reaction.ending == Ending::hung || problem.reaction.detail == reaction.detail);
}

} // namespace

const Event* GuiModel::find(Key id) const {
  const auto found = positions_.find(id);
  return found != positions_.end() ? &events_[found->second] : nullptr;
}

Event* GuiModel::find(Key id) {
  const auto found = positions_.find(id);
  return found != positions_.end() ? &events_[found->second] : nullptr;
}

void GuiModel::add(Event event) {
  if (positions_.emplace(event.id, events_.size()).second) {
    events_.push_back(std::move(event));
  }
}

void GuiModel::remove(Key id) {
  std::erase_if(events_, [id](const Event& event) { return event.id == id; });
  positions_.erase(id);
  for (std::size_t i = 0; i < events_.size(); ++i) {
    positions_[events_[i].id] = i;
  }
}

void GuiModel::add_problem(KnownProblem problem) {
  const Key event = problem.events.empty() ? 0 : problem.events.back();
  const auto known = std::ranges::find_if(
      problems, [&](const KnownProblem& other) { return is_same(other, event, problem.reaction); });
  if (known == problems.end()) {
    problems.push_back(std::move(problem));
  } else if (problem.events.size() < known->events.size()) {
    *known = std::move(problem);
  }
}

bool GuiModel::knows_problem(Key event, const Reaction& reaction) const {
  return std::ranges::any_of(
      problems, [&](const KnownProblem& problem) { return is_same(problem, event, reaction); });
}

std::vector<std::string> GuiModel::names_of(const std::vector<Key>& ids) const {
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const Key id : ids) {
    names.push_back(at(id).name);
  }
  return names;
}

std::size_t GuiModel::window_count() const {
  return static_cast<std::size_t>(std::ranges::count(catalog.widgets(), Key{0}, &Placed::parent));
}

} // namespace guidart
