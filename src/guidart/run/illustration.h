#pragma once

#include "guidart/oracle/scene.h"
#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/store/history.h"

namespace guidart {

/// What the screen shows at a finding, cut down to the windows, with its widgets marked. A picture
/// is empty if there is none.
struct Illustration {
  Picture expected;
  Picture actual;
  /// The baseline has no picture of the very step, so this one has the widget as it should be.
  bool is_from_other_steps = false;
};

/// Of the running application, whose latest look gave `scene`. Empty if it shows a secret.
Screenshot take_screenshot(Driver& driver, const Scene& scene);

/// Replays the first few findings, and keeps in the history what the screen shows there. For a
/// crash or a hang that is the moment before.
void photograph_findings(Baseline& baseline, History& history, const Subject& subject,
                         const std::vector<Finding>& findings);

/// By the findings' ids.
std::map<std::string, Illustration> illustrate(Baseline& baseline, History& history,
                                               const std::vector<Finding>& findings);

} // namespace guidart
