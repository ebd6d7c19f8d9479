#pragma once

#include "guidart/run/result.h"
#include "guidart/study/study.h"

namespace guidart {

/// Of the source files under `directory`, leaving out `state`.
Key key_of_source(const fs::path& directory, const fs::path& state);

/// The pool and the code not reached, from a run of the sound build.
Groundwork groundwork_of(const RunResult& result);

} // namespace guidart
