#include "guidart/driver/cdp/relay.h"

#include "guidart/os/network.h"

#include <future>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

namespace guidart {
namespace {

using namespace std::string_view_literals;

constexpr timeval peer_patience{.tv_sec = 5};

/// Zeros if the other end has gone.
std::string receive_exactly(const Descriptor& socket, std::size_t count) {
  std::string bytes(count, '\0');
  if (count > 0) {
    recv(socket.get(), bytes.data(), count, MSG_WAITALL);
  }
  return bytes;
}

bool send_whole(int socket, std::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

unsigned char last_byte(const std::string& bytes) {
  return static_cast<unsigned char>(bytes.back());
}

} // namespace

Relay::Relay(Descriptor listener, const Policy& policy)
    : listener_(std::move(listener)), policy_(policy),
      stop_(checked(eventfd(0, EFD_CLOEXEC), "eventfd")), acceptor_([this] { accept_all(); }) {}

Relay::~Relay() { eventfd_write(stop_.get(), 1); }

void Relay::accept_all() {
  std::list<std::future<void>> connections;
  std::array<pollfd, 2> watched{{{stop_.get(), POLLIN, 0}, {listener_.get(), POLLIN, 0}}};
  while (TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)) > 0 &&
         watched[0].revents == 0) {
    std::erase_if(connections, [](const std::future<void>& connection) {
      return connection.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    connections.push_back(
        std::async(std::launch::async, &Relay::serve, this,
                   Descriptor(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC))));
  }
}

void Relay::serve(Descriptor browser) const {
  setsockopt(browser.get(), SOL_SOCKET, SO_RCVTIMEO, &peer_patience, sizeof peer_patience);
  receive_exactly(browser, last_byte(receive_exactly(browser, 2)));
  send_whole(browser.get(), "\5\0"sv);
  // Chromium always asks to connect, and always gives the host as a name.
  const std::string host = receive_exactly(browser, last_byte(receive_exactly(browser, 5)));
  const int high_byte = last_byte(receive_exactly(browser, 1));
  const int port = high_byte * 256 + last_byte(receive_exactly(browser, 1));
  const Descriptor server = policy_.lets_out(host, port) ? connect_to(host, port) : Descriptor();
  send_whole(browser.get(), server ? "\5\0\0\1\0\0\0\0\0\0"sv : "\5\5\0\1\0\0\0\0\0\0"sv);

  std::array<pollfd, 3> watched{
      {{browser.get(), POLLIN, 0}, {server.get(), POLLIN, 0}, {stop_.get(), POLLIN, 0}}};
  std::string block(65536, '\0');
  while (server && TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)) > 0 &&
         watched[2].revents == 0) {
    const std::size_t from = watched[0].revents != 0 ? 0 : 1;
    const ssize_t size = read(watched[from].fd, block.data(), block.size());
    if (size <= 0 ||
        !send_whole(watched[1 - from].fd, {block.data(), static_cast<std::size_t>(size)})) {
      return;
    }
  }
}

} // namespace guidart
