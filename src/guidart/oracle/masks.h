#pragma once

#include "guidart/model/key.h"
#include "guidart/oracle/words.h"

#include <map>
#include <span>

namespace guidart {

/// The parts of one value that differed between two launches of the good build.
struct Mask {
  struct Hole {
    Span span;
    /// What the other launch showed there.
    std::string other;
  };

  Key widget = 0;
  std::string property;
  /// The event with which the noise began, or 0 for the start. It masks nothing before that event.
  Key after = 0;
  std::string sample;
  std::vector<Hole> holes;
  /// The widget's path, for reports.
  std::string path;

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
  [[nodiscard]] bool touch(Key widget) const;
  void add(Mask mask);

  /// Masks what differs between `place.sample` and `other`, and what is masked in it already.
  /// False if all of that was masked.
  bool learn(Mask place, const std::string& other, std::span<const Key> events);

  /// The noisy parts of `value` after `events`. A mask fits only a value that has all of its text
  /// outside the holes, and something like the sample inside them.
  [[nodiscard]] std::vector<Gap> gaps(Key widget, const std::string& property,
                                      std::string_view value, std::span<const Key> events) const;

private:
  std::map<std::pair<Key, std::string>, std::vector<Mask>> by_place_;
};

/// The hunks from `expected` to `actual` that do not lie in the gaps of `expected`.
std::vector<Hunk> unmasked_hunks(std::string_view expected, std::string_view actual,
                                 const std::vector<Masks::Gap>& gaps);

} // namespace guidart
