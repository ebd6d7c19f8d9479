#pragma once

#include "guidart/os/descriptor.h"

#include <optional>
#include <string_view>

namespace guidart {

/// Lines, and blocks of bytes, over a stream socket.
class Channel {
public:
  Channel() = default;
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// Both ends of a new connection.
  static std::pair<Descriptor, Descriptor> pair();

  [[nodiscard]] int descriptor() const { return socket_.get(); }

  /// False if the other end has gone.
  bool send(std::string_view bytes) const;
  /// Reads what has arrived, blocking until something has. False if the other end has gone.
  bool fill();

  /// These take from what `fill` has read, and return nothing if that is not enough.
  std::optional<std::string> take_line();
  std::optional<std::string> take_bytes(std::size_t count);

private:
  Descriptor socket_;
  std::string received_;
};

} // namespace guidart
