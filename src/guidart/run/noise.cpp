#include "guidart/run/noise.h"

#include "guidart/model/picture.h"
#include "guidart/oracle/matching.h"
#include "guidart/oracle/state_diff.h"
#include "guidart/rip/ripper.h"

#include <algorithm>

namespace guidart {
namespace {

/// `state` with the keys of its matches in `model`: a label whose text is noise has a noisy key.
State matched_to(const State& model, const State& state) {
  const Aliases pairs = match_widgets(model, state).pairs;
  std::vector<Placed> widgets = state.widgets();
  for (Placed& placed : widgets) {
    for (Key* key : {&placed.key, &placed.parent, &placed.window, &placed.previous}) {
      if (const auto pair = pairs.find(*key); pair != pairs.end()) {
        *key = pair->second;
      }
    }
  }
  return {std::move(widgets), state.active_window()};
}

/// The same for a painted widget and for its twin in another copy of its window. 0 for any other.
Key painted_likeness(const State& state, const Placed& placed) {
  const std::string& pixels = placed.widget->get("pixels");
  const Widget& widget = *placed.widget;
  const Widget& window = *state.find(placed.window)->widget;
  return pixels.empty() || is_plain_picture(pixels)
             ? 0
             : key_of(window.role, window.type, window.id, widget.type, widget.id, widget.caption,
                      pixels.substr(0, pixels.find('-')));
}

} // namespace

NoiseLearner::NoiseLearner(const std::vector<Mask>& masks) {
  for (const Mask& mask : masks) {
    masks_.add(mask);
  }
}

Key NoiseLearner::quiet_sight(const Placed& placed, std::span<const Key> events) const {
  if (!masks_.touch(owner_of(placed))) {
    return sight(placed);
  }
  Key quiet = placed.key;
  for (const auto& [property, value] : placed.widget->properties) {
    std::size_t at = 0;
    for (const Masks::Gap& gap : masks_.gaps(owner_of(placed), property, value, events)) {
      quiet = mix(quiet, Span{at, gap.span.begin}.of(value));
      at = gap.span.end;
    }
    quiet = key_of(quiet, property, value.substr(at));
  }
  return quiet;
}

bool NoiseLearner::is_novel(const State& state, std::span<const Key> events) const {
  return std::ranges::any_of(state.widgets(), [&](const Placed& placed) {
    const Key quiet = quiet_sight(placed, events);
    return !sights_.contains(quiet) && !hearsay_.contains(quiet);
  });
}

bool NoiseLearner::is_familiar(const State& state, std::span<const Key> events) const {
  return std::ranges::all_of(state.widgets(), [&](const Placed& placed) {
    return sights_.contains(quiet_sight(placed, events));
  });
}

bool NoiseLearner::agree(const State& first, const State& second,
                         std::span<const Key> events) const {
  if (first.hash() == second.hash()) {
    return true;
  }
  const auto is_of_value = [](const Mismatch& mismatch) {
    return mismatch.kind == Mismatch::Kind::value;
  };
  const State matched = matched_to(first, second);
  return std::ranges::all_of(diff_states(first, matched), is_of_value) &&
         !NoiseLearner(masks_.all()).compare(first, second, events);
}

/// A gauge may well show the same in two launches, and a second main window may be in only one
/// test.
void NoiseLearner::mask_twins(const State& state) {
  std::map<Key, Key> noisy_windows;
  std::vector<const Placed*> others;
  for (const Placed& placed : state.widgets()) {
    const std::string& pixels = placed.widget->get("pixels");
    if (pixels.empty()) {
      continue;
    }
    if (masks_.gaps(owner_of(placed), "pixels", pixels, {}).empty()) {
      others.push_back(&placed);
    } else {
      noisy_windows[painted_likeness(state, placed)] = placed.window;
    }
  }
  for (const Placed* placed : others) {
    if (const auto noisy = noisy_windows.find(painted_likeness(state, *placed));
        noisy != noisy_windows.end() && noisy->first != 0 && noisy->second != placed->window) {
      const std::string& pixels = placed->widget->get("pixels");
      masks_.learn({.owner = owner_of(*placed),
                    .property = "pixels",
                    .sample = pixels,
                    .path = state.path_of(placed->key)},
                   pixels.substr(0, pixels.size() - 1) + (pixels.back() == '0' ? "1" : "0"), {});
    }
  }
}

void NoiseLearner::remember(const State& state, std::span<const Key> events) {
  mask_twins(state);
  for (const Placed& placed : state.widgets()) {
    sights_.insert(quiet_sight(placed, events));
  }
}

void NoiseLearner::remember(const Placed& placed) { sights_.insert(sight(placed)); }

bool NoiseLearner::compare(const State& first, const State& second, std::span<const Key> events) {
  if (first.hash() == second.hash()) {
    return false;
  }
  // Either of the two may be the one that a test expects.
  const bool learnt = learn(first, matched_to(first, second), events);
  return learn(second, matched_to(second, first), events) || learnt;
}

bool NoiseLearner::learn(const State& sample, const State& other, std::span<const Key> events) {
  bool learnt = false;
  for (const Mismatch& mismatch : diff_states(sample, other)) {
    const Key key = mismatch.placed->key;
    if (mismatch.kind == Mismatch::Kind::value) {
      learnt |= masks_.learn({.owner = owner_of(*mismatch.placed),
                              .property = mismatch.property,
                              .after = events.empty() ? 0 : events.back(),
                              .sample = mismatch.expected,
                              .path = (sample.find(key) != nullptr ? sample : other).path_of(key)},
                             mismatch.actual, events);
    }
  }
  return learnt;
}

} // namespace guidart
