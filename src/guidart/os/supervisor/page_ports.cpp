#include "guidart/os/supervisor/page_ports.h"

#include "guidart/model/text.h"
#include "guidart/os/channel.h"
#include "guidart/os/network.h"

#include <poll.h>
#include <sstream>

namespace guidart::supervisor {
namespace {

// A development server compiles the page when it is first asked for.
constexpr int answer_patience_ms = 10'000;

} // namespace

std::set<int> listening_ports() {
  std::set<int> ports;
  for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    for (const std::string& line : split(read_file(table), '\n')) {
      std::string slot;
      std::string local;
      std::string remote;
      std::string state;
      if (std::istringstream{line} >> slot >> local >> remote >> state; state == "0A") {
        ports.insert(std::stoi(local.substr(local.find(':') + 1), nullptr, 16));
      }
    }
  }
  return ports;
}

bool serves_pages(int port) {
  Channel server(connect_to("localhost", port));
  server.send("GET / HTTP/1.0\r\nHost: localhost:" + std::to_string(port) +
              "\r\nAccept: text/html\r\n\r\n");
  pollfd readable{server.descriptor(), POLLIN, 0};
  while (server.descriptor() >= 0 && poll(&readable, 1, answer_patience_ms) > 0 && server.fill()) {
    while (const std::optional<std::string> line = server.take_line()) {
      if (mentions(*line, "content-type:*html") || mentions(*line, "location:") ||
          mentions(*line, "www-authenticate:")) {
        return true;
      }
      if (*line == "\r\n") {
        return false;
      }
    }
  }
  return false;
}

} // namespace guidart::supervisor
