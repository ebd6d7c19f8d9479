#pragma once

#include "guidart/os/channel.h"

#include <chrono>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

namespace guidart {

/// A connection that speaks the Chrome DevTools Protocol. An empty session is the browser's own.
/// Whatever waits throws DriverLost if the browser has gone.
class DevTools {
public:
  using Clock = std::chrono::steady_clock;
  using Json = nlohmann::json;
  using Listener = std::function<void(const std::string& session, const std::string& event,
                                      const Json& details)>;

  explicit DevTools(Descriptor pipe) : channel_(std::move(pipe)) {}

  /// It is called during waits. It may post, but not wait.
  Listener listener;

  /// Sends a command whose answer does not matter.
  int post(const std::string& session, const char* method, Json parameters = Json::object());

  /// The whole answer, with its "result" or "error". Nothing once `deadline` has passed or
  /// `is_pointless` holds.
  std::optional<Json> ask(const std::string& session, const char* method, Json parameters,
                          Clock::time_point deadline,
                          const std::function<bool()>& is_pointless = {});

  /// Hands on what has arrived, waiting for something until `deadline`. False if nothing did.
  bool listen(Clock::time_point deadline);

private:
  Channel channel_;
  int last_id_ = 0;
  int awaited_ = 0;
  std::optional<Json> answer_;
};

} // namespace guidart
