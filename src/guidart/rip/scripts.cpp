#include "guidart/rip/scripts.h"

#include "guidart/model/error.h"
#include "guidart/model/held_back.h"
#include "guidart/model/text.h"
#include "guidart/oracle/words.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t most_suggestions = 5;

bool has_sequence(const GuiModel& model, const Script& script) {
  return std::ranges::any_of(model.sequences, [&](const std::vector<Key>& events) {
    return model.setup_of(events) == setup_id(script.setup) &&
           model.names_of(events) == script.steps;
  });
}

std::string suggestions_for(const std::string& step, const std::vector<Offer>& offers) {
  const auto unlikeness = [&](const std::string& name) {
    std::size_t size = 0;
    for (const Hunk& hunk : word_diff(step, name)) {
      size += hunk.from.of(step).size() + hunk.to.of(name).size();
    }
    return size;
  };
  std::vector<std::string> names;
  for (const Offer& offer : offers) {
    if (offer.obstacle.empty() && !offer.is_guess) {
      names.push_back(offer.event.name);
    }
  }
  std::ranges::stable_sort(names, {}, unlikeness);
  names.resize(std::min(names.size(), most_suggestions));
  return "Write each step as reports show it, and include those that open windows. The nearest at "
         "that point are:\n" +
         join(names, "\n");
}

class ScriptReader {
public:
  ScriptReader(GuiModel& model, Pool& pool, const EventSettings& settings, const Aliases& aliases)
      : model_(model), pool_(pool), settings_(settings), aliases_(aliases) {}

  /// Each step in turn is added to the events with which the next visit starts.
  std::vector<Key> read(const Script& script, bool is_opening) {
    std::vector<Key> events;
    for (const std::string& step : script.steps) {
      const Visit before = visit(script, events, step);
      if (is_opening && !events.empty()) {
        expect_delivery(script, before.journey);
      }
      Event event = find(script, step, before);
      // Ripping must stay free to find the same event, and its own way there.
      event.id = key_of(event.id, is_opening ? "opening" : "written", step);
      event.use = Use::written;
      events.push_back(event.id);
      model_.add(std::move(event));
    }
    const Journey last = visit(script, events, "").journey;
    if (is_opening && !last.reaction.running()) {
      fail(script, last);
    }
    if (is_opening && !events.empty()) {
      expect_delivery(script, last);
    }
    return events;
  }

private:
  Visit visit(const Script& script, const std::vector<Key>& events, const std::string& next) {
    EventSettings settings = settings_;
    settings.own_events.assign(next.empty() ? 0 : 1, next);
    const Key setup = setup_id(script.setup);
    Visit result;
    pool_.for_each(1, [&](Worker& worker, std::size_t) {
      result = pay_visit(worker, {model_, settings, aliases_, {}},
                         events.empty() && setup != 0 ? std::vector{setup} : events);
      return true;
    });
    if (!result.journey.complete || (!next.empty() && !result.journey.reaction.running())) {
      fail(script, result.journey);
    }
    return result;
  }

  /// A login that did not get through would leave the set-up testing the login page once more.
  void expect_delivery(const Script& script, const Journey& journey) const {
    HeldBack held;
    for (const SharedWidget& node : journey.held_back()) {
      held.add(*node);
    }
    if (!held.empty()) {
      throw ToolError(ExitStatus::cannot_test,
                      fmt::format("{}: the step '{}' needs a request that was held back",
                                  script.origin, model_.at(journey.trace.back().event).name),
                      "If it is harmless, allow it in guidart.toml:\n" + held.settings() +
                          "\nList under `block` whatever the page can do without.");
    }
  }

  [[noreturn]] void fail(const Script& script, const Journey& journey) const {
    const Key last = journey.trace.back().event;
    throw ToolError(ExitStatus::usage,
                    fmt::format("{}: the steps end at '{}': {}", script.origin,
                                last != 0 ? model_.at(last).name : "start",
                                journey.reaction.detail),
                    journey.reaction.output);
  }

  /// A widget's own event of that name comes after the one that is read from the words.
  static Event find(const Script& script, const std::string& step, const Visit& visit) {
    const Offer* found = nullptr;
    for (const Offer& offer : visit.offers) {
      found =
          offer.event.name == step && (found == nullptr || offer.obstacle.empty()) ? &offer : found;
    }
    if (found == nullptr) {
      throw ToolError(ExitStatus::usage,
                      fmt::format("{}: there is no event '{}'", script.origin, step),
                      suggestions_for(step, visit.offers));
    }
    if (!found->obstacle.empty()) {
      throw ToolError(ExitStatus::usage,
                      fmt::format("{}: cannot {}: {}", script.origin, step, found->obstacle),
                      "Add the steps that make it possible.");
    }
    return found->event;
  }

  GuiModel& model_;
  Pool& pool_;
  const EventSettings& settings_;
  const Aliases& aliases_;
};

} // namespace

std::vector<Key> add_scripts(GuiModel& model, Pool& pool, const EventSettings& settings,
                             const Aliases& aliases) {
  ScriptReader reader(model, pool, settings, aliases);
  std::vector<Key> added;
  for (const Script& script : settings.setups) {
    if (const Key id = setup_id(script.setup); model.find(id) == nullptr) {
      model.add({.id = id,
                 .action = "set up",
                 .input = script.setup,
                 .name = "start with the set-up " + one_line(script.setup),
                 .use = Use::written,
                 .setup = id});
      const std::vector<Key> opening = reader.read(script, true);
      model.find(id)->via = opening;
      model.sequences.push_back({id});
      added.push_back(id);
    }
  }
  for (const Script& script : settings.sequences) {
    if (!has_sequence(model, script)) {
      const std::vector<Key> events = reader.read(script, false);
      model.sequences.push_back(events);
    }
  }
  return added;
}

std::vector<std::string> notes_on_scripts(const GuiModel& model, const EventSettings& settings) {
  std::vector<std::string> notes;
  const auto note_missing = [&](const char* kind, const Script& script) {
    notes.push_back(fmt::format(
        "the {} at {} is not in the baseline, and was not run; `guidart record --missing` adds it",
        kind, script.origin));
  };
  for (const Script& script : settings.setups) {
    if (const Event* setup = model.find(setup_id(script.setup)); setup == nullptr) {
      note_missing("set-up", script);
    } else if (model.names_of(setup->via) != script.steps) {
      notes.push_back(fmt::format("the set-up at {} ran with the steps that it had when it was "
                                  "recorded; `guidart record` takes the new ones",
                                  script.origin));
    }
  }
  for (const Script& script : settings.sequences) {
    if (!has_sequence(model, script)) {
      note_missing("sequence", script);
    }
  }
  return notes;
}

} // namespace guidart
