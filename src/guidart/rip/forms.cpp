#include "guidart/rip/forms.h"

#include <utility>

namespace guidart {
namespace {

constexpr std::size_t most_fields = 30;
// The first may be Cancel.
constexpr std::size_t buttons_of_a_form = 2;

/// Whether it gives a value to something that is chosen, and not typed.
bool makes_a_choice(const Event& event, const Widget& widget) {
  return event.action == "increase" || (event.action == "select" && event.input != "0") ||
         (event.action == "click" && widget.get("checked") == "false" &&
          (widget.role == "check box" || widget.role == "radio button"));
}

} // namespace

std::vector<std::vector<Key>> sequences_that_send_forms(const GuiModel& model, Key setup) {
  std::vector<std::vector<Key>> sequences;
  std::vector<Key> form;
  std::size_t buttons = 0;
  for (const Event& event : model.events()) {
    if (event.setup != setup || event.use != Use::paired || event.is_setup()) {
      continue;
    }
    if (!form.empty() &&
        (model.at(form[0]).window != event.window || model.at(form[0]).via != event.via)) {
      form.clear();
    }
    const Widget& widget = *model.catalog.find(event.widget)->widget;
    const bool fills =
        event.action == "type" || (makes_a_choice(event, widget) &&
                                   (widget.is("required") || (!form.empty() && buttons == 0)) &&
                                   (form.empty() || model.at(form.back()).widget != event.widget));
    if (fills && event.ending == Ending::running && form.size() < most_fields) {
      if (std::exchange(buttons, 0) > 0) {
        form.clear();
      }
      form.push_back(event.id);
      const Key enter = in_setup(event_id(event.widget, "press", "Enter"), setup);
      if (model.find(enter) != nullptr) {
        sequences.push_back({event.id, enter});
      }
    } else if (!form.empty() && widget.role == "button" && event.action == "click") {
      sequences.push_back(form);
      sequences.back().push_back(event.id);
      if (++buttons == buttons_of_a_form) {
        form.clear();
      }
    }
  }
  return sequences;
}

} // namespace guidart
