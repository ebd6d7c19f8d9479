#include "guidart/os/supervisor/server.h"

#include "guidart/os/supervisor/children.h"
#include "guidart/os/supervisor/confinement.h"

#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <poll.h>

namespace guidart::supervisor {
namespace {

constexpr int server_patience_ms = 60'000;

fs::path status_of(pid_t process) { return fmt::format("/proc/{0}/task/{0}/stat", process); }

bool becomes_readable(int descriptor) {
  pollfd readable{descriptor, POLLIN, 0};
  return poll(&readable, 1, server_patience_ms) > 0;
}

} // namespace

Server::Server(const std::string& name, const Arguments& command, Environment environment,
               const fs::path& folder, bool sandboxed)
    : name_(name), folder_(folder), sandboxed_(sandboxed),
      listener_(Channel::listen_at(folder / (name + "-agent"))) {
  std::string& preloaded = environment["LD_PRELOAD"];
  preloaded = (folder / "lib/server.so").string() + ":" + preloaded;
  environment["GUIDART_SOCKET"] = folder / (name + "-agent");
  auto [ours, theirs] = Channel::pair();
  first_process_ = start_child(command, environment, [sandboxed, output = theirs.get()] {
    dup2(output, STDOUT_FILENO);
    if (sandboxed) {
      become_tester();
    }
  });
  theirs = {};
  Channel output(std::move(ours));
  announcement_ = await_line(output);
  announcement_.pop_back();
  accept_process();
  if (sandboxed_) {
    publish_file(status_of(running_.id), status_path());
  }
}

Server::~Server() {
  // Asked politely, the display server removes its socket. A frozen one hears of no signal.
  kill_descendants(first_process_);
  kill(first_process_, frozen_.empty() ? SIGTERM : SIGKILL);
  wait_for(first_process_);
}

fs::path Server::status_path() const {
  return sandboxed_ ? folder_ / (name_ + "-status") : status_of(running_.id);
}

Descriptor Server::open_status() const {
  return Descriptor(checked(open(status_of(running_.id).c_str(), O_RDONLY | O_CLOEXEC), name_));
}

void Server::check_alive() const {
  if (pollfd closed{running_.agent.descriptor(), POLLRDHUP, 0}; poll(&closed, 1, 0) != 0) {
    throw std::runtime_error("the " + name_ + " has died");
  }
}

void Server::renew() {
  // It has no client yet, and any may come to its sockets.
  const bool has_origin = !frozen_.empty() || freeze({"/"});
  positions_.clear();
  if (has_origin) {
    end_all_after(0);
  }
  if (!has_origin || !branch()) {
    throw std::runtime_error("the " + name_ + " cannot be forked: " + refusal_);
  }
  if (sandboxed_) {
    publish_file(status_of(running_.id), status_path());
  }
}

bool Server::freeze(const std::vector<std::string>& addresses) {
  if (!is_unused()) {
    if (!ask(running_, nlohmann::json{{"op", "freeze"}, {"servers", addresses}}.dump())) {
      return false;
    }
    frozen_.push_back(std::exchange(running_, {}));
  }
  positions_.push_back(frozen_.size() - 1);
  return true;
}

void Server::end_branches(std::size_t depth) {
  const std::size_t position = positions_.at(depth);
  positions_.resize(depth + 1);
  if (position + 1 < frozen_.size() || !is_unused()) {
    end_all_after(position);
  }
}

bool Server::is_unused() { return running_.id != 0 && ask(running_, R"({"op": "stay"})"); }

bool Server::branch() {
  if (running_.id != 0) {
    return true;
  }
  const bool forked = ask(frozen_.back(), R"({"op": "branch"})");
  if (forked) {
    accept_process();
  }
  return forked;
}

void Server::accept_process() {
  if (!becomes_readable(listener_.get())) {
    throw std::runtime_error("the " + name_ + " did not start");
  }
  running_.agent = Channel::accept_from(listener_);
  running_.id = nlohmann::json::parse(await_line(running_.agent)).at("process");
}

void Server::end_all_after(std::size_t position) {
  kill_descendants(frozen_.at(position).id);
  frozen_.resize(position + 1);
  running_ = {};
  ask(frozen_.back(), R"({"op": "collect"})");
}

bool Server::ask(Process& process, const std::string& request) {
  process.agent.send(request + "\n");
  refusal_ = nlohmann::json::parse(await_line(process.agent)).at("refused");
  return refusal_.empty();
}

std::string Server::await_line(Channel& channel) const {
  while (true) {
    if (std::optional<std::string> line = channel.take_line()) {
      return std::move(*line);
    }
    if (!becomes_readable(channel.descriptor()) || !channel.fill()) {
      throw std::runtime_error("the " + name_ +
                               (announcement_.empty() ? " did not start" : " has died"));
    }
  }
}

} // namespace guidart::supervisor
