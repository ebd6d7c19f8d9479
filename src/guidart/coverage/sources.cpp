#include "guidart/coverage/sources.h"

#include "guidart/model/utf8.h"
#include "guidart/os/needed_files.h"

#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t largest_source = 8U << 20U;
constexpr std::size_t most_files_searched = 200'000;

bool is_foreign(const std::string& path) {
  static const RE2 foreign(
      R"((?:^|/)(?:node_modules|bower_components|\w+_autogen|_deps)/|(?:^|/)(?:moc|qrc|ui)_[^/]*$|\.moc$|[.-]min\.js$)");
  return RE2::PartialMatch(path, foreign);
}

std::multimap<std::string, std::string> files_under(const fs::path& directory) {
  std::multimap<std::string, std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(directory, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end && files.size() < most_files_searched; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "node_modules") {
      entry.disable_recursion_pending();
    } else {
      files.emplace(name, entry->path());
    }
  }
  return files;
}

} // namespace

std::optional<std::size_t> Sources::at(const fs::path& file) {
  const auto [entry, is_new] = known_.try_emplace(file);
  std::error_code missing;
  if (const fs::path real = is_new ? fs::canonical(file, missing) : fs::path();
      fs::is_regular_file(real, missing)) {
    const bool is_here = is_within(real, fs::weakly_canonical(directory_));
    const std::string path =
        is_here ? real.lexically_relative(fs::weakly_canonical(directory_)) : real;
    if ((is_here || !is_system(real)) && !is_foreign(path)) {
      entry->second =
          coverage_.file(path, [&] { return as_utf8(read_file(real, largest_source)); });
    }
  }
  return entry->second;
}

std::optional<std::size_t> Sources::ending_in(const std::string& path, const std::string& text) {
  if (is_foreign(path)) {
    return std::nullopt;
  }
  if (!index_) {
    index_ = files_under(directory_);
  }
  std::string shortest;
  for (auto [entry, end] = index_->equal_range(fs::path(path).filename()); entry != end; ++entry) {
    if (entry->second.ends_with("/" + path) &&
        (shortest.empty() || entry->second.size() < shortest.size())) {
      shortest = entry->second;
    }
  }
  return !shortest.empty() ? at(shortest)
         : text.empty()    ? std::nullopt
                           : std::optional(coverage_.file(path, [&] { return text; }));
}

} // namespace guidart
