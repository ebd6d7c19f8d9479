#include "guidart/driver/cdp/journal.h"

#include "guidart/driver/cdp/address.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_of_a_kind = 50;
constexpr std::size_t longest_message = 300;
constexpr std::size_t longest_body = 16'384;
constexpr std::size_t most_stack_frames = 20;

/// The first line of how the console would show a value.
std::string text_of(const nlohmann::json& value) {
  const std::string text = value.contains("description") ? value["description"].get<std::string>()
                           : !value.contains("value")    ? value.value("type", "")
                           : value["value"].is_string()  ? value["value"].get<std::string>()
                                                         : value["value"].dump();
  return text.substr(0, text.find('\n'));
}

/// Without the ids, the hashes and a minifier's names, in which two of a kind differ.
std::string kind_of_message(std::string text) {
  static const RE2 varying(R"([\w$-]*\d[\w$]*|-[\w-]{8}\.(?:js|css)\b|\b[a-zA-Z_$][\w$]?\b)");
  RE2::GlobalReplace(&text, varying, "");
  return one_line(text, longest_message);
}

std::string with_ids_hidden(std::string text) {
  static const RE2 ids(R"(\b\w*\d\w*\b)");
  RE2::GlobalReplace(&text, ids, "#");
  return one_line(text, longest_message);
}

} // namespace

std::string Journal::add_exception(const nlohmann::json& details) {
  const bool is_rejection = details.value("text", "").find("in promise") != std::string::npos;
  const std::string text = scrub_(
      (is_rejection ? "unhandled rejection: " : "uncaught ") +
      (details.contains("exception") ? text_of(details["exception"]) : details.value("text", "")));
  // Where it was made says more than where guidart's clock has passed it on.
  const std::string trace = details.value("/exception/description"_json_pointer, "");
  static const RE2 frame(R"(\s+at (?:(.+) \()?((?:http|blob).*:\d+):\d+\)?)");
  std::vector<std::string> frames;
  for (const std::string& line : split(trace, '\n')) {
    std::string function;
    std::string place;
    if (frames.size() < most_stack_frames && RE2::FullMatch(line, frame, &function, &place)) {
      frames.push_back(
          scrub_(fmt::format("{} ({})", function.empty() ? "anonymous" : function, place)));
    }
  }
  return add({.role = "exception",
              .id = kind_of_message(text),
              .properties = {{"complaint", one_line(text, longest_message)},
                             {"stack", join(frames, "\n")}}});
}

void Journal::add_console_error(const nlohmann::json& arguments) {
  std::vector<std::string> parts;
  for (const nlohmann::json& argument : arguments) {
    parts.push_back(text_of(argument));
  }
  const std::string text = scrub_("console error: " + join(parts, " "));
  add({.role = "message",
       .id = kind_of_message(text),
       .properties = {{"complaint", with_ids_hidden(text)}}});
}

void Journal::add_failed_request(const std::string& method, const std::string& url,
                                 const std::string& why) {
  const std::string text = one_line(name_of(method, url), longest_message) + " failed: " + why;
  add({.role = "message", .id = text, .properties = {{"complaint", text}}});
}

void Journal::add_held_write(const std::string& method, const std::string& url,
                             const std::string& body) {
  static const RE2 boundary(R"(WebKitFormBoundary\w+)", RE2::Latin1);
  std::string content = scrub_(body);
  RE2::GlobalReplace(&content, boundary, "");
  std::string& all = nodes_[add({.role = "request",
                                 .type = "held back",
                                 .properties = {{"name", name_of(method, url)}}})]
                         .properties["content"];
  // A page that tries again has not sent anything else.
  if (all.find(content) == std::string::npos) {
    all = (all.empty() ? content : all + "\n" + content).substr(0, longest_body);
  }
}

void Journal::add_blocked_origin(const std::string& origin) {
  add({.role = "origin",
       .type = "held back",
       .id = scrub_(origin),
       .properties = {{"complaint", scrub_(origin) + " was blocked"}}});
}

void Journal::add_request(const std::string& name) {
  add({.role = "request", .properties = {{"name", one_line(scrub_(name), longest_message)}}});
}

void Journal::add_file(const std::string& name, const std::string& content) {
  nodes_[add({.role = "file", .properties = {{"name", scrub_(name)}}})].properties["content"] =
      scrub_(content);
}

std::string Journal::name_of(const std::string& method, const std::string& url) const {
  const std::string scrubbed = scrub_(url.starts_with("ws") ? "http" + url.substr(2) : url);
  return method + " " + route_of(scrubbed.substr(0, scrubbed.find('#')));
}

HeldBack Journal::held_back() const {
  HeldBack held;
  for (const auto& [entry, node] : nodes_) {
    held.add(node);
  }
  return held;
}

void Journal::attach_to(Snapshot& snapshot) const {
  for (const auto& [entry, node] : nodes_) {
    if (!entry.empty()) {
      snapshot.attach(node);
    }
  }
}

/// Past the limit, the entry is the empty one.
std::string Journal::add(const Widget& node) {
  std::string entry = node.role + " " + node.name();
  const auto count =
      std::ranges::count(nodes_, node.role, [](const auto& other) { return other.second.role; });
  if (!nodes_.contains(entry) && std::cmp_greater_equal(count, most_of_a_kind)) {
    return {};
  }
  nodes_.try_emplace(entry, node);
  return entry;
}

} // namespace guidart
