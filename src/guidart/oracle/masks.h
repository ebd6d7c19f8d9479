#pragma once

#include "guidart/model/state.h"
#include "guidart/oracle/words.h"

#include <map>
#include <span>

namespace guidart {

/// How a mask knows its widget. A label with no id gets its key from its text, which may be the
/// noise itself, so it is also known by the `spot` where it lies.
struct Owner {
  Key key = 0;
  Key spot = 0;
};
Owner owner_of(const Placed& placed);

/// The parts of one value that differed between two launches of the good build.
struct Mask {
  struct Hole {
    Span span;
    /// What the other launch showed there.
    std::string other;
  };

  Owner owner;
  std::string property;
  /// The event with which the noise began, or 0 for the start. It masks nothing before that event.
  Key after = 0;
  std::string sample;
  std::vector<Hole> holes;
  /// The widget's path, for reports.
  std::string path;
  /// For a picture, all the events up to `after`. A picture is masked whole, so what one tool draws
  /// at random must not hide what the others draw.
  std::vector<Key> context;

  /// The sample with its holes shown: "Saved 3 files at …".
  [[nodiscard]] std::string pattern() const;
};

class Masks {
public:
  /// A hole as it lies in some value.
  struct Gap {
    Span span;
    /// Only a single word may stand in it.
    bool one_word = true;
  };

  [[nodiscard]] std::vector<Mask> all() const;
  [[nodiscard]] bool touch(const Owner& owner) const;
  void add(Mask mask);

  /// Masks what differs between `place.sample` and `other`, and what is masked in it already.
  /// False if all of that was masked.
  bool learn(Mask place, const std::string& other, std::span<const Key> events);

  /// The noisy parts of `value` after `events`. A mask fits only a value that has all of its text
  /// outside the holes, and something like the sample inside them. A value whose wording differs
  /// again and again, such as a tip of the day, is masked whole.
  [[nodiscard]] std::vector<Gap> gaps(const Owner& owner, const std::string& property,
                                      std::string_view value, std::span<const Key> events) const;

private:
  [[nodiscard]] std::vector<Gap> gaps_at(Key key, const std::string& property,
                                         std::string_view value, std::span<const Key> events) const;

  /// Each mask is under its owner's key and under its spot.
  std::map<std::pair<Key, std::string>, std::vector<Mask>> by_place_;
};

/// The hunks from `expected` to `actual` that do not lie in the gaps of `expected`.
std::vector<Hunk> unmasked_hunks(std::string_view expected, std::string_view actual,
                                 const std::vector<Masks::Gap>& gaps);

} // namespace guidart
