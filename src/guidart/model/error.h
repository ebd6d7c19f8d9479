#pragma once

#include <stdexcept>
#include <string>

namespace guidart {

enum class ExitStatus { clean = 0, findings = 1, usage = 2, cannot_test = 3, interrupted = 130 };

/// Something that keeps guidart from its job, and what the user can do about it.
/// A fault of the application is never one of these: that is a finding.
class ToolError : public std::runtime_error {
public:
  ToolError(ExitStatus status, const std::string& message, std::string hint = {})
      : std::runtime_error(message), status_(status), hint_(std::move(hint)) {}

  [[nodiscard]] ExitStatus status() const { return status_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }

private:
  ExitStatus status_;
  std::string hint_;
};

} // namespace guidart
