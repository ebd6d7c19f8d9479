#pragma once

#include "loop/activity.h"
#include "loop/wire.h"
#include "preload/host.h"

namespace guidart::agent {

/// Answers a `freeze` request. Unless it refuses, this process never runs the application again: it
/// stays to fork branches, and the call returns in each of those, with `wire` connected anew.
void freeze(const Host& host, Wire& wire, Activity& activity);

} // namespace guidart::agent
