#include "atspi/content.h"

#include "loop/format_list.h"

#include <array>
#include <cstdio>

namespace guidart::agent::atspi {
namespace {

constexpr int most_stretches = 30;

std::string real_in(sd_bus_message* answer) {
  double value = 0;
  sd_bus_message_read(answer, "d", &value);
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.6g", value);
  return text.data();
}

void read_value(Bus& bus, Element& element) {
  for (const auto& [property, name] :
       {std::pair("CurrentValue", "value"), {"MinimumValue", "range"}, {"MaximumValue", "range"}}) {
    bus.get(element.reference, "Value", property, [&element, name = name](sd_bus_message* answer) {
      std::string& text = element.content[name];
      text += (text.empty() ? "" : " to ") + real_in(answer);
    });
  }
}

void read_stretches(Bus& bus, Element& element, int start, int left) {
  static const std::set<std::string> looks{"family-name",   "size",          "weight",   "style",
                                           "underline",     "strikethrough", "fg-color", "bg-color",
                                           "justification", "text-position"};
  const auto read = [&bus, &element, start, left](sd_bus_message* answer) {
    std::map<std::string, std::string> attributes;
    for_each_in(answer, [&] {
      const char* name = "";
      const char* value = "";
      if (sd_bus_message_read(answer, "{ss}", &name, &value) <= 0) {
        sd_bus_message_skip(answer, nullptr);
      }
      attributes[name] = value;
    });
    std::string words;
    for (const auto& [name, value] : attributes) {
      add_word(words, std::string(name).append(" ").append(value), looks.contains(name));
    }
    number_in(answer);
    const int end = number_in(answer);
    if (!words.empty()) {
      add_word(element.content["formats"], "from " + std::to_string(start) + " (" + words + ")");
    }
    // Bytes are never fewer than characters.
    if (end > start && end < std::ssize(element.content["text"]) && left > 1) {
      read_stretches(bus, element, end, left - 1);
    }
  };
  bus.call(element.reference, "Text", "GetAttributeRun", read, "ib", start, 0);
}

void read_selection(Bus& bus, Element& element) {
  const auto read_range = [&bus, &element](sd_bus_message* range) {
    const int start = number_in(range);
    bus.call(
        element.reference, "Text", "GetText",
        [&element](sd_bus_message* answer) { element.content["selection"] = text_in(answer); },
        "ii", start, number_in(range));
  };
  bus.call(element.reference, "Text", "GetNSelections",
           [&bus, &element, read_range](sd_bus_message* answer) {
             if (number_in(answer) > 0) {
               bus.call(element.reference, "Text", "GetSelection", read_range, "i", 0);
             }
           });
}

void read_text(Bus& bus, Element& element) {
  const auto read = [&bus, &element](sd_bus_message* answer) {
    element.content["text"] = text_in(answer);
    if (element.is(ATSPI_STATE_MULTI_LINE) && element.is(ATSPI_STATE_EDITABLE) &&
        !element.content["text"].empty()) {
      read_stretches(bus, element, 0, most_stretches);
      read_selection(bus, element);
    }
  };
  bus.call(element.reference, "Text", "GetText", read, "ii", 0, -1);
}

} // namespace

void read_caption(Bus& bus, Element& element) {
  const auto read_name = [&element](sd_bus_message* answer) { element.caption = text_in(answer); };
  bus.call(element.reference, "Accessible", "GetRelationSet",
           [&bus, read_name](sd_bus_message* answer) {
             for_each_in(answer, [&] {
               sd_bus_message_enter_container(answer, SD_BUS_TYPE_STRUCT, nullptr);
               const bool is_label = number_in(answer) == ATSPI_RELATION_LABELLED_BY;
               for_each_in(answer, [&] {
                 if (const Reference other = reference_in(answer); is_label) {
                   bus.get(other, "Accessible", "Name", read_name);
                 }
               });
               sd_bus_message_exit_container(answer);
             });
           });
}

void read_content(Bus& bus, Element& element) {
  if (element.has("Value") && element.is_one_of({ATSPI_ROLE_SLIDER, ATSPI_ROLE_SPIN_BUTTON,
                                                 ATSPI_ROLE_PROGRESS_BAR, ATSPI_ROLE_DIAL})) {
    read_value(bus, element);
  } else if (element.has("Text") &&
             !element.is_one_of({ATSPI_ROLE_PUSH_BUTTON, ATSPI_ROLE_TOGGLE_BUTTON,
                                 ATSPI_ROLE_CHECK_BOX, ATSPI_ROLE_RADIO_BUTTON,
                                 ATSPI_ROLE_PAGE_TAB})) {
    read_text(bus, element);
  }
}

} // namespace guidart::agent::atspi
