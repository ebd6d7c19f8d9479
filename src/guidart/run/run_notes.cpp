#include "guidart/run/run_notes.h"

#include "guidart/model/held_back.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t most_named = 5;

std::multiset<std::string> contents_of(const BuildFacts& build) {
  std::multiset<std::string> hashes;
  for (const auto& [file, hash] : build.files) {
    hashes.insert(hash);
  }
  return hashes;
}

void note_machines(const BuildFacts& old, const BuildFacts& current, bool has_findings,
                   std::vector<std::string>& notes) {
  for (const auto& [fact, value] : current.machine) {
    if (const auto recorded = old.machine.find(fact);
        recorded != old.machine.end() && recorded->second != value && fact != "font rendering" &&
        fact != "unseen properties") {
      notes.push_back(
          fmt::format("the baseline was recorded with the {} \"{}\", and this run had \"{}\"{}",
                      fact, one_line(recorded->second), one_line(value),
                      fact == "driver" ? ": the two see other things, so record the baseline again"
                      : has_findings ? ": that is the likely cause of findings in fonts, icons and "
                                       "the toolkit's own dialogs"
                                     : ""));
    }
  }
}

} // namespace

std::vector<std::string> new_events(const GuiModel& baseline, const Layout& layout) {
  std::vector<std::string> names;
  for (const Event& event : layout.extended.events()) {
    if (baseline.find(event.id) == nullptr && !layout.aliases.contains(event.widget)) {
      names.push_back(event.name);
    }
  }
  return names;
}

std::vector<std::string> notes_on_run(Baseline& baseline, const RunInfo& run,
                                      std::size_t stale_tests, bool has_findings) {
  std::vector<std::string> notes = run.layout.notes;
  const BuildFacts& old = baseline.info.build;
  if (old.web) {
    HeldBack held;
    const auto note = [&](const Placed& placed) { held.add(*placed.widget); };
    baseline.for_each_widget(note);
    std::ranges::for_each(run.layout.extended.catalog.widgets(), note);
    std::ranges::copy(held.notes(), std::inserter(notes, notes.begin()));
  }
  note_machines(old, run.build, has_findings, notes);
  if (const auto unseen = run.build.machine.find("unseen properties");
      unseen != run.build.machine.end()) {
    notes.push_back("the application was read over the accessibility bus, which cannot see hidden "
                    "windows or these properties: " +
                    unseen->second);
  }
  if (old.properties.contains("pixels") && old.draws_unlike(run.build)) {
    notes.emplace_back("the baseline is from a machine with other fonts or another toolkit, so "
                       "what widgets paint, their pictures and the width of tabs were not "
                       "compared; record it on this machine to compare those");
  }
  for (const Placed& placed : baseline.model.catalog.widgets()) {
    if (placed.widget->role == "check") {
      notes.push_back("in the good build too, the check " + placed.widget->get("complaint"));
    }
  }
  if (!run.build.files.empty() && contents_of(old) == contents_of(run.build)) {
    notes.emplace_back(old.web ? "the files are identical to the baseline's"
                               : "the program and its libraries are identical to the baseline's");
  }
  for (const Key key : run.ambiguous) {
    notes.push_back(
        fmt::format("{} has more than one possible match in this build, so none was chosen",
                    baseline.model.catalog.path_of(key)));
  }
  if (std::vector<std::string> names = new_events(baseline.model, run.layout); !names.empty()) {
    const std::size_t count = names.size();
    names.resize(std::min(count, most_named));
    notes.push_back(fmt::format("no baseline yet for {}, tried only for crashes: {}{}",
                                counted(count, "new event"), join(names, "; "),
                                count > most_named ? "; …" : ""));
  }
  if (stale_tests + baseline.info.unrecorded > 0) {
    notes.push_back(fmt::format("`guidart record --missing` would record {} that the baseline "
                                "lacks or has only from before an accepted change",
                                counted(stale_tests + baseline.info.unrecorded, "test")));
  }
  if (const auto postponed =
          std::ranges::count(baseline.model.unexplored, true, &Unexplored::postponed);
      postponed > 0) {
    notes.push_back(
        fmt::format("the budget left {} unexplored; `guidart record --missing` goes on from there",
                    counted(static_cast<std::size_t>(postponed), "event")));
  }
  if (!run.finished) {
    notes.emplace_back("this run was cut off; the same command resumes it");
  }
  return notes;
}

} // namespace guidart
