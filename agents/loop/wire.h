#pragma once

#include "loop/toolkit.h"
#include "preload/shared_clock.h"

#include <cstdio>
#include <optional>
#include <unordered_map>

namespace guidart::agent {

struct Request {
  std::string operation;
  Input input;
  Nanoseconds horizon = 0;
  Nanoseconds patience = 0;
  bool hold_date = false;
  std::vector<std::string> servers;
};

/// The agent's end of the protocol in docs/agents.md.
class Wire {
public:
  /// Connects to the socket named by GUIDART_SOCKET. Fails in all but a test's first GUI process
  /// and its branches, which leave the connection that they inherited.
  bool connect();
  [[nodiscard]] int descriptor() const { return socket_; }

  /// Blocks for the next request. Nothing means that guidart has gone.
  std::optional<Request> receive();

  /// What a branch is sent before its first request.
  [[nodiscard]] std::vector<int> receive_descriptors() const;

  void send_outcome(const std::string& refusal, bool restless);
  void send_no_window();
  /// Sends only what differs from the list sent before.
  void send_widgets(std::vector<Node> nodes);
  void send_glance(const std::optional<std::vector<Node>>& nodes);
  void send_abilities(const std::vector<Ability>& abilities);
  void send_areas(const std::vector<Area>& areas);
  void send_description(Toolkit& toolkit);
  void send_picture(const Image& image);
  void send_hash(std::uint64_t hash);

private:
  void send(std::string line, std::string_view bytes = {}) const;

  int socket_ = -1;
  std::FILE* reader_ = nullptr;
  std::unordered_map<Handle, Node> sent_;
  std::vector<Handle> sent_order_;
};

} // namespace guidart::agent
