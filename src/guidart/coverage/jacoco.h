#pragma once

#include "guidart/coverage/sources.h"
#include "guidart/os/channel.h"

namespace guidart {

/// Turns JaCoCo's counters into points, with a helper that runs beside guidart.
class JacocoReader {
public:
  /// `code` has the application's archives and classes. Throws a ToolError if the helper fails.
  JacocoReader(Sources& sources, const fs::path& runtime, const std::vector<std::string>& code);
  ~JacocoReader();
  JacocoReader(const JacocoReader&) = delete;
  JacocoReader& operator=(const JacocoReader&) = delete;

  void add(const std::string& bytes, Reach& reach);
  /// JaCoCo does not say which of a line's branches ran, so only all tests together give their
  /// number.
  void add_all(Reach& reach) { ask("all", reach); }

private:
  void ask(const std::string& request, Reach& reach);

  Sources& sources_;
  Channel helper_;
  pid_t process_ = 0;
  /// By the helper's numbers. Nothing for a point in a file that is not the application's.
  std::vector<std::optional<std::size_t>> points_;
};

} // namespace guidart
