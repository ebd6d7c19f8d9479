#include "guidart/driver/agent/agent_driver.h"

#include "guidart/driver/agent/complaints.h"
#include "guidart/driver/agent/crash_evidence.h"
#include "guidart/driver/agent/loaded_files.h"
#include "guidart/driver/agent/printed_exceptions.h"
#include "guidart/driver/picture_cache.h"
#include "guidart/model/error.h"
#include "guidart/os/sandbox.h"

#include <bit>
#include <cstring>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unordered_map>

namespace guidart {
namespace {

using nlohmann::json;
using std::chrono::milliseconds;

// How long a start waits for background work in an application that is known never to finish it.
constexpr milliseconds restless_patience{1000};
constexpr milliseconds supervisor_allowance{30'000};
constexpr std::size_t kept_output = 4096;

/// What has come from one process. The agent sends only changes, so a fork goes on from a copy.
struct Mirror {
  std::unordered_map<Handle, Node> nodes;
  std::vector<Handle> order;
  std::string output;
  std::set<std::string> complaints;
  std::map<std::string, Widget> exceptions;
  std::map<std::string, std::string> documents;
};

class AgentDriver : public Driver {
public:
  AgentDriver(std::map<std::string, LaunchPlan> plans, Deadlines deadlines,
              std::shared_ptr<DriverChoice> choice)
      : plans_(std::move(plans)), deadlines_(deadlines), choice_(std::move(choice)) {}

  Reaction start(double patience, const std::string& setup) override {
    return launch(patience, setup, false);
  }
  Reaction start_to_branch(double patience, const std::string& setup) override {
    return launch(patience, setup, true);
  }

  Reaction perform(const Input& input) override {
    json request = settling("perform", input.reaching ? reaching_horizon : deadlines_.horizon,
                            step_deadline() / 2);
    request.update({{"handle", input.handle},
                    {"action", input.action},
                    {"text", input.text},
                    {"hold_date", input.reaching}});
    return attempt({{"op", "ask"}, {"request", request}});
  }

  Reaction look(Snapshot& snapshot) override {
    json reply;
    Reaction reaction = exchange({{"op", "look"}}, step_deadline(), reply);
    if (!reaction.running()) {
      return reaction;
    }
    for (const json& row : reply.at("changed")) {
      mirror_.nodes[row.at(0)] = node_from(row);
    }
    if (reply.contains("order")) {
      reply["order"].get_to(mirror_.order);
    }
    snapshot = {.cut = reply.at("cut")};
    snapshot.nodes.reserve(mirror_.order.size());
    for (const Handle handle : mirror_.order) {
      snapshot.nodes.push_back(mirror_.nodes.at(handle));
    }
    for (const auto& [name, content] : mirror_.documents) {
      snapshot.attach({.role = "file", .properties = {{"name", name}, {"content", content}}});
    }
    for (const std::string& complaint : mirror_.complaints) {
      snapshot.attach(
          {.role = "message", .id = complaint, .properties = {{"complaint", complaint}}});
    }
    for (const auto& [id, exception] : mirror_.exceptions) {
      snapshot.attach(exception);
    }
    return reaction;
  }

  std::optional<Snapshot> glance(Extent extent, Handle widget) override {
    constexpr std::array extents{"widget", "active", "visible", "all"};
    const json request{{"op", "glance"},
                       {"handle", widget},
                       {"text", extents.at(static_cast<std::size_t>(extent))}};
    json reply;
    if (!exchange({{"op", "ask"}, {"request", request}}, step_deadline(), reply).running() ||
        !reply.contains("nodes")) {
      return std::nullopt;
    }
    Snapshot snapshot;
    for (const json& row : reply["nodes"]) {
      snapshot.nodes.push_back(node_from(row));
    }
    return snapshot;
  }

  Abilities abilities() override {
    Abilities found;
    if (json reply; ask("abilities", reply).running()) {
      for (const json& row : reply.at("abilities")) {
        found[row.at(0)].push_back({row.at(1), row.at(2)});
      }
    }
    return found;
  }

  Picture picture() override { return picture_named(""); }

  Key screen_hash() override {
    json reply;
    return offscreen_ && ask("screen", reply).running() ? reply.at("hash").get<Key>()
                                                        : Driver::screen_hash();
  }

  std::map<Handle, Area> areas() override {
    std::map<Handle, Area> found;
    if (json reply; ask("areas", reply).running()) {
      for (const json& row : reply.at("areas")) {
        found[row.at(0)] = {row.at(1), row.at(2), row.at(3), row.at(4)};
      }
    }
    return found;
  }

  Counters counters() override {
    std::string bytes;
    const json header = call({{"op", "counters"}}, step_deadline(), bytes);
    Counters found;
    for (std::size_t at = 0; const json& file : header.at("files")) {
      const std::size_t size = file.at(1);
      found.emplace(file.at(0), std::make_shared<std::string>(bytes, at, size));
      at += size;
    }
    return found;
  }

  BuildFacts describe() override {
    json reply;
    if (!ask("describe", reply).running()) {
      throw ToolError(ExitStatus::cannot_test, "the application ended while it was being examined",
                      mirror_.output);
    }
    reply.at("properties").push_back("content");
    reply.at("properties").push_back("complaint");
    reply.at("facts")["driver"] = choice_->answer().driver;
    const LaunchPlan& plan = plans_.at(setup_);
    return {.program = own_program(plan, reply.at("files").at(0)),
            .directory = plan.directory,
            .machine = reply.at("facts"),
            .files = hash_own_files(plan, reply.at("files")),
            .properties = reply.at("properties"),
            .offscreen = offscreen_ && reply["facts"].value("platform", "") == "offscreen",
            .branches_on_display = !reply["facts"].value("toolkit", "").starts_with("Qt")};
  }

  void set_offscreen(bool offscreen) override { offscreen_ = offscreen; }

  Reaction freeze() override {
    if (choice_->is_bus()) {
      return {Ending::refused, "an application on the accessibility bus cannot branch"};
    }
    Reaction reaction = attempt({{"op", "freeze"}});
    if (reaction.running()) {
      frozen_.push_back(mirror_);
    }
    return reaction;
  }

  Reaction branch(std::size_t depth, double patience) override {
    patience_ = patience;
    mirror_ = frozen_.at(depth);
    frozen_.resize(depth + 1);
    return attempt({{"op", "branch"}, {"depth", depth}});
  }

private:
  Node node_from(const json& row) {
    Widget widget{row.at(2), row.at(3), row.at(4), row.at(6), row.at(7).get<Properties>()};
    for (const auto& [property, name] : widget.properties) {
      if (is_picture(property) && !is_plain_picture(name)) {
        if (auto packed =
                pictures_.get(name, [&, wanted = name] { return picture_named(wanted); })) {
          widget.pictures[name] = std::move(packed);
        }
      }
    }
    return {.handle = row.at(0),
            .parent = row.at(1),
            .active = row.at(5),
            .widget = share(std::move(widget))};
  }

  Picture picture_named(const std::string& name) {
    Picture picture;
    const json header = call({{"op", "picture"}, {"name", name}}, step_deadline(), picture.pixels);
    picture.width = header.at("width");
    picture.height = header.at("height");
    return picture;
  }

  Reaction launch(double patience, const std::string& setup, bool to_branch) {
    if (!plans_.contains(setup)) {
      throw unknown_setup(setup);
    }
    setup_ = setup;
    patience_ = patience;
    mirror_ = {};
    frozen_.clear();
    sandboxes_.try_emplace(setup, plans_.at(setup));
    // A slow start is no reason to give a step less time, nor the other way round.
    const auto deadline = scaled(deadlines_.start, std::max(patience, 1.0));
    json reply;
    // It may only have been a busy machine. So a launch that is to make sure waits in full again,
    // and so do ever fewer of the others.
    const bool hurried =
        restless_starts_ > 0 && !std::has_single_bit(restless_starts_) && patience <= 1;
    const json request = settling("start", deadlines_.horizon,
                                  hurried ? restless_patience
                                          : scaled(deadlines_.step, std::max(patience, 1.0)) / 2);
    const DriverChoice::Answer choice = choice_->answer();
    Reaction reaction = exchange({{"op", "launch"},
                                  {"to_branch", to_branch},
                                  {"driver", choice.driver},
                                  {"request", request}},
                                 deadline, reply);
    if (reply.contains("unfit")) {
      choice_->settle({"atspi", reply["unfit"]});
      return launch(patience, setup, to_branch);
    }
    if (reaction.running() && reply.value("no_window", false)) {
      return {.ending = Ending::refused,
              .detail = choice_->is_bus()
                            ? "it shows nothing on the accessibility bus, which is used because " +
                                  choice.reason
                            : "it opens no window",
              .output = mirror_.output};
    }
    if (reaction.running()) {
      choice_->settle({"agent", "guidart has one for its toolkit"});
    }
    const bool is_restless = reaction.running() && reply.value("restless", false);
    restless_starts_ = is_restless ? restless_starts_ + 1 : 0;
    return reaction;
  }

  [[nodiscard]] milliseconds step_deadline() const { return scaled(deadlines_.step, patience_); }

  static json settling(const char* operation, milliseconds horizon, milliseconds wait) {
    return {{"op", operation}, {"horizon_ms", horizon.count()}, {"patience_ms", wait.count()}};
  }

  json call(json request, milliseconds deadline, std::string& bytes) {
    request["deadline_ms"] = deadline.count();
    request["offscreen"] = offscreen_;
    try {
      Sandbox& sandbox = sandboxes_.at(setup_);
      sandbox.send(request.dump() + "\n");
      json header = json::parse(sandbox.receive_line(deadline + supervisor_allowance));
      bytes = sandbox.receive_bytes(header.at("bytes"));
      return header;
    } catch (const SandboxLost& lost) {
      sandboxes_.erase(setup_);
      throw DriverLost(lost.what());
    }
  }

  Reaction ask(const char* question, json& reply) {
    return exchange({{"op", "ask"}, {"request", {{"op", question}}}}, step_deadline(), reply);
  }

  /// For a request that may be refused.
  Reaction attempt(json request) {
    json reply;
    Reaction reaction = exchange(std::move(request), step_deadline(), reply);
    if (reaction.running() && !reply.value("refused", "").empty()) {
      return {.ending = Ending::refused, .detail = reply["refused"]};
    }
    return reaction;
  }

  Reaction exchange(json request, milliseconds deadline, json& reply) {
    std::string message;
    const json header = call(std::move(request), deadline, message);
    const std::string printed = header.at("output");
    mirror_.output = last_lines(mirror_.output + printed, kept_output);
    add_complaints(printed, mirror_.complaints);
    add_exceptions(printed, mirror_.exceptions);
    header.at("documents").get_to(mirror_.documents);
    if (header.at("outcome") == "failed") {
      throw ToolError(ExitStatus::cannot_test, "cannot set up a test: " + message, mirror_.output);
    }
    Reaction reaction =
        header.at("outcome") == "ended"    ? ended(header)
        : header.at("outcome") == "silent" ? silent(header, deadline)
        : header.at("outcome") == "bloated"
            ? Reaction{Ending::hung, "it took more than a third of the machine's memory"}
            : Reaction{};
    add_printed_fault(printed, reaction);
    if (reaction.running()) {
      reply = header.at("outcome") == "unfit" ? json{{"unfit", message}} : json::parse(message);
    } else if (reaction.output.empty()) {
      reaction.output = mirror_.output;
    }
    return reaction;
  }

  static Reaction ended(const json& header) {
    const int signal = header.at("signal");
    const int code = header.at("exit_code");
    if (signal != 0) {
      const char* name = sigabbrev_np(signal);
      return {.ending = Ending::crashed,
              .detail = name != nullptr ? fmt::format("killed by SIG{}", name)
                                        : fmt::format("killed by signal {}", signal),
              .signal = signal,
              .backtrace = name_frames(header.at("frames"))};
    }
    return {.ending = code == 0 ? Ending::exited : Ending::crashed,
            .detail = fmt::format("exited with status {}", code)};
  }

  static Reaction silent(const json& header, milliseconds deadline) {
    const double seconds = std::chrono::duration<double>(deadline).count();
    return {.ending = Ending::hung,
            .detail =
                header.at("attached")
                    ? fmt::format("its event loop did not become idle within {:g} s", seconds)
                    : fmt::format("no event loop of Qt, GTK or AWT ran within {:g} s", seconds)};
  }

  std::map<std::string, LaunchPlan> plans_;
  Deadlines deadlines_;
  std::shared_ptr<DriverChoice> choice_;
  std::map<std::string, Sandbox> sandboxes_;
  std::string setup_;
  PictureCache pictures_;
  double patience_ = 1;
  /// In a row.
  unsigned restless_starts_ = 0;
  bool offscreen_ = false;
  Mirror mirror_;
  std::vector<Mirror> frozen_;
};

} // namespace

std::unique_ptr<Driver> make_agent_driver(std::map<std::string, LaunchPlan> plans,
                                          Deadlines deadlines,
                                          std::shared_ptr<DriverChoice> choice) {
  return std::make_unique<AgentDriver>(std::move(plans), deadlines, std::move(choice));
}

} // namespace guidart
