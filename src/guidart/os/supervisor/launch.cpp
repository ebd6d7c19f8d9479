#include "guidart/os/supervisor/launch.h"

#include "guidart/model/text.h"

#include "guidart/os/supervisor/confinement.h"
#include "guidart/os/supervisor/home_files.h"
#include "guidart/os/supervisor/misfit.h"
#include "guidart/os/supervisor/test_init.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace guidart::supervisor {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kept_output = 16'384;
constexpr auto longest_wait_for_status = 1s;
/// The accessibility bus does not tell which process of the test has the windows.
constexpr pid_t unknown_process = -1;
constexpr auto memory_check_interval = 200ms;

/// What one process, or failing one the last to crash, wrote to the endings file as it ended.
std::optional<Answer> own_account(const fs::path& endings, pid_t wanted) {
  std::optional<Answer> account;
  for (const std::string& line : split(read_file(endings), '\n')) {
    std::istringstream words(line);
    std::string kind;
    pid_t process = 0;
    std::string rest;
    if (!std::getline(words >> kind >> process >> std::ws, rest) ||
        (wanted > 0 && process != wanted)) {
      continue;
    }
    if (kind == "exit") {
      account = {.exit_code = std::stoi(rest)};
    } else if (kind == "signal") {
      account = {.signal = std::stoi(rest)};
    } else if (account) {
      account->frames.push_back(rest);
    }
  }
  return account;
}

Answer refusal(const char* reason) {
  return {"replied", nlohmann::json{{"refused", reason}}.dump()};
}

bool is_granted(const Answer& answer) {
  return answer.outcome == "replied" &&
         nlohmann::json::parse(answer.message).at("refused").get<std::string>().empty();
}

} // namespace

Launch::Launch(const LaunchPlan& plan, Desktop& desktop, const LaunchKind& kind, int engine)
    : plan_(plan), desktop_(desktop), engine_(engine),
      listener_(Channel::listen_at(desktop.folder() / "agent")) {
  desktop.reset(kind);
  forget_counters();
  std::ofstream{desktop.folder() / "endings"}; // NOLINT(bugprone-unused-raii)
  std::array<int, 2> pipe{};
  checked(pipe2(pipe.data(), O_CLOEXEC), "pipe");
  output_pipe_ = Descriptor(pipe[0]);
  const Descriptor output(pipe[1]);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);
  auto [ours, theirs] = Channel::pair();
  init_ = plan.sandboxed ? fork_confined() : checked(fork(), "fork");
  if (init_ == 0) {
    run_test_init(plan, desktop.environment(), {output.get(), theirs.get()});
  }
  reports_ = Channel(std::move(ours));
}

Launch::~Launch() { end_test_init(init_, reports_.descriptor(), command_process_ != 0); }

Answer Launch::ask(const std::string& request, std::chrono::milliseconds patience) {
  Answer answer = exchange(request, patience);
  // An application also carries on without its bus, and may then show something else.
  desktop_.check_alive();
  return answer;
}

Answer Launch::exchange(const std::string& request, std::chrono::milliseconds patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  Clock::time_point next_check = Clock::now() + memory_check_interval;
  unsent_ = request;
  Answer answer;
  while (answer.outcome.empty()) {
    if (gui_process_ != 0 && !unsent_.empty()) {
      agent_.send(std::exchange(unsent_, {}));
    }
    if (std::optional<std::string> line = agent_.take_line(); line && gui_process_ == 0) {
      gui_process_ = desktop_.kind().is_over_bus()
                         ? unknown_process
                         : nlohmann::json::parse(*line).at("process").get<pid_t>();
    } else if (line) {
      answer = {"replied", std::move(*line)};
    } else if (!failure_.empty()) {
      answer = {"failed", failure_};
    } else if (has_ended()) {
      explain_end(answer);
    } else if (Clock::now() > next_check) {
      next_check = Clock::now() + memory_check_interval;
      const bool is_in_doubt = gui_process_ == 0 && desktop_.kind().driver.empty();
      answer.message = is_in_doubt && desktop_.shows_window() ? why_no_agent_fits(init_) : "";
      answer.outcome = !answer.message.empty() ? "unfit" : is_bloated() ? "bloated" : "";
    } else if (!pump(std::min(deadline, next_check)) && Clock::now() >= deadline) {
      answer = command_process_ != 0 ? Answer{"silent"}
                                     : Answer{"failed", "a service did not open its port in time"};
    }
  }
  for (int blocks = 0; blocks < 16 && read_output(); ++blocks) {
  }
  answer.attached = gui_process_ != 0;
  answer.output = std::exchange(output_, {});
  return answer;
}

Answer Launch::freeze(std::chrono::milliseconds patience) {
  std::optional<SavedFiles> files = SavedFiles::of(
      plan_.sandboxed ? writable_folders(plan_, init_)
                      : std::vector<WritableFolder>{{desktop_.home(), desktop_.home()}});
  if (!files) {
    return refusal("the application has written more files than can be put back quickly");
  }
  const nlohmann::json request{{"op", "freeze"}, {"servers", desktop_.forked_addresses()}};
  Answer answer = ask(request.dump() + "\n", patience);
  if (!is_granted(answer)) {
    return answer;
  }
  if (!desktop_.freeze()) {
    return {.outcome = "silent", .attached = true}; // It is too late to refuse.
  }
  frozen_.push_back({std::move(agent_), gui_process_, gui_process_here_, std::move(*files)});
  return answer;
}

Answer Launch::branch(std::size_t depth, std::chrono::milliseconds patience) {
  Frozen& origin = frozen_.at(depth);
  kill_descendants(origin.process_here);
  while (frozen_.size() > depth + 1) {
    frozen_.pop_back();
  }
  if (Answer collected = ask_frozen(origin, "{\"op\": \"collect\"}\n", patience);
      !is_granted(collected)) {
    return collected;
  }
  if (!origin.files.restore()) {
    return refusal("the test before changed files in a way that cannot be undone");
  }
  if (!desktop_.branch(depth)) {
    return refusal("the test before closed its connection to the display or the bus");
  }
  fs::resize_file(desktop_.folder() / "endings", 0);
  forget_counters();
  listener_ = Channel::listen_at(desktop_.folder() / "agent");
  return ask_frozen(origin, "{\"op\": \"branch\"}\n", patience);
}

Answer Launch::ask_frozen(Frozen& frozen, const char* request, std::chrono::milliseconds patience) {
  // The new branch is accepted only by the next request.
  Descriptor listener = std::move(listener_);
  agent_ = std::move(frozen.agent);
  agent_gone_ = false;
  gui_process_ = frozen.process;
  Answer answer = exchange(request, patience);
  frozen.agent = std::exchange(agent_, {});
  gui_process_ = 0;
  listener_ = std::move(listener);
  return answer;
}

std::map<std::string, std::string> Launch::documents() {
  if (!plan_.sandboxed) {
    return saved_documents(desktop_.home(), plan_.fixtures);
  }
  if (home_writes_.empty()) {
    for (const WritableFolder& folder : writable_folders(plan_, init_)) {
      home_writes_ = folder.path == "/proc/" + std::to_string(init_) + "/root" + scratch_home
                         ? folder.writes
                         : home_writes_;
    }
  }
  return saved_documents(home_writes_, {});
}

std::vector<std::pair<std::string, std::string>>
Launch::counters(std::chrono::milliseconds patience) {
  const fs::path folder = desktop_.counter_folder();
  if (!has_ended()) {
    ask(nlohmann::json{{"op", "count"}, {"text", folder}}.dump() + "\n", patience);
  }
  std::vector<std::pair<std::string, std::string>> files;
  std::error_code gone;
  for (const auto& entry : fs::recursive_directory_iterator(folder, gone)) {
    if (!entry.is_symlink() && entry.is_regular_file()) {
      // gcov repeats each file's own path within a folder.
      const std::string name = entry.path().lexically_relative(folder);
      files.emplace_back(name.substr(name.ends_with(".gcda") ? name.find('/') : 0),
                         read_file(entry));
    }
  }
  forget_counters();
  return files;
}

void Launch::forget_counters() const {
  if (plan_.counts_code) {
    fs::remove_all(desktop_.counter_folder());
    fs::create_directory(desktop_.counter_folder());
  }
}

Picture Launch::picture(const std::string& name, std::chrono::milliseconds patience) {
  const Answer answer =
      ask(nlohmann::json{{"op", "picture"}, {"text", name}}.dump() + "\n", patience);
  if (answer.outcome != "replied") {
    return {};
  }
  const auto header = nlohmann::json::parse(answer.message);
  Picture picture{header.at("width"), header.at("height")};
  const auto size =
      static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height) * 4;
  const Clock::time_point deadline = Clock::now() + patience;
  std::optional<std::string> pixels;
  while (!(pixels = agent_.take_bytes(size))) {
    if (agent_gone_ || !pump(deadline)) {
      return {};
    }
  }
  picture.pixels = std::move(*pixels);
  return picture;
}

bool Launch::has_ended() const {
  // A wrapper that succeeds may have left the application running in the background.
  const auto command = statuses_.find(command_process_);
  const bool command_failed = command != statuses_.end() && command->second != 0;
  return agent_gone_ || all_ended_ || (gui_process_ <= 0 && command_failed) ||
         statuses_.contains(gui_process_);
}

bool Launch::is_bloated() const {
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/" + std::to_string(gui_process_here_) + "/statm") >> size >> resident;
  return resident > sysconf(_SC_PHYS_PAGES) / 3;
}

void Launch::explain_end(Answer& answer) {
  if (!frozen_.empty()) {
    // A branch's status goes to its frozen parent, so one that left no word counts as killed.
    answer = own_account(desktop_.folder() / "endings", gui_process_)
                 .value_or(Answer{.signal = SIGKILL});
    answer.outcome = "ended";
    return;
  }
  const Clock::time_point deadline = Clock::now() + longest_wait_for_status;
  const auto known = [&] {
    return all_ended_ || statuses_.contains(gui_process_) || statuses_.contains(command_process_);
  };
  while (!known() && pump(deadline)) {
  }
  const std::optional<Answer> account = own_account(desktop_.folder() / "endings", gui_process_);
  answer = account.value_or(Answer{});
  if (statuses_.contains(gui_process_) || !account) {
    const int status =
        statuses_[statuses_.contains(gui_process_) ? gui_process_ : command_process_];
    answer.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    answer.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  }
  answer.outcome = "ended";
}

bool Launch::pump(Clock::time_point deadline) {
  std::array<pollfd, 5> watched{{{engine_, POLLRDHUP, 0},
                                 {listener_.get(), POLLIN, 0},
                                 {agent_gone_ ? -1 : agent_.descriptor(), POLLIN, 0},
                                 {all_ended_ ? -1 : reports_.descriptor(), POLLIN, 0},
                                 {output_pipe_.get(), POLLIN, 0}}};
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  if (left <= 0ms || poll(watched.data(), watched.size(), static_cast<int>(left.count())) == 0) {
    return false;
  }
  if (watched[0].revents != 0) {
    throw std::runtime_error("guidart has gone");
  }
  if (watched[1].revents != 0) {
    accept_agent();
  }
  if (watched[2].revents != 0) {
    agent_gone_ = !agent_.fill();
  }
  if (watched[3].revents != 0) {
    read_reports();
  }
  if (watched[4].revents != 0) {
    read_output();
  }
  return true;
}

void Launch::accept_agent() {
  agent_ = Channel::accept_from(listener_);
  if (!frozen_.empty()) {
    agent_.send_descriptors(desktop_.open_statuses());
  }
  listener_ = {};
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(agent_.descriptor(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  gui_process_here_ = peer.pid;
}

void Launch::read_reports() {
  all_ended_ = !reports_.fill();
  while (const std::optional<std::string> line = reports_.take_line()) {
    std::istringstream words(*line);
    std::string kind;
    words >> kind;
    if (kind == "started") {
      words >> command_process_;
    } else if (pid_t process = 0; kind == "reaped" && words >> process) {
      words >> statuses_[process];
    } else {
      std::getline(words >> std::ws, failure_);
    }
  }
}

bool Launch::read_output() {
  std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t size = read(output_pipe_.get(), block.data(), block.size());
  if (size == 0) {
    output_pipe_ = {};
  }
  if (size <= 0) {
    return false;
  }
  output_.append(block.data(), static_cast<std::size_t>(size));
  if (output_.size() > 2 * kept_output) {
    output_.replace(kept_output, output_.size() - 2 * kept_output, "\n[output left out]\n");
  }
  return true;
}

} // namespace guidart::supervisor
