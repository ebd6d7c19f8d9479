#include "guidart/coverage/gcov.h"

#include "guidart/model/error.h"

#include <algorithm>
#include <cxxabi.h>
#include <memory>
#include <numeric>

namespace guidart {
namespace {

using Arc = GcovFunction::Arc;

fs::path notes_for(const std::string& counts) {
  return fs::path(counts).replace_extension(".gcno");
}

std::string readable(const std::string& name) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      std::free);
  return plain != nullptr ? plain.get() : name;
}

/// The positions of the arcs at one end of each block.
std::vector<std::vector<std::size_t>> arcs_by(const std::vector<Arc>& arcs, std::size_t blocks,
                                              std::size_t Arc::* end) {
  std::vector<std::vector<std::size_t>> found(blocks);
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    found.at(arcs[i].*end).push_back(i);
  }
  return found;
}

/// The ways out of a block that a condition chooses between. What a call may throw is none.
std::vector<std::size_t> branches_among(std::vector<std::size_t> ways,
                                        const std::vector<Arc>& arcs) {
  const bool calls = std::ranges::any_of(ways, [&](std::size_t way) { return arcs[way].is_fake; });
  return calls || ways.size() < 2 ? std::vector<std::size_t>{} : std::move(ways);
}

} // namespace

void GcovReader::add(const std::string& path, const std::string& bytes, Reach& reach) {
  try {
    Unit& unit = unit_at(path);
    const GcovCounts counts = read_gcov_counts(bytes);
    if (counts.stamp != unit.stamp) {
      throw std::runtime_error("it is of another build");
    }
    unit.sum.add(counts);
    for (const auto& [id, function] : counts.functions) {
      const auto plan = unit.plans.find(id);
      if (plan == unit.plans.end() ||
          std::ranges::count(function.arcs, 0) == std::ssize(function.arcs)) {
        continue;
      }
      std::vector<std::int64_t> taken(plan->second.arcs);
      for (std::size_t i = 0; i < plan->second.counted.size(); ++i) {
        taken[plan->second.counted[i]] = function.arcs.at(i);
      }
      for (const Plan::Step& step : plan->second.steps) {
        std::ranges::for_each(step.plus, [&](std::size_t arc) { taken[step.arc] += taken[arc]; });
        std::ranges::for_each(step.minus, [&](std::size_t arc) { taken[step.arc] -= taken[arc]; });
      }
      for (const auto& [arc, point] : plan->second.points_by_arc) {
        if (taken[arc] > 0) {
          reach.add(point);
        }
      }
    }
  } catch (const std::exception& error) {
    throw ToolError(ExitStatus::cannot_test,
                    "cannot measure coverage with " + notes_for(path).string() + ": " +
                        error.what(),
                    "Build with GCC and --coverage, and test the build where it was made.");
  }
}

void GcovReader::write_sums(const fs::path& folder) const {
  for (const auto& [path, unit] : units_) {
    const std::string copy = folder / fs::path(path).relative_path();
    write_file(copy, unit.sum.bytes());
    write_file(notes_for(copy), read_file(notes_for(path)));
  }
}

GcovReader::Unit& GcovReader::unit_at(const std::string& path) {
  if (!units_.contains(path)) {
    if (!fs::exists(notes_for(path))) {
      throw std::runtime_error("it is missing");
    }
    const GcovNotes notes = read_gcov_notes(read_file(notes_for(path)));
    Unit& unit = units_[path] = {notes.stamp};
    for (const auto& [id, function] : notes.functions) {
      if (!function.is_artificial) {
        plan_points(function, unit.plans[id] = plan_flow(function));
      }
    }
  }
  return units_.at(path);
}

/// As much enters a block as leaves it. So where only one of its arcs is unknown, that follows.
GcovReader::Plan GcovReader::plan_flow(const GcovFunction& function) {
  std::vector<Arc> arcs = function.arcs;
  arcs.push_back({.from = 1, .to = 0});
  const auto into = arcs_by(arcs, function.blocks, &Arc::to);
  const auto out_of = arcs_by(arcs, function.blocks, &Arc::from);
  Plan plan{arcs.size()};
  std::vector<bool> is_known(arcs.size());
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    if (arcs[i].is_counted) {
      is_known[i] = true;
      plan.counted.push_back(i);
    }
  }
  std::vector<std::size_t> pending(function.blocks);
  std::iota(pending.begin(), pending.end(), std::size_t{0});
  while (!pending.empty()) {
    const std::size_t block = pending.back();
    pending.pop_back();
    std::vector<std::size_t> unknown;
    for (const auto* side : {&into[block], &out_of[block]}) {
      std::ranges::copy_if(*side, std::back_inserter(unknown),
                           [&](std::size_t arc) { return !is_known[arc]; });
    }
    if (unknown.size() == 1) {
      const Arc& arc = arcs[unknown[0]];
      Plan::Step& step = plan.steps.emplace_back(
          arc.to == block ? Plan::Step{unknown[0], out_of[block], into[block]}
                          : Plan::Step{unknown[0], into[block], out_of[block]});
      std::erase(step.minus, step.arc);
      is_known[step.arc] = true;
      pending.push_back(arc.to == block ? arc.from : arc.to);
    }
  }
  return plan;
}

void GcovReader::plan_points(const GcovFunction& function, Plan& plan) {
  const auto into = arcs_by(function.arcs, function.blocks, &Arc::to);
  const auto out_of = arcs_by(function.arcs, function.blocks, &Arc::from);
  const auto reach_by = [&](const std::vector<std::size_t>& arcs, const CodePoint& point) {
    const std::size_t position = sources_.coverage().point(point);
    std::ranges::for_each(arcs,
                          [&](std::size_t arc) { plan.points_by_arc.emplace_back(arc, position); });
  };
  if (const auto file = sources_.at(function.file)) {
    reach_by(out_of.at(0),
             {*file, function.line, CodePoint::Kind::function, readable(function.name)});
  }
  // As for gcov, the blocks that end in a line decide it. Only failing those do the ones that pass.
  std::map<CodePoint, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> blocks_by_line;
  std::map<std::size_t, CodePoint> ends;
  for (const GcovFunction::Stretch& stretch : function.stretches) {
    const auto file = sources_.at(stretch.file);
    for (const int line : file ? stretch.lines : std::vector<int>{}) {
      auto& [ending, passing] = blocks_by_line[{*file, line}];
      const bool is_end =
          line == std::ranges::max(stretch.lines) && stretch.block + 1 < function.blocks;
      (is_end ? ending : passing).push_back(stretch.block);
      ends[stretch.block] = {*file, std::ranges::max(stretch.lines), CodePoint::Kind::branch};
    }
  }
  for (const auto& [line, blocks] : blocks_by_line) {
    for (const std::size_t block : blocks.first.empty() ? blocks.second : blocks.first) {
      reach_by(block == 0 ? out_of[0] : into.at(block), line);
    }
  }
  // The instances of a template share their branches.
  std::map<CodePoint, int> branches_by_line;
  for (const auto& [block, end] : ends) {
    for (const std::size_t arc : branches_among(out_of.at(block), function.arcs)) {
      reach_by({arc}, {end.file, end.line, end.kind, std::to_string(branches_by_line[end]++)});
    }
  }
}

} // namespace guidart
