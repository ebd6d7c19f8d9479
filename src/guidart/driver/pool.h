#pragma once

#include "guidart/driver/driver.h"

namespace guidart {

/// A driver for each worker.
class Pool {
public:
  Pool(const DriverFactory& make_driver, std::size_t workers);

  /// Calls `job(driver, i)` for each `i` below `count`, in order and on all workers at once, until
  /// one returns false. A job whose driver is lost is run again. Rethrows what a job throws.
  void for_each(std::size_t count, const std::function<bool(Driver&, std::size_t)>& job);

  /// The same, but `save` is called at the end however the work ends, so that an interrupted
  /// command keeps what it has done.
  void for_each(std::size_t count, const std::function<bool(Driver&, std::size_t)>& job,
                const std::function<void()>& save);

  /// Runs one job.
  void with_driver(const std::function<void(Driver&)>& job);

  [[nodiscard]] std::size_t workers() const { return drivers_.size(); }

private:
  std::vector<std::unique_ptr<Driver>> drivers_;
};

/// Hears how long work goes. Its functions are called from several threads.
class Progress {
public:
  virtual ~Progress() = default;
  virtual void begin(const std::string& /*activity*/, std::size_t /*total*/) {}
  /// The total has turned out to be larger.
  virtual void extend(std::size_t /*more*/) {}
  virtual void advance() {}
  virtual void finish(const std::string& /*result*/) {}
};

} // namespace guidart
