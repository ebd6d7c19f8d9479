#pragma once

#include "guidart/driver/cdp/browser.h"
#include "guidart/driver/cdp/tab.h"
#include "guidart/driver/cdp/traffic.h"

#include <list>

namespace guidart {

/// What all drivers of one build have in common.
struct WebShared {
  WebApp app;
  Policy policy;
  Scrubber scrub;
  /// For the application's origin.
  std::map<std::string, std::string> headers;
  /// Playwright's storage state, with the settings' cookies added.
  nlohmann::json storage;
  /// To be run in every frame and worker, and in a world apart in each top frame.
  std::string page_script;
  std::string reader_script;
  EndlessRequests endless;
};

/// Thrown when the page has hung, crashed or closed itself.
struct PageEnded {
  Reaction reaction;
};

/// A browser context: the tabs and the workers of one test, and what they have done.
class Context {
public:
  using Clock = DevTools::Clock;
  using Json = DevTools::Json;

  /// It takes over the browser's events, and opens an empty tab.
  Context(Browser& browser, WebShared& shared);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  Browser& browser;
  WebShared& shared;
  Journal journal;
  Traffic traffic;
  /// The first is the application's own. Closed ones stay until the next test.
  std::list<Tab> tabs;

  [[nodiscard]] const std::string& id() const { return id_; }
  Tab& main() { return tabs.front(); }

  /// Whatever waits from now on has hung after `time`.
  void allow(std::chrono::milliseconds time);
  [[nodiscard]] Clock::time_point deadline() const { return deadline_; }

  /// The command's result. Nothing if it has failed, or a dialog has stopped the page.
  std::optional<Json> call(Tab& tab, const char* method, Json parameters = Json::object());
  Json call_browser(const char* method, Json parameters);
  void post(const Tab& tab, const char* method, Json parameters = Json::object());
  /// The value of an expression, or of its promise, in a context of the tab or with 0 in its top
  /// frame. Null in the same cases, and if the document has gone.
  Json evaluate(Tab& tab, const std::string& expression, int context = 0);
  /// Calls a function of agents/web/reader/main.js.
  Json read(Tab& tab, const char* function, const Json& arguments = Json::array(),
            std::size_t realm = 0);
  /// The same, in whichever realm has `node`, and with that as the first argument.
  Json read_node(Tab& tab, int node, const char* function, const Json& arguments = Json::array());
  /// Throws PageEnded if the page has.
  void listen_until(Clock::time_point moment);

  /// From now on the test counts, and nothing before it does.
  void begin_test(double patience, bool stalls);
  /// Dialogs are answered at once, and the blank page is no exit.
  void end_test() {
    is_testing_ = false;
    ending_.reset();
  }

  /// Until when something is waited for that the page has set going and the browser has not yet
  /// reported: a navigation, a tab, a worker or a download.
  [[nodiscard]] Clock::time_point expecting_until() const;
  /// Moves the downloads that have finished into the journal.
  void collect_downloads();

  /// Whether it has touched anything that only a new context is without.
  [[nodiscard]] bool is_spoilt() const { return is_spoilt_; }
  /// Of the first tab's latest page.
  int status = 0;

private:
  void hear(const std::string& session, const std::string& event, const Json& details);
  void hear_browser(const std::string& event, const Json& details);
  void hear_page(Tab& tab, const std::string& event, const Json& details);
  void hear_runtime(Tab& tab, const std::string& event, const Json& details);
  void hear_script(Tab& tab, const Json& details);
  void attach(const Json& details);
  void expect(const std::string& what, std::chrono::milliseconds time);
  void arrive(const std::string& what);
  void check_running() const;

  DevTools& devtools_;
  std::string id_;
  std::chrono::milliseconds allowed_{};
  Clock::time_point deadline_;
  bool is_testing_ = false;
  bool is_spoilt_ = false;
  std::optional<Reaction> ending_;
  std::size_t serial_ = 0;
  std::multimap<std::string, Clock::time_point> expected_;
  /// By their ids.
  std::map<std::string, std::string> downloads_;
  std::map<int, std::string> exceptions_;
};

} // namespace guidart
