#pragma once

#include "guidart/driver/cdp/context.h"
#include "guidart/model/counters.h"

namespace guidart {

/// V8's counts of the blocks that have run in the first tab, with the scripts that they are of.
class ScriptCounter {
public:
  /// Call it before the page is loaded.
  static void begin(Context& context);
  Counters take(Context& context);

private:
  /// By the script's address.
  std::map<std::string, Counters> texts_;
};

} // namespace guidart
