#pragma once

namespace guidart {

/// Makes Ctrl-C and SIGTERM ask for an orderly stop. A second one ends the process at once.
void catch_interrupts();

/// Throws a ToolError with the status `interrupted` if a stop was asked for.
void stop_if_interrupted();

} // namespace guidart
