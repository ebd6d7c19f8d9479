#include "loop/inheritance.h"

#include "loop/proc_text.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>
#include <utility>

namespace guidart::agent {
namespace {

constexpr std::size_t largest_nameless = 16U << 20U;
constexpr std::string_view deleted_mark = " (deleted)";

std::string target_of(int number) {
  std::error_code closed;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(number), closed);
}

std::string details_of(int number) {
  return proc_text("/proc/self/fdinfo/" + std::to_string(number));
}

/// The kernel's details have the offset, the flags, the locks, and what the descriptor watches.
/// A file without a name is not among those that the supervisor restores, so its content counts.
std::string account_of(int number) {
  const std::string target = target_of(number);
  std::string account = target + details_of(number);
  if (target.ends_with(deleted_mark)) {
    const std::string content = proc_text("/proc/self/fd/" + std::to_string(number));
    account += std::to_string(std::hash<std::string>{}(content));
  }
  return account;
}

int queued_bytes(int number, unsigned long direction) {
  int bytes = 0;
  return ioctl(number, direction, &bytes) == 0 ? bytes : 0;
}

int socket_option(int number, int name) {
  int value = 0;
  socklen_t size = sizeof value;
  getsockopt(number, SOL_SOCKET, name, &value, &size);
  return value;
}

bool belongs_to(int socket, const std::vector<std::string>& servers) {
  std::string names;
  for (const auto name_of : {getsockname, getpeername}) {
    sockaddr_un address{};
    socklen_t size = sizeof address;
    name_of(socket, reinterpret_cast<sockaddr*>(&address), &size);
    names.append(address.sun_path, sizeof address.sun_path);
  }
  return std::ranges::any_of(
      servers, [&](const std::string& server) { return names.find(server) != std::string::npos; });
}

bool is_shut_down(int socket) {
  pollfd state{socket, POLLRDHUP, 0};
  return poll(&state, 1, 0) > 0 && (state.revents & POLLRDHUP) != 0;
}

std::int64_t value_of_counter(int number) {
  const std::string details = details_of(number);
  const std::string_view label = "eventfd-count:";
  return std::strtoll(details.c_str() + details.find(label) + label.size(), nullptr, 16);
}

void set_counter(int number, std::int64_t value) {
  eventfd_t taken = 0;
  while (value_of_counter(number) > value) {
    eventfd_read(number, &taken);
  }
  if (value != 0) {
    eventfd_write(number, static_cast<eventfd_t>(value - value_of_counter(number)));
  }
}

std::string drain(int number) {
  std::string taken;
  std::array<char, 4096> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (ssize_t size = 0; queued_bytes(number, FIONREAD) > 0 &&
                         (size = read(number, block.data(), block.size())) > 0;) {
    taken.append(block.data(), static_cast<std::size_t>(size));
  }
  return taken;
}

void refill_pipe(int number, const std::string& bytes) {
  if (!bytes.empty()) {
    const int inlet = open(("/proc/self/fd/" + std::to_string(number)).c_str(),
                           O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    std::ignore = write(inlet, bytes.data(), bytes.size());
    close(inlet);
  }
}

std::size_t count_ipc_objects() {
  std::size_t lines = 0;
  for (const char* table : {"/proc/sysvipc/shm", "/proc/sysvipc/sem", "/proc/sysvipc/msg"}) {
    lines += static_cast<std::size_t>(std::ranges::count(proc_text(table), '\n'));
  }
  return lines;
}

bool has_kernel_timer() {
  itimerval alarm{};
  getitimer(ITIMER_REAL, &alarm);
  return timerisset(&alarm.it_value) || !proc_text("/proc/self/timers").empty();
}

} // namespace

Inheritance::Inheritance(const std::vector<std::string>& servers, const std::vector<int>& ignored)
    : ipc_objects_(count_ipc_objects()), traffic_(epoll_create1(EPOLL_CLOEXEC)) {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    numbers.push_back(std::stoi(entry.path().filename()));
  }
  for (const int number : numbers) {
    if (std::ranges::count(ignored, number) == 0 && number != traffic_ &&
        fcntl(number, F_GETFD) >= 0) {
      add_descriptor(number, servers);
    }
  }
  add_mappings();
  // A connection is reported once as it is added.
  for (epoll_event event{}; epoll_wait(traffic_, &event, 1, 0) > 0;) {
  }
  if (has_kernel_timer()) {
    obstacle_ = "the application has set a timer in the kernel, which a branch would lose";
  }
}

Inheritance::~Inheritance() { close(traffic_); }

void Inheritance::add_descriptor(int number, const std::vector<std::string>& servers) {
  const std::string target = target_of(number);
  struct stat status{};
  fstat(number, &status);
  if (target == "anon_inode:[eventfd]") {
    descriptors_.push_back({number, Open::Kind::counter, value_of_counter(number)});
  } else if (S_ISSOCK(status.st_mode) && !belongs_to(number, servers)) {
    add_connection(number);
  } else if (S_ISSOCK(status.st_mode) || S_ISFIFO(status.st_mode) ||
             target == "anon_inode:inotify") {
    if ((fcntl(number, F_GETFL) & O_ACCMODE) == O_WRONLY) {
      return;
    }
    descriptors_.push_back({number, Open::Kind::queue, 0, account_of(number)});
    if (S_ISFIFO(status.st_mode)) {
      descriptors_.back().unread = drain(number);
      refill_pipe(number, descriptors_.back().unread);
    } else if (queued_bytes(number, FIONREAD) > 0) {
      obstacle_ = "the application has input that it has not read";
    }
  } else if (target.ends_with(deleted_mark) && std::cmp_greater(status.st_size, largest_nameless)) {
    obstacle_ = "the application has a large temporary file open";
  } else if (!S_ISCHR(status.st_mode) && !target.starts_with("/proc/")) {
    descriptors_.push_back(
        {number, Open::Kind::other, lseek(number, 0, SEEK_CUR), account_of(number)});
    if (descriptors_.back().account.find(" POSIX ") != std::string::npos) {
      obstacle_ = "the application holds a lock on a file, which a branch would lose";
    }
  }
}

void Inheritance::add_connection(int number) {
  descriptors_.push_back({number, Open::Kind::connection});
  epoll_event any_traffic{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {}};
  epoll_ctl(traffic_, EPOLL_CTL_ADD, number, &any_traffic);
  const int domain = socket_option(number, SO_DOMAIN);
  if ((domain == AF_INET || domain == AF_INET6) && socket_option(number, SO_ACCEPTCONN) == 0) {
    obstacle_ = "the application has a network connection open";
  } else if (queued_bytes(number, FIONREAD) > 0 || queued_bytes(number, SIOCOUTQ) > 0) {
    obstacle_ = "the application has input that it has not read";
  }
}

void Inheritance::add_mappings() {
  const char* clock = std::getenv("GUIDART_CLOCK");
  const std::string table = proc_text("/proc/self/maps");
  for (std::size_t at = 0; (at = table.find(" rw-s ", at + 1)) != std::string::npos;) {
    const std::size_t begin = table.rfind('\n', at) + 1;
    const std::string line = table.substr(begin, table.find('\n', at) - begin);
    char* first = nullptr;
    char* last = nullptr;
    int path_at = 0;
    // NOLINTNEXTLINE(cert-err34-c)
    std::sscanf(line.c_str(), "%p-%p %*s %*s %*s %*s %n", &first, &last, &path_at);
    const std::string path = line.substr(static_cast<std::size_t>(path_at));
    Mapping mapping{{first, last}, path.ends_with(deleted_mark) ? "" : path};
    if (mapping.path.empty() && mapping.memory.size() > largest_nameless) {
      obstacle_ = "the application has much memory that a branch would share";
    } else if (clock == nullptr || path != clock) {
      mapping.identity = identity_of(mapping);
      mappings_.push_back(std::move(mapping));
    }
  }
}

std::size_t Inheritance::identity_of(const Mapping& mapping) {
  struct stat status{};
  return mapping.path.empty()                       ? std::hash<std::string_view>{}(mapping.memory)
         : stat(mapping.path.c_str(), &status) == 0 ? status.st_ino
                                                    : 0;
}

bool Inheritance::was_connection_used() const {
  epoll_event event{};
  return epoll_wait(traffic_, &event, 1, 0) > 0 ||
         std::ranges::any_of(descriptors_, [](const Open& open) {
           return open.kind == Open::Kind::connection
                      ? queued_bytes(open.number, SIOCOUTQ) > 0
                      : open.kind == Open::Kind::queue && is_shut_down(open.number);
         });
}

std::string Inheritance::restore() const {
  if (was_connection_used()) {
    return "the test before used or closed a connection";
  }
  for (const Open& open : descriptors_) {
    if (open.kind == Open::Kind::counter) {
      set_counter(open.number, open.position);
    } else if (open.kind == Open::Kind::queue) {
      drain(open.number);
      refill_pipe(open.number, open.unread);
    } else if (open.kind == Open::Kind::other && open.position >= 0) {
      lseek(open.number, open.position, SEEK_SET);
    }
    if (!open.account.empty() && account_of(open.number) != open.account) {
      return "the test before changed a file that is kept open or watched";
    }
  }
  const auto is_changed = [](const Mapping& mapping) {
    return identity_of(mapping) != mapping.identity;
  };
  return std::ranges::any_of(mappings_, is_changed) || count_ipc_objects() != ipc_objects_
             ? "the test before changed shared memory"
             : "";
}

} // namespace guidart::agent
