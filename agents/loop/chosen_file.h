#pragma once

#include "loop/toolkit.h"

namespace guidart::agent {

/// The path to give a file chooser for an `open` or a `save` input, whose text is a path within the
/// home folder. A file to open that is not there is made from the sample of its type.
std::string chosen_file(const Input& input);

} // namespace guidart::agent
