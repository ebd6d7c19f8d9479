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

  /// Takes the sights of launches that were made elsewhere, and may have been branches.
  void trust(const std::unordered_set<Key>& sights) {
    hearsay_.insert(sights.begin(), sights.end());
  }

  /// Whether `state`, which came after `events`, shows anything for the first time, noise aside.
  [[nodiscard]] bool is_novel(const State& state, std::span<const Key> events) const;
  /// Whether all that it shows has been remembered, noise aside.
  [[nodiscard]] bool is_familiar(const State& state, std::span<const Key> events) const;
  void remember(const State& state, std::span<const Key> events);
  /// For what an earlier part of the recording has stored.
  void remember(const Placed& placed);

  /// Masks what differs between two states that came after the same events. True if that is new.
  bool compare(const State& first, const State& second, std::span<const Key> events);

  /// Whether they are the same but for what is masked. Learns nothing.
  [[nodiscard]] bool agree(const State& first, const State& second,
                           std::span<const Key> events) const;

  [[nodiscard]] const Masks& masks() const { return masks_; }

private:
  [[nodiscard]] Key quiet_sight(const Placed& placed, std::span<const Key> events) const;
  void mask_twins(const State& state);
  bool learn(const State& sample, const State& other, std::span<const Key> events);

  Masks masks_;
  std::unordered_set<Key> sights_;
  std::unordered_set<Key> hearsay_;
};

} // namespace guidart
