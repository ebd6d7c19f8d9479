#include "guidart/os/supervisor/desktop.h"

#include "guidart/os/channel.h"
#include "guidart/os/supervisor/children.h"
#include "guidart/os/supervisor/confinement.h"
#include "preload/screen.h"

#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <xcb/xcb.h>

namespace guidart::supervisor {
namespace {

using agent::screen_height;
using agent::screen_width;

// Toolkits align timers to the clock's seconds, so every test starts at the same phase.
constexpr agent::Nanoseconds start_alignment = 60 * agent::second;

agent::SharedClock* create_clock(const fs::path& path) {
  const Descriptor file(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), path));
  checked(ftruncate(file.get(), sizeof(agent::SharedClock)), path);
  void* memory =
      mmap(nullptr, sizeof(agent::SharedClock), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  checked(memory == MAP_FAILED ? -1 : 0, path);
  auto* clock = new (memory) agent::SharedClock{};
  clock->monotonic = start_alignment;
  return clock;
}

xcb_window_t root_of(xcb_connection_t* connection) {
  return xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;
}

template <typename Reply> auto owned(Reply* reply) {
  if (reply == nullptr) {
    throw std::runtime_error("the display has died");
  }
  return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

} // namespace

Desktop::Desktop(const LaunchPlan& plan, fs::path folder)
    : plan_(plan), folder_(std::move(folder)), clock_(create_clock(folder_ / "clock")) {
  // The server stamps events with the application's time: toolkits tell a double click by it.
  const Environment on_shared_clock{{"PATH", "/usr/local/bin:/usr/bin:/bin"},
                                    {"LD_PRELOAD", folder_ / "lib/preload.so"},
                                    {"GUIDART_CLOCK", folder_ / "clock"},
                                    {"GUIDART_FOLLOW_CLOCK", "1"}};
  display_ = ":" + start_server({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-s",
                                 "0", "-dpi", std::to_string(agent::screen_dpi), "-screen", "0",
                                 fmt::format("{}x{}x24", screen_width, screen_height)},
                                on_shared_clock, display_process_);
  bus_ = "unix:path=" + (folder_ / "bus").string();
  start_server({"dbus-daemon", "--nofork", "--print-address", "--address=" + bus_,
                "--config-file=" + (folder_ / "lib/desktop/bus.conf").string()},
               {}, bus_process_);
  connection_ = xcb_connect(display_.c_str(), nullptr);
  if (xcb_connection_has_error(connection_) != 0) {
    throw std::runtime_error("cannot connect to the display");
  }
}

Desktop::~Desktop() {
  xcb_disconnect(connection_);
  // Asked politely, the display server removes its lock file.
  for (const pid_t server : {display_process_, bus_process_}) {
    if (waitpid(server, nullptr, WNOHANG) == 0) {
      kill(server, SIGTERM);
      wait_for(server);
    }
  }
}

std::string Desktop::start_server(const Arguments& command, const Environment& environment,
                                  pid_t& process) {
  auto [ours, theirs] = Channel::pair();
  process = start_child(command, environment, [this, output = theirs.get()] {
    dup2(output, STDOUT_FILENO);
    if (plan_.sandboxed) {
      become_tester();
    }
  });
  theirs = {};
  Channel announcement(std::move(ours));
  while (announcement.fill()) {
    if (const std::optional<std::string> line = announcement.take_line()) {
      if (plan_.sandboxed) {
        publish_status(process, status_of(process));
      }
      return line->substr(0, line->size() - 1);
    }
  }
  throw std::runtime_error(command[0] + " did not start");
}

fs::path Desktop::status_of(pid_t process) const {
  return plan_.sandboxed ? folder_ / fmt::format("status-{}", process)
                         : fs::path(fmt::format("/proc/{0}/task/{0}/stat", process));
}

void Desktop::reset() {
  clock_->monotonic = (clock_->monotonic / start_alignment + 1) * start_alignment;
  clock_->start = plan_.date * agent::second;
  clock_->date_offset = clock_->start - clock_->monotonic;
  // Files are stamped by the coarse clock.
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  clock_->real_start = now.tv_sec * agent::second + now.tv_nsec;
  for (agent::SharedClock::Wait& wait : clock_->waits) {
    wait.thread = 0;
  }
  xcb_warp_pointer(connection_, XCB_NONE, root_of(connection_), 0, 0, 0, 0, screen_width - 1,
                   screen_height - 1);
  xcb_set_input_focus(connection_, XCB_INPUT_FOCUS_NONE, XCB_NONE, XCB_CURRENT_TIME);
  owned(xcb_get_input_focus_reply(connection_, xcb_get_input_focus(connection_), nullptr));
}

void Desktop::check_alive() const {
  owned(xcb_get_input_focus_reply(connection_, xcb_get_input_focus(connection_), nullptr));
  check_bus();
}

void Desktop::check_bus() const {
  if (waitpid(bus_process_, nullptr, WNOHANG) != 0) {
    throw std::runtime_error("the bus has died");
  }
}

Picture Desktop::picture() {
  const auto request = xcb_get_image(connection_, XCB_IMAGE_FORMAT_Z_PIXMAP, root_of(connection_),
                                     0, 0, screen_width, screen_height, ~0U);
  const auto image = owned(xcb_get_image_reply(connection_, request, nullptr));
  const auto* pixels = reinterpret_cast<const char*>(xcb_get_image_data(image.get()));
  return {screen_width, screen_height, {pixels, pixels + xcb_get_image_data_length(image.get())}};
}

fs::path Desktop::home() const { return plan_.sandboxed ? scratch_home : folder_ / "home"; }

Environment Desktop::environment(bool offscreen) const {
  const std::string settings = folder_ / "lib/desktop";
  Environment variables = plan_.environment;
  variables.insert({
      {"HOME", home()},
      {"USER", "tester"},
      {"LOGNAME", "tester"},
      {"PWD", plan_.directory},
      {"LANG", "C.UTF-8"},
      {"TZ", "UTC"},
      {"DISPLAY", display_},
      {"DBUS_SESSION_BUS_ADDRESS", bus_},
      {"XDG_RUNTIME_DIR", plan_.sandboxed ? fs::path("/run/user/tester") : home() / ".run"},
      {"XDG_DATA_DIRS", "/usr/local/share:/usr/share"},
      {"XDG_CONFIG_DIRS", "/etc/xdg"},
      {"PYTHONHASHSEED", "0"},
      {"PYTHONUNBUFFERED", "1"},
      {"QT_HASH_SEED", "0"},
      {"QT_QPA_PLATFORM", offscreen ? "offscreen" : "xcb"},
      // KDE's crash handler would show a dialog in place of the crash.
      {"KDE_DEBUG", "1"},
      {"GDK_BACKEND", "x11"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"GTK_USE_PORTAL", "0"},
      {"NO_AT_BRIDGE", "1"},
      {"GUIDART_AGENTS", folder_ / "lib"},
      {"GUIDART_CLOCK", folder_ / "clock"},
      {"GUIDART_SOCKET", folder_ / "agent"},
      {"GUIDART_ENDINGS", folder_ / "endings"},
      {"GUIDART_DISPLAY_STAT", status_of(display_process_)},
      {"GUIDART_BUS_STAT", status_of(bus_process_)},
  });
  Environment prefixes{{"LD_PRELOAD", folder_ / "lib/preload.so"},
                       {"PATH", settings + "/bin"},
                       {"XDG_DATA_DIRS", settings},
                       {"XDG_CONFIG_DIRS", settings},
                       {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}};
  if (offscreen) {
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
