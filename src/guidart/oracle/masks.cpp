#include "guidart/oracle/masks.h"

#include "guidart/model/picture.h"
#include "guidart/oracle/identity.h"

#include <algorithm>
#include <array>

#include <optional>
#include <set>

namespace guidart {
namespace {

// A place that has needed this many masks shows something new each time.
constexpr std::size_t masks_before_anything_fits = 12;
constexpr std::size_t wordings_before_all_is_masked = 3;
constexpr std::size_t shortest_id = 4;

/// Lays the text around the gaps of `model` over `value`, and returns what is left for each gap.
std::optional<std::vector<Span>> align(std::string_view model, const std::vector<Masks::Gap>& gaps,
                                       std::string_view value) {
  std::vector<Span> found;
  std::size_t at = gaps.front().span.begin;
  if (!value.starts_with(model.substr(0, at))) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const bool is_last = i + 1 == gaps.size();
    const std::string_view text =
        Span{gaps[i].span.end, is_last ? model.size() : gaps[i + 1].span.begin}.of(model);
    const std::size_t end = gaps[i].one_word ? at + word_length(value.substr(at))
                            : is_last ? value.size() - std::min(text.size(), value.size() - at)
                                      : value.find(text, at);
    if (end == std::string::npos || (gaps[i].one_word && end == at) ||
        !value.substr(end).starts_with(text)) {
      return std::nullopt;
    }
    found.push_back({at, end});
    at = end + text.size();
  }
  return at == value.size() ? std::optional(found) : std::nullopt;
}

bool resembles(std::string_view text, std::string_view sample, bool one_word) {
  if (text == sample || !one_word) {
    return text == sample;
  }
  const bool same_length = text.size() == sample.size();
  const bool near_length = text.size() + 1 >= sample.size() && text.size() <= sample.size() + 1;
  return has_digit(text) && has_digit(sample)
             ? same_length || (near_length && sample.size() >= shortest_id)
             : same_length && sample.size() > shortest_id + 1;
}

std::vector<Masks::Gap> fit(const Mask& mask, std::string_view value, bool anything_fits) {
  std::vector<Masks::Gap> gaps;
  gaps.reserve(mask.holes.size());
  for (const Mask::Hole& hole : mask.holes) {
    gaps.push_back({hole.span, is_one_word(hole.span.of(mask.sample)) && is_one_word(hole.other)});
  }
  const auto spans = align(mask.sample, gaps, value);
  for (std::size_t i = 0; spans && i < gaps.size(); ++i) {
    const std::string_view text = (*spans)[i].of(value);
    if (!anything_fits && !resembles(text, mask.holes[i].span.of(mask.sample), gaps[i].one_word) &&
        !resembles(text, mask.holes[i].other, gaps[i].one_word)) {
      return {};
    }
    gaps[i].span = (*spans)[i];
  }
  return spans ? gaps : std::vector<Masks::Gap>{};
}

/// What a mask's sample says, if more than its numbers and ids varied. Otherwise nothing.
std::optional<std::string> varied_wording(const Mask& mask) {
  std::size_t reworded = 0;
  bool in_words = false;
  for (const Mask::Hole& hole : mask.holes) {
    if (const std::string_view text = hole.span.of(mask.sample);
        !is_one_word(text) || !is_one_word(hole.other)) {
      reworded += text.size();
      in_words |= !has_digit(text) && !has_digit(hole.other);
    }
  }
  // A random password is mostly holes, and has no words to speak of.
  return 2 * reworded > mask.sample.size() ? mask.sample
         : in_words                        ? std::optional(stable_words(mask.sample))
                                           : std::nullopt;
}

} // namespace

std::string Mask::pattern() const {
  std::string text = sample;
  for (auto hole = holes.rbegin(); hole != holes.rend(); ++hole) {
    text.replace(hole->span.begin, hole->span.end - hole->span.begin, "…");
  }
  return text;
}

Owner owner_of(const Placed& placed) {
  const bool is_nameless =
      (placed.widget->role == "label" || placed.widget->is_output()) && placed.widget->id.empty();
  return {placed.key, is_nameless ? key_of(placed.parent, placed.previous) : 0};
}

std::vector<Mask> Masks::all() const {
  std::vector<Mask> masks;
  for (const auto& [place, list] : by_place_) {
    std::ranges::copy_if(list, std::back_inserter(masks),
                         [key = place.first](const Mask& mask) { return mask.owner.key == key; });
  }
  return masks;
}

bool Masks::touch(const Owner& owner) const {
  return std::ranges::any_of(std::array{owner.key, owner.spot}, [this](Key key) {
    const auto next = by_place_.lower_bound({key, ""});
    return next != by_place_.end() && next->first.first == key;
  });
}

void Masks::add(Mask mask) {
  if (mask.owner.spot != 0) {
    by_place_[{mask.owner.spot, mask.property}].push_back(mask);
  }
  by_place_[{mask.owner.key, mask.property}].push_back(std::move(mask));
}

bool Masks::learn(Mask place, const std::string& other, std::span<const Key> events) {
  const std::vector<Gap> known = gaps(place.owner, place.property, place.sample, events);
  std::vector<Mask::Hole> holes;
  for (const Hunk& hunk : unmasked_hunks(place.sample, other, known)) {
    holes.push_back({hunk.from, std::string(hunk.to.of(other))});
  }
  if (holes.empty()) {
    return false;
  }
  for (const Gap& gap : known) {
    holes.push_back({gap.span, gap.one_word ? std::string(gap.span.of(place.sample)) : ""});
  }
  std::ranges::sort(holes, {}, [](const Mask::Hole& hole) { return hole.span.begin; });
  for (Mask::Hole& hole : holes) {
    if (!place.holes.empty() && hole.span.begin <= place.holes.back().span.end) {
      place.holes.back() = {
          {place.holes.back().span.begin, std::max(hole.span.end, place.holes.back().span.end)}};
    } else {
      place.holes.push_back(std::move(hole));
    }
  }
  if (is_picture(place.property)) {
    place.context.assign(events.begin(), events.end());
  }
  add(std::move(place));
  return true;
}

std::vector<Masks::Gap> Masks::gaps(const Owner& owner, const std::string& property,
                                    std::string_view value, std::span<const Key> events) const {
  std::vector<Gap> found = gaps_at(owner.spot, property, value, events);
  return found.empty() ? gaps_at(owner.key, property, value, events) : found;
}

std::vector<Masks::Gap> Masks::gaps_at(Key key, const std::string& property, std::string_view value,
                                       std::span<const Key> events) const {
  const auto place = by_place_.find({key, property});
  if (place == by_place_.end()) {
    return {};
  }
  const auto has_happened = [&](Key event) {
    return std::ranges::find(events, event) != events.end();
  };
  std::vector<const Mask*> in_force;
  for (const Mask& mask : place->second) {
    if ((mask.after == 0 || has_happened(mask.after)) &&
        std::ranges::all_of(mask.context, has_happened)) {
      in_force.push_back(&mask);
    }
  }
  std::set<std::string> wordings;
  for (const Mask* mask : in_force) {
    if (const std::optional<std::string> wording = varied_wording(*mask)) {
      wordings.insert(*wording);
    }
  }
  // A list that was shuffled once can come in any order.
  if (wordings.size() >= wordings_before_all_is_masked ||
      (property == "order" && !in_force.empty())) {
    return {{{0, value.size()}, false}};
  }
  // Later masks include what the earlier ones knew.
  for (auto mask = in_force.rbegin(); mask != in_force.rend(); ++mask) {
    if (auto found = fit(**mask, value, in_force.size() > masks_before_anything_fits);
        !found.empty()) {
      return found;
    }
  }
  return {};
}

std::vector<Hunk> unmasked_hunks(std::string_view expected, std::string_view actual,
                                 const std::vector<Masks::Gap>& gaps) {
  if (!gaps.empty() && align(expected, gaps, actual)) {
    return {};
  }
  std::vector<Hunk> hunks = word_diff(expected, actual);
  std::erase_if(hunks, [&](const Hunk& hunk) {
    return std::ranges::any_of(gaps, [&](const Masks::Gap& gap) {
      return gap.span.contains(hunk.from) && (!gap.one_word || (is_one_word(hunk.to.of(actual)) &&
                                                                hunk.from.end > hunk.from.begin));
    });
  });
  return hunks;
}

} // namespace guidart
