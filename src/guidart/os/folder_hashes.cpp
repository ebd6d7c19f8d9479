#include "guidart/os/folder_hashes.h"

#include "guidart/model/key.h"

namespace guidart {
namespace {

constexpr int most_files_searched = 20'000;

} // namespace

std::string hash_of_file(const fs::path& file) { return to_hex(key_of(read_file(file))); }

std::map<std::string, std::string>
hash_folder(const fs::path& folder, const std::function<bool(const fs::path&)>& is_wanted) {
  std::map<std::string, std::string> hashes;
  std::error_code ignored;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         ignored);
  for (int searched = 0; entry != end(entry) && searched < most_files_searched;
       entry.increment(ignored), ++searched) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && is_wanted(entry->path())) {
      hashes[entry->path()] = hash_of_file(entry->path());
    }
  }
  return hashes;
}

} // namespace guidart
