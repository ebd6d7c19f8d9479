#include "loop/wire.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <link.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

using nlohmann::json;

constexpr int protocol_version = 1;
constexpr std::size_t most_widgets = 20'000;
constexpr std::size_t longest_value = 65'536;

std::string to_line(const json& message) {
  return message.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// The end of a very long value is replaced by its hash, so that a change there still shows.
std::string shortened(const std::string& value) {
  if (value.size() <= longest_value) {
    return value;
  }
  return value.substr(0, longest_value) + " [and " + std::to_string(value.size() - longest_value) +
         " more bytes, hash " + std::to_string(std::hash<std::string>{}(value)) + "]";
}

json to_json(const Node& node) {
  json properties = json::object();
  for (const auto& [name, value] : node.properties) {
    properties[name] = shortened(value);
  }
  return json::array({node.handle, node.parent, node.role, node.type, node.id, node.active,
                      node.caption, std::move(properties)});
}

std::vector<std::string> loaded_files() {
  std::vector<std::string> files{std::filesystem::read_symlink("/proc/self/exe")};
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* list) {
        std::error_code missing;
        if (auto path = std::filesystem::canonical(library->dlpi_name, missing); !missing) {
          static_cast<std::vector<std::string>*>(list)->push_back(path);
        }
        return 0;
      },
      &files);
  return files;
}

} // namespace

bool Wire::connect() {
  if (reader_ != nullptr) {
    std::fclose(reader_);
  }
  const char* path = std::getenv("GUIDART_SOCKET");
  sockaddr_un address{AF_UNIX, {}};
  std::snprintf(address.sun_path, sizeof address.sun_path, "%s", path != nullptr ? path : "");
  socket_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (::connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    close(socket_);
    return false;
  }
  reader_ = fdopen(socket_, "r");
  send(to_line({{"protocol", protocol_version}, {"process", getpid()}}));
  return true;
}

std::optional<Request> Wire::receive() {
  std::string line;
  for (int byte = 0; byte != '\n';) {
    byte = std::fgetc(reader_);
    if (byte != EOF) {
      line.push_back(static_cast<char>(byte));
    } else if (std::feof(reader_) != 0 || errno != EINTR) {
      return std::nullopt;
    }
  }
  const json message = json::parse(line);
  return Request{.operation = message.at("op"),
                 .input = {message.value("handle", Handle{0}), message.value("action", ""),
                           message.value("text", "")},
                 .horizon = message.value("horizon_ms", 0) * millisecond,
                 .patience = message.value("patience_ms", 0) * millisecond,
                 .hold_date = message.value("hold_date", false),
                 .servers = message.value("servers", std::vector<std::string>{})};
}

std::vector<int> Wire::receive_descriptors() const {
  char byte = 0;
  iovec content{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> control{};
  msghdr message{.msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  std::vector<int> descriptors;
  if (TEMP_FAILURE_RETRY(recvmsg(socket_, &message, MSG_CMSG_CLOEXEC)) > 0 &&
      CMSG_FIRSTHDR(&message) != nullptr) {
    const cmsghdr* header = CMSG_FIRSTHDR(&message);
    descriptors.resize((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(header), descriptors.size() * sizeof(int));
  }
  return descriptors;
}

void Wire::send_outcome(const std::string& refusal, bool restless) {
  send(to_line({{"refused", refusal}, {"restless", restless}}));
}

void Wire::send_no_window() { send(to_line({{"no_window", true}})); }

void Wire::send_widgets(std::vector<Node> nodes) {
  json message{{"changed", json::array()}, {"cut", nodes.size() > most_widgets}};
  nodes.resize(std::min(nodes.size(), most_widgets));
  std::vector<Handle> order;
  order.reserve(nodes.size());
  for (Node& node : nodes) {
    order.push_back(node.handle);
    if (Node& sent = sent_[node.handle]; sent != node) {
      message["changed"].push_back(to_json(node));
      sent = std::move(node);
    }
  }
  if (order != sent_order_) {
    message["order"] = order;
    sent_order_ = std::move(order);
  }
  send(to_line(message));
}

void Wire::send_glance(const std::optional<std::vector<Node>>& nodes) {
  json message = json::object();
  if (nodes) {
    json& rows = message["nodes"] = json::array();
    for (const Node& node : *nodes) {
      rows.push_back(to_json(node));
    }
  }
  send(to_line(message));
}

void Wire::send_abilities(const std::vector<Ability>& abilities) {
  json rows = json::array();
  for (const Ability& ability : abilities) {
    rows.push_back(json::array({ability.handle, ability.kind, ability.text}));
  }
  send(to_line({{"abilities", std::move(rows)}}));
}

void Wire::send_areas(const std::vector<Area>& areas) {
  json rows = json::array();
  for (const Area& area : areas) {
    rows.push_back(json::array({area.handle, area.x, area.y, area.width, area.height}));
  }
  send(to_line({{"areas", std::move(rows)}}));
}

void Wire::send_description(Toolkit& toolkit) {
  send(to_line({{"facts", toolkit.describe()},
                {"files", toolkit.files(loaded_files())},
                {"properties", toolkit.properties()}}));
}

void Wire::send_picture(const Image& image) {
  send(to_line({{"width", image.width}, {"height", image.height}}), image.pixels);
}

void Wire::send_hash(std::uint64_t hash) { send(to_line({{"hash", hash}})); }

void Wire::send(std::string line, std::string_view bytes) const {
  line.append("\n").append(bytes);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return;
    }
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
}

} // namespace guidart::agent
