#include "guidart/rip/dialogs.h"

#include <map>
#include <set>

namespace guidart {
namespace {

constexpr std::size_t most_inputs_of_a_dialog = 30;
constexpr std::size_t most_buttons_of_a_dialog = 6;
constexpr std::size_t most_commands_after_a_button = 4;

struct Dialog {
  std::vector<Key> fields;
  std::vector<Key> choices;
  std::vector<Key> buttons;
  std::set<Key> widgets_with_a_choice;

  void add(const Event& event, const Widget& widget) {
    const bool is_input = !event.needs_enabling && event.kind == EventKind::system &&
                          fields.size() + choices.size() < most_inputs_of_a_dialog;
    const bool sends = event.action == "open" || event.action == "save" ||
                       (event.action == "click" && widget.role == "button");
    const bool chooses =
        (event.action == "click" && widget.role == "check box" && widget.is_not("checked")) ||
        (event.action == "select" && widget.role == "combo box" && event.input != "0" &&
         !widget.is("editable"));
    if (sends && buttons.size() < most_buttons_of_a_dialog) {
      buttons.push_back(event.id);
    } else if (is_input && event.action == "type") {
      fields.push_back(event.id);
    } else if (is_input && chooses && widgets_with_a_choice.insert(event.widget).second) {
      choices.push_back(event.id);
    }
  }
};

/// Those that some dialog enables, and that stand beside the command which opens `field`'s.
std::vector<Key> commands_that_go_on(const GuiModel& model, const Event& field) {
  std::vector<Key> commands;
  for (const Event& event : model.events()) {
    if (event.needs_enabling && event.action == "click" && event.setup == field.setup &&
        event.window == start_window && model.at(event.via.back()).window != start_window &&
        !field.via.empty() && event.menus == model.at(field.via.back()).menus &&
        commands.size() < most_commands_after_a_button) {
      commands.push_back(event.id);
    }
  }
  return commands;
}

std::vector<Key> followed_by(std::vector<Key> first, const std::vector<Key>& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

} // namespace

std::vector<std::vector<Key>> sequences_that_send_dialogs(const GuiModel& model, Key setup,
                                                          const Event* edit) {
  std::map<Key, Dialog> dialogs;
  for (const Event& event : model.events()) {
    if (event.setup == setup && event.use == Use::paired && !event.is_setup() &&
        event.window != start_window && event.ending == Ending::running) {
      dialogs[event.window].add(event, *model.catalog.find(event.widget)->widget);
    }
  }
  std::vector<std::vector<Key>> sequences;
  for (const auto& [window, dialog] : dialogs) {
    const std::vector<Key> filled =
        followed_by(edit != nullptr ? std::vector{edit->id} : std::vector<Key>{}, dialog.fields);
    const std::vector<Key> commands = dialog.fields.empty()
                                          ? std::vector<Key>{}
                                          : commands_that_go_on(model, model.at(dialog.fields[0]));
    for (const Key button : dialog.buttons) {
      if (!dialog.fields.empty()) {
        sequences.push_back(followed_by(filled, {button}));
        for (const Key command : commands) {
          sequences.push_back(followed_by(filled, {button, command}));
        }
      }
      if (!dialog.choices.empty()) {
        sequences.push_back(followed_by(followed_by(filled, dialog.choices), {button}));
      }
    }
  }
  return sequences;
}

} // namespace guidart
