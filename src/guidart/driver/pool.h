#pragma once

#include "guidart/driver/worker.h"

namespace guidart {

/// The workers for one build.
class Pool {
public:
  using Job = std::function<bool(Worker&, std::size_t)>;

  struct Settings {
    std::size_t workers = 1;
    /// These join in only while a core is idle, as it is when an application waits in real time.
    std::size_t spare_workers = 0;
    bool fresh_only = false;
  };
  /// Nothing branches before `pin` allows it.
  Pool(const DriverFactory& make_driver, Settings settings);

  /// Sets the platform, and where not to branch. No job may be running.
  void pin(bool offscreen, Obstacles obstacles);
  /// All later branches come from new launches. No job may be running.
  void renew();
  Shortcut& shortcut() { return shortcut_; }
  [[nodiscard]] bool branches() const { return shortcut_.obstacle().empty(); }

  /// Calls `job(worker, i)` for each `i` below `count`, on all workers at once, until one returns
  /// false. They are taken in order; for branching, by runs of neighbours, which share their
  /// prefixes. A job whose driver is lost is run again. Rethrows what a job throws.
  void for_each(std::size_t count, const Job& job);

  /// The same, but `save` is called at the end however the work ends, so that an interrupted
  /// command keeps what it has done.
  void for_each(std::size_t count, const Job& job, const std::function<void()>& save);

  /// Runs one job, on a driver that does not branch.
  void with_driver(const std::function<void(Driver&)>& job);

  [[nodiscard]] std::size_t workers() const { return settings_.workers; }

private:
  Shortcut shortcut_;
  Settings settings_;
  std::vector<std::unique_ptr<Worker>> workers_;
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
