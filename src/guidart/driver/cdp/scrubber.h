#pragma once

#include <map>
#include <string>
#include <vector>

namespace guidart {

/// Takes out of what a page shows all that must not be stored, and all that only says where the
/// build is served.
class Scrubber {
public:
  /// `secrets` are values by their names.
  Scrubber(const std::string& start_url, const std::multimap<std::string, std::string>& secrets);

  /// A secret becomes "${NAME}". A URL in the start page's folder starts with "./", and any other
  /// of its origin with "/".
  [[nodiscard]] std::string operator()(std::string text) const;

private:
  struct Rule {
    std::string from;
    std::string to;
    /// It applies only where no word goes on after it.
    bool is_whole = false;
  };
  std::vector<Rule> rules_;
};

} // namespace guidart
