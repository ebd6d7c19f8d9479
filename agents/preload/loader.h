#pragma once

#include "preload/host.h"

namespace guidart::agent {

/// The agent's hook if this poll is the GUI event loop's, else null.
/// Until an agent is attached, each call looks for a toolkit that has become ready, so it does not
/// matter whether the program links its toolkit or loads it later, as Python does.
const LoopHook* hook_for(const pollfd* descriptors, nfds_t count);

} // namespace guidart::agent
