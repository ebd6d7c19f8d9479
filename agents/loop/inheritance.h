#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <sys/types.h>
#include <vector>

namespace guidart::agent {

/// What a fork shares with its parent instead of copying: open files, connections and shared
/// memory. Only one branch runs at a time, so each may use them as its own, as long as they are put
/// back before the next. What cannot be put back is noticed.
class Inheritance {
public:
  /// Takes note of how they are now. A connection whose address holds one of `servers` has its
  /// other end forked along with this one, so traffic on it does no harm.
  Inheritance(const std::vector<std::string>& servers, const std::vector<int>& ignored);
  ~Inheritance();
  Inheritance(const Inheritance&) = delete;
  Inheritance& operator=(const Inheritance&) = delete;

  /// Why a fork would not behave like this process, or nothing.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  /// Undoes what a branch did to them. Returns why that is not possible, or nothing.
  [[nodiscard]] std::string restore() const;

private:
  struct Open {
    int number = 0;
    enum class Kind { counter, queue, connection, other } kind = Kind::other;
    /// A counter's value, or a file's offset.
    std::int64_t position = 0;
    std::string account;
    /// What a pipe holds.
    std::string unread;
  };
  struct Mapping {
    std::string_view memory;
    /// Empty if the memory has no file that can be named.
    std::string path;
    /// The file's inode, or else the memory's hash.
    std::size_t identity = 0;
  };

  void add_descriptor(int number, const std::vector<std::string>& servers);
  void add_connection(int number);
  void add_mappings();
  [[nodiscard]] bool was_connection_used() const;
  static std::size_t identity_of(const Mapping& mapping);

  std::vector<Open> descriptors_;
  std::vector<Mapping> mappings_;
  std::size_t ipc_objects_ = 0;
  /// An edge-triggered epoll set: it hears of any traffic on the connections, in either direction.
  int traffic_;
  std::string obstacle_;
};

} // namespace guidart::agent
