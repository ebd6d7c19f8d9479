#include "atspi/roles.h"

namespace guidart::agent::atspi {

const char* role_of(const Element& element) {
  if (element.is_table()) {
    return "table";
  }
  switch (element.role) {
  case ATSPI_ROLE_PUSH_BUTTON:
    return "button";
  case ATSPI_ROLE_TOGGLE_BUTTON:
    return "toggle button";
  case ATSPI_ROLE_CHECK_BOX:
    return "check box";
  case ATSPI_ROLE_RADIO_BUTTON:
    return "radio button";
  case ATSPI_ROLE_LINK:
    return "link";
  case ATSPI_ROLE_MENU:
    return "menu";
  case ATSPI_ROLE_MENU_ITEM:
    return element.children.empty() ? "menu item" : "menu";
  case ATSPI_ROLE_CHECK_MENU_ITEM:
    return "check menu item";
  case ATSPI_ROLE_RADIO_MENU_ITEM:
    return "radio menu item";
  case ATSPI_ROLE_PAGE_TAB:
    return "tab";
  case ATSPI_ROLE_COMBO_BOX:
    return "combo box";
  case ATSPI_ROLE_SPIN_BUTTON:
    return "spin box";
  case ATSPI_ROLE_SLIDER:
  case ATSPI_ROLE_DIAL:
    return "slider";
  case ATSPI_ROLE_PROGRESS_BAR:
    return "progress bar";
  case ATSPI_ROLE_MENU_BAR:
    return "menu bar";
  case ATSPI_ROLE_TOOL_BAR:
    return "tool bar";
  case ATSPI_ROLE_STATUS_BAR:
    return "status bar";
  case ATSPI_ROLE_LIST:
  case ATSPI_ROLE_LIST_BOX:
    return "list";
  case ATSPI_ROLE_TREE:
    return "tree";
  case ATSPI_ROLE_LABEL:
  case ATSPI_ROLE_STATIC:
  case ATSPI_ROLE_HEADING:
  case ATSPI_ROLE_PARAGRAPH:
    return "label";
  case ATSPI_ROLE_TEXT:
  case ATSPI_ROLE_ENTRY:
  case ATSPI_ROLE_PASSWORD_TEXT:
  case ATSPI_ROLE_TERMINAL:
    return element.is(ATSPI_STATE_MULTI_LINE) ? "text area" : "text field";
  case ATSPI_ROLE_DOCUMENT_TEXT:
  case ATSPI_ROLE_DOCUMENT_FRAME:
    return element.is(ATSPI_STATE_EDITABLE) ? "text area" : "";
  case ATSPI_ROLE_CANVAS:
  case ATSPI_ROLE_DRAWING_AREA:
    return element.children.empty() ? "custom" : "";
  default:
    return "";
  }
}

} // namespace guidart::agent::atspi
