#pragma once

#include "loop/toolkit.h"
#include "preload/host.h"

#include <memory>

namespace guidart::agent {

/// Connects to guidart and takes over the event loop's waiting. From then on the application runs
/// only between a request and its answer. False if another process already speaks for this test.
bool start_agent(const Host& host, LoopHook& hook, std::unique_ptr<Toolkit> (*make_toolkit)());

} // namespace guidart::agent
