#include "guidart/oracle/edits.h"

#include "guidart/model/picture.h"
#include "guidart/model/text.h"
#include "guidart/oracle/build_stamps.h"
#include "guidart/oracle/state_diff.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <re2/re2.h>

namespace guidart {
namespace {

std::optional<std::int32_t> integer_in(std::string_view text) {
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// An off-by-one is the same edit at 3 as at 41, and so is a letter added to any word.
Key essence_of(std::string_view from, std::string_view to) {
  const auto old_number = integer_in(from);
  const auto new_number = integer_in(to);
  if (old_number && new_number) {
    return key_of("add", static_cast<std::uint64_t>(std::int64_t{*new_number} - *old_number));
  }
  while (!from.empty() && !to.empty() && from.front() == to.front()) {
    from.remove_prefix(1), to.remove_prefix(1);
  }
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    from.remove_suffix(1), to.remove_suffix(1);
  }
  return key_of(from, to);
}

bool differs_by_place(const std::string& expected, std::string_view actual,
                      const Tolerance& tolerance) {
  return std::ranges::any_of(tolerance.places, [&](const auto& place) {
    return replaced(expected, place.first, place.second) == actual;
  });
}

/// `actual` as the new build would show it if it lay where the old one does.
std::string relocated(std::string_view actual, const std::string& expected,
                      const Tolerance& tolerance) {
  std::string result;
  while (!actual.empty()) {
    const auto place = std::ranges::find_if(tolerance.places, [&](const auto& paths) {
      return paths.second.starts_with('/') && actual.starts_with(paths.second) &&
             expected.find(paths.first) != std::string::npos;
    });
    const bool found = place != tolerance.places.end();
    result += found ? place->first : actual.substr(0, 1);
    actual.remove_prefix(found ? place->second.size() : 1);
  }
  return result;
}

std::string without_tabs(std::string display) {
  static const RE2 tabs(R"(^tabs of \d+ spaces(?:, )?)");
  RE2::Replace(&display, tabs, "");
  return display;
}

class EditFinder {
public:
  EditFinder(const State& expected, const State& actual, std::span<const Key> events,
             const Tolerance& tolerance)
      : expected_(expected), actual_(actual), events_(events), tolerance_(tolerance) {}

  std::vector<Edit> find() {
    for (const Mismatch& mismatch : diff_states(expected_, actual_)) {
      if (mismatch.kind != Mismatch::Kind::value ||
          (mismatch.property == presence && tolerance_.moved.contains(mismatch.placed->key))) {
        add_move(mismatch);
      } else if (is_compared(mismatch)) {
        add_hunks(mismatch);
      }
    }
    tie_formats_to_texts();
    return std::move(edits_);
  }

private:
  [[nodiscard]] const State& holder_of(Key key) const {
    return expected_.find(key) != nullptr ? expected_ : actual_;
  }

  [[nodiscard]] bool is_compared(const Mismatch& mismatch) const {
    const Widget& widget = *mismatch.placed->widget;
    // Qt and GTK keep tabs in pixels, and how many spaces those make depends on the font.
    if (mismatch.property == "display" && tolerance_.other_rendering &&
        without_tabs(mismatch.expected) == without_tabs(mismatch.actual)) {
      return false;
    }
    if (mismatch.property != presence) {
      const bool has_both = !mismatch.expected.empty() && !mismatch.actual.empty();
      // A widget has pixels only while it shows, and that is compared by itself.
      return tolerance_.recorded.contains(mismatch.property) && widget.role != "exception" &&
             (!is_picture(mismatch.property) ||
              (has_both ? !tolerance_.other_rendering : mismatch.property == "image"));
    }
    // A new one has ended the replay as a crash.
    if (widget.role == "exception") {
      return false;
    }
    if (widget.role == "message" || widget.role == "origin") {
      return mismatch.actual == "yes" && tolerance_.recorded.contains("complaint") &&
             tolerance_.first_sight.find(mismatch.placed->key) == nullptr;
    }
    // A baseline that says nothing of choosers lacks what an application adds to them.
    if (mismatch.actual == "yes" && mismatch.placed->parent != 0 &&
        !tolerance_.recorded.contains("chooser") &&
        !actual_.find(mismatch.placed->window)->widget->get("chooser").empty()) {
      return false;
    }
    // A baseline from a driver that read no pixels lists no canvas either.
    return widget.role == "check" ? mismatch.actual == "yes"
           : widget.role == "canvas"
               ? tolerance_.recorded.contains("pixels")
               : !widget.is_output() || tolerance_.recorded.contains("content");
  }

  /// Formats quote the text that has them. Where that differs, they share its fate.
  void tie_formats_to_texts() {
    std::vector<Edit> kept;
    for (const Edit& edit : edits_) {
      const Key key = edit.difference.key;
      const auto differs = [&](const char* property) {
        return expected_.find(key)->widget->get(property) !=
               actual_.find(key)->widget->get(property);
      };
      if (edit.difference.property != "formats" || (!differs("text") && !differs("items"))) {
        kept.push_back(edit);
      }
    }
    for (Edit& edit : edits_) {
      const auto text = std::ranges::find_if(kept, [&](const Edit& other) {
        return other.place == key_of(edit.difference.key, "text") ||
               other.place == key_of(edit.difference.key, "items");
      });
      if (edit.difference.property == "formats" && text != kept.end()) {
        edit.id = text->id;
        edit.note = text->note;
        edit.rule = text->rule;
        kept.push_back(std::move(edit));
      }
    }
    edits_ = std::move(kept);
  }

  [[nodiscard]] Edit edit_for(const Mismatch& mismatch) const {
    const Placed& placed = *mismatch.placed;
    const auto shows = [&](const State& state) {
      const Placed* window = state.find(placed.window);
      return window != nullptr && window->widget->is("visible");
    };
    return {.place = key_of(placed.key, mismatch.property),
            .difference = {placed.key, holder_of(placed.key).path_of(placed.key), mismatch.property,
                           mismatch.expected, mismatch.actual},
            .window = placed.window,
            .window_visible = shows(expected_) || shows(actual_)};
  }

  void add_move(const Mismatch& mismatch) {
    Edit edit = edit_for(mismatch);
    const std::string& path = edit.difference.widget;
    const std::string now = actual_.path_of(edit.difference.key);
    if (mismatch.kind == Mismatch::Kind::wrapper) {
      edit.note = fmt::format("{} was {} around widgets that stay", path,
                              now.empty() ? "removed from" : "added");
    } else if (mismatch.kind == Mismatch::Kind::moved && now != path) {
      edit.note = fmt::format("{} moved to {}", path, now);
    } else {
      return;
    }
    edit.id = key_of(edit.difference.key, "moved");
    edits_.push_back(std::move(edit));
  }

  void add_hunks(Mismatch mismatch) {
    const Placed& placed = *mismatch.placed;
    if (differs_by_place(mismatch.expected, mismatch.actual, tolerance_)) {
      return;
    }
    mismatch.actual = relocated(mismatch.actual, mismatch.expected, tolerance_);
    const auto gaps =
        tolerance_.masks.gaps(owner_of(placed), mismatch.property, mismatch.expected, events_);
    for (const Hunk& hunk : unmasked_hunks(mismatch.expected, mismatch.actual, gaps)) {
      const std::string_view from = hunk.from.of(mismatch.expected);
      const std::string_view to = hunk.to.of(mismatch.actual);
      if (differs_by_place(std::string(from), to, tolerance_)) {
        continue;
      }
      Edit edit = edit_for(mismatch);
      const Key essence = tolerance_.varying.contains(edit.place) ? 0 : essence_of(from, to);
      // One fault in painting gives another picture in each state.
      edit.id = mix(edit.place, is_picture(mismatch.property) ? 0 : essence);
      // Two flags that flip together have one cause only if their widgets are the same command.
      const bool is_flag = mismatch.property == presence || mismatch.property == "enabled" ||
                           mismatch.property == "checked";
      edit.likeness =
          key_of(essence, is_flag ? placed.widget->name() + placed.widget->get("text") : "");
      edit.hunk = hunk;
      qualify(edit);
      edits_.push_back(std::move(edit));
    }
  }

  void qualify(Edit& edit) const {
    const Difference& difference = edit.difference;
    const Widget& window = *holder_of(edit.window).find(edit.window)->widget;
    for (std::size_t i = 0; i < tolerance_.rules.size() && !edit.rule; ++i) {
      if (tolerance_.rules[i].covers(difference, window.get("title"), edit.hunk)) {
        edit.rule = i;
      }
    }
    if (is_picture(difference.property)) {
      qualify_picture(edit, window);
      return;
    }
    const Placed* first = tolerance_.first_sight.find(difference.key);
    const bool is_constant =
        first == nullptr ||
        first->widget->get(difference.property).find(edit.hunk.from.of(difference.expected)) !=
            std::string::npos;
    if (is_constant && is_build_stamp(difference, edit.hunk, window)) {
      edit.id = mix(edit.place, "stamp");
      edit.note =
          fmt::format("{} shows another version or build: \"{}\" for \"{}\"", difference.widget,
                      one_line(difference.actual), one_line(difference.expected));
    }
  }

  /// A widget's size is no part of the state, and what it paints depends on it.
  static void qualify_picture(Edit& edit, const Widget& window) {
    const Difference& difference = edit.difference;
    const auto size_of = [](const std::string& name) {
      return is_plain_picture(name) ? "" : name.substr(0, name.find('-'));
    };
    const std::string from = size_of(difference.expected);
    const std::string to = size_of(difference.actual);
    if (!from.empty() && !to.empty() && from != to) {
      edit.note =
          difference.widget + " has another size or layout, so its pictures were not compared";
    } else if (difference.property == "pixels" && is_about_box(window)) {
      edit.note = difference.widget + " paints something else, perhaps another version";
    }
    edit.id = edit.note.empty() ? edit.id : mix(edit.place, "not compared");
  }

  const State& expected_;
  const State& actual_;
  std::span<const Key> events_;
  const Tolerance& tolerance_;
  std::vector<Edit> edits_;
};

} // namespace

std::vector<Edit> find_edits(const State& expected, const State& actual,
                             std::span<const Key> events, const Tolerance& tolerance) {
  return EditFinder(expected, actual, events, tolerance).find();
}

} // namespace guidart
