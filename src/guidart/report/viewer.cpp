#include "guidart/report/viewer.h"

#include "guidart/model/error.h"
#include "guidart/os/interrupt.h"

#include <array>
#include <memory>
#include <poll.h>
#include <xcb/xcb.h>

namespace guidart {

Viewer::Viewer() : connection_(xcb_connect(nullptr, nullptr)) {
  if (xcb_connection_has_error(connection_) != 0) {
    xcb_disconnect(connection_);
    throw ToolError(ExitStatus::usage,
                    "--headed needs a display, and DISPLAY names none that works",
                    "Use --pictures FOLDER to get each step as a PNG file instead.");
  }
  const xcb_screen_t* screen = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data;
  depth_ = screen->root_depth;
  window_ = xcb_generate_id(connection_);
  context_ = xcb_generate_id(connection_);
  const std::uint32_t events =
      XCB_EVENT_MASK_EXPOSURE | XCB_EVENT_MASK_KEY_PRESS | XCB_EVENT_MASK_BUTTON_PRESS;
  xcb_create_window(connection_, depth_, window_, screen->root, 0, 0, 1, 1, 0,
                    XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, XCB_CW_EVENT_MASK, &events);
  xcb_create_gc(connection_, context_, window_, 0, nullptr);
}

Viewer::~Viewer() { xcb_disconnect(connection_); }

void Viewer::show(const Picture& picture, const std::string& title,
                  std::chrono::milliseconds pause) {
  const std::array size{picture.width, picture.height};
  xcb_configure_window(connection_, window_, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                       size.data());
  xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window_, XCB_ATOM_WM_NAME,
                      XCB_ATOM_STRING, 8, static_cast<std::uint32_t>(title.size()), title.data());
  xcb_map_window(connection_, window_);
  draw(picture);
  const auto end = std::chrono::steady_clock::now() + pause;
  while (std::chrono::steady_clock::now() < end && xcb_connection_has_error(connection_) == 0) {
    stop_if_interrupted();
    const std::unique_ptr<xcb_generic_event_t, decltype(&std::free)> event(
        xcb_poll_for_event(connection_), std::free);
    if (event == nullptr) {
      pollfd readable{xcb_get_file_descriptor(connection_), POLLIN, 0};
      poll(&readable, 1, 50);
    } else if (event->response_type == XCB_EXPOSE) {
      draw(picture);
    } else if (event->response_type == XCB_KEY_PRESS || event->response_type == XCB_BUTTON_PRESS) {
      return;
    }
  }
}

void Viewer::draw(const Picture& picture) {
  xcb_put_image(connection_, XCB_IMAGE_FORMAT_Z_PIXMAP, window_, context_,
                static_cast<std::uint16_t>(picture.width),
                static_cast<std::uint16_t>(picture.height), 0, 0, 0, depth_,
                static_cast<std::uint32_t>(picture.pixels.size()),
                reinterpret_cast<const std::uint8_t*>(picture.pixels.data()));
  xcb_flush(connection_);
}

} // namespace guidart
