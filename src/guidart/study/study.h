#pragma once

#include "guidart/store/records.h"
#include "guidart/study/fault.h"

namespace guidart {

constexpr std::size_t oracle_levels = 5;
/// The levels that are a part of the screen: L1 to L4.
constexpr std::size_t oracle_extents = 4;

/// What one test says of one fault: a bit for each oracle that found it, from L1 up, and one for
/// having run.
using Cell = unsigned char;
constexpr Cell any_oracle = 0x1f;
constexpr Cell has_run = 0x20;
constexpr Cell bit_of_level(std::size_t level) { return static_cast<Cell>(1U << level); }

/// A test that passes on the sound build.
struct PoolTest {
  Key id = 0;
  /// The start counts as 1, and all of three events or more as 3.
  std::size_t length = 1;
  std::string steps;
};

struct FaultResult {
  Key id = 0;
  FaultClass kind = FaultClass::patch;
  std::string place;
  std::string diff;
  /// Why it is no part of the study. Empty if it was tested.
  std::string discarded;
  /// One for each test of the pool.
  std::vector<Cell> cells;
  /// Over all tests and oracles.
  Verdict worst = Verdict::passed;
  double seconds = 0;

  /// Study files store these numbers. The last is for a miss with widgets in other places or sizes.
  enum class Screen { unchecked = 0, same = 1, differs = 2, rearranged = 3 };
  Screen screen = Screen::unchecked;
  /// Of a fault that shows on the screen and that no oracle found: a test, and its two PNG files.
  Key screen_test = 0;
  std::string good_picture;
  std::string faulty_picture;

  [[nodiscard]] bool is_found() const { return worst != Verdict::passed; }
  [[nodiscard]] bool shows() const { return screen >= Screen::differs; }
  [[nodiscard]] bool has_failed() const {
    return worst == Verdict::crashed || worst == Verdict::hung;
  }
};

/// The means for one test of a sample, with snapshots that are really limited to each level.
struct OracleCosts {
  /// 0 if the driver cannot limit a snapshot.
  std::size_t tests = 0;
  /// Of the launch and the events, with no oracle.
  double bare_seconds = 0;
  /// Before the sharing of states and the compression that a baseline has.
  std::array<double, oracle_levels> bytes{};
  std::array<double, oracle_levels> recording_seconds{};
  /// By the level recorded, and then the level compared. L5 goes only with itself.
  std::array<std::array<double, oracle_levels>, oracle_levels> comparing_seconds{};
};

/// A function that no test enters.
struct Unreached {
  std::string place;
  std::string name;
  std::size_t lines = 0;
};

/// What a study knows of the sound build. Any seed can use it.
struct Groundwork {
  /// Of the source, the settings and the baseline.
  Key key = 0;
  std::string command;
  std::vector<PoolTest> pool;
  std::size_t lines = 0;
  std::size_t lines_reached = 0;
  /// The longest first.
  std::vector<Unreached> unreached;
  OracleCosts costs;

  [[nodiscard]] std::set<Key> test_ids() const {
    std::set<Key> ids;
    for (const PoolTest& test : pool) {
      ids.insert(test.id);
    }
    return ids;
  }
};

/// All that the reports of a study are derived from.
struct Study {
  Groundwork ground;
  std::uint64_t seed = 1;
  Shard shard;
  /// How many faults all shards together are to test, and how many of those are still to do here.
  std::size_t planned = 0;
  std::size_t waiting = 0;
  /// By class.
  std::vector<std::size_t> opportunities;
  std::vector<std::string> notes;
  /// The discarded ones too.
  std::vector<FaultResult> faults;
};

} // namespace guidart
