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
    const fs::path samples = folder_in("GUIDART_AGENTS") / "desktop/samples";
    fs::path sample = samples / "sample.txt";
    for (const fs::path& own :
         {fs::path(sample).replace_extension(path.extension()), samples / path.filename()}) {
      sample = fs::exists(own, ignored) ? own : sample;
    }
    // Not fs::copy_file, which would make the copy as read-only as the sample.
    std::ofstream(path, std::ios::binary) << std::ifstream(sample, std::ios::binary).rdbuf();
  }
  return path;
}

std::string describe_chooser(const ChooserRequest& request) {
  std::string lines = request.action;
  for (const auto& [what, value] : {std::pair("folder", request.folder),
                                    {"name", request.name},
                                    {"filters", request.filters},
                                    {"shows", request.patterns}}) {
    lines += value.empty() ? "" : "\n" + (what + (": " + value));
  }
  return lines;
}

} // namespace guidart::agent
