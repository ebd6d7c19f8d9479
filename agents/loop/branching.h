#pragma once

#include "loop/wire.h"

#include <sys/types.h>

namespace guidart::agent {

/// Answers a `freeze` request, and returns false if it has refused. Otherwise this process never
/// goes on: it stays to fork branches, and the call returns true in each of those, with `wire`
/// connected anew. `servers` and `ignored` are for Inheritance.
bool freeze(Wire& wire, const std::vector<std::string>& servers, std::vector<int> ignored,
            const std::function<bool()>& stop_threads, pid_t (*fork)());

} // namespace guidart::agent
