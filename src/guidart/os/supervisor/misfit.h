#pragma once

#include <string>
#include <sys/types.h>

namespace guidart::supervisor {

/// Why no agent fits the processes under `init`, which show a window. Empty if one has been loaded,
/// and only waits for the event loop to run.
std::string why_no_agent_fits(pid_t init);

} // namespace guidart::supervisor
