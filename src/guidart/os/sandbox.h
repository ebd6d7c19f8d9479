#pragma once

#include "guidart/os/channel.h"
#include "guidart/os/launch_plan.h"

#include <chrono>

namespace guidart {

/// The sandbox, its display or its bus has died. That is never the application's fault.
class SandboxLost : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// One worker's sandbox, with the supervisor, a display and a bus in it. The supervisor ends, and
/// takes every process with it, as soon as its connection closes: also when guidart is killed.
class Sandbox {
public:
  /// Throws a ToolError with the remedy if the machine cannot provide one.
  explicit Sandbox(const LaunchPlan& plan);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  void send(std::string_view line);
  /// These throw SandboxLost if the supervisor is gone, or silent for `patience`.
  std::string receive_line(std::chrono::milliseconds patience);
  std::string receive_bytes(std::size_t count);
  std::vector<Descriptor> receive_descriptors(std::size_t count);

private:
  void await_more(std::chrono::milliseconds patience);
  void close();
  [[nodiscard]] std::string log() const;

  Channel channel_;
  Descriptor log_;
  pid_t process_ = 0;
};

} // namespace guidart
