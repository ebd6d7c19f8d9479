#pragma once

#include "guidart/driver/cdp/context.h"

namespace guidart {

/// Reads the scripts, and the cookies, headers and storage that the settings ask for. Throws a
/// ToolError if a file is not what it should be.
std::shared_ptr<WebShared> prepare_web_app(WebApp app);

} // namespace guidart
