#pragma once

#include "guidart/model/state.h"
#include "guidart/oracle/ignore_rules.h"
#include "guidart/oracle/masks.h"

#include <optional>
#include <set>

namespace guidart {

/// All that keeps a difference between two states from being a finding, or tells two apart.
struct Tolerance {
  Masks masks;
  std::vector<IgnoreRule> rules;
  /// Each widget as the baseline first showed it. A version number is there from the first.
  State first_sight;
  /// The properties that the baseline's driver read. Any other is unrecorded, not changed.
  std::set<std::string> recorded;
  /// Where the two builds lie: the old build's path or name, and the new one's. Longest first.
  std::vector<std::pair<std::string, std::string>> places;
  /// Commands that moved to another window, so that one state may have them and the other not.
  std::set<Key> moved;
  /// The `place` of edits whose new value is different each time.
  std::set<Key> varying;
  /// The two builds ran on machines that draw differently.
  bool other_rendering = false;
};

/// One change within one property.
struct Edit {
  /// The same for the same change to the same property, whatever else the value holds.
  Key id = 0;
  /// The same for all edits of this property of this widget.
  Key place = 0;
  /// The same for like changes to like widgets, such as a command's menu item and its button.
  Key likeness = 0;
  Difference difference;
  Hunk hunk;
  Key window = 0;
  bool window_visible = false;
  /// Set if it is worth a note and no more.
  std::string note;
  /// The position of the rule that covers it.
  std::optional<std::size_t> rule;
};

/// What differs between two matched states after `events`, noise aside.
std::vector<Edit> find_edits(const State& expected, const State& actual,
                             std::span<const Key> events, const Tolerance& tolerance);

} // namespace guidart
