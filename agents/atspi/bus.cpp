#include "atspi/bus.h"

#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <unistd.h>

namespace guidart::agent::atspi {
namespace {

constexpr int answer_deadline_ms = 30'000;
constexpr const char* root_path = "/org/a11y/atspi/accessible/root";

const char* session_address() { return std::getenv("DBUS_SESSION_BUS_ADDRESS"); }

sd_bus* connect_to(const char* address, bool is_a_bus) {
  sd_bus* connection = nullptr;
  if (sd_bus_new(&connection) < 0 || sd_bus_set_address(connection, address) < 0 ||
      sd_bus_set_bus_client(connection, is_a_bus ? 1 : 0) < 0 || sd_bus_start(connection) < 0) {
    throw std::runtime_error(std::string("cannot connect to ") + address);
  }
  return connection;
}

} // namespace

Bus::Bus() : session_(connect_to(session_address(), true)) {
  sd_bus_add_filter(
      session_, nullptr,
      [](sd_bus_message* message, void* bus, sd_bus_error*) {
        return static_cast<Bus*>(bus)->serve(message);
      },
      this);
  sd_bus_add_match(session_, nullptr, "type='signal',member='NameOwnerChanged'", nullptr, nullptr);
  // The bus may not have noticed yet that the agent of the test before has gone.
  for (const char* name : {"org.a11y.Bus", "org.a11y.atspi.Registry"}) {
    sd_bus_request_name(session_, name,
                        SD_BUS_NAME_REPLACE_EXISTING | SD_BUS_NAME_ALLOW_REPLACEMENT);
  }
}

/// No one listens for events here, so applications send few.
int Bus::serve(sd_bus_message* message) {
  const std::string method =
      sd_bus_message_get_member(message) ? sd_bus_message_get_member(message) : "";
  if (method == "NameOwnerChanged") {
    const std::string name = text_in(message);
    if (text_in(message) == name) {
      std::erase_if(applications_, [&](const Reference& root) { return root.application == name; });
    }
    return 0;
  }
  const char* own_name = nullptr;
  sd_bus_get_unique_name(session_, &own_name);
  if (method == "Embed") {
    admit({sd_bus_message_get_sender(message), reference_in(message).path});
  }
  return method == "Embed"        ? sd_bus_reply_method_return(message, "(so)", own_name, root_path)
         : method == "GetAddress" ? sd_bus_reply_method_return(message, "s", session_address())
         : method == "Get" && text_in(message) == "org.a11y.Status"
             ? sd_bus_reply_method_return(message, "v", "b", 1)
         : method == "GetRegisteredEvents" ? sd_bus_reply_method_return(message, "a(ss)", 0)
         : method == "GetKeystrokeListeners" || method == "GetDeviceEventListeners"
             ? sd_bus_reply_method_return(message, "a(souua(iisi)u(bbb))", 0)
         : method == "NotifyListenersSync" ? sd_bus_reply_method_return(message, "b", 0)
                                           : 0;
}

void Bus::admit(const Reference& root) {
  has_had_any_ = true;
  std::erase(applications_, root);
  applications_.push_back(root);
  // A direct connection spares each call two trips through the bus.
  call(root, "Application", "GetApplicationBusAddress", [this, root](sd_bus_message* answer) {
    if (const std::string address = text_in(answer); !address.empty()) {
      direct_[root.application] = connect_to(address.c_str(), false);
    }
  });
}

std::vector<pollfd> Bus::descriptors() const {
  std::vector<pollfd> all;
  const auto add = [&](sd_bus* connection) {
    all.push_back(
        {sd_bus_get_fd(connection), static_cast<short>(sd_bus_get_events(connection)), 0});
  };
  add(session_);
  for (const auto& [name, connection] : direct_) {
    add(connection);
  }
  return all;
}

bool Bus::process() {
  bool had_any = false;
  for (bool more = true; more; had_any |= more) {
    more = sd_bus_process(session_, nullptr) > 0;
    for (const auto& [name, connection] : direct_) {
      more |= sd_bus_process(connection, nullptr) > 0;
    }
  }
  return had_any;
}

void Bus::get(const Reference& object, const std::string& interface, const char* property,
              Reader read) {
  sd_bus_message* question = begin(object, "org.freedesktop.DBus.Properties", "Get");
  sd_bus_message_append(question, "ss", ("org.a11y.atspi." + interface).c_str(), property);
  send(question, [read = std::move(read)](sd_bus_message* answer) {
    sd_bus_message_enter_container(answer, SD_BUS_TYPE_VARIANT, nullptr);
    read(answer);
  });
}

void Bus::finish() {
  for (process(); unanswered_ > 0; process()) {
    std::vector<pollfd> watched = descriptors();
    if (poll(watched.data(), watched.size(), answer_deadline_ms) == 0) {
      pause();
    }
  }
}

sd_bus_message* Bus::begin(const Reference& object, const std::string& interface,
                           const char* method) {
  const auto direct = direct_.find(object.application);
  sd_bus_message* question = nullptr;
  sd_bus_message_new_method_call(direct != direct_.end() ? direct->second : session_, &question,
                                 object.application.c_str(), object.path.c_str(), interface.c_str(),
                                 method);
  return question;
}

void Bus::send(sd_bus_message* question, Reader read) {
  struct Pending {
    Bus* bus;
    Reader read;
  };
  const auto on_answer = [](sd_bus_message* answer, void* data, sd_bus_error*) {
    const std::unique_ptr<Pending> pending(static_cast<Pending*>(data));
    --pending->bus->unanswered_;
    if (sd_bus_message_is_method_error(answer, nullptr) == 0) {
      pending->read(answer);
    }
    return 1;
  };
  auto* pending = new Pending{this, std::move(read)};
  if (sd_bus_call_async(nullptr, nullptr, question, on_answer, pending, UINT64_MAX) >= 0) {
    ++unanswered_;
  } else {
    delete pending;
  }
  sd_bus_message_unref(question);
}

std::string text_in(sd_bus_message* message) {
  const char* text = nullptr;
  return sd_bus_message_read(message, "s", &text) > 0 ? text : "";
}

int number_in(sd_bus_message* message) {
  char type = 0;
  sd_bus_message_peek_type(message, &type, nullptr);
  std::int32_t number = 0;
  if (type == SD_BUS_TYPE_INT32 || type == SD_BUS_TYPE_UINT32 || type == SD_BUS_TYPE_BOOLEAN) {
    sd_bus_message_read_basic(message, type, &number);
  }
  return number;
}

Reference reference_in(sd_bus_message* message) {
  const char* application = nullptr;
  const char* path = nullptr;
  return sd_bus_message_read(message, "(so)", &application, &path) > 0
             ? Reference{application, path}
             : Reference{};
}

void for_each_in(sd_bus_message* message, const std::function<void()>& read) {
  if (sd_bus_message_enter_container(message, SD_BUS_TYPE_ARRAY, nullptr) > 0) {
    while (sd_bus_message_at_end(message, 0) == 0) {
      read();
    }
    sd_bus_message_exit_container(message);
  }
}

} // namespace guidart::agent::atspi
