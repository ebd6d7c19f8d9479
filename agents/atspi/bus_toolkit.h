#pragma once

#include "atspi/bus.h"
#include "loop/toolkit.h"

#include <memory>

namespace guidart::agent::atspi {

/// What the agent's own loop needs to know.
struct Progress {
  void (*run_due_stage)() = nullptr;
  bool has_shown_a_window = false;
};

std::unique_ptr<Toolkit> make_bus_toolkit(Bus& bus, Progress& progress);

} // namespace guidart::agent::atspi
