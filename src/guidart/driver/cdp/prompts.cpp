#include "guidart/driver/cdp/prompts.h"

#include "guidart/model/text.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr std::size_t largest_upload = 16U << 20U;

Handle handle_of(const Prompt& prompt, std::string_view part) {
  return key_of("prompt", prompt.number, part);
}

const std::map<std::string, std::string>& types_by_extension() {
  static const std::map<std::string, std::string> types{
      {".txt", "text/plain"},     {".png", "image/png"},         {".html", "text/html"},
      {".csv", "text/csv"},       {".json", "application/json"}, {".xml", "text/xml"},
      {".svg", "image/svg+xml"},  {".md", "text/markdown"},      {".jpg", "image/jpeg"},
      {".jpeg", "image/jpeg"},    {".gif", "image/gif"},         {".pdf", "application/pdf"},
      {".zip", "application/zip"}};
  return types;
}

/// An `accept` attribute as patterns of names.
std::string patterns_for(const std::string& accepted) {
  std::string patterns;
  for (const std::string& entry : split(replaced(accepted, " ", ""), ',')) {
    patterns += entry.starts_with('.') ? " *" + entry : "";
    for (const auto& [extension, type] : types_by_extension()) {
      patterns +=
          entry.find('/') != std::string::npos && mentions(type, entry) ? " *" + extension : "";
    }
  }
  return patterns;
}

std::string content_of_file(const std::string& name, const LaunchPlan& plan) {
  const fs::path samples = plan.runtime / "desktop/samples";
  const fs::path fixture = (plan.fixtures / name).lexically_normal();
  const fs::path sample = samples / ("sample" + fs::path(name).extension().string());
  return read_file(
      !plan.fixtures.empty() && is_within(fixture, plan.fixtures) && fs::exists(fixture) ? fixture
      : fs::exists(sample)                                                               ? sample
                           : samples / "sample.txt",
      largest_upload);
}

} // namespace

void list_prompt(const Tab& tab, const Scrubber& scrub, Snapshot& snapshot) {
  static const std::map<std::string, std::string> titles{{"alert", "Alert"},
                                                         {"confirm", "Confirm"},
                                                         {"prompt", "Prompt"},
                                                         {"beforeunload", "Leave site?"},
                                                         {"file", "Choose"}};
  const Prompt& prompt = *tab.prompt;
  for (Node& node : snapshot.nodes) {
    node.active &= node.parent != 0;
  }
  const Handle window = handle_of(prompt, "window");
  // By its type, it is told from others with the same title by what it says.
  snapshot.nodes.push_back(
      {window, 0, true,
       share({.role = "dialog",
              .type = prompt.stops_page() ? "Message" : "",
              .properties = {
                  {"title", titles.at(prompt.kind)}, {"visible", "true"}, {"modal", "true"}}})});
  const auto add = [&](const char* part, const char* role, Properties properties) {
    properties["visible"] = "true";
    snapshot.nodes.push_back({handle_of(prompt, part), window, false,
                              share({.role = role, .properties = std::move(properties)})});
  };
  if (!prompt.message.empty()) {
    add("message", "label", {{"text", prompt.message}});
  }
  if (prompt.kind == "prompt") {
    add("field", "text field", {{"text", scrub(prompt.text)}, {"editable", "true"}});
  }
  if (prompt.kind != "file") {
    add("accept", "button", {{"label", prompt.kind == "beforeunload" ? "Leave" : "OK"}});
  }
  if (prompt.kind != "alert") {
    add("cancel", "button", {{"label", "Cancel"}});
  }
}

void add_prompt_abilities(Context& context, Tab& tab, Abilities& abilities) {
  const Prompt prompt = *tab.prompt;
  if (prompt.kind == "prompt") {
    abilities[handle_of(prompt, "field")].push_back({"fill"});
  } else if (prompt.kind == "file") {
    const nlohmann::json accepted = context.read_node(tab, prompt.node, "acceptedBy");
    abilities[handle_of(prompt, "window")].push_back(
        {"open", patterns_for(accepted.is_string() ? accepted : "")});
  }
}

std::string answer_prompt(Context& context, Tab& tab, const Input& input, const LaunchPlan& plan) {
  const Prompt prompt = *tab.prompt;
  const auto is = [&](const char* part) { return input.handle == handle_of(prompt, part); };
  if (is("field") && (input.action == "type" || input.action == "fill")) {
    tab.prompt->text = context.shared.app.with_secrets(input.text);
    return {};
  }
  const bool accepts = is("accept") || (input.action == "press" && input.text == "Enter");
  if (!accepts && !is("cancel") && !is("window")) {
    return "a modal window is in front of it";
  }
  tab.prompt.reset();
  if (prompt.stops_page()) {
    context.call(tab, "Page.handleJavaScriptDialog",
                 {{"accept", accepts}, {"promptText", prompt.text}});
    return {};
  }
  const std::string name = input.action == "open" ? input.text : "";
  const auto type = types_by_extension().find(fs::path(name).extension());
  context.read_node(tab, prompt.node, "chooseFile",
                    {fs::path(name).filename().string(),
                     type != types_by_extension().end() ? type->second : "",
                     to_base64(name.empty() ? "" : content_of_file(name, plan))});
  return {};
}

} // namespace guidart
