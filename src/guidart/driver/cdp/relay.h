#pragma once

#include "guidart/driver/cdp/policy.h"
#include "guidart/os/descriptor.h"

#include <list>
#include <thread>

namespace guidart {

/// The browser's only way out of its sandbox: a SOCKS 5 proxy that connects to what the policy lets
/// out, and to nothing else. Destroying it cuts every connection.
class Relay {
public:
  /// `listener` was opened inside the sandbox.
  Relay(Descriptor listener, const Policy& policy);
  ~Relay();
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

private:
  void accept_all();
  /// It closes the connection, which for some answers is the only sign of their end.
  void serve(Descriptor browser) const;

  Descriptor listener_;
  const Policy& policy_;
  /// Becomes readable at the end.
  Descriptor stop_;
  std::jthread acceptor_;
};

} // namespace guidart
