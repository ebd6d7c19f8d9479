#pragma once

#include "guidart/model/key.h"
#include "guidart/model/reaction.h"

#include <vector>

namespace guidart {

/// A walk in the event-interaction graph, which may end by opening a window. With no events, it
/// tests the start state.
struct TestCase {
  std::vector<Key> events;

  [[nodiscard]] Key id() const {
    Key key = key_of("test");
    for (const Key event : events) {
      key = mix(key, event);
    }
    return key;
  }
  bool operator==(const TestCase&) const = default;
};

inline std::string test_label(Key id) { return to_hex(id, 10); }

struct Step {
  /// The first step starts the application, and has its set-up, or 0.
  Key event = 0;
  Ending ending = Ending::running;
  /// The hash of the state afterwards, if the application was still running.
  Key state = 0;

  bool operator==(const Step&) const = default;
};

/// What happened in one launch: the start, then the test's events and those that led to them.
using Trace = std::vector<Step>;

/// The events of the steps up to and including `last`.
inline std::vector<Key> events_of(const Trace& trace, std::size_t last) {
  std::vector<Key> events;
  for (std::size_t i = 0; i <= last && i < trace.size(); ++i) {
    if (trace[i].event != 0) {
      events.push_back(trace[i].event);
    }
  }
  return events;
}

struct RecordedTest {
  TestCase test;
  /// Empty if the good build could not perform the test.
  Trace trace;
  /// A change was accepted from a run that did not see this test to its end.
  bool stale = false;

  [[nodiscard]] bool feasible() const { return !trace.empty(); }
};

/// What a new build did when a recorded test was replayed.
struct Observation {
  /// It ends early if the build crashed, hung or could not perform a step.
  Trace trace;
  /// To the last step.
  Reaction reaction;

  /// False if the test has since been recorded again, with other steps.
  [[nodiscard]] bool is_of(const RecordedTest& recorded) const {
    return trace.size() <= recorded.trace.size() &&
           (trace.empty() ||
            events_of(trace, trace.size()) == events_of(recorded.trace, trace.size() - 1));
  }
};

} // namespace guidart
