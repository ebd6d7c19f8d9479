#include "guidart/driver/cdp/page_reading.h"

#include "guidart/driver/cdp/foreign_frames.h"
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

} // namespace

bool PageReader::look(Context& context, Tab& tab) {
  const std::size_t document = tab.documents;
  std::vector<PageRow> rows;
  if (!read_realm(context, tab, 0, rows)) {
    return false;
  }
  for (std::size_t realm = 1; realm < tab.realms.size(); ++realm) {
    const int holder = handle_of_holder(context, tab, realm);
    const auto place = std::ranges::find(rows, holder, &PageRow::handle);
    if (std::vector<PageRow> inner; place != rows.end() && read_realm(context, tab, realm, inner)) {
      graft(std::move(inner), rows, place);
    }
  }
  if (tab.documents == document) {
    tab.rows = std::move(rows);
  }
  return tab.documents == document;
}

bool PageReader::read_realm(Context& context, Tab& tab, std::size_t realm,
                            std::vector<PageRow>& rows) {
  const std::size_t document = tab.documents;
  const nlohmann::json page = context.read(tab, "look", nlohmann::json::array(), realm);
  if (page.is_null() || tab.documents != document) {
    return false;
  }
  std::unordered_map<int, SharedWidget> before;
  for (const PageRow& row : tab.realms[realm].rows) {
    before.emplace(row.handle, row.widget);
  }
  for (const std::string& text : split(page.at("rows").get_ref<const std::string&>(), '\n')) {
    std::string_view line = text;
    PageRow& row = rows.emplace_back(PageRow{take_number(line), take_number(line)});
    const int flags = take_number(line);
    row.active = (flags & 1) != 0;
    row.in_chrome = (flags & 2) != 0;
    row.widget = line.empty() ? before.at(row.handle) : widget_from(context, tab, realm, line);
    row.left_out =
        (flags & 4) != 0 ? sampled_out : reason_to_leave_out(*row.widget, context.shared.policy);
  }
  if (tab.documents != document) {
    return false;
  }
  tab.realms[realm].rows = rows;
  if (realm == 0) {
    tab.address = context.shared.scrub(page.at("address"));
    tab.cut = page.at("cut");
  }
  return true;
}

SharedWidget PageReader::widget_from(Context& context, Tab& tab, std::size_t realm,
                                     std::string_view text) {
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
        const nlohmann::json file = context.read(tab, "keptPicture", {name}, realm);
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
  const auto ask_all = [&](const char* function) {
    nlohmann::json answers = nlohmann::json::array();
    for (std::size_t realm = 0; realm < tab.realms.size(); ++realm) {
      if (!tab.realms[realm].rows.empty()) {
        std::ranges::copy(context.read(tab, function, nlohmann::json::array(), realm),
                          std::back_inserter(answers));
      }
    }
    return answers;
  };
  ask_all("listen");
  for (const auto& [own, frame] : tab.contexts) {
    context.post(
        tab, "Runtime.evaluate",
        {{"expression", "globalThis[Symbol.for('guidart')].announceListeners(getEventListeners)"},
         {"contextId", own},
         {"includeCommandLineAPI", true}});
  }
  std::map<int, std::vector<Ability>> found;
  for (const nlohmann::json& row : ask_all("abilities")) {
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
