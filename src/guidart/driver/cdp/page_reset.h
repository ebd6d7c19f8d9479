#pragma once

#include "guidart/driver/cdp/context.h"

namespace guidart {

/// Takes the first tab away from the application, and removes all that the test before has left in
/// the context, the HTTP cache aside. Throws PageEnded if the page does not let go.
void clear_context(Context& context);

/// Gives an empty context the login's cookies and storage, and an empty clipboard.
void furnish_context(Context& context, bool is_new);

} // namespace guidart
