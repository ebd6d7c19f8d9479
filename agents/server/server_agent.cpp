// Loaded into the display server and the bus, so that they can be frozen and forked along with the
// application. Both have one thread, which waits in epoll_wait. Besides `freeze`, they take the
// request `stay`, and refuse it if they have served anyone since they were forked.

#include "loop/branching.h"
#include "preload/interpose.h"

#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>

using namespace guidart::agent;

GUIDART_EXPORT int epoll_wait(int set, epoll_event* events, int capacity, int timeout) {
  static Wire& wire = *new Wire;
  static bool connected = wire.connect();
  // Freezing asks an epoll set of its own.
  static bool is_freezing = false;
  // Since it was forked.
  static bool was_used = true;
  if (!connected || is_freezing) {
    return GUIDART_REAL(epoll_wait)(set, events, capacity, timeout);
  }
  std::array<pollfd, 2> watched{{{set, POLLIN, 0}, {wire.descriptor(), POLLIN, 0}}};
  if (poll(watched.data(), watched.size(), timeout) < 0) {
    return -1;
  }
  was_used |= watched[0].revents != 0;
  if (watched[0].revents == 0 && watched[1].revents != 0) {
    const std::optional<Request> request = wire.receive();
    connected = request.has_value();
    if (request && request->operation == "stay") {
      wire.send_outcome(was_used ? "it has been used" : "", false);
    } else if (request) {
      is_freezing = true;
      // Its errors go to the sandbox's log, which is no part of its state.
      was_used &= !freeze(wire, request->servers, {STDERR_FILENO}, [] { return true; }, _Fork);
      is_freezing = false;
    }
  }
  return GUIDART_REAL(epoll_wait)(set, events, capacity, 0);
}
