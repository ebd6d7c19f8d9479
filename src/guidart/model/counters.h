#pragma once

#include <map>
#include <memory>
#include <string>

namespace guidart {

/// What a coverage tool has counted since the application's start, in its own form, by these names:
/// the absolute path of a .gcda file; a name that ends in ".exec", for JaCoCo; and for V8, "v8"
/// with "source URL", "shown URL" (without secrets) and "map URL" for each script.
using Counters = std::multimap<std::string, std::shared_ptr<const std::string>>;

} // namespace guidart
