#pragma once

#include "guidart/os/files.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace guidart {

/// Lines, and blocks of bytes, over a stream socket.
class Channel {
public:
  Channel() = default;
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// Both ends of a new connection.
  static std::pair<Descriptor, Descriptor> pair();
  /// A socket that takes connections, in place of whatever is at `path`.
  static Descriptor listen_at(const fs::path& path);
  static Channel accept_from(const Descriptor& listener);

  [[nodiscard]] int descriptor() const { return socket_.get(); }

  /// False if the other end has gone.
  bool send(std::string_view bytes) const;
  /// Sends one byte, which carries `descriptors`.
  void send_descriptors(std::span<const Descriptor> descriptors) const;
  /// The other end of that. Nothing else may be under way. None if the other end has gone.
  [[nodiscard]] std::vector<Descriptor> receive_descriptors(std::size_t count) const;
  /// Reads what has arrived, blocking until something has. False if the other end has gone.
  bool fill();

  /// These take from what `fill` has read, and return nothing if that is not enough.
  std::optional<std::string> take_line(char end = '\n');
  std::optional<std::string> take_bytes(std::size_t count);

private:
  Descriptor socket_;
  std::string received_;
};

} // namespace guidart
