#include "atspi/elements.h"

#include "atspi/content.h"

#include <algorithm>

namespace guidart::agent::atspi {
namespace {

// A spreadsheet claims two billion children.
constexpr int most_children = 500;
constexpr int first_of_too_many = 50;
constexpr int most_table_rows = 50;
constexpr int most_table_columns = 10;
constexpr std::size_t most_elements = 20'000;

void read_states(sd_bus_message* answer, Element& element) {
  element.states = 0;
  for_each_in(answer, [&, shift = 0U]() mutable {
    const auto word = static_cast<std::uint32_t>(number_in(answer));
    element.states |= shift < 64 ? std::uint64_t{word} << shift : 0;
    shift += 32;
  });
}

bool is_worth_entering(const Element& element) {
  // Qt says of all in a closed menu that it is hidden.
  return !element.is_one_of({ATSPI_ROLE_PUSH_BUTTON, ATSPI_ROLE_LABEL, ATSPI_ROLE_SEPARATOR,
                             ATSPI_ROLE_SCROLL_BAR, ATSPI_ROLE_CHECK_BOX, ATSPI_ROLE_RADIO_BUTTON,
                             ATSPI_ROLE_CHECK_MENU_ITEM, ATSPI_ROLE_RADIO_MENU_ITEM,
                             ATSPI_ROLE_RULER, ATSPI_ROLE_TOOL_TIP}) &&
         (element.is(ATSPI_STATE_VISIBLE) || element.is_menu_entry() ||
          element.is_one_of({ATSPI_ROLE_POPUP_MENU, ATSPI_ROLE_LIST, ATSPI_ROLE_APPLICATION}));
}

} // namespace

bool Element::is_one_of(std::initializer_list<AtspiRole> roles) const {
  return std::ranges::count(roles, role) > 0;
}

bool Element::has(const std::string& interface) const {
  return interfaces.contains("org.a11y.atspi." + interface);
}

bool Element::is_menu_entry() const {
  return is_one_of({ATSPI_ROLE_MENU, ATSPI_ROLE_MENU_ITEM, ATSPI_ROLE_CHECK_MENU_ITEM,
                    ATSPI_ROLE_RADIO_MENU_ITEM});
}

bool Element::is_table() const {
  return is_one_of({ATSPI_ROLE_TABLE, ATSPI_ROLE_TREE_TABLE, ATSPI_ROLE_TREE}) && has("Table");
}

std::vector<Element*> Element::find(const std::function<bool(const Element&)>& fits) const {
  std::vector<Element*> found;
  for (Element* child : children) {
    const std::vector<Element*> more = fits(*child) ? std::vector{child} : child->find(fits);
    found.insert(found.end(), more.begin(), more.end());
  }
  return found;
}

std::vector<Element*> Elements::read() {
  visited_.clear();
  std::vector<Element*> roots;
  for (const Reference& application : bus_.applications()) {
    visit_children(*roots.emplace_back(&element_for(application, nullptr)));
  }
  bus_.finish();
  std::vector<Element*> windows;
  for (const Element* root : roots) {
    windows.insert(windows.end(), root->children.begin(), root->children.end());
  }
  return windows;
}

void Elements::refresh(Element& element) {
  element.states = 0;
  bus_.call(element.reference, "Accessible", "GetState",
            [&element](sd_bus_message* answer) { read_states(answer, element); });
  bus_.finish();
}

Element& Elements::element_for(const Reference& reference, Element* parent) {
  const auto [entry, is_new] = known_.try_emplace(reference, Element{reference, known_.size() + 1});
  entry->second.parent = parent;
  return entry->second;
}

/// Answers come in the order of the questions.
void Elements::visit(Element& element) {
  const Reference& object = element.reference;
  element.states = 0;
  element.children.clear();
  element.cells.clear();
  element.content.clear();
  if (element.role == ATSPI_ROLE_INVALID) {
    bus_.call(object, "Accessible", "GetRole", [this, &element](sd_bus_message* answer) {
      element.role = static_cast<AtspiRole>(number_in(answer));
      learn(element);
    });
    return;
  }
  if (element.role == ATSPI_ROLE_SEPARATOR) {
    return;
  }
  if (element.role != ATSPI_ROLE_FILLER) {
    bus_.get(object, "Accessible", "Name",
             [&element](sd_bus_message* answer) { element.name = text_in(answer); });
  }
  bus_.call(object, "Accessible", "GetState", [this, &element](sd_bus_message* answer) {
    read_states(answer, element);
    if (element.is(ATSPI_STATE_VISIBLE)) {
      read_content(bus_, element);
    }
    if (element.is_table() && element.is(ATSPI_STATE_VISIBLE)) {
      visit_cells(element);
    } else if (element.role == ATSPI_ROLE_MENU_BAR) {
      visit_bar(element);
    } else if (is_worth_entering(element) && !childless_items_.contains(&element)) {
      visit_children(element);
    }
  });
}

void Elements::learn(Element& element) {
  const Reference& object = element.reference;
  if (element.is_menu_entry() || element.is_one_of({ATSPI_ROLE_FILLER, ATSPI_ROLE_SEPARATOR})) {
    visit(element);
    return;
  }
  bus_.get(object, "Accessible", "AccessibleId",
           [&element](sd_bus_message* answer) { element.id = text_in(answer); });
  bus_.get(object, "Accessible", "Description",
           [&element](sd_bus_message* answer) { element.description = text_in(answer); });
  bus_.call(object, "Accessible", "GetInterfaces", [this, &element](sd_bus_message* answer) {
    for_each_in(answer, [&] { element.interfaces.insert(text_in(answer)); });
    if (element.role != ATSPI_ROLE_INVALID) {
      read_caption(bus_, element);
      visit(element);
    }
  });
}

void Elements::visit_children(Element& element) {
  element.children.clear();
  const auto add = [this, &element](sd_bus_message* answer) {
    const Reference reference = reference_in(answer);
    // An object that is its own ancestor, or has two parents, is listed once.
    if (const auto known = known_.find(reference);
        !reference.application.empty() && visited_.size() < most_elements &&
        (known == known_.end() || !visited_.contains(&known->second))) {
      Element& child = element_for(reference, &element);
      visited_.insert(&child);
      element.children.push_back(&child);
      visit(child);
    }
  };
  bus_.get(element.reference, "Accessible", "ChildCount",
           [this, &element, add](sd_bus_message* answer) {
             const int count = number_in(answer);
             if (count == 0 && element.role == ATSPI_ROLE_MENU_ITEM) {
               childless_items_.insert(&element);
             } else if (count > 0 && count <= most_children) {
               bus_.call(element.reference, "Accessible", "GetChildren",
                         [add](sd_bus_message* list) { for_each_in(list, [&] { add(list); }); });
             }
             for (int i = 0; count > most_children && i < first_of_too_many; ++i) {
               bus_.call(element.reference, "Accessible", "GetChildAtIndex", add, "i", i);
             }
           });
}

/// Beside GTK's menu bar, LibreOffice lists one of its own that has no size.
void Elements::visit_bar(Element& bar) {
  const auto read = [this, &bar](sd_bus_message* answer) {
    const int width = number_in(answer);
    if (width > 0 && number_in(answer) > 0) {
      visit_children(bar);
    } else {
      bar.states = 0;
    }
  };
  bus_.call(bar.reference, "Component", "GetSize", read);
}

void Elements::visit_cells(Element& table) {
  const auto read_rows = [this, &table](int rows, int columns) {
    table.content["count"] = std::to_string(rows);
    table.cells.resize(static_cast<std::size_t>(std::clamp(rows, 0, most_table_rows)));
    for (int column = 0; column < std::min(columns, most_table_columns); ++column) {
      bus_.call(
          table.reference, "Table", "GetColumnDescription",
          [&table, column](sd_bus_message* answer) {
            table.content["headers"] += (column == 0 ? "" : "\t") + text_in(answer);
          },
          "i", column);
      for (int row = 0; row < std::ssize(table.cells); ++row) {
        bus_.call(
            table.reference, "Table", "GetAccessibleAt",
            [this, &table, row](sd_bus_message* answer) {
              Element& cell = element_for(reference_in(answer), &table);
              table.cells[static_cast<std::size_t>(row)].push_back(&cell);
              if (visited_.insert(&cell).second) {
                visit(cell);
              }
            },
            "ii", row, column);
      }
    }
  };
  bus_.get(table.reference, "Table", "NRows", [this, &table, read_rows](sd_bus_message* answer) {
    bus_.get(table.reference, "Table", "NColumns",
             [read_rows, rows = number_in(answer)](sd_bus_message* columns) {
               read_rows(rows, number_in(columns));
             });
  });
}

} // namespace guidart::agent::atspi
