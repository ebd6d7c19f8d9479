#include "guidart/model/text.h"
#include "guidart/report/wording.h"
#include "guidart/study/study_reports.h"

#include <fmt/core.h>

namespace guidart {

std::vector<std::string> study_summary(const Study& study, const Analysis& analysis) {
  const Groundwork& ground = study.ground;
  std::vector<std::string> lines{fmt::format("Faults found: {}, by {}",
                                             share_text({analysis.found, analysis.seeded}),
                                             counted(ground.pool.size(), "test"))};
  if (analysis.noticeable) {
    lines.push_back("Of those that crash, hang or show on the screen: " +
                    share_text({analysis.noticeable_found, *analysis.noticeable}));
  }
  if (analysis.noticeable && analysis.rearranging > 0) {
    lines.push_back(fmt::format("Misses that move or resize widgets, which is not compared: {}",
                                analysis.rearranging));
  }
  if (ground.lines > 0) {
    lines.push_back("Lines reached: " + share_text({ground.lines_reached, ground.lines}));
  }
  if (const auto& choice = analysis.cheapest) {
    lines.push_back(fmt::format("The cheapest way to keep 95% of the detections: {} {} with {}",
                                choice->tests < ground.pool.size() ? "a random" : "all",
                                counted(choice->tests, "test"), level_name(choice->level)));
  }
  if (analysis.discarded > 0) {
    lines.push_back(fmt::format("Discarded, and no part of these figures: {}", analysis.discarded));
  }
  if (study.shard.count > 1) {
    lines.push_back(fmt::format("This is shard {}/{}, and `guidart merge` joins the shards",
                                study.shard.number, study.shard.count));
  }
  if (study.waiting > 0) {
    lines.push_back(fmt::format("Past the budget: {}. The same command goes on",
                                counted(study.waiting, "fault")));
  }
  lines.insert(lines.end(), study.notes.begin(), study.notes.end());
  return lines;
}

std::string fate_of(const FaultResult& fault) {
  return !fault.discarded.empty() ? "discarded: " + fault.discarded
         : fault.is_found()       ? name_of(fault.worst)
         : fault.shows()          ? "missed"
                                  : "survived";
}

} // namespace guidart
