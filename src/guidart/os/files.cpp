#include "guidart/os/files.h"

#include "guidart/model/error.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <sys/file.h>

namespace guidart {

std::string read_file(const fs::path& path, std::size_t most) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 16384> block{};
  while (file && content.size() < most) {
    file.read(block.data(),
              static_cast<std::streamsize>(std::min(block.size(), most - content.size())));
    content.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  const fs::path unfinished = path.string() + ".part";
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream file(unfinished, std::ios::binary);
  file << content;
  file.close();
  if (!file) {
    const std::string reason = std::strerror(errno);
    fs::remove(unfinished);
    throw ToolError(ExitStatus::cannot_test, "cannot write " + path.string() + ": " + reason);
  }
  fs::rename(unfinished, path);
}

void replace_durably(const fs::path& finished, const fs::path& target) {
  const auto flush = [](const fs::path& path) {
    const Descriptor file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), path));
    checked(fsync(file.get()), "cannot write " + path.string());
  };
  flush(finished);
  fs::rename(finished, target);
  flush(fs::absolute(target).parent_path());
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

Descriptor try_lock(const fs::path& path) {
  Descriptor file(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                          "cannot write " + path.string()));
  return flock(file.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : Descriptor();
}

} // namespace guidart
