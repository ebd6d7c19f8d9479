#include "loop/chosen_file.h"

#include <filesystem>
#include <fstream>

namespace guidart::agent {

std::string chosen_file(const Input& input) {
  namespace fs = std::filesystem;
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return fs::path(value != nullptr ? value : "/");
  };
  const fs::path path = folder_in("HOME") / input.text;
  if (std::error_code ignored; input.action == "open" && !fs::exists(path, ignored)) {
    fs::path sample = folder_in("GUIDART_AGENTS") / "desktop/samples/sample.txt";
    if (const fs::path own = fs::path(sample).replace_extension(path.extension());
        fs::exists(own, ignored)) {
      sample = own;
    }
    // Not fs::copy_file, which would make the copy as read-only as the sample.
    std::ofstream(path, std::ios::binary) << std::ifstream(sample, std::ios::binary).rdbuf();
  }
  return path;
}

} // namespace guidart::agent
