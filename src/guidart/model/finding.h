#pragma once

#include "guidart/model/test_case.h"

#include <array>

namespace guidart {

/// In rising order of severity, `not_run` aside.
enum class Verdict { passed, flaky, changed, blocked, hung, crashed, not_run };

inline constexpr std::array all_verdicts{Verdict::passed, Verdict::changed, Verdict::crashed,
                                         Verdict::hung,   Verdict::blocked, Verdict::flaky,
                                         Verdict::not_run};

constexpr const char* name_of(Verdict verdict) {
  constexpr std::array names{"passed", "flaky", "changed", "blocked", "hung", "crashed", "not_run"};
  return names.at(static_cast<std::size_t>(verdict));
}

struct Difference {
  Key key = 0;
  /// The widget's path.
  std::string widget;
  std::string property;
  std::string expected;
  std::string actual;
};

/// One cause, however many tests show it.
struct Finding {
  std::string id;
  Verdict kind = Verdict::changed;
  /// The test that shows it soonest, and the steps of that test up to where it shows.
  Key test = 0;
  std::vector<std::string> events;
  std::size_t tests = 0;
  std::vector<Difference> differences;
  /// Of a crash, a hang or a step that cannot be performed.
  Reaction reaction;
  /// The ids of all that it stands for, later consequences included.
  std::vector<Key> symptoms;

  /// False for a failure of the nightly cycle's update, build or smoke command.
  [[nodiscard]] bool is_of_a_test() const { return test != 0; }
};

} // namespace guidart
