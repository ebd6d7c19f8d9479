#include "guidart/driver/cdp/traffic.h"

#include "guidart/driver/deadlines.h"
#include "guidart/model/text.h"

#include <algorithm>

namespace guidart {
namespace {

using Ruling = Policy::Ruling;

// Nothing says whether a server is going to push. One that does so at once has by then.
constexpr std::chrono::milliseconds time_to_push{60};
constexpr std::chrono::seconds quick_answer{1};
constexpr const char* own_answer = "x-guidart";

std::string body_of(const nlohmann::json& request) {
  std::string body;
  for (const nlohmann::json& entry : request.value("postDataEntries", nlohmann::json::array())) {
    body += from_base64(entry.value("bytes", ""));
  }
  return body;
}

} // namespace

void EndlessRequests::add(const std::string& name, double patience) {
  const std::scoped_lock lock(mutex_);
  patience_by_name_[name] = std::max(patience_by_name_[name], patience);
}

void EndlessRequests::remove(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  patience_by_name_.erase(name);
}

bool EndlessRequests::has(const std::string& name, double patience) const {
  const std::scoped_lock lock(mutex_);
  const auto found = patience_by_name_.find(name);
  return found != patience_by_name_.end() && found->second >= patience;
}

void Traffic::begin(double patience, bool stalls) {
  patience_ = patience;
  stalls_ = stalls;
  open_.clear();
  stalled_urls_.clear();
  held_types_.clear();
}

void Traffic::decide(const Json& paused, bool is_tab) {
  const Json& request = paused.at("request");
  const std::string method = request.at("method");
  const std::string url = request.at("url");
  const std::string type = paused.at("resourceType");
  const bool is_data = type == "XHR" || type == "Fetch" || type == "Document";
  if (url.ends_with(blank_path)) {
    answer(paused, 200, "text/html", "");
    return;
  }
  const Ruling ruling = policy_.rule_on(method, url, journal_.name_of(method, url), is_data);
  if (ruling == Ruling::allowed) {
    pass(paused, is_data);
    return;
  }
  if (ruling == Ruling::write) {
    journal_.add_held_write(method, url, type == "Ping" ? "" : body_of(request));
  } else if (ruling == Ruling::other_origin) {
    journal_.add_blocked_origin(Address(url).origin());
  }
  if (ruling != Ruling::unwanted) {
    note_held(type == "Document" && !is_tab ? "Frame" : type);
  }
  ++activity_;
  if (!is_data || type == "Document") {
    // An aborted navigation leaves the page as it is.
    devtools_.post("", "Fetch.failRequest",
                   {{"requestId", paused.at("requestId")},
                    {"errorReason", type == "Document" ? "Aborted" : "BlockedByClient"}});
  } else if (stalls_ && method != "OPTIONS" && ruling != Ruling::unwanted) {
    stalled_urls_.insert(url);
  } else {
    // A page that does not care for the answer then notices nothing, as it would a network error.
    answer(paused, method == "OPTIONS" ? 204 : 503, "application/json", "{}");
  }
}

void Traffic::pass(const Json& paused, bool is_data) {
  Json parameters{{"requestId", paused.at("requestId")}};
  const Json& request = paused.at("request");
  std::map<std::string, std::string> added =
      policy_.is_application(Address(request.at("url").get<std::string>())) ? headers_
                                                                            : decltype(added){};
  // Only static files may come from what an earlier test has cached.
  if (is_data) {
    added.emplace("Pragma", "no-cache");
  }
  for (const auto& [name, value] : request.at("headers").items()) {
    if (!added.empty()) {
      parameters["headers"].push_back({{"name", name}, {"value", value}});
    }
  }
  for (const auto& [name, value] : added) {
    parameters["headers"].push_back({{"name", name}, {"value", value}});
  }
  devtools_.post("", "Fetch.continueRequest", std::move(parameters));
}

void Traffic::answer(const Json& paused, int status, const char* type, std::string_view body) {
  const Json& asked = paused.at("request").at("headers");
  const std::map<std::string, std::string> headers{
      {own_answer, "1"},
      {"Content-Type", type},
      {"Cache-Control", "no-store"},
      {"Access-Control-Allow-Origin", asked.value("Origin", "*")},
      {"Access-Control-Allow-Credentials", "true"},
      {"Access-Control-Allow-Methods", asked.value("Access-Control-Request-Method", "GET")},
      {"Access-Control-Allow-Headers", asked.value("Access-Control-Request-Headers", "*")}};
  Json list;
  for (const auto& [name, value] : headers) {
    list.push_back({{"name", name}, {"value", value}});
  }
  devtools_.post("", "Fetch.fulfillRequest",
                 {{"requestId", paused.at("requestId")},
                  {"responseCode", status},
                  {"responseHeaders", std::move(list)},
                  {"body", to_base64(body)}});
}

void Traffic::follow(const std::string& session, const std::string& event, const Json& details) {
  const std::string id = details.value("requestId", "");
  const auto known = open_.find(id);
  if (event == "Network.requestWillBeSent") {
    const Json& sent = details.at("request");
    Request request{sent.at("method"),
                    sent.at("url"),
                    session,
                    details.value("frameId", ""),
                    details.value("loaderId", ""),
                    Clock::now()};
    const std::string type = details.value("type", "");
    request.is_awaited = type != "Media" && type != "Ping" && type != "Prefetch" &&
                         (type == "Document" ||
                          !endless_.has(journal_.name_of(request.method, request.url), patience_));
    if (!request.url.starts_with("data:") && !request.url.ends_with("/favicon.ico")) {
      open_[id] = std::move(request);
      ++activity_;
    }
  } else if (event == "Page.frameNavigated" || event == "Page.frameDetached" ||
             event == "Target.detachedFromTarget") {
    // What the page before has left open is not always reported as ended.
    const Json frame = details.value("frame", Json::object());
    std::erase_if(open_, [&](const auto& entry) {
      const Request& request = entry.second;
      return request.session == details.value("sessionId", session) &&
             request.loader != frame.value("loaderId", "-") &&
             (request.frame == frame.value("id", details.value("frameId", "-")) ||
              (!frame.contains("parentId") && !details.contains("frameId")));
    });
  } else if (event.starts_with("Network.webSocket")) {
    follow_socket(session, event, details);
  } else if (known == open_.end()) {
    return;
  } else if (event == "Network.responseReceived") {
    take_response(known->second, details.at("response"));
  } else if (event == "Network.eventSourceMessageReceived") {
    ++activity_;
  } else if (event == "Network.loadingFailed") {
    const std::string error = details.at("errorText");
    if (!details.value("canceled", false) && !mentions(error, "BLOCKED_BY_CLIENT") &&
        !mentions(error, "ABORTED")) {
      journal_.add_failed_request(known->second.method, known->second.url,
                                  mentions(error, "SOCKS") ? "net::ERR_CONNECTION_REFUSED" : error);
    }
    end(id);
  } else if (event == "Network.loadingFinished") {
    end(id);
  }
}

void Traffic::take_response(Request& request, const Json& response) {
  const int status = response.at("status");
  if (status >= 400 && !response.at("headers").contains(own_answer)) {
    journal_.add_failed_request(request.method, request.url, "status " + std::to_string(status));
  }
  const std::string type = response.value("mimeType", "");
  if (type == "text/event-stream" || type == "multipart/x-mixed-replace") {
    request.is_stream = true;
    request.is_awaited = false;
    expect_push();
  }
}

void Traffic::follow_socket(const std::string& session, const std::string& event,
                            const Json& details) {
  const std::string id = details.at("requestId");
  ++activity_;
  if (event == "Network.webSocketCreated") {
    const std::string url = details.at("url");
    open_[id] = {.method = "GET", .url = url, .session = session, .began = Clock::now()};
    if (policy_.rule_on("GET", url, "", false) == Ruling::other_origin) {
      journal_.add_blocked_origin(Address(url).origin());
      note_held("WebSocket");
    }
  } else if (event == "Network.webSocketClosed" || event == "Network.webSocketFrameError") {
    open_.erase(id);
  } else if (open_.contains(id) && (event == "Network.webSocketHandshakeResponseReceived" ||
                                    event == "Network.webSocketFrameSent")) {
    open_[id].is_stream = true;
    open_[id].is_awaited = false;
    expect_push();
  }
}

void Traffic::end(const std::string& id) {
  const Request request = std::move(open_.extract(id).mapped());
  if (!request.is_stream && Clock::now() - request.began < quick_answer && request.is_awaited &&
      patience_ > 1) {
    endless_.remove(journal_.name_of(request.method, request.url));
  }
  // A write is often answered on a stream, or by the end of a long poll.
  if (request.method != "GET" &&
      std::ranges::any_of(open_, [](const auto& entry) { return !entry.second.is_awaited; })) {
    expect_push();
  }
  ++activity_;
}

void Traffic::expect_push() {
  quiet_from_ = Clock::now() + scaled(time_to_push, std::max(patience_, 1.0));
}

bool Traffic::is_waiting() const {
  return std::ranges::any_of(open_, [this](const auto& entry) {
    return entry.second.is_awaited && !stalled_urls_.contains(entry.second.url);
  });
}

void Traffic::stop_waiting() {
  for (auto& [id, request] : open_) {
    if (std::exchange(request.is_awaited, false)) {
      endless_.add(journal_.name_of(request.method, request.url), patience_);
    }
  }
}

} // namespace guidart
