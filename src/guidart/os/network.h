#pragma once

#include "guidart/os/descriptor.h"

namespace guidart {

/// A TCP connection to the first of the host's addresses that takes one, or nothing. "localhost" is
/// both loopback addresses, whatever the machine's hosts file says.
Descriptor connect_to(const std::string& host, int port);

/// Listens on the loopback address. With port 0, the system chooses one.
Descriptor listen_on_loopback(int port);
int port_of(const Descriptor& listener);

} // namespace guidart
