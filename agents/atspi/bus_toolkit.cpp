#include "atspi/bus_toolkit.h"

#include "atspi/hands.h"
#include "loop/activity.h"
#include "loop/proc_text.h"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

namespace guidart::agent::atspi {
namespace {

class BusToolkit : public Toolkit {
public:
  BusToolkit(Bus& bus, Progress& progress) : bus_(bus), progress_(progress) {}

  void watch(int /*descriptor*/, void (*callback)()) override {
    progress_.run_due_stage = callback;
  }
  [[nodiscard]] bool is_remote() const override { return true; }

  Roll call_roll() override {
    if (roll_called_ && bus_.is_waiting()) {
      return Roll::unanswered;
    }
    if (std::exchange(roll_called_, false) && !desk_.focus_newest() && !hands_.type_on()) {
      return Roll::answered;
    }
    for (const Reference& application : bus_.applications()) {
      bus_.call(application, "Accessible", "GetRole", [](sd_bus_message*) {});
    }
    roll_called_ = true;
    return Roll::asked;
  }

  bool has_window() override {
    progress_.has_shown_a_window = desk_.front() != 0 && widgets().size() > 1;
    return progress_.has_shown_a_window;
  }

  std::vector<Node> widgets() override { return list_widgets(elements_.read(), desk_, targets_); }

  std::vector<Ability> abilities() override {
    std::vector<Ability> list;
    for (const auto& [handle, target] : targets_) {
      const std::string& role = target.role;
      if (target.element->role == ATSPI_ROLE_FILE_CHOOSER) {
        list.push_back({handle, button_in(*target.element, {"Save"}) != nullptr ? "save" : "open"});
      } else if (role == "window" || role == "dialog") {
        list.push_back({handle, "keys"});
      } else if (role == "text area") {
        list.push_back({handle, "select-all"});
      }
      if (role == "text area" || role == "custom" ||
          (!target.rows.empty() && role != "combo box")) {
        list.push_back({handle, "right-click"});
      }
      if (const Area area = role == "custom" ? hands_.area_of(*target.element) : Area{};
          area.width > 0) {
        list.push_back(
            {handle, "point", std::to_string(area.width) + "," + std::to_string(area.height)});
      }
    }
    return list;
  }

  std::vector<Area> areas() override {
    std::vector<Area> all;
    for (const auto& [handle, target] : targets_) {
      if (target.element->is(ATSPI_STATE_SHOWING)) {
        all.push_back(hands_.area_of(*target.element));
      }
    }
    return all;
  }

  Gesture plan(const Input& input) override {
    const auto found = targets_.find(input.handle);
    return found != targets_.end() ? hands_.plan(found->second, input)
                                   : refusal("it no longer exists");
  }

  std::map<std::string, std::string> describe() override {
    std::string toolkit;
    for (const char* property : {"ToolkitName", "Version"}) {
      bus_.get(bus_.applications().at(0), "Application", property,
               [&](sd_bus_message* answer) { toolkit += " " + text_in(answer); });
    }
    bus_.finish();
    std::string unseen;
    for (const std::string_view property : known_properties) {
      if (std::ranges::count(readable_properties, property) == 0) {
        unseen.append(unseen.empty() ? "" : ", ").append(property);
      }
    }
    return {{"toolkit", "AT-SPI of" + toolkit}, {"platform", "x11"}, {"unseen properties", unseen}};
  }

  std::vector<std::string> properties() override {
    return {readable_properties.begin(), readable_properties.end()};
  }

  /// The bus numbers processes in another namespace, so the one with the most libraries is taken.
  std::vector<std::string> files(std::vector<std::string> /*loaded*/) override {
    std::vector<std::string> most;
    for (const int process : Activity().other_processes()) {
      const std::string folder = "/proc/" + std::to_string(process);
      std::error_code gone;
      std::vector<std::string> own{std::filesystem::read_symlink(folder + "/exe", gone)};
      std::istringstream mappings(proc_text(folder + "/maps"));
      for (std::string line; std::getline(mappings, line);) {
        if (line.find(" r-xp ") != std::string::npos && line.find('/') != std::string::npos) {
          own.push_back(line.substr(line.find('/')));
        }
      }
      most = own.size() > most.size() ? own : most;
    }
    return most;
  }

private:
  Bus& bus_;
  Progress& progress_;
  Desk desk_;
  Elements elements_{bus_};
  Hands hands_{bus_, elements_, desk_};
  Targets targets_;
  bool roll_called_ = false;
};

} // namespace

std::unique_ptr<Toolkit> make_bus_toolkit(Bus& bus, Progress& progress) {
  return std::make_unique<BusToolkit>(bus, progress);
}

} // namespace guidart::agent::atspi
