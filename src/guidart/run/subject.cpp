#include "guidart/run/subject.h"

#include "guidart/model/text.h"

#include <algorithm>

namespace guidart {

BuildFacts examine(const Subject& subject, Reaction& reaction) {
  BuildFacts build;
  subject.pool.with_driver([&](Driver& driver) {
    reaction = driver.start(1, {});
    build = reaction.running() ? driver.describe() : BuildFacts{};
  });
  build.command = subject.command;
  return build;
}

bool is_avoided(const GuiModel& model, const RecordedTest& recorded,
                const EventSettings& settings) {
  return std::ranges::any_of(recorded.trace, [&](const Step& step) {
    return step.event != 0 && settings.avoids(model.at(step.event));
  });
}

Key fingerprint_of(const Subject& subject, const BuildFacts& build) {
  Key key =
      key_of(subject.command, subject.settings, build.directory, join(subject.events.avoid, "\n"));
  for (const auto* facts : {&build.files, &build.machine, &subject.events.texts}) {
    for (const auto& [name, value] : *facts) {
      key = key_of(key, name, value);
    }
  }
  for (const auto* scripts : {&subject.events.setups, &subject.events.sequences}) {
    for (const Script& script : *scripts) {
      key = key_of(key, script.setup, join(script.steps, "\n"));
    }
  }
  return mix(key, join(subject.events.own_events, "\n"));
}

} // namespace guidart
