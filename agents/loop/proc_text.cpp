#include "loop/proc_text.h"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace guidart::agent {

std::string proc_text(const std::string& path) {
  std::string text;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  std::array<char, 4096> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (ssize_t size = 0; (size = read(file, block.data(), block.size())) > 0;) {
    text.append(block.data(), static_cast<std::size_t>(size));
  }
  close(file);
  return text;
}

} // namespace guidart::agent
