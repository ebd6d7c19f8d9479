#include "guidart/driver/cdp/preparation.h"

#include "guidart/model/error.h"

#include <algorithm>
#include <fmt/format.h>
#include <re2/re2.h>

namespace guidart {
namespace {

using nlohmann::json;

constexpr std::size_t largest_storage_state = 16U << 20U;

/// Only the members that the protocol takes, with each cookie also for the application's host.
json checked_storage(const json& given, const WebApp& app) {
  const Address application(app.url());
  json storage{{"cookies", json::array()}, {"local", json::object()}};
  const json cookies = given.value("cookies", json::array());
  const auto is_for_application = [&](const json& cookie) {
    const std::string domain = cookie.value("domain", "");
    return ("." + application.host).ends_with(domain.starts_with('.') ? domain : "." + domain);
  };
  // The two builds may be at different addresses, and the file is from one of them.
  const bool is_from_elsewhere = std::ranges::none_of(cookies, is_for_application);
  for (const json& cookie : cookies) {
    const bool moves =
        is_from_elsewhere && cookie.value("domain", "") == cookies[0].value("domain", "");
    storage["cookies"].push_back(
        {{"name", cookie.at("name").get<std::string>()},
         {"value", cookie.at("value").get<std::string>()},
         {"domain", moves ? application.host : cookie.value("domain", application.host)},
         {"path", cookie.value("path", "/")},
         {"httpOnly", cookie.value("httpOnly", false)},
         {"secure", cookie.value("secure", false)},
         {"sameSite", cookie.value("sameSite", "Lax")}});
  }
  const json origins = given.value("origins", json::array());
  const auto own = std::ranges::find(origins, application.origin(),
                                     [](const json& origin) { return origin.value("origin", ""); });
  for (const json& entry :
       origins.empty()
           ? origins
           : (own != origins.end() ? *own : origins[0]).value("localStorage", json::array())) {
    storage["local"][entry.at("name").get<std::string>()] = entry.at("value").get<std::string>();
  }
  return storage;
}

json read_storage(const WebApp& app) {
  const fs::path& file = app.settings.storage_state;
  const auto unusable = [&](const std::string& problem) {
    return ToolError(ExitStatus::usage, file.string() + " " + problem,
                     "`storage_state` takes the file that Playwright's `storageState` saves.");
  };
  if (!file.empty() &&
      (!fs::is_regular_file(file) || fs::file_size(file) > largest_storage_state)) {
    throw unusable(fs::is_regular_file(file) ? "is larger than 16 MiB" : "does not exist");
  }
  // The library's own messages quote the file, which is secret.
  try {
    const json given = file.empty() ? json::object() : json::parse(read_file(file));
    if (!file.empty() && !given.contains("cookies") && !given.contains("origins")) {
      throw unusable("has neither cookies nor origins");
    }
    return checked_storage(given, app);
  } catch (const json::parse_error& error) {
    throw unusable(fmt::format("is not JSON in UTF-8, from byte {} on", error.byte));
  } catch (const json::exception&) {
    throw unusable("has an entry without a name or a value");
  }
}

/// A word such as "dark" is a preference. A token is long, and has digits or both cases.
void add_tokens(const std::string& value, std::multimap<std::string, std::string>& secrets) {
  static const RE2 word(R"(([\w.~+/=%-]{8,}))");
  re2::StringPiece rest(value);
  for (std::string token; RE2::FindAndConsume(&rest, word, &token);) {
    if (token.size() >= 16 || RE2::PartialMatch(token, R"(\d)")) {
      secrets.emplace("storage_state", token);
    }
  }
}

} // namespace

std::shared_ptr<WebShared> prepare_web_app(WebApp app) {
  const WebSettings& settings = app.settings;
  const LaunchPlan& plan = app.starts.at("").plan;
  std::multimap<std::string, std::string> secrets(app.secrets.begin(), app.secrets.end());
  json storage = read_storage(app);
  for (const json& cookie : storage["cookies"]) {
    add_tokens(cookie.at("value"), secrets);
  }
  for (const json& value : storage["local"]) {
    add_tokens(value, secrets);
  }
  for (const auto& [name, value] : settings.cookies) {
    storage["cookies"].push_back(
        {{"name", name}, {"value", app.with_secrets(value)}, {"url", Address(app.url()).origin()}});
  }
  std::map<std::string, std::string> headers;
  for (const auto& [name, value] : settings.headers) {
    headers[name] = app.with_secrets(value);
    if (!RE2::FullMatch(name, R"([\w!#$%&'*+.^`|~-]+)") ||
        headers[name].find_first_of("\r\n") != std::string::npos) {
      throw ToolError(ExitStatus::usage, "the header " + name + " cannot be sent",
                      "A header's name is one word, and its value one line.");
    }
  }
  if (!settings.basic_auth.empty()) {
    headers["Authorization"] = "Basic " + to_base64(app.with_secrets(settings.basic_auth));
    secrets.emplace("basic_auth", app.with_secrets(settings.basic_auth));
  }

  // Ids that every test makes alike would collide on a server that keeps them.
  const json for_page{{"date", plan.date * 1000},
                      {"seedsCrypto", settings.allow_writes.empty()},
                      {"ownPorts", app.own_ports()},
                      {"allowedWrites", settings.allow_writes}};
  const std::string page = fmt::format("((settings) => {{{}}})({});",
                                       read_file(plan.runtime / "web/page.js"), for_page.dump());
  const std::string reader = "(() => {" + read_file(plan.runtime / "web/reader.js") + "})();";
  return std::shared_ptr<WebShared>(new WebShared{app, Policy(app), Scrubber(app.url(), secrets),
                                                  headers, storage, page, reader});
}

} // namespace guidart
