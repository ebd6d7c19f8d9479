#pragma once

#include "guidart/run/subject.h"
#include "guidart/store/records.h"

/// Whether the application runs on the display or without one, and whether it branches there.
namespace guidart {

/// Chooses for a good build that has just started on the display with the facts `on_display`. Qt
/// does without the display if it then offers the same events. Pins the choice.
BaselineInfo choose_platform(const Subject& subject, const BuildFacts& on_display);

/// Looks on the display at the known problems and at `idle_events`, which changed nothing. If the
/// display makes a difference to one, this changes `info` and the pin, and returns false.
bool confirm_platform(const Subject& subject, const GuiModel& model,
                      const std::vector<Key>& idle_events, const BuildFacts& on_display,
                      BaselineInfo& info);

/// From now on, the subject runs as the baseline's build did.
void pin_platform(const Subject& subject, const BaselineInfo& info);

/// Users run the application on a display. If the tests do not, this starts it there once.
Reaction start_on_display(const Subject& subject, const BaselineInfo& info);

} // namespace guidart
