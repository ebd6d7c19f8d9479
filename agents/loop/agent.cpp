#include "loop/agent.h"

#include "loop/album.h"
#include "loop/branching.h"
#include "loop/gcov_counters.h"
#include "loop/timekeeper.h"
#include "loop/wire.h"

#include <deque>
#include <sys/eventfd.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

// Longer than the delays with which toolkits open submenus and guard popups against a stray
// release.
constexpr Nanoseconds stage_pause = 450 * millisecond;
// Qt may fire a timer 5% late. The odd figure also keeps round timers away from a step's end.
constexpr Nanoseconds horizon_percent = 107;
constexpr Nanoseconds longest_wait_for_window = 120 * second;

class Agent {
public:
  Agent(const Host& host, Wire wire, std::unique_ptr<Toolkit> toolkit)
      : host_(host), wire_(std::move(wire)), toolkit_(std::move(toolkit)),
        settler_(toolkit_->is_remote() ? std::make_unique<Timekeeper>(host, activity_, *toolkit_)
                                       : std::make_unique<Settler>(host, activity_, *toolkit_)),
        started_(host.clock->monotonic) {}

  Toolkit& toolkit() { return *toolkit_; }
  [[nodiscard]] int marker() const { return marker_; }

  int poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
    if (!answer_owed_) {
      serve();
      return 0;
    }
    if (timeout != 0 && toolkit_->tidy()) {
      return host_.real_poll(descriptors, count, 0);
    }
    if (const std::optional<int> ready = settler_->poll(descriptors, count, timeout)) {
      return *ready;
    }
    move_on();
    return host_.real_poll(descriptors, count, 0);
  }

  void run_stage() {
    eventfd_t signals = 0;
    if (eventfd_read(marker_, &signals) != 0 || stages_.empty()) {
      return;
    }
    const Stage stage = std::move(stages_.front());
    stages_.pop_front();
    settle_for(stages_.empty() ? horizon() : stage.pause ? stage_pause : 0);
    if (std::string reason = stage.run(); !reason.empty()) {
      refusal_ = std::move(reason);
      stages_.clear();
      settle_for(0);
    }
  }

private:
  [[nodiscard]] Nanoseconds horizon() const { return request_.horizon * horizon_percent / 100; }
  void settle_for(Nanoseconds span) {
    // A virtual machine or an office suite takes seconds to start, which is no endless work.
    const bool is_long = request_.operation == "start" && toolkit_->is_remote();
    // Two stages that each wait in vain would outlast the step's deadline.
    const bool has_waited = request_.operation == "perform" &&
                            host_.real_time() > really_requested_ + request_.patience;
    settler_->begin(span, is_long      ? 2 * request_.patience
                          : has_waited ? request_.patience / 3
                                       : request_.patience);
  }

  /// The application has settled: give it the next stage, or answer and wait for a request.
  void move_on() {
    if (!stages_.empty()) {
      eventfd_write(marker_, 1);
      settle_for(0);
      return;
    }
    const bool awaits_window = request_.operation == "start" && !toolkit_->has_window();
    if (awaits_window && host_.clock->monotonic - started_ < longest_wait_for_window) {
      // What is still at work may be about to show the window, however long that takes.
      settler_->await_all_again();
      settle_for(second);
      return;
    }
    if (request_.hold_date) {
      host_.clock->date_offset -= host_.clock->monotonic - requested_;
    }
    if (awaits_window) {
      wire_.send_no_window();
    } else {
      wire_.send_outcome(refusal_, settler_->restless());
    }
    serve();
  }

  /// Answers questions until a request needs the application to run.
  void serve() {
    while (std::optional<Request> request = wire_.receive()) {
      if (request->operation == "widgets") {
        forget_pictures();
        wire_.send_widgets(toolkit_->widgets());
      } else if (request->operation == "glance") {
        wire_.send_glance(toolkit_->glance(request->input));
      } else if (request->operation == "abilities") {
        wire_.send_abilities(toolkit_->abilities());
      } else if (request->operation == "areas") {
        wire_.send_areas(toolkit_->areas());
      } else if (request->operation == "count") {
        write_gcov_counters(request->input.text);
        toolkit_->write_counters(request->input.text);
        wire_.send_outcome("", false);
      } else if (request->operation == "describe") {
        wire_.send_description(*toolkit_);
      } else if (request->operation == "picture") {
        const std::string& name = request->input.text;
        wire_.send_picture(name.empty() ? toolkit_->picture() : kept_picture(name));
      } else if (request->operation == "screen") {
        wire_.send_hash(toolkit_->screen_hash());
      } else if (request->operation == "freeze") {
        branch_out(*request);
      } else {
        take_on(std::move(*request));
        return;
      }
    }
    _exit(0);
  }

  void branch_out(const Request& request) {
    const auto stop_threads = [this] { return host_.freeze_threads(Activity::own_threads()); };
    if (const char* obstacle = activity_.obstacle_to_freezing()) {
      wire_.send_outcome(obstacle, false);
    } else if (freeze(wire_, request.servers, activity_.server_files(), stop_threads,
                      host_.fork_with_threads)) {
      activity_.watch_branch(wire_.receive_descriptors());
    }
  }

  void take_on(Request request) {
    request_ = std::move(request);
    requested_ = host_.clock->monotonic;
    really_requested_ = host_.real_time();
    answer_owed_ = true;
    refusal_.clear();
    if (request_.operation == "perform") {
      const Gesture gesture = toolkit_->plan(request_.input);
      stages_.assign(gesture.begin(), gesture.end());
      eventfd_write(marker_, 1);
    }
    settle_for(horizon());
  }

  const Host& host_;
  Wire wire_;
  std::unique_ptr<Toolkit> toolkit_;
  Activity activity_;
  std::unique_ptr<Settler> settler_;
  int marker_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  Nanoseconds started_;
  /// By the application's clock, and by the machine's.
  Nanoseconds requested_ = 0;
  Nanoseconds really_requested_ = 0;
  Request request_;
  std::deque<Stage> stages_;
  std::string refusal_;
  bool answer_owed_ = false;
};

// Never destroyed: the application may run its event loop from its own exit handlers.
Agent* agent = nullptr;

} // namespace

bool start_agent(const Host& host, LoopHook& hook, std::unique_ptr<Toolkit> (*make_toolkit)()) {
  Wire wire;
  if (!wire.connect()) {
    return false;
  }
  agent = new Agent(host, std::move(wire), make_toolkit());
  agent->toolkit().watch(agent->marker(), [] { agent->run_stage(); });
  hook = {agent->marker(), [](pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
            return agent->poll(descriptors, count, timeout);
          }};
  return true;
}

} // namespace guidart::agent
