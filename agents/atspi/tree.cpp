#include "atspi/tree.h"

#include "atspi/roles.h"

#include <algorithm>

namespace guidart::agent::atspi {
namespace {

std::string content_of(const Element& element, const char* property) {
  const auto found = element.content.find(property);
  return found != element.content.end() ? found->second : "";
}

bool has_text(const Element& element) { return element.content.contains("text"); }

std::string words_in(const Element& element) {
  std::string words = has_text(element) ? content_of(element, "text") : element.name;
  for (const Element* part : words.empty() ? element.children : std::vector<Element*>{}) {
    const std::string more = words_in(*part);
    words += (words.empty() || more.empty() ? "" : " ") + more;
  }
  std::ranges::replace(words, '\n', ' ');
  return (element.is(ATSPI_STATE_CHECKED) ? "[x] " : "") + words;
}

std::vector<Element*> rows_of(const Element& view) {
  std::vector<Element*> rows = view.find([](const Element& part) {
    return part.is_one_of({ATSPI_ROLE_MENU_ITEM, ATSPI_ROLE_LIST_ITEM, ATSPI_ROLE_TREE_ITEM});
  });
  for (const std::vector<Element*>& cells : view.cells) {
    if (!cells.empty()) {
      rows.push_back(cells.front());
    }
  }
  return rows;
}

void read_rows(const Element& view, const std::vector<Element*>& rows, Node& node) {
  std::string items;
  std::string selection;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::string text = words_in(*rows[row]);
    for (std::size_t i = 1; row < view.cells.size() && i < view.cells[row].size(); ++i) {
      text += "\t" + words_in(*view.cells[row][i]);
    }
    items += (row == 0 ? "" : "\n") + text;
    if (rows[row]->is(ATSPI_STATE_SELECTED)) {
      selection += (selection.empty() ? "" : "\n") + text;
    }
  }
  node.set("items", items);
  node.set("count", view.is_table() ? content_of(view, "count") : std::to_string(rows.size()));
  node.set("headers", content_of(view, "headers"));
  node.set("selection", node.role != "combo box" ? selection : "");
}

/// A document is one text area, with a line for each paragraph.
void read_text(const Element& editor, Node& node) {
  const std::vector<Element*> parts = editor.find(has_text);
  for (const char* property : {"text", "selection", "formats"}) {
    std::string lines = content_of(editor, property);
    for (const Element* part : has_text(editor) ? std::vector<Element*>{} : parts) {
      lines += (part == parts.front() ? "" : "\n") + content_of(*part, property);
    }
    node.set(property, lines.find_first_not_of('\n') != std::string::npos ? lines : "");
  }
  node.flag("editable", editor.is(ATSPI_STATE_EDITABLE));
}

class Lister {
public:
  Lister(const Desk& desk, Targets& targets) : desk_(desk), targets_(targets) {}

  std::vector<Node> list(const std::vector<Element*>& windows) {
    for (Element* window : windows) {
      if (window->is(ATSPI_STATE_VISIBLE) && !window->children.empty() &&
          window->role != ATSPI_ROLE_TOOL_TIP) {
        add_window(*window);
      }
    }
    return std::move(nodes_);
  }

private:
  /// What a widget inherits from the containers around it.
  struct Place {
    Handle parent = 0;
    Desk::Id window = 0;
    /// Here, a widget may be visible without showing.
    bool is_out_of_sight = false;
    const Element* before = nullptr;
  };

  static Node node_for(const Element& element, Handle parent) {
    return {.handle = element.handle, .parent = parent, .id = element.id};
  }

  Handle add(Node node, Target target) {
    target.role = node.role;
    targets_[node.handle] = std::move(target);
    return nodes_.emplace_back(std::move(node)).handle;
  }

  void add_window(Element& window) {
    const bool is_popup =
        window.is_one_of({ATSPI_ROLE_WINDOW, ATSPI_ROLE_POPUP_MENU, ATSPI_ROLE_MENU});
    const Desk::Id own = is_popup ? 0 : desk_.window_titled(window.name);
    Node node = node_for(window, 0);
    node.role = is_popup ? "popup" : window.role == ATSPI_ROLE_FRAME ? "window" : "dialog";
    // Message boxes are told apart by their message.
    node.type = window.role == ATSPI_ROLE_ALERT ? "Message" : "";
    node.active = is_popup || own == desk_.front();
    node.set("title", window.name);
    node.flag("visible", true);
    node.flag("modal", is_popup || window.is(ATSPI_STATE_MODAL) || desk_.is_modal(own));
    // GTK 4 says of nothing that it shows.
    const Place inside{add(std::move(node), {&window, "", own}), own,
                       !window.is(ATSPI_STATE_SHOWING)};
    if (window.role == ATSPI_ROLE_FILE_CHOOSER) {
      if (Element* cancel = button_in(window, {"Cancel"})) {
        add_widget(*cancel, inside);
      }
    } else {
      const bool holds_menu = is_popup && window.children.front()->role == ATSPI_ROLE_MENU;
      add_children(holds_menu ? *window.children.front() : window, inside);
    }
  }

  void add_children(const Element& container, Place place) {
    const bool only_wraps =
        container.children.size() == 1 || container.role == ATSPI_ROLE_SCROLL_PANE;
    place.is_out_of_sight |= container.role == ATSPI_ROLE_SCROLL_PANE;
    place.before = only_wraps ? place.before : nullptr;
    for (Element* child : container.children) {
      if (child->is(ATSPI_STATE_VISIBLE) &&
          (place.is_out_of_sight || child->is(ATSPI_STATE_SHOWING))) {
        add_widget(*child, place);
      }
      place.before = child;
    }
  }

  void add_items(const Element& entry, const Place& place) {
    const std::vector<Element*> items = items_of(entry);
    const auto is_visible = [](const Element* item) { return item->is(ATSPI_STATE_VISIBLE); };
    // Qt says of all in a closed menu that it is hidden.
    const bool tells = std::ranges::any_of(items, is_visible);
    for (Element* item : items) {
      if (!item->name.empty() && (!tells || is_visible(item))) {
        add_widget(*item, place);
      }
    }
  }

  void add_widget(Element& element, Place place) {
    Node node = node_for(element, place.parent);
    node.role = role_of(element);
    if (node.role.empty()) {
      add_children(element, place);
      return;
    }
    Target target{&element, "", place.window};
    read(element, node, target);
    if (node.role != "label" && !element.is_menu_entry() && node.caption.empty()) {
      const bool follows_label = place.before != nullptr && place.before->role == ATSPI_ROLE_LABEL;
      node.caption = !element.caption.empty() ? element.caption
                     : follows_label          ? place.before->name
                                              : "";
    }
    const std::string role = node.role;
    place.parent = add(std::move(node), std::move(target));
    place.is_out_of_sight |= role == "tab" && !element.is(ATSPI_STATE_SELECTED);
    if (role == "menu") {
      add_items(element, place);
    } else if (role == "tab" || role.ends_with(" bar")) {
      add_children(element, place);
    }
  }

  static void read(Element& element, Node& node, Target& target) {
    const std::string& role = node.role;
    node.flag("visible", true);
    // GTK 4 has only the first of these, and LibreOffice's documents only the second.
    node.flag("enabled", element.is(ATSPI_STATE_SENSITIVE) || element.is(ATSPI_STATE_ENABLED));
    node.set("tooltip", element.description);
    if (role == "label") {
      node.set("text", has_text(element) ? content_of(element, "text") : element.name);
    } else if (role.starts_with("text ")) {
      read_text(element, node);
    } else if (role == "combo box" || role == "list" || role == "tree" || role == "table") {
      target.rows = rows_of(element);
      read_rows(element, target.rows, node);
    } else if (element.content.contains("value")) {
      node.set("value", content_of(element, "value"));
      node.set("range", content_of(element, "range"));
    } else if (!role.ends_with(" bar")) {
      node.set("label", element.name.substr(0, element.name.find_last_not_of(' ') + 1));
    }
    if (const Element& field = field_of(element); role == "combo box") {
      node.set("value", &field != &element ? content_of(field, "text") : element.name);
      node.flag("editable", &field != &element);
    } else if (element.is_menu_entry()) {
      node.active =
          role == "menu" && std::ranges::any_of(items_of(element), [](const Element* item) {
            return item->is(ATSPI_STATE_SHOWING);
          });
    } else if (role != "label" && !role.ends_with("button") && role != "check box" &&
               role != "tab") {
      node.caption = element.name;
    }
    if (role == "tab") {
      node.flag("selected", element.is(ATSPI_STATE_SELECTED));
    } else if (role.starts_with("check") || role.starts_with("radio") ||
               role.starts_with("toggle")) {
      node.set("checked", element.is(ATSPI_STATE_INDETERMINATE) ? "mixed"
                          : element.is(ATSPI_STATE_CHECKED) || element.is(ATSPI_STATE_PRESSED)
                              ? "true"
                              : "false");
    }
  }

  const Desk& desk_;
  Targets& targets_;
  std::vector<Node> nodes_;
};

} // namespace

std::vector<Node> list_widgets(const std::vector<Element*>& windows, const Desk& desk,
                               Targets& targets) {
  targets.clear();
  return Lister(desk, targets).list(windows);
}

std::vector<Element*> items_of(const Element& entry) {
  // Qt puts a menu of its own between an entry and its items.
  const bool is_wrapped = entry.role == ATSPI_ROLE_MENU_ITEM && entry.children.size() == 1;
  return (is_wrapped ? *entry.children.front() : entry).find(&Element::is_menu_entry);
}

Element& field_of(Element& element) {
  const std::vector<Element*> fields = element.find(
      [](const Element& part) { return part.is(ATSPI_STATE_EDITABLE) && has_text(part); });
  const auto focused = std::ranges::find_if(
      fields, [](const Element* field) { return field->is(ATSPI_STATE_FOCUSED); });
  return fields.empty() || has_text(element) ? element
         : focused != fields.end()           ? **focused
                                             : *fields.front();
}

Element* button_in(const Element& chooser, std::initializer_list<std::string_view> labels) {
  const std::vector<Element*> buttons = chooser.find([&](const Element& part) {
    return part.role == ATSPI_ROLE_PUSH_BUTTON && part.is(ATSPI_STATE_SHOWING) &&
           std::ranges::count(labels, part.name) > 0;
  });
  return buttons.empty() ? nullptr : buttons.back();
}

} // namespace guidart::agent::atspi
