#pragma once

#include "guidart/driver/cdp/context.h"

namespace guidart {

/// How the first page's load has gone. `error` is the browser's, if it got no page. A server's own
/// error is a crash. Throws a ToolError where the fault is in the address, the login or the
/// network.
Reaction judge_start(Context& context, const std::string& error);

} // namespace guidart
