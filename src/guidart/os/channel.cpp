#include "guidart/os/channel.h"

#include <array>
#include <sys/socket.h>

namespace guidart {

std::pair<Descriptor, Descriptor> Channel::pair() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool Channel::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool Channel::fill() {
  std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t size = TEMP_FAILURE_RETRY(read(socket_.get(), block.data(), block.size()));
  if (size > 0) {
    received_.append(block.data(), static_cast<std::size_t>(size));
  }
  return size > 0;
}

std::optional<std::string> Channel::take_line() {
  const std::size_t end = received_.find('\n');
  return end != std::string::npos ? take_bytes(end + 1) : std::nullopt;
}

std::optional<std::string> Channel::take_bytes(std::size_t count) {
  if (received_.size() < count) {
    return std::nullopt;
  }
  std::string bytes = received_.substr(0, count);
  received_.erase(0, count);
  return bytes;
}

} // namespace guidart
