#include "guidart/os/supervisor/desktop.h"

namespace guidart::supervisor {
namespace {

Environment variables_for_driver(const LaunchKind& kind) {
  if (kind.is_over_bus()) {
    // Each toolkit has its own switch. The modules are GTK 2's.
    return {{"GUIDART_OVER_BUS", "1"},
            {"ACCESSIBILITY_ENABLED", "1"},
            {"GNOME_ACCESSIBILITY", "1"},
            {"GTK2_MODULES", "gail:atk-bridge"},
            {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1"}};
  }
  Environment variables{{"GTK_A11Y", "none"}, {"NO_AT_BRIDGE", "1"}};
  if (!kind.driver.empty()) {
    variables["GUIDART_AGENT_ANYWAY"] = "1";
  }
  return variables;
}

} // namespace

Environment Desktop::environment() const {
  const std::string settings = folder_ / "lib/desktop";
  Environment variables = plan_.environment;
  variables.insert({
      {"HOME", home()},
      {"USER", "tester"},
      {"LOGNAME", "tester"},
      {"PWD", plan_.directory},
      {"LANG", "C.UTF-8"},
      {"TZ", "UTC"},
      {"DISPLAY", display_name()},
      {"DBUS_SESSION_BUS_ADDRESS", "unix:path=" + (folder_ / "bus").string()},
      {"FONTCONFIG_FILE", folder_ / "warm-fonts.conf"},
      {"XDG_RUNTIME_DIR", plan_.sandboxed ? fs::path("/run/user/tester") : home() / ".run"},
      {"XDG_DATA_DIRS", "/usr/local/share:/usr/share"},
      {"XDG_CONFIG_DIRS", "/etc/xdg"},
      {"PYTHONHASHSEED", "0"},
      {"PYTHONUNBUFFERED", "1"},
      {"QT_HASH_SEED", "0"},
      {"QT_MESSAGE_PATTERN",
       "%{if-critical}Critical: %{endif}%{if-category}%{category}: %{endif}%{message}"},
      {"QT_QPA_PLATFORM", kind_.offscreen ? "offscreen" : "xcb"},
      // KDE's crash handler would show a dialog in place of the crash.
      {"KDE_DEBUG", "1"},
      {"GDK_BACKEND", "x11"},
      {"GSK_RENDERER", "cairo"},
      {"QT_QUICK_BACKEND", "software"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"GTK_USE_PORTAL", "0"},
      {"SAL_USE_VCLPLUGIN", "gtk3"},
      {"GUIDART_AGENTS", folder_ / "lib"},
      {"GUIDART_CLOCK", folder_ / "clock"},
      {"GUIDART_SOCKET", folder_ / "agent"},
      {"GUIDART_ENDINGS", folder_ / "endings"},
      {"GUIDART_DISPLAY_STAT", display_.status_path()},
      {"GUIDART_BUS_STAT", bus_.status_path()},
  });
  variables.merge(variables_for_driver(kind_));
  if (plan_.counts_code) {
    // For what is written as a process exits.
    variables["GCOV_PREFIX"] = counter_folder() / "exit";
    if (const std::string agent = folder_ / "lib/jacocoagent.jar"; fs::exists(agent)) {
      variables["GUIDART_JACOCO"] = "-javaagent:" + agent + "=excludes=guidart.swing.*,destfile=" +
                                    (counter_folder() / "exit.exec").string();
    }
  }
  Environment prefixes{{"LD_PRELOAD", folder_ / "lib/preload.so"},
                       {"PATH", settings + "/bin"},
                       {"XDG_DATA_DIRS", settings},
                       {"XDG_CONFIG_DIRS", settings},
                       {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}};
  if (kind_.offscreen) {
    variables.emplace("QT_QPA_PLATFORMTHEME", "guidart");
    prefixes.emplace("QT_PLUGIN_PATH", folder_ / "lib/qt");
  }
  for (const auto& [name, prefix] : prefixes) {
    std::string& value = variables[name];
    value.insert(0, value.empty() ? prefix : prefix + ":");
  }
  return variables;
}

} // namespace guidart::supervisor
