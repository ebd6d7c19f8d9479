// The entry point of the agent for Swing and AWT. It runs on the thread with which AWT waits for
// the display, and has the Java half do its work on the event thread.

#include "loop/agent.h"
#include "swing/java_half.h"

namespace guidart::agent::swing {
namespace {

// While the agent's thread is in Java it cannot move the clock, and the machine may be waiting for
// just that, as it does while it shuts down.
constexpr Nanoseconds brief_absence = second;
constexpr Nanoseconds absence_for_a_question = 5 * second;
constexpr Nanoseconds no_absence = 86'400 * second;

const Host* clock_host = nullptr;
LoopHook agent_hook{};
void (*run_due_stage)() = nullptr;

std::vector<std::string> ask_within(Nanoseconds absence, const std::vector<std::string>& question) {
  clock_host->keep_time(absence);
  std::vector<std::string> answer = ask(question);
  clock_host->keep_time(no_absence);
  return answer;
}

std::vector<std::string> ask_event_thread(const std::vector<std::string>& question) {
  return ask_within(absence_for_a_question, question);
}

class SwingToolkit : public Toolkit {
public:
  void watch(int /*descriptor*/, void (*callback)()) override { run_due_stage = callback; }
  [[nodiscard]] bool is_remote() const override { return true; }

  Roll call_roll() override {
    const std::string state = ask_within(brief_absence, {"roll"}).at(0);
    return state == "asked" ? Roll::asked : state == "answered" ? Roll::answered : Roll::unanswered;
  }

  bool has_window() override { return ask_event_thread({"window"}).at(0) == "true"; }

  std::vector<Node> widgets() override {
    std::vector<std::string> fields = ask_event_thread({"widgets"});
    std::vector<Node> nodes;
    std::size_t at = 0;
    const auto next = [&] { return std::move(fields.at(at++)); };
    while (at < fields.size()) {
      Node node{std::stoull(next()), std::stoull(next()), next(), next(), next(), next(),
                next() == "true"};
      for (int left = std::stoi(next()); left > 0; --left) {
        std::string name = next();
        node.properties.emplace_back(std::move(name), next());
      }
      nodes.push_back(std::move(node));
    }
    return nodes;
  }

  std::vector<Ability> abilities() override {
    const std::vector<std::string> fields = ask_event_thread({"abilities"});
    std::vector<Ability> list;
    for (std::size_t at = 0; at < fields.size(); at += 3) {
      list.push_back({std::stoull(fields[at]), fields.at(at + 1), fields.at(at + 2)});
    }
    return list;
  }

  std::vector<Area> areas() override {
    const std::vector<std::string> fields = ask_event_thread({"areas"});
    std::vector<Area> all;
    for (std::size_t at = 0; at < fields.size(); at += 5) {
      const auto number = [&](std::size_t offset) { return std::stoi(fields.at(at + offset)); };
      all.push_back({std::stoull(fields[at]), number(1), number(2), number(3), number(4)});
    }
    return all;
  }

  void write_counters(const std::string& folder) override { ask_event_thread({"count", folder}); }

  Gesture plan(const Input& input) override {
    Gesture gesture;
    for (const std::string& pause :
         ask_event_thread({"plan", std::to_string(input.handle), input.action, input.text})) {
      gesture.push_back({[] { return ask_event_thread({"stage"}).at(0); }, pause == "true"});
    }
    return gesture;
  }

  std::map<std::string, std::string> describe() override {
    const std::vector<std::string> fields = ask_event_thread({"facts"});
    std::map<std::string, std::string> facts;
    for (std::size_t at = 0; at < fields.size(); at += 2) {
      facts[fields[at]] = fields.at(at + 1);
    }
    return facts;
  }

  std::vector<std::string> files(std::vector<std::string> loaded) override {
    std::vector<std::string> code = ask_event_thread({"files"});
    return code.empty() ? std::move(loaded) : std::move(code);
  }
};

int poll_for_awt(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  clock_host->keep_time(no_absence);
  run_due_stage();
  const int ready = agent_hook.poll(descriptors, count, timeout);
  clock_host->keep_time(brief_absence);
  return ready;
}

} // namespace
} // namespace guidart::agent::swing

using namespace guidart::agent;

extern "C" __attribute__((visibility("default"))) bool guidart_attach(const Host* host,
                                                                      LoopHook* hook) {
  swing::clock_host = host;
  hook->poll = swing::poll_for_awt;
  return swing::load_java_half(*host) &&
         start_agent(*host, swing::agent_hook, []() -> std::unique_ptr<Toolkit> {
           return std::make_unique<swing::SwingToolkit>();
         });
}
