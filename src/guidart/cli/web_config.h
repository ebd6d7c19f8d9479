#pragma once

#include "guidart/cli/config_table.h"
#include "guidart/driver/cdp/web_app.h"

namespace guidart {

/// Reads [web]. Relative paths start at `folder`.
WebSettings read_web_settings(const ConfigTable& table, const fs::path& folder);

} // namespace guidart
