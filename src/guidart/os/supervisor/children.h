#pragma once

#include "guidart/os/process.h"

#include <functional>

namespace guidart::supervisor {

/// Forks, calls `prepare` in the child, and replaces it with `command`. A child that cannot be
/// started says why on its standard error and exits with 127.
pid_t start_child(const Arguments& command, const Environment& environment,
                  const std::function<void()>& prepare = {});

} // namespace guidart::supervisor
