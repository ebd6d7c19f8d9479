#include "guidart/os/supervisor/desktop.h"

#include "preload/screen.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <span>
#include <sys/mman.h>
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

/// One is made for each use, since a fork of the server would be out of step with an old one.
auto connect_to_display(const std::string& name) {
  std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> connection(
      xcb_connect(name.c_str(), nullptr), xcb_disconnect);
  if (xcb_connection_has_error(connection.get()) != 0) {
    throw std::runtime_error("the display has died");
  }
  return connection;
}

xcb_window_t root_of(xcb_connection_t* connection) {
  return xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;
}

template <typename Reply> auto maybe_owned(Reply* reply) {
  return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

template <typename Reply> auto owned(Reply* reply) {
  if (reply == nullptr) {
    throw std::runtime_error("the display has died");
  }
  return maybe_owned(reply);
}

} // namespace

Desktop::Desktop(const LaunchPlan& plan, fs::path folder)
    : plan_(plan), folder_(std::move(folder)), clock_(create_clock(folder_ / "clock")),
      // The server stamps events with the application's time: toolkits tell a double click by it.
      display_("display",
               {"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-s", "0", "-dpi",
                std::to_string(agent::screen_dpi), "-screen", "0",
                fmt::format("{}x{}x24", screen_width, screen_height)},
               {{"PATH", "/usr/local/bin:/usr/bin:/bin"},
                {"LD_PRELOAD", folder_ / "lib/preload.so"},
                {"GUIDART_CLOCK", folder_ / "clock"},
                {"GUIDART_FOLLOW_CLOCK", "1"}},
               folder_, plan.sandboxed),
      bus_("bus",
           {"dbus-daemon", "--nofork", "--print-address",
            "--address=unix:path=" + (folder_ / "bus").string(),
            "--config-file=" + (folder_ / "lib/desktop/bus.conf").string()},
           {}, folder_, plan.sandboxed) {
  // Where the system's font cache is missing or stale, as in many containers, every test would
  // otherwise build one in its scratch home.
  std::ofstream(folder_ / "warm-fonts.conf") << fmt::format(
      "<fontconfig><cachedir>{}/fonts</cachedir><include>fonts.conf</include></fontconfig>\n",
      folder_.string());
}

void Desktop::reset(const LaunchKind& kind) {
  kind_ = kind;
  frozen_clocks_.clear();
  // A server that was frozen for the launch before has to come back, whatever this one is.
  if (kind.to_branch && forked_.empty()) {
    forked_ = {&bus_};
  }
  if (kind.to_branch && !kind.offscreen) {
    forked_ = {&bus_, &display_};
  }
  std::ranges::for_each(forked_, &Server::renew);
  forked_.resize(!kind.to_branch ? 0 : kind.offscreen ? 1 : 2);

  clock_->monotonic = (clock_->monotonic / start_alignment + 1) * start_alignment;
  clock_->kept_until = 0;
  clock_->start = plan_.date * agent::second;
  clock_->date_offset = clock_->start - clock_->monotonic;
  // Files are stamped by the coarse clock.
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  clock_->real_start = plan_.new_files_since != 0 ? plan_.new_files_since * agent::second
                                                  : now.tv_sec * agent::second + now.tv_nsec;
  for (agent::SharedClock::Wait& wait : clock_->waits) {
    wait.thread = 0;
  }
  const auto owner = connect_to_display(display_name());
  xcb_connection_t* connection = owner.get();
  xcb_warp_pointer(connection, XCB_NONE, root_of(connection), 0, 0, 0, 0, screen_width - 1,
                   screen_height - 1);
  xcb_set_input_focus(connection, XCB_INPUT_FOCUS_NONE, XCB_NONE, XCB_CURRENT_TIME);
  owned(xcb_get_input_focus_reply(connection, xcb_get_input_focus(connection), nullptr));
}

void Desktop::check_alive() const {
  display_.check_alive();
  bus_.check_alive();
}

std::vector<std::string> Desktop::forked_addresses() const {
  std::vector<std::string> addresses{folder_ / "bus", "/.X11-unix/"};
  addresses.resize(forked_.size());
  return addresses;
}

bool Desktop::freeze() {
  std::memcpy(frozen_clocks_.emplace_back().data(), clock_, sizeof(ClockImage));
  return std::ranges::all_of(forked_,
                             [&](Server* server) { return server->freeze(forked_addresses()); });
}

bool Desktop::branch(std::size_t depth) {
  std::ranges::for_each(forked_, [depth](Server* server) { server->end_branches(depth); });
  std::memcpy(static_cast<void*>(clock_), frozen_clocks_.at(depth).data(), sizeof(ClockImage));
  frozen_clocks_.resize(depth + 1);
  return std::ranges::all_of(forked_, &Server::branch);
}

std::array<Descriptor, 2> Desktop::open_statuses() const {
  return {display_.open_status(), bus_.open_status()};
}

Picture Desktop::picture() {
  const auto owner = connect_to_display(display_name());
  xcb_connection_t* connection = owner.get();
  const auto request = xcb_get_image(connection, XCB_IMAGE_FORMAT_Z_PIXMAP, root_of(connection), 0,
                                     0, screen_width, screen_height, ~0U);
  const auto image = owned(xcb_get_image_reply(connection, request, nullptr));
  const auto* pixels = reinterpret_cast<const char*>(xcb_get_image_data(image.get()));
  return {screen_width, screen_height, {pixels, pixels + xcb_get_image_data_length(image.get())}};
}

bool Desktop::shows_window() const {
  const auto owner = connect_to_display(display_name());
  xcb_connection_t* connection = owner.get();
  const auto atom = [connection](std::string_view name) {
    const auto request =
        xcb_intern_atom(connection, 0, static_cast<std::uint16_t>(name.size()), name.data());
    return owned(xcb_intern_atom_reply(connection, request, nullptr))->atom;
  };
  const auto tree = owned(
      xcb_query_tree_reply(connection, xcb_query_tree(connection, root_of(connection)), nullptr));
  const std::span windows(xcb_query_tree_children(tree.get()), tree->children_len);
  return std::ranges::any_of(windows, [&](xcb_window_t window) {
    // A window may have gone meanwhile.
    const auto state = maybe_owned(xcb_get_window_attributes_reply(
        connection, xcb_get_window_attributes(connection, window), nullptr));
    const auto type = maybe_owned(xcb_get_property_reply(
        connection,
        xcb_get_property(connection, 0, window, atom("_NET_WM_WINDOW_TYPE"), XCB_ATOM_ATOM, 0, 1),
        nullptr));
    return state && type && state->map_state == XCB_MAP_STATE_VIEWABLE &&
           state->override_redirect == 0 &&
           (type->value_len == 0 || *static_cast<xcb_atom_t*>(xcb_get_property_value(type.get())) !=
                                        atom("_NET_WM_WINDOW_TYPE_SPLASH"));
  });
}

fs::path Desktop::home() const { return plan_.sandboxed ? scratch_home : folder_ / "home"; }

} // namespace guidart::supervisor
