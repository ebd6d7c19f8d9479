#include "guidart/driver/pool.h"

#include "guidart/model/error.h"
#include "guidart/os/interrupt.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace guidart {
namespace {

constexpr int most_attempts = 4;

bool run_job(Driver& driver, std::size_t index,
             const std::function<bool(Driver&, std::size_t)>& job) {
  for (int attempt = 1;; ++attempt) {
    stop_if_interrupted();
    try {
      return job(driver, index);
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

Pool::Pool(const DriverFactory& make_driver, std::size_t workers) {
  while (drivers_.size() < workers) {
    drivers_.push_back(make_driver());
  }
}

void Pool::for_each(std::size_t count, const std::function<bool(Driver&, std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto work = [&](Driver& driver) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        if (!run_job(driver, index, job)) {
          next = count;
        }
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      failure = failure ? failure : std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < std::min(count, drivers_.size()); ++i) {
      threads.emplace_back(work, std::ref(*drivers_[i]));
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void Pool::for_each(std::size_t count, const std::function<bool(Driver&, std::size_t)>& job,
                    const std::function<void()>& save) {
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
  for_each(1, [&](Driver& driver, std::size_t) {
    job(driver);
    return true;
  });
}

} // namespace guidart
