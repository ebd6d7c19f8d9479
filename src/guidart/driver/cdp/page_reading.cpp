#include "guidart/driver/cdp/page_reading.h"

#include "guidart/model/text.h"

#include <charconv>
#include <spng.h>

namespace guidart {
namespace {

constexpr std::size_t most_widgets_kept = 50'000;

Picture from_png(const std::string& file) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_buffer(decoder.get(), file.data(), file.size());
  spng_ihdr header{};
  if (spng_get_ihdr(decoder.get(), &header) != 0) {
    return {};
  }
  Picture picture{static_cast<int>(header.width), static_cast<int>(header.height),
                  std::string(std::size_t{4} * header.width * header.height, '\0')};
  spng_decode_image(decoder.get(), picture.pixels.data(), picture.pixels.size(), SPNG_FMT_RGBA8, 0);
  for (std::size_t at = 0; at < picture.pixels.size(); at += 4) {
    std::swap(picture.pixels[at], picture.pixels[at + 2]);
  }
  return picture;
}

int take_number(std::string_view& line) {
  int number = 0;
  line.remove_prefix(static_cast<std::size_t>(
                         std::from_chars(line.begin(), line.end(), number).ptr - line.begin()) +
                     1);
  return number;
}

const char* reason_to_leave_out(const Widget& widget, const Policy& policy) {
  if (!widget.is_command() && widget.role != "label") {
    return nullptr;
  }
  const std::string& target = widget.get("target");
  if (target.starts_with("http") &&
      policy.rule_on("GET", target, "", false) == Policy::Ruling::other_origin) {
    return "it leads to another site";
  }
  const std::string& name = widget.role == "label" ? widget.get("text") : widget.name();
  return name.size() < 40 && policy.forbids_command(name)
             ? "it would log out of a server that guidart cannot reset"
             : nullptr;
}

/// No script can get at the document of another origin's frame, but one may be handed it.
void introduce_frame(Context& context, Tab& tab, int frame) {
  const auto member = [&](const char* method, nlohmann::json parameters, const char* path) {
    return context.call(tab, method, std::move(parameters))
        .value_or(nlohmann::json::object())
        .value(nlohmann::json::json_pointer(path), nlohmann::json());
  };
  const auto own = member("Runtime.evaluate", {{"expression", "document"}, {"contextId", frame}},
                          "/result/objectId");
  const auto node = member("DOM.describeNode", {{"objectId", own}}, "/node/backendNodeId");
  const auto document = member(
      "DOM.resolveNode", {{"backendNodeId", node}, {"executionContextId", context.reader_of(tab)}},
      "/object/objectId");
  context.post(
      tab, "Runtime.callFunctionOn",
      {{"objectId", document}, {"functionDeclaration", "function () { reader.meet(this); }"}});
}

} // namespace

bool PageReader::look(Context& context, Tab& tab) {
  const std::size_t document = tab.documents;
  for (const int frame : std::set(tab.clocks)) {
    introduce_frame(context, tab, frame);
  }
  const nlohmann::json page = context.read(tab, "look");
  if (page.is_null() || tab.documents != document) {
    return false;
  }
  std::unordered_map<int, PageRow> before;
  for (PageRow& row : tab.rows) {
    before.emplace(row.handle, std::move(row));
  }
  std::vector<PageRow> rows;
  for (const std::string& text : split(page.at("rows").get_ref<const std::string&>(), '\n')) {
    std::string_view line = text;
    PageRow& row = rows.emplace_back(PageRow{take_number(line), take_number(line)});
    const int flags = take_number(line);
    row.active = (flags & 1) != 0;
    row.in_chrome = (flags & 2) != 0;
    row.widget = line.empty() ? before.at(row.handle).widget : widget_from(context, tab, line);
    row.left_out =
        (flags & 4) != 0 ? sampled_out : reason_to_leave_out(*row.widget, context.shared.policy);
  }
  tab.rows = std::move(rows);
  tab.address = context.shared.scrub(page.at("address"));
  tab.cut = page.at("cut");
  return tab.documents == document;
}

SharedWidget PageReader::widget_from(Context& context, Tab& tab, std::string_view text) {
  if (widgets_.size() > most_widgets_kept) {
    widgets_.clear();
  }
  SharedWidget& known = widgets_[key_of(text)];
  if (known != nullptr) {
    return known;
  }
  const nlohmann::json row = nlohmann::json::parse(text);
  const Scrubber& scrub = context.shared.scrub;
  Widget widget{row.at(0), row.at(1), scrub(row.at(2)), scrub(row.at(3)),
                row.at(4).get<Properties>()};
  for (auto& [property, value] : widget.properties) {
    if (!is_picture(property)) {
      value = value == "true" || value == "false" ? value : scrub(value);
    } else if (!is_plain_picture(value)) {
      const auto fetch = [&, name = value] {
        const nlohmann::json file = context.read(tab, "keptPicture", {name});
        return file.is_string() ? from_png(from_base64(file.get<std::string>())) : Picture{};
      };
      if (auto packed = pictures_.get(value, fetch)) {
        widget.pictures[value] = std::move(packed);
      }
    }
  }
  return known = share(std::move(widget));
}

std::map<int, std::vector<Ability>> PageReader::abilities(Context& context, Tab& tab) {
  context.read(tab, "listen");
  for (const int frame : std::set(tab.contexts)) {
    context.post(
        tab, "Runtime.evaluate",
        {{"expression", "globalThis[Symbol.for('guidart')].announceListeners(getEventListeners)"},
         {"contextId", frame},
         {"includeCommandLineAPI", true}});
  }
  std::map<int, std::vector<Ability>> found;
  for (const nlohmann::json& row : context.read(tab, "abilities")) {
    found[row.at(0)].push_back({row.at(1), row.at(2)});
  }
  return found;
}

Picture PageReader::screenshot(Context& context, Tab& tab) {
  const std::optional<nlohmann::json> shot =
      context.call(tab, "Page.captureScreenshot", {{"optimizeForSpeed", true}});
  return shot ? from_png(from_base64(shot->at("data").get<std::string>())) : Picture{};
}

std::set<std::string> PageReader::properties() {
  return {"address",     "checked", "complaint", "content",  "count",    "current",   "description",
          "editable",    "enabled", "expanded",  "format",   "formats",  "icon",      "image",
          "invalid",     "items",   "label",     "modal",    "name",     "order",     "pixels",
          "placeholder", "range",   "reachable", "required", "selected", "selection", "shortcut",
          "style",       "target",  "text",      "title",    "tooltip",  "value",     "visible"};
}

} // namespace guidart
