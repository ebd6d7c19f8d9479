#pragma once

#include "guidart/driver/cdp/context.h"

// No script can see into a frame of another origin, so each is a realm that is read by itself.

namespace guidart {

/// Of the widget that stands for a realm's `iframe`. 0 if that does not show, or has gone.
int handle_of_holder(Context& context, Tab& tab, std::size_t realm);

/// Puts a frame's widgets beside its holder, and its own dialogs among the page's.
void graft(std::vector<PageRow> frame, std::vector<PageRow>& page,
           std::vector<PageRow>::iterator holder);

/// Turns X and Y within a realm into those of the page, after scrolling to the first point.
void place_on_page(Context& context, Tab& tab, std::size_t realm, std::vector<double>& points);

} // namespace guidart
