#pragma once

#include <set>

namespace guidart::supervisor {

/// The TCP ports that anything in this network namespace listens on.
std::set<int> listening_ports();

/// Whether what listens on a loopback port answers a request for / as a site would: with a page, a
/// redirection or a demand to log in. A debugger's or a database's port does not.
bool serves_pages(int port);

} // namespace guidart::supervisor
