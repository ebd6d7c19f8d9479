#pragma once

#include "guidart/driver/cdp/devtools.h"
#include "guidart/driver/cdp/journal.h"
#include "guidart/driver/cdp/policy.h"

#include <mutex>
#include <set>

namespace guidart {

/// The path of a page with nothing on it, which guidart itself serves on every origin.
constexpr const char* blank_path = "/.guidart-blank";

/// The requests that are known to stay open, such as long polls. All workers share it.
class EndlessRequests {
public:
  /// `patience` is the factor by which the wait for it was longer than usual.
  void add(const std::string& name, double patience);
  void remove(const std::string& name);
  [[nodiscard]] bool has(const std::string& name, double patience) const;

private:
  mutable std::mutex mutex_;
  std::map<std::string, double> patience_by_name_;
};

/// Rules on the requests of one browser, and follows them until they end.
class Traffic {
public:
  using Clock = DevTools::Clock;
  using Json = DevTools::Json;

  Traffic(DevTools& devtools, const Policy& policy, Journal& journal, EndlessRequests& endless,
          std::map<std::string, std::string> headers)
      : devtools_(devtools), policy_(policy), journal_(journal), endless_(endless),
        headers_(std::move(headers)) {}

  /// Forgets the test before. With `stalls`, data that is held back gets no answer, and not an
  /// error.
  void begin(double patience, bool stalls);

  /// Takes Fetch.requestPaused.
  void decide(const Json& paused, bool is_tab);
  /// Takes the events of the Network domain, and those of Page that end requests.
  void follow(const std::string& session, const std::string& event, const Json& details);

  /// Whether an answer is to be waited for.
  [[nodiscard]] bool is_waiting() const;
  /// Until when a stream that is open may still bring what has been asked of its server.
  [[nodiscard]] Clock::time_point quiet_from() const { return quiet_from_; }
  /// Takes what is open now to be endless.
  void stop_waiting();
  /// Grows with everything that happens.
  [[nodiscard]] std::size_t activity() const { return activity_; }

  /// Of those that were held back in this test: "Script", "Fetch", "Document" and so on.
  [[nodiscard]] const std::set<std::string>& held_types() const { return held_types_; }
  void note_held(const std::string& type) { held_types_.insert(type); }

private:
  struct Request {
    std::string method;
    std::string url;
    std::string session;
    std::string frame;
    std::string loader;
    Clock::time_point began;
    bool is_awaited = true;
    bool is_stream = false;
  };

  void pass(const Json& paused, bool is_data);
  void answer(const Json& paused, int status, const char* type, std::string_view body);
  void take_response(Request& request, const Json& response);
  void follow_socket(const std::string& session, const std::string& event, const Json& details);
  void end(const std::string& id);
  void expect_push();

  DevTools& devtools_;
  const Policy& policy_;
  Journal& journal_;
  EndlessRequests& endless_;
  std::map<std::string, std::string> headers_;
  double patience_ = 1;
  bool stalls_ = false;
  std::map<std::string, Request> open_;
  std::set<std::string> stalled_urls_;
  std::set<std::string> held_types_;
  Clock::time_point quiet_from_;
  std::size_t activity_ = 0;
};

} // namespace guidart
