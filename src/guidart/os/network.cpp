#include "guidart/os/network.h"

#include <arpa/inet.h>
#include <memory>
#include <netdb.h>
#include <netinet/tcp.h>

namespace guidart {

Descriptor connect_to(const std::string& host, int port) {
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  const bool is_loopback = host == "localhost" || host.ends_with(".localhost");
  addrinfo* found = nullptr;
  if (getaddrinfo(is_loopback ? nullptr : host.c_str(), std::to_string(port).c_str(), &wanted,
                  &found) != 0) {
    return {};
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);
  for (; found != nullptr; found = found->ai_next) {
    Descriptor connection(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval patience{.tv_sec = 10};
    const int on = 1;
    setsockopt(connection.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (connect(connection.get(), found->ai_addr, found->ai_addrlen) == 0) {
      return connection;
    }
  }
  return {};
}

Descriptor listen_on_loopback(int port) {
  Descriptor listener(checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  const int on = 1;
  setsockopt(listener.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  checked(bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
          "bind");
  checked(listen(listener.get(), SOMAXCONN), "listen");
  return listener;
}

int port_of(const Descriptor& listener) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  checked(getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  return ntohs(address.sin_port);
}

} // namespace guidart
