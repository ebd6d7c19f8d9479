#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/study/fault_list.h"
#include "guidart/study/source_copy.h"

#include <re2/re2.h>

namespace guidart {
namespace {

struct PatchedLines {
  /// By the files' paths: the old lines that it removes, or that stand before what it only adds.
  std::map<std::string, std::set<int>> lines;
  /// Its paths begin with a folder that is none, such as "a/".
  bool has_prefix = true;
};

[[noreturn]] void refuse_patch(const fs::path& patch, const std::string& problem,
                               const std::string& output = {}) {
  throw ToolError(ExitStatus::usage, patch.string() + " " + problem,
                  output + "A fault is a unified diff of files that exist, with paths from the "
                           "working directory, as `git diff --relative` writes it.");
}

PatchedLines lines_of_patch(const fs::path& patch, const std::string& diff,
                            const fs::path& directory) {
  static const RE2 header(R"(\+\+\+ ([^\t\r]+).*)", RE2::Latin1);
  static const RE2 hunk(R"(@@ -(\d+)\S* \+\S+ @@.*)", RE2::Latin1);
  PatchedLines patched;
  std::string file;
  std::string previous;
  for (int line = 0; const std::string& text : split(diff, '\n')) {
    if (previous.find("--- ") != std::string::npos && RE2::FullMatch(text, header, &file)) {
      const std::string bare = file.substr(file.find('/') + 1);
      patched.has_prefix = bare != file && fs::is_regular_file(directory / bare);
      file = patched.has_prefix ? bare : file;
      if (!fs::is_regular_file(directory / file) ||
          !is_within(fs::canonical(directory / file), directory)) {
        refuse_patch(patch, "changes " + file + ", which is no file in " + directory.string());
      }
      line = 0;
    } else if (RE2::FullMatch(text, hunk, &line) || line == 0 || text.starts_with("--- ")) {
      // A heading has no line of the source.
    } else if (text.starts_with('-')) {
      patched.lines[file].insert(line++);
    } else if (!text.starts_with('+')) {
      line += text.starts_with('\\') ? 0 : 1;
    } else if (!previous.starts_with('-') && !previous.starts_with('+')) {
      patched.lines[file].insert({line - 1, line});
    }
    previous = text;
  }
  if (patched.lines.empty()) {
    refuse_patch(patch, "changes nothing");
  }
  return patched;
}

Fault fault_of_patch(const FaultSources& sources, const fs::path& patch) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  Fault fault{.place = patch.filename(), .diff = read_file(patch)};
  fault.diff.erase(0, fault.diff.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const PatchedLines patched = lines_of_patch(patch, fault.diff, sources.directory);
  for (const auto& [file, lines] : patched.lines) {
    fault.files[file] = read_file(sources.directory / file);
  }
  const ChangedFiles put_back(sources.directory, fault.files);
  const fs::path input = sources.builder.scratch() / "fault.patch";
  write_file(input, fault.diff + (fault.diff.ends_with('\n') ? "" : "\n"));
  // With carriage returns in the source, those of the patch are its lines' own.
  const bool has_returns = fault.files.begin()->second.find("\r\n") != std::string::npos;
  const JobResult job = sources.builder.run(
      {"patch", "--batch", "--forward", "--no-backup-if-mismatch", "--reject-file=-",
       has_returns ? "--binary" : "--unified", patched.has_prefix ? "-p1" : "-p0", "-i", input});
  if (!job.failure.empty()) {
    refuse_patch(patch, "does not apply", job.output);
  }
  for (auto& [file, text] : fault.files) {
    text = read_file(sources.directory / file);
  }
  // A patch that had to be moved is not where its numbers say.
  const bool is_moved = job.output.find("Hunk #") != std::string::npos;
  fault.reaching_tests = sources.reach.tests_of(
      is_moved ? std::map<std::string, std::set<int>>{{"", {0}}} : patched.lines);
  return fault;
}

} // namespace

FaultList patched_faults(const FaultSources& sources, const fs::path& folder) {
  std::set<fs::path> patches;
  std::error_code missing;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, missing)) {
    if (file.path().extension() == ".patch" || file.path().extension() == ".diff") {
      patches.insert(file);
    }
  }
  if (patches.empty()) {
    throw ToolError(ExitStatus::usage, folder.string() + " has no *.patch or *.diff file",
                    "Put one there for each fault.");
  }
  FaultList list{.opportunities = std::vector<std::size_t>(fault_class_names.size())};
  list.opportunities.back() = patches.size();
  for (const fs::path& patch : patches) {
    Fault fault = fault_of_patch(sources, patch);
    list.key = mix(list.key, fault.id());
    list.faults.push_back({[fault = std::move(fault)] { return fault; }});
  }
  return list;
}

} // namespace guidart
