#pragma once

#include "guidart/model/gui_model.h"
#include "guidart/model/test_case.h"

namespace guidart {

/// The positions of `tests` in an order that suits branching. Shorter tests still come first, but
/// those with one beginning come together, and so do events in one window and one menu. The
/// beginnings are shuffled by `seed`.
std::vector<std::size_t> prefix_order(const GuiModel& model, const std::vector<TestCase>& tests,
                                      std::uint64_t seed);

} // namespace guidart
