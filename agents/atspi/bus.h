#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <poll.h>
#include <string>
#include <systemd/sd-bus.h>
#include <vector>

namespace guidart::agent::atspi {

/// An accessible object: its application's name on the bus, and its path.
struct Reference {
  std::string application;
  std::string path;

  auto operator<=>(const Reference&) const = default;
};

/// Reads an answer. It is not called for an error, which says that the object has gone.
using Reader = std::function<void(sd_bus_message*)>;

/// The session bus, which here is the accessibility bus too, and the direct connections that some
/// applications offer. This process is also the registry that they report to.
class Bus {
public:
  Bus();

  /// The roots of those that have registered and have not left.
  [[nodiscard]] const std::vector<Reference>& applications() const { return applications_; }
  [[nodiscard]] bool has_lost_all() const { return has_had_any_ && applications_.empty(); }
  [[nodiscard]] std::vector<pollfd> descriptors() const;
  /// Handles all that has arrived. False if nothing had.
  bool process();

  /// These only send, so that many questions travel together. `interface` is the end of its name.
  template <typename... Arguments>
  void call(const Reference& object, const std::string& interface, const char* method, Reader read,
            const char* types = "", Arguments... arguments) {
    sd_bus_message* question = begin(object, "org.a11y.atspi." + interface, method);
    sd_bus_message_append(question, types, arguments...);
    send(question, std::move(read));
  }
  /// The reader is within the variant. All properties at once would crash Qt.
  void get(const Reference& object, const std::string& interface, const char* property,
           Reader read);

  [[nodiscard]] bool is_waiting() const { return unanswered_ > 0; }
  /// Returns when all is answered, also what the readers have asked. An application that lets the
  /// deadline for an answer pass has hung: the agent then falls silent, and guidart reports that.
  void finish();

private:
  sd_bus_message* begin(const Reference& object, const std::string& interface, const char* method);
  void send(sd_bus_message* question, Reader read);
  int serve(sd_bus_message* message);
  void admit(const Reference& root);

  sd_bus* session_ = nullptr;
  std::map<std::string, sd_bus*> direct_;
  std::vector<Reference> applications_;
  bool has_had_any_ = false;
  int unanswered_ = 0;
};

/// The next value of a message.
std::string text_in(sd_bus_message* message);
int number_in(sd_bus_message* message);
Reference reference_in(sd_bus_message* message);
/// Calls `read` while the array that comes next has more.
void for_each_in(sd_bus_message* message, const std::function<void()>& read);

} // namespace guidart::agent::atspi
