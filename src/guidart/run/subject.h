#pragma once

#include "guidart/driver/pool.h"
#include "guidart/model/gui_model.h"
#include "guidart/model/test_case.h"
#include "guidart/rip/offers.h"

namespace guidart {

/// One build, and the means to run it.
struct Subject {
  /// As the user gave it.
  std::string command;
  Pool& pool;
  EventSettings events;
  /// Of all other settings that bear on what the application shows.
  Key settings = 0;
};

/// Starts the application once. `reaction` says how that went; a build that does not start has only
/// its command for facts.
BuildFacts examine(const Subject& subject, Reaction& reaction);

/// Whether the test takes a step that the user has asked to avoid since it was recorded.
bool is_avoided(const GuiModel& model, const RecordedTest& recorded, const EventSettings& settings);

/// The same for two launches exactly if work from one can be used with the other.
Key fingerprint_of(const Subject& subject, const BuildFacts& build);

} // namespace guidart
