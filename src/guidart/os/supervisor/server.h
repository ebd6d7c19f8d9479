#pragma once

#include "guidart/os/channel.h"
#include "guidart/os/launch_plan.h"

namespace guidart::supervisor {

/// The display server or the bus. It can be frozen and forked as the application is, so that their
/// connections stay in step. Throws if it has died.
class Server {
public:
  /// Returns once it has printed a line. `folder` is the desktop's.
  Server(const std::string& name, const Arguments& command, Environment environment,
         const fs::path& folder, bool sandboxed);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  [[nodiscard]] const std::string& announcement() const { return announcement_; }
  /// Where a test that starts now can read whether the server is at work.
  [[nodiscard]] fs::path status_path() const;
  /// The same for a branch.
  [[nodiscard]] Descriptor open_status() const;
  void check_alive() const;

  /// Goes on in a fork of the server as it was before any application was frozen with it.
  void renew();
  /// The connections whose addresses hold one of `addresses` have their other ends frozen too.
  /// False if it refuses.
  bool freeze(const std::vector<std::string>& addresses);
  /// Ends all that came after freeze number `depth`.
  void end_branches(std::size_t depth);
  /// Goes on in a fork of the latest frozen one. False if it refuses.
  bool branch();

private:
  struct Process {
    pid_t id = 0;
    Channel agent;
  };

  /// A fork that has served nobody is as good as a new one, and most tests leave the bus alone.
  bool is_unused();
  void accept_process();
  void end_all_after(std::size_t position);
  bool ask(Process& process, const std::string& request);
  std::string await_line(Channel& channel) const;

  std::string name_;
  fs::path folder_;
  bool sandboxed_;
  Descriptor listener_;
  pid_t first_process_ = 0;
  std::string announcement_;
  std::string refusal_;
  Process running_;
  /// The first is the one that `renew` goes back to.
  std::vector<Process> frozen_;
  /// For each frozen application, which of those belongs to it.
  std::vector<std::size_t> positions_;
};

} // namespace guidart::supervisor
