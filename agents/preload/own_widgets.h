#pragma once

#include <array>

namespace guidart::agent {

/// LibreOffice, Firefox and Flutter take their windows from GTK or Qt, and paint their own widgets
/// into them. An agent would see one canvas.
inline constexpr std::array libraries_with_own_widgets{"/libvclplug_", "/libxul.so",
                                                       "/libflutter_linux_gtk.so"};

} // namespace guidart::agent
