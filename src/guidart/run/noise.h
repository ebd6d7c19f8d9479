#pragma once

#include "guidart/model/state.h"
#include "guidart/oracle/masks.h"

#include <unordered_set>

namespace guidart {

/// Learns what differs between launches of the good build.
///
/// Noise shows as a value that no launch has shown before. So only a test with such a value has to
/// be launched twice, and most are recorded with one launch.
class NoiseLearner {
public:
  explicit NoiseLearner(const std::vector<Mask>& masks);

  /// Takes the sights of launches that were made elsewhere.
  void trust(const std::unordered_set<Key>& sights) {
    sights_.insert(sights.begin(), sights.end());
  }

  /// Whether `state`, which came after `events`, shows anything for the first time, noise aside.
  [[nodiscard]] bool is_novel(const State& state, std::span<const Key> events) const;
  void remember(const State& state, std::span<const Key> events);

  /// Masks what differs between two states that came after the same events. True if that is new.
  bool compare(const State& first, const State& second, std::span<const Key> events);

  [[nodiscard]] const Masks& masks() const { return masks_; }

private:
  [[nodiscard]] Key quiet_sight(const Placed& placed, std::span<const Key> events) const;
  bool learn(const State& sample, const State& other, std::span<const Key> events);

  Masks masks_;
  std::unordered_set<Key> sights_;
};

} // namespace guidart
