#include "guidart/os/channel.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <sys/socket.h>
#include <sys/un.h>
#include <vector>

namespace guidart {

std::pair<Descriptor, Descriptor> Channel::pair() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor Channel::listen_at(const fs::path& path) {
  fs::remove(path);
  Descriptor listener(checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  sockaddr_un address{AF_UNIX, {}};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  checked(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), path);
  checked(listen(listener.get(), 1), path);
  return listener;
}

Channel Channel::accept_from(const Descriptor& listener) {
  return Channel(
      Descriptor(checked(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC), "accept")));
}

void Channel::send_descriptors(std::span<const Descriptor> descriptors) const {
  std::vector<int> numbers;
  std::ranges::transform(descriptors, std::back_inserter(numbers), &Descriptor::get);
  const std::size_t size = numbers.size() * sizeof(int);
  char byte = '\n';
  iovec content{&byte, 1};
  std::vector<char> control(CMSG_SPACE(size));
  msghdr message{.msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  cmsghdr* header = CMSG_FIRSTHDR(&message);
  *header = {CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), numbers.data(), size);
  sendmsg(socket_.get(), &message, MSG_NOSIGNAL);
}

std::vector<Descriptor> Channel::receive_descriptors(std::size_t count) const {
  std::vector<int> numbers(count);
  char byte = 0;
  iovec content{&byte, 1};
  std::vector<char> control(CMSG_SPACE(count * sizeof(int)));
  msghdr message{.msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  if (TEMP_FAILURE_RETRY(recvmsg(socket_.get(), &message, MSG_CMSG_CLOEXEC)) != 1 ||
      CMSG_FIRSTHDR(&message) == nullptr) {
    return {};
  }
  std::memcpy(numbers.data(), CMSG_DATA(CMSG_FIRSTHDR(&message)), count * sizeof(int));
  return std::vector<Descriptor>(numbers.begin(), numbers.end());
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

std::optional<std::string> Channel::take_line(char end) {
  const std::size_t at = received_.find(end);
  return at != std::string::npos ? take_bytes(at + 1) : std::nullopt;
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
