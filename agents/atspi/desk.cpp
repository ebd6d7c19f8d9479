#include "atspi/desk.h"

#include <cstdlib>
#include <cstring>
#include <span>
#include <stdexcept>

#include <X11/Xatom.h>
#include <X11/Xlib.h>

namespace guidart::agent::atspi {
namespace {

constexpr long longest_property = 1024;

} // namespace

Desk::Desk() : display_(XOpenDisplay(nullptr)) {
  if (display_ == nullptr) {
    throw std::runtime_error("cannot open the display");
  }
  // A window may go at any moment.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  const char* address = std::getenv("DBUS_SESSION_BUS_ADDRESS");
  XChangeProperty(display_, DefaultRootWindow(display_), XInternAtom(display_, "AT_SPI_BUS", False),
                  XA_STRING, 8, PropModeReplace, reinterpret_cast<const unsigned char*>(address),
                  static_cast<int>(std::strlen(address)));
  XSync(display_, False);
}

bool Desk::focus_newest() {
  const std::vector<Id> windows = shown();
  Id next = focus_order_.update(windows);
  // The application may have raised one itself.
  if (next == 0 && !windows.empty() && windows.back() != front()) {
    next = windows.back();
  }
  if (next != 0) {
    activate(next);
  }
  return next != 0;
}

void Desk::activate(Id window) {
  focus_order_.raise(window);
  XRaiseWindow(display_, window);
  XSetInputFocus(display_, window, RevertToParent, CurrentTime);
  XSync(display_, False);
}

void Desk::close(Id window) {
  XEvent event{};
  event.xclient = {.type = ClientMessage,
                   .window = window,
                   .message_type = XInternAtom(display_, "WM_PROTOCOLS", False),
                   .format = 32};
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(display_, "WM_DELETE_WINDOW", False));
  XSendEvent(display_, window, False, NoEventMask, &event);
  XSync(display_, False);
}

Desk::Id Desk::window_titled(const std::string& title) const {
  Id titled = 0;
  Id highest = 0;
  for (const Id window : shown()) {
    const std::string name = property_of(window, "_NET_WM_NAME");
    // Qt adds the application's name.
    titled = name == title || (!title.empty() && name.starts_with(title + " — ")) ? window : titled;
    highest = window;
  }
  return titled != 0 ? titled : highest;
}

bool Desk::is_modal(Id window) const {
  return lists(window, "_NET_WM_STATE", "_NET_WM_STATE_MODAL");
}

std::vector<Desk::Id> Desk::shown() const {
  Window root = 0;
  Window* children = nullptr;
  unsigned count = 0;
  XQueryTree(display_, DefaultRootWindow(display_), &root, &root, &children, &count);
  std::vector<Id> windows;
  for (const Window window : std::span(children, count)) {
    if (XWindowAttributes state{};
        XGetWindowAttributes(display_, window, &state) != 0 && state.map_state == IsViewable &&
        state.override_redirect == 0 && state.c_class == InputOutput &&
        !lists(window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_SPLASH")) {
      windows.push_back(window);
    }
  }
  XFree(children);
  return windows;
}

std::string Desk::property_of(Id window, const char* name) const {
  Atom type = 0;
  int bits = 0;
  unsigned long count = 0;
  unsigned long rest = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display_, window, XInternAtom(display_, name, False), 0, longest_property,
                     False, AnyPropertyType, &type, &bits, &count, &rest, &data);
  std::string bytes(data, data + count * (bits == 32 ? sizeof(long) : 1));
  XFree(data);
  return bytes;
}

bool Desk::lists(Id window, const char* property, const char* atom) const {
  const Atom wanted = XInternAtom(display_, atom, False);
  return property_of(window, property)
             .find(std::string_view(reinterpret_cast<const char*>(&wanted), sizeof wanted)) !=
         std::string::npos;
}

} // namespace guidart::agent::atspi
