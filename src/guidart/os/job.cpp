#include "guidart/os/job.h"

#include "guidart/model/utf8.h"
#include "guidart/os/interrupt.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <sys/wait.h>
#include <thread>

namespace guidart {
namespace {

constexpr std::streamoff kept_of_a_log = 6000;
constexpr std::chrono::milliseconds look_at_a_job{20};

/// Ends the process's whole group.
class Running {
public:
  explicit Running(pid_t process) : process_(process) {}
  ~Running() {
    kill_descendants(process_);
    kill(-process_, SIGKILL);
    wait_for(process_);
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  /// It stays a zombie, so that no other process gets its id.
  [[nodiscard]] std::optional<siginfo_t> end() const {
    siginfo_t ending{};
    waitid(P_PID, static_cast<id_t>(process_), &ending, WEXITED | WNOHANG | WNOWAIT);
    return ending.si_pid != 0 ? std::optional(ending) : std::nullopt;
  }

private:
  pid_t process_;
};

std::string end_of(const fs::path& log) {
  std::ifstream file(log, std::ios::binary | std::ios::ate);
  const bool is_cut = file.tellg() > kept_of_a_log;
  file.seekg(is_cut ? file.tellg() - kept_of_a_log : std::streampos(0));
  const std::string text(std::istreambuf_iterator<char>(file), {});
  return as_utf8(is_cut ? text.substr(text.find('\n') + 1) : text);
}

} // namespace

JobResult run_job(const Job& job) {
  write_file(job.log, "");
  const Descriptor log(checked(open(job.log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), job.log));
  const Descriptor nothing(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null"));
  Arguments command{"env", "-C", job.directory};
  command.insert(command.end(), job.command.begin(), job.command.end());
  const Running running(spawn(command, job.environment, {nothing.get(), log.get(), log.get()}));
  const auto deadline = std::chrono::steady_clock::now() + job.deadline;
  while (!running.end() && std::chrono::steady_clock::now() < deadline) {
    stop_if_interrupted();
    std::this_thread::sleep_for(look_at_a_job);
  }
  const std::optional<siginfo_t> end = running.end();
  return {!end ? "did not end within " + std::to_string(job.deadline.count()) + " s"
          : end->si_code != CLD_EXITED ? "was killed by signal " + std::to_string(end->si_status)
          : end->si_status != 0        ? "exited with status " + std::to_string(end->si_status)
                                       : "",
          end_of(job.log)};
}

} // namespace guidart
