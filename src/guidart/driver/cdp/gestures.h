#pragma once

#include "guidart/driver/cdp/context.h"
#include "guidart/driver/driver.h"

namespace guidart {

/// Does an input's action to the widget that the tab's script knows as `handle`. Returns why it
/// cannot, or nothing. `let_page_react` is called where the page has to before it can go on.
std::string perform_gesture(Context& context, Tab& tab, int handle, const Input& input,
                            const std::function<void()>& let_page_react);

} // namespace guidart
