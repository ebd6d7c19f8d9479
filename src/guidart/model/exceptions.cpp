#include "guidart/model/exceptions.h"

#include "guidart/model/text.h"

namespace guidart {

std::optional<Reaction> new_exception(const State& before, const State& state) {
  for (const Placed& placed : state.widgets()) {
    if (placed.widget->role == "exception" && before.find(placed.key) == nullptr) {
      return Reaction{.ending = Ending::crashed,
                      .detail = placed.widget->get("complaint"),
                      .backtrace = split(placed.widget->get("stack"), '\n')};
    }
  }
  return std::nullopt;
}

} // namespace guidart
