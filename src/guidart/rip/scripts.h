#pragma once

#include "guidart/driver/pool.h"
#include "guidart/rip/visit.h"

/// The set-ups and the sequences that the user wrote.
namespace guidart {

/// Turns into events of `model` those that it lacks, by performing them. Returns the new set-ups.
/// Throws a ToolError that names the first step that the application does not have.
std::vector<Key> add_scripts(GuiModel& model, Pool& pool, const EventSettings& settings,
                             const Aliases& aliases);

/// A line for each that `model` lacks, or has with other steps.
std::vector<std::string> notes_on_scripts(const GuiModel& model, const EventSettings& settings);

} // namespace guidart
