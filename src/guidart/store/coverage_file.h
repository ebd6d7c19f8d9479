#pragma once

#include "guidart/coverage/code_coverage.h"

namespace guidart {

/// Takes the place of the file before in one step.
void save_coverage(const CodeCoverage& coverage, const fs::path& path);
CodeCoverage load_coverage(const fs::path& path);
/// The run that the file is of, or 0 if there is no file. It reads no more than that.
Key run_of_coverage(const fs::path& path);

} // namespace guidart
