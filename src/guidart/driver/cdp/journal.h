#pragma once

#include "guidart/driver/cdp/scrubber.h"
#include "guidart/model/held_back.h"
#include "guidart/model/snapshot.h"

#include <nlohmann/json_fwd.hpp>

namespace guidart {

/// What a page has done in one test that is state and no widget.
class Journal {
public:
  explicit Journal(const Scrubber& scrubber) : scrub_(scrubber) {}

  /// The details of Runtime.exceptionThrown. Returns what `revoke` takes.
  std::string add_exception(const nlohmann::json& details);
  /// For a rejection that got its handler late.
  void revoke(const std::string& entry) { nodes_.erase(entry); }
  void add_console_error(const nlohmann::json& arguments);
  void add_failed_request(const std::string& method, const std::string& url,
                          const std::string& why);
  void add_held_write(const std::string& method, const std::string& url, const std::string& body);
  void add_blocked_origin(const std::string& origin);
  /// For what the browser would hand to another program, such as a mailto: link or a printout.
  void add_request(const std::string& name);
  void add_file(const std::string& name, const std::string& content);

  /// As reports show a request: "POST /api/items/*".
  [[nodiscard]] std::string name_of(const std::string& method, const std::string& url) const;

  [[nodiscard]] HeldBack held_back() const;
  void attach_to(Snapshot& snapshot) const;
  void clear() { nodes_.clear(); }

private:
  std::string add(const Widget& node);

  const Scrubber& scrub_;
  /// By role and name.
  std::map<std::string, Widget> nodes_;
};

} // namespace guidart
