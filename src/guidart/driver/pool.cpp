#include "guidart/driver/pool.h"

#include "guidart/model/error.h"
#include "guidart/os/cores.h"
#include "guidart/os/interrupt.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace guidart {
namespace {

constexpr int most_attempts = 4;
constexpr std::size_t most_neighbours = 200;
constexpr std::chrono::seconds idleness_period{2};
constexpr double idleness_for_a_spare = 0.6;

bool run_job(Worker& worker, std::size_t index, const Pool::Job& job) {
  for (int attempt = 1;; ++attempt) {
    stop_if_interrupted();
    try {
      return job(worker, index);
    } catch (const DriverLost& lost) {
      if (attempt == most_attempts) {
        throw ToolError(ExitStatus::cannot_test,
                        std::string("a worker keeps failing: ") + lost.what(),
                        "Run `guidart doctor` to check this machine.");
      }
    }
  }
}

} // namespace

Pool::Pool(const DriverFactory& make_driver, Settings settings) : settings_(settings) {
  while (workers_.size() < settings.workers + settings.spare_workers) {
    workers_.push_back(std::make_unique<Worker>(make_driver, shortcut_));
  }
  pin(false, {{0, "no platform is chosen yet"}});
}

void Pool::pin(bool offscreen, Obstacles obstacles) {
  shortcut_.reset(settings_.fresh_only ? Obstacles{{0, "--fresh was given"}}
                                       : std::move(obstacles));
  for (const auto& worker : workers_) {
    worker->set_offscreen(offscreen);
  }
}

void Pool::renew() { std::ranges::for_each(workers_, &Worker::renew); }

void Pool::for_each(std::size_t count, const Job& job) {
  std::mutex mutex;
  std::condition_variable taken;
  std::size_t next = 0;
  std::atomic<bool> stopped = false;
  std::exception_ptr failure;
  // The runs get shorter towards the end, so that the workers finish together.
  const auto take_run = [&] {
    const std::scoped_lock lock(mutex);
    const std::size_t share = branches() ? (count - next) / (2 * workers()) : 1;
    const std::size_t end =
        std::min(count, next + std::clamp<std::size_t>(share, 1, most_neighbours));
    return std::pair(std::exchange(next, end), end);
  };
  const auto work = [&](Worker& worker) {
    try {
      for (auto run = take_run(); run.first < run.second && !stopped;) {
        if (!run_job(worker, run.first++, job)) {
          stopped = true;
        }
        run = run.first < run.second ? run : take_run();
      }
    } catch (...) {
      stopped = true;
      const std::scoped_lock lock(mutex);
      failure = failure ? failure : std::current_exception();
    }
    const std::scoped_lock lock(mutex);
    taken.notify_one();
  };
  {
    std::vector<std::jthread> threads;
    const auto add_worker = [&] {
      threads.emplace_back(work, std::ref(*workers_[threads.size()]));
    };
    while (threads.size() < std::min(count, workers())) {
      add_worker();
    }
    std::unique_lock lock(mutex);
    const auto is_all_taken = [&] { return next == count || stopped; };
    for (IdleCores idle; threads.size() < workers_.size() &&
                         !taken.wait_for(lock, idleness_period, is_all_taken);) {
      if (idle.since_last_asked() > idleness_for_a_spare) {
        add_worker();
      }
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void Pool::for_each(std::size_t count, const Job& job, const std::function<void()>& save) {
  try {
    for_each(count, job);
  } catch (const ToolError& error) {
    if (error.status() == ExitStatus::interrupted) {
      save();
    }
    throw;
  }
  save();
}

void Pool::with_driver(const std::function<void(Driver&)>& job) {
  for_each(1, [&](Worker& worker, std::size_t) {
    job(worker.fresh());
    return true;
  });
}

} // namespace guidart
