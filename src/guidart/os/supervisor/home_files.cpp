#include "guidart/os/supervisor/home_files.h"

#include "guidart/model/key.h"

#include <fmt/core.h>
#include <set>

namespace guidart::supervisor {
namespace {

constexpr std::size_t most_documents = 50;
constexpr std::size_t longest_text = 16'384;
constexpr std::size_t most_hashed = 16U << 20U;

std::string summary_of(const fs::directory_entry& file) {
  std::error_code gone;
  // An overlay marks a deleted file with a device.
  if (!file.is_regular_file(gone)) {
    return "[deleted]";
  }
  std::string content = read_file(file, most_hashed);
  const bool is_text = content.find('\0') == std::string::npos;
  if (is_text && content.size() <= longest_text) {
    return content;
  }
  return fmt::format("{}[{} bytes, hash {}]", content.substr(0, is_text ? longest_text : 0),
                     file.file_size(gone), to_hex(key_of(content)));
}

} // namespace

std::map<std::string, std::string> saved_documents(const fs::path& writes,
                                                   const fs::path& fixtures) {
  std::set<fs::directory_entry> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(writes, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    if (entry->path().filename().string().starts_with('.') || entry->is_symlink(gone)) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() != ".log" &&
               (entry->is_regular_file(gone) || entry->is_character_file(gone))) {
      files.insert(*entry);
    }
  }
  std::map<std::string, std::string> documents;
  for (auto file = files.begin(); file != files.end() && documents.size() < most_documents;
       ++file) {
    const fs::path name = file->path().lexically_relative(writes);
    std::string summary = summary_of(*file);
    if (fixtures.empty() || summary != summary_of(fs::directory_entry(fixtures / name, error))) {
      documents[name] = std::move(summary);
    }
  }
  return documents;
}

} // namespace guidart::supervisor
