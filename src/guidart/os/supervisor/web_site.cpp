#include "guidart/os/supervisor/web_site.h"

#include "guidart/model/text.h"
#include "guidart/os/network.h"
#include "guidart/os/supervisor/confinement.h"
#include "guidart/os/supervisor/home_files.h"
#include "guidart/os/supervisor/page_ports.h"
#include "guidart/os/supervisor/test_init.h"

#include <algorithm>
#include <poll.h>
#include <sstream>
#include <sys/mman.h>
#include <sys/wait.h>

namespace guidart::supervisor {
namespace {

constexpr off_t printed_bytes_kept = 4096;
constexpr int port_check_ms = 2;
constexpr std::chrono::milliseconds between_requests{250};
// A script may start a server only as a back end for the window that it opens next.
constexpr std::chrono::seconds time_to_stay{1};

} // namespace

/// A command with its services, and all that they start.
class WebSite::Processes {
public:
  Processes(const LaunchPlan& plan, const Environment& environment, int pipe)
      : output_(checked(memfd_create("output", MFD_CLOEXEC), "memfd")) {
    auto [ours, theirs] = Channel::pair();
    init_ = plan.sandboxed ? fork_confined() : checked(fork(), "fork");
    if (init_ == 0) {
      run_test_init(plan, environment, {output_.get(), theirs.get(), pipe});
    }
    reports_ = Channel(std::move(ours));
  }
  ~Processes() { end_test_init(init_, reports_.descriptor(), has_started()); }
  Processes(const Processes&) = delete;
  Processes& operator=(const Processes&) = delete;

  [[nodiscard]] pid_t init() const { return init_; }
  [[nodiscard]] bool has_started() const { return command_ >= 0; }

  /// Waits a moment for news. Returns why the command is over, if it is.
  std::string watch(int engine) {
    std::array<pollfd, 2> watched{{{engine, POLLRDHUP, 0}, {reports_.descriptor(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), port_check_ms);
    if (watched[0].revents != 0) {
      throw std::runtime_error("guidart has gone");
    }
    const bool all_ended = watched[1].revents != 0 && !reports_.fill();
    while (const std::optional<std::string> line = reports_.take_line()) {
      std::string kind;
      pid_t process = 0;
      int status = 0;
      std::istringstream(*line) >> kind >> process >> status;
      if (kind == "started") {
        command_ = process;
      } else if (kind == "failed") {
        return line->substr(kind.size() + 1, line->size() - kind.size() - 2);
      } else if (process == command_ && status != 0) {
        return WIFEXITED(status) ? "exited with status " + std::to_string(WEXITSTATUS(status))
                                 : "killed by signal " + std::to_string(WTERMSIG(status));
      }
    }
    return all_ended ? "exited with status 0" : "";
  }

  [[nodiscard]] std::string output() const {
    const off_t size = lseek(output_.get(), 0, SEEK_CUR);
    std::string text(static_cast<std::size_t>(std::min(size, printed_bytes_kept)), '\0');
    checked(pread(output_.get(), text.data(), text.size(), size - std::ssize(text)), "output");
    return text;
  }

private:
  Descriptor output_;
  pid_t init_ = 0;
  Channel reports_;
  pid_t command_ = -1;
};

WebSite::WebSite(const LaunchPlan& plan, fs::path folder, int engine)
    : plan_(plan), folder_(std::move(folder)), engine_(engine) {}

WebSite::~WebSite() = default;

std::array<Descriptor, 2> WebSite::start_browser(const Arguments& flags) {
  Descriptor proxy = listen_on_loopback(0);
  auto [ours, theirs] = Channel::pair();
  LaunchPlan plan = plan_;
  plan.services.clear();
  plan.command = plan.browser;
  plan.command.insert(plan.command.end(),
                      {"--proxy-server=socks5://127.0.0.1:" + std::to_string(port_of(proxy)),
                       "--user-data-dir=" + (home_of("browser") / ".profile.d").string()});
  plan.command.insert(plan.command.end(), flags.begin(), flags.end());
  browser_ = std::make_unique<Processes>(plan, environment_for("browser"), theirs.get());
  while (!browser_->has_started()) {
    if (const std::string failure = browser_->watch(engine_);
        !failure.empty() && !browser_->has_started()) {
      throw std::runtime_error(failure);
    }
  }
  return {std::move(ours), std::move(proxy)};
}

WebSite::Serving WebSite::start_servers(int port, std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  servers_.reset();
  std::set<int> taken = port == 0 ? listening_ports() : std::set<int>{};
  for (const Service& service : plan_.services) {
    taken.insert(service.port);
  }
  servers_ = std::make_unique<Processes>(plan_, environment_for("server"), -1);
  Clock::time_point deadline = Clock::now() + patience;
  Clock::time_point next_request;
  int found = 0;
  while (Clock::now() < deadline) {
    if (std::string failure = servers_->watch(engine_); !failure.empty()) {
      return {0, std::move(failure)};
    }
    if (!servers_->has_started()) {
      continue;
    }
    if (plan_.command.empty() || (port != 0 && connect_to("localhost", port))) {
      return {port};
    }
    if (port == 0 && found == 0 && Clock::now() > next_request) {
      for (const int open : listening_ports()) {
        found = found == 0 && !taken.contains(open) && serves_pages(open) ? open : found;
      }
      next_request = Clock::now() + between_requests;
      deadline = found != 0 ? Clock::now() + time_to_stay : deadline;
    }
  }
  return {found};
}

std::string WebSite::browser_output() const { return browser_ ? browser_->output() : ""; }
std::string WebSite::server_output() const { return servers_ ? servers_->output() : ""; }

std::map<std::string, std::string> WebSite::take_downloads() const {
  const fs::path folder =
      "/proc/" + std::to_string(browser_->init()) + "/root" + download_folder().string();
  std::map<std::string, std::string> files = saved_documents(folder, {});
  std::erase_if(files, [](const auto& file) { return file.first.ends_with(".crdownload"); });
  for (const auto& [name, content] : files) {
    fs::remove(folder / name);
  }
  return files;
}

fs::path WebSite::home_of(const char* part) const {
  return plan_.sandboxed ? scratch_home : folder_ / part;
}

Environment WebSite::environment_for(const char* part) const {
  Environment variables = plan_.environment;
  variables.insert({{"HOME", home_of(part)},
                    {"USER", "tester"},
                    {"LOGNAME", "tester"},
                    {"PWD", plan_.directory},
                    {"LANG", "C.UTF-8"},
                    {"TZ", "UTC"},
                    {"XDG_RUNTIME_DIR", home_of(part) / ".run"},
                    {"PYTHONHASHSEED", "0"},
                    {"PYTHONUNBUFFERED", "1"},
                    {"KDE_DEBUG", "1"},
                    // Development servers would otherwise open one.
                    {"BROWSER", "none"}});
  return variables;
}

} // namespace guidart::supervisor
