#pragma once

#include "guidart/model/gui_model.h"
#include "guidart/model/test_case.h"
#include "guidart/rip/session.h"

#include <memory>
#include <optional>

namespace guidart {

/// One launch in which some events were performed, or as many as could be.
struct Journey {
  /// Still running, unless the last step ended it.
  std::unique_ptr<Session> session;
  Trace trace;
  /// One for each step that left the application running.
  std::vector<State> states;
  /// To the last step.
  Reaction reaction;
  /// Whether it got as far as performing the last event.
  bool complete = false;

  /// The crash, the hang or the uncaught exception of the last step.
  [[nodiscard]] std::optional<KnownProblem> problem() const;
  /// The requests that the last step made and that were held back.
  [[nodiscard]] std::vector<SharedWidget> held_back() const;

  /// Whether the last step left the application running, and just as it was.
  [[nodiscard]] bool changed_nothing() const {
    return reaction.running() && trace.size() > 1 &&
           trace.back().state == trace[trace.size() - 2].state;
  }
};

/// Starts the application with their set-up, and performs `events`. Before each that is not
/// possible yet, it performs the events through which ripping reached it: those that open its
/// window or enable it. A hang is believed only if it happens again with longer deadlines.
Journey travel(Driver& driver, const GuiModel& model, const std::vector<Key>& events,
               const Aliases& aliases = {});

} // namespace guidart
