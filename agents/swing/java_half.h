#pragma once

#include "preload/host.h"

#include <string>
#include <vector>

namespace guidart::agent::swing {

/// Loads the Java half into the virtual machine. False unless this is AWT's display thread.
bool load_java_half(const Host& host);

/// Agent.java has the questions. Only the display thread may ask.
std::vector<std::string> ask(const std::vector<std::string>& question);

} // namespace guidart::agent::swing
