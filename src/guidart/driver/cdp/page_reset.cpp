#include "guidart/driver/cdp/page_reset.h"

#include "guidart/driver/cdp/devices.h"
#include "guidart/model/error.h"

#include <fmt/format.h>

namespace guidart {
namespace {

void go_to_blank_page(Context& context) {
  context.call(context.main(), "Page.navigate",
               {{"url", Address(context.shared.app.url()).origin() + blank_path}});
}

} // namespace

void clear_context(Context& context) {
  context.end_test();
  for (Tab& tab : context.tabs) {
    if (std::exchange(tab.prompt, std::nullopt) && !tab.closed) {
      context.post(tab, "Page.handleJavaScriptDialog", {{"accept", false}});
    }
  }
  for (Tab& tab : context.tabs) {
    if (tab.is_page && !tab.closed) {
      context.evaluate(tab, "globalThis[Symbol.for('guidart')]?.leave()");
      if (&tab != &context.main()) {
        context.call_browser("Target.closeTarget", {{"targetId", tab.target}});
      }
    }
  }
  Tab& tab = context.main();
  if (std::exchange(tab.is_pointed_at, false)) {
    Devices(context, tab).move(Devices::parked);
  }
  go_to_blank_page(context);
  context.evaluate(tab, "sessionStorage.clear(); localStorage.clear(); window.name = ''");
  context.call(tab, "Storage.clearDataForOrigin",
               {{"origin", Address(context.shared.app.url()).origin()},
                {"storageTypes", "indexeddb,cache_storage,file_systems,storage_buckets"}});
  context.call_browser("Storage.clearCookies", {{"browserContextId", context.id()}});
}

void furnish_context(Context& context, bool is_new) {
  const nlohmann::json& storage = context.shared.storage;
  if (!storage.at("cookies").empty()) {
    const auto answer =
        context.call(context.main(), "Network.setCookies", {{"cookies", storage.at("cookies")}});
    if (!answer) {
      throw ToolError(ExitStatus::usage, "the browser does not take the login's cookies",
                      "Check their names and values under [web], and in `storage_state`.");
    }
  }
  if (!storage.at("local").empty()) {
    if (is_new) {
      go_to_blank_page(context);
    }
    context.evaluate(
        context.main(),
        fmt::format("for (const entry of Object.entries({})) localStorage.setItem(...entry)",
                    storage.at("local").dump()));
  }
  // All contexts of a browser have one clipboard.
  if (std::exchange(context.browser.has_clipboard, false)) {
    context.call(
        context.main(), "Runtime.evaluate",
        {{"expression",
          "document.oncopy = (event) => (event.clipboardData.setData('text/plain', ''), false);"
          "document.execCommand('copy')"},
         {"userGesture", true}});
    context.browser.has_clipboard = false;
  }
}

} // namespace guidart
