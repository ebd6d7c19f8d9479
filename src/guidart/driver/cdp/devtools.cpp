#include "guidart/driver/cdp/devtools.h"

#include "guidart/driver/driver.h"
#include "guidart/os/interrupt.h"

#include <poll.h>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::chrono::milliseconds between_interrupt_checks{100};

nlohmann::json parse_message(std::string& text) {
  text.pop_back();
  nlohmann::json message = nlohmann::json::parse(text, nullptr, false);
  if (message.is_discarded()) {
    // A page's text may have half of a surrogate pair, which JSON cannot.
    RE2::GlobalReplace(&text, R"(\\u[dD][89a-fA-F]\w\w)", "\\\\ufffd");
    message = nlohmann::json::parse(text);
  }
  return message;
}

} // namespace

int DevTools::post(const std::string& session, const char* method, Json parameters) {
  Json command{{"id", ++last_id_}, {"method", method}, {"params", std::move(parameters)}};
  if (!session.empty()) {
    command["sessionId"] = session;
  }
  channel_.send(command.dump(-1, ' ', false, Json::error_handler_t::replace) + '\0');
  return last_id_;
}

std::optional<DevTools::Json> DevTools::ask(const std::string& session, const char* method,
                                            Json parameters, Clock::time_point deadline,
                                            const std::function<bool()>& is_pointless) {
  answer_.reset();
  awaited_ = post(session, method, std::move(parameters));
  while (!answer_ && !(is_pointless && is_pointless()) && listen(deadline)) {
  }
  return std::move(answer_);
}

bool DevTools::listen(Clock::time_point deadline) {
  for (pollfd readable{channel_.descriptor(), POLLIN, 0}; readable.revents == 0;) {
    stop_if_interrupted();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0) {
      return false;
    }
    poll(&readable, 1, static_cast<int>(std::min(left, between_interrupt_checks).count()));
  }
  if (!channel_.fill()) {
    throw DriverLost("the browser has ended");
  }
  while (std::optional<std::string> text = channel_.take_line('\0')) {
    Json message = parse_message(*text);
    if (!message.contains("id") && listener) {
      listener(message.value("sessionId", ""), message.at("method"), message["params"]);
    } else if (message["id"] == awaited_) {
      answer_ = std::move(message);
    }
  }
  return true;
}

} // namespace guidart
