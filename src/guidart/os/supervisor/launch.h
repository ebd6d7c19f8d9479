#pragma once

#include "guidart/os/channel.h"
#include "guidart/os/saved_files.h"
#include "guidart/os/supervisor/desktop.h"

#include <chrono>

namespace guidart::supervisor {

/// What became of one request to the agent.
struct Answer {
  /// "replied", "ended", "silent" if the deadline passed, "bloated" if the application took too
  /// much memory, "unfit" if no agent fits it, or "failed" if the test was not set up.
  std::string outcome;
  /// The agent's reply, or the reason for the last two.
  std::string message;
  /// Whether an agent has connected in this launch.
  bool attached = false;
  int signal = 0;
  int exit_code = 0;
  /// Each as "ADDRESS FILE".
  std::vector<std::string> frames;
  /// What was printed since the answer before. Of a flood, only the start and the end.
  std::string output;
};

/// One start of the application. Destroying it ends every process that came of it.
class Launch {
public:
  /// A wait ends with an exception when `engine` is closed.
  Launch(const LaunchPlan& plan, Desktop& desktop, const LaunchKind& kind, int engine);
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  /// Passes one line to the agent, as soon as there is one, and waits for its reply.
  Answer ask(const std::string& request, std::chrono::milliseconds patience);

  /// Sets the running application aside with its files, unless the reply is a refusal.
  Answer freeze(std::chrono::milliseconds patience);
  /// Ends all that came after frozen application number `depth`, puts its files back, and goes on
  /// in a fork of it. After a refusal, nothing runs.
  Answer branch(std::size_t depth, std::chrono::milliseconds patience);

  /// The agent's picture of that name, or with none of the screen. Empty if it does not answer.
  Picture picture(const std::string& name, std::chrono::milliseconds patience);

  /// The files with the coverage counted so far, each with its name in model/counters.h.
  std::vector<std::pair<std::string, std::string>> counters(std::chrono::milliseconds patience);

  /// What the application has saved in its home folder.
  std::map<std::string, std::string> documents();

private:
  using Clock = std::chrono::steady_clock;

  struct Frozen {
    Channel agent;
    pid_t process = 0;
    pid_t process_here = 0;
    SavedFiles files;
  };

  Answer exchange(const std::string& request, std::chrono::milliseconds patience);
  Answer ask_frozen(Frozen& frozen, const char* request, std::chrono::milliseconds patience);

  /// Handles whatever happens first. False if nothing did before `deadline`.
  bool pump(Clock::time_point deadline);
  void forget_counters() const;
  void accept_agent();
  void read_reports();
  bool read_output();
  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] bool is_bloated() const;
  void explain_end(Answer& answer);

  const LaunchPlan& plan_;
  Desktop& desktop_;
  int engine_;
  pid_t init_ = 0;
  Descriptor listener_;
  Descriptor output_pipe_;
  Channel reports_;
  Channel agent_;

  std::string unsent_;
  std::string output_;
  std::string failure_;
  pid_t command_process_ = 0;
  pid_t gui_process_ = 0;
  /// The same process, as it is numbered outside the test's namespace.
  pid_t gui_process_here_ = 0;
  bool agent_gone_ = false;
  bool all_ended_ = false;
  std::map<pid_t, int> statuses_;
  std::vector<Frozen> frozen_;
  fs::path home_writes_;
};

} // namespace guidart::supervisor
