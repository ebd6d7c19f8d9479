#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/study/drawing.h"
#include "guidart/study/fault_list.h"
#include "guidart/study/opportunity_json.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t usual_number_of_faults = 200;
constexpr double bottom_of_the_band = 0.2;
constexpr double top_of_the_band = 0.8;

nlohmann::json ask_seeder(const Builder& builder, const fs::path& seeder) {
  const fs::path answer = builder.scratch() / "opportunities";
  const JobResult job = builder.run({seeder, builder.compile_commands().parent_path(), answer});
  if (!job.failure.empty()) {
    throw ToolError(ExitStatus::cannot_test, "the source cannot be read: the seeder " + job.failure,
                    job.output + "\nIt needs libclang, both when guidart is built and now.");
  }
  return nlohmann::json::parse(read_file(answer));
}

} // namespace

FaultList seeded_faults(const FaultSources& sources, const fs::path& seeder,
                        const StudySettings& settings, std::uint64_t seed) {
  const nlohmann::json answer = ask_seeder(sources.builder, seeder);
  std::vector<Opportunity> opportunities = answer.at("opportunities");
  std::erase_if(opportunities, [&](const Opportunity& opportunity) {
    const double share = sources.reach.share_of(opportunity);
    return settings.band ? share < bottom_of_the_band || share > top_of_the_band : share == 0;
  });
  FaultList list{.opportunities = count_by_class(opportunities)};
  if (const std::vector<std::string> errors = answer.at("errors"); !errors.empty()) {
    list.notes.push_back(fmt::format("libclang understood only part of {}, as in {}",
                                     counted(errors.size(), "source file"), errors.front()));
  }
  if (opportunities.empty()) {
    throw ToolError(ExitStatus::cannot_test,
                    fmt::format("no fault can be seeded in the code that {} tests reach",
                                settings.band ? "20 to 80% of the" : "the"),
                    settings.band ? "Leave out --band." : join(list.notes, "\n"));
  }
  for (const std::vector<Opportunity>& tries : draw_faults(
           std::move(opportunities), settings.faults.value_or(usual_number_of_faults), seed)) {
    list.key = key_of(list.key, tries[0].file, tries[0].begin, tries[0].replacements[0]);
    list.faults.emplace_back();
    for (const Opportunity& opportunity : tries) {
      list.faults.back().emplace_back([opportunity, sources] {
        Fault fault = seed_fault(opportunity, read_file(sources.directory / opportunity.file));
        fault.reaching_tests = sources.reach.tests_of(opportunity);
        return fault;
      });
    }
  }
  return list;
}

} // namespace guidart
