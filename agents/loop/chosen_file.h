#pragma once

#include "loop/toolkit.h"

namespace guidart::agent {

/// The path to give a file chooser for an `open` or a `save` input, whose text is a path within the
/// home folder. A file to open that is not there is made from the sample of its type.
std::string chosen_file(const Input& input);

/// What an application asks of a toolkit's file chooser.
struct ChooserRequest {
  std::string action;
  std::string folder;
  /// The one that it proposes.
  std::string name;
  /// The names of all.
  std::string filters;
  /// Of the filter that is chosen.
  std::string patterns;
};
/// The `chooser` property: a line for each part that is not empty.
std::string describe_chooser(const ChooserRequest& request);

} // namespace guidart::agent
