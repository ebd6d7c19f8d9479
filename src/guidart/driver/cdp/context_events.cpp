// How a Context keeps up with what the browser reports.

#include "guidart/driver/cdp/context.h"

#include <algorithm>

namespace guidart {
namespace {

using namespace std::chrono_literals;

// The browser reports these at once, unless the page's wish has come to nothing.
constexpr auto time_to_report = 1000ms;
constexpr auto time_to_become_a_download = 150ms;
constexpr auto time_to_download = 5000ms;

} // namespace

void Context::hear(const std::string& session, const std::string& event, const Json& details) {
  const auto tab = std::ranges::find(tabs, session, &Tab::session);
  if (session.empty() || event.starts_with("Target.")) {
    hear_browser(event, details);
  } else if (tab == tabs.end()) {
    return;
  } else if (event == "Debugger.paused") {
    post(*tab, "Runtime.evaluate", {{"expression", shared.page_script}});
    post(*tab, "Debugger.disable");
  } else if (event.starts_with("Runtime.")) {
    hear_runtime(*tab, event, details);
  } else {
    traffic.follow(session, event, details);
    hear_page(*tab, event, details);
  }
}

void Context::hear_browser(const std::string& event, const Json& details) {
  if (event == "Fetch.requestPaused") {
    traffic.decide(details,
                   std::ranges::count(tabs, details.value("frameId", ""), &Tab::target) > 0);
  } else if (event == "Fetch.authRequired") {
    devtools_.post("", "Fetch.continueWithAuth",
                   {{"requestId", details.at("requestId")},
                    {"authChallengeResponse", {{"response", "CancelAuth"}}}});
  } else if (event == "Target.attachedToTarget") {
    attach(details);
  } else if (event == "Target.detachedFromTarget") {
    traffic.follow("", event, details);
    if (const auto tab = std::ranges::find(tabs, details.value("sessionId", ""), &Tab::session);
        tab != tabs.end()) {
      tab->closed = true;
      tab->prompt.reset();
      if (tab == tabs.begin()) {
        ending_ = {Ending::exited, "it closed its tab"};
        is_spoilt_ = true;
      }
    }
  } else if (event == "Browser.downloadWillBegin") {
    downloads_[details.at("guid")] = details.at("suggestedFilename");
    expected_.erase("download");
    expected_.erase("navigation");
    expect(details.at("guid"), time_to_download);
  } else if (event == "Browser.downloadProgress" && details.at("state") != "inProgress") {
    arrive(details.at("guid"));
  }
}

void Context::attach(const Json& details) {
  const Json& target = details.at("targetInfo");
  const std::string type = target.at("type");
  const std::string session = details.at("sessionId");
  const bool is_worker = type == "worker" || type == "shared_worker";
  if (target.value("browserContextId", id_) == id_ && (type == "page" || is_worker)) {
    const Tab& tab = tabs.emplace_back(Tab{session, target.at("targetId"), !is_worker, serial_++});
    is_spoilt_ |= type == "shared_worker";
    arrive(is_worker ? "worker" : "tab");
    post(tab, "Runtime.enable");
    // An error has its own stack. The protocol would take another for each error and request.
    post(tab, "Runtime.setMaxCallStackSizeToCapture", {{"size", 0}});
    post(tab, "Network.enable",
         {{"maxTotalBufferSize", 0}, {"maxResourceBufferSize", 0}, {"maxPostDataSize", 1}});
    post(tab, "Target.setAutoAttach",
         {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
    if (is_worker) {
      // Its global object is not complete until its first script is about to run.
      post(tab, "Debugger.enable");
      post(tab, "Debugger.setInstrumentationBreakpoint",
           {{"instrumentation", "beforeScriptExecution"}});
    } else {
      post(tab, "Page.enable");
      post(tab, "Inspector.enable");
      post(tab, "Page.addScriptToEvaluateOnNewDocument",
           {{"source", shared.page_script}, {"runImmediately", tabs.size() > 1}});
      post(tab, "Page.setInterceptFileChooserDialog", {{"enabled", true}});
      post(tab, "Emulation.setFocusEmulationEnabled", {{"enabled", true}});
      post(tab, "Emulation.setDeviceMetricsOverride",
           {{"width", viewport_width},
            {"height", viewport_height},
            {"deviceScaleFactor", 1},
            {"mobile", false},
            {"dontSetVisibleSize", true}});
      // The page is laid out whole, and hardly any of it is drawn until a screenshot is taken.
      post(tab, "Emulation.setVisibleSize", {{"width", 16}, {"height", 16}});
      post(tab, "Animation.setPlaybackRate", {{"playbackRate", 0}});
    }
  }
  devtools_.post(session, "Runtime.runIfWaitingForDebugger");
}

void Context::hear_page(Tab& tab, const std::string& event, const Json& details) {
  const bool is_main = &tab == &main();
  if (event == "Page.frameNavigated") {
    const Json& frame = details.at("frame");
    const std::string url = frame.at("url");
    // Its storage is kept apart, under a key of its own.
    is_spoilt_ |= url.starts_with("http") && !shared.policy.is_application(Address(url));
    if (!frame.contains("parentId")) {
      ++tab.documents;
      tab.realms = {{tab.target}};
      tab.rows.clear();
      tab.prompt.reset();
      if (is_main && is_testing_ && url.ends_with(blank_path)) {
        ending_ = {Ending::exited, "its tab was closed"};
      }
    }
  } else if (event == "Page.frameRequestedNavigation" || event == "Page.windowOpen") {
    const std::string url = details.at("url");
    if (url.starts_with("http")) {
      expect("navigation", time_to_report);
    } else if (!url.empty() && !url.starts_with("about:") && !url.starts_with("blob:") &&
               !url.starts_with("data:") && !url.starts_with("javascript:")) {
      journal.add_request(url);
    }
    if (event == "Page.windowOpen") {
      expect("tab", time_to_report);
    }
  } else if (event == "Page.navigatedWithinDocument" ||
             (event == "Network.requestWillBeSent" && details.value("type", "") == "Document")) {
    expected_.erase("navigation");
  } else if (event == "Network.responseReceived" && details.at("type") == "Document") {
    status = details.value("frameId", "") == main().target
                 ? details.at("response").value("status", 0)
                 : status;
  } else if (event == "Network.loadingFailed" && details.at("type") == "Document" &&
             traffic.held_types().empty()) {
    expect("download", time_to_become_a_download);
  } else if (event == "Page.javascriptDialogOpening") {
    expected_.erase("navigation");
    if (is_testing_) {
      tab.prompt = {details.at("type"), shared.scrub(details.at("message")),
                    details.value("defaultPrompt", ""), 0, serial_++};
    } else {
      post(tab, "Page.handleJavaScriptDialog", {{"accept", true}});
    }
  } else if (event == "Page.fileChooserOpened") {
    tab.prompt = {.kind = "file", .node = details.value("backendNodeId", 0), .number = serial_++};
  } else if (event == "Inspector.targetCrashed" && tab.is_page) {
    ending_ = {Ending::crashed, "the page's process ended, as it does when it runs out of memory"};
    is_spoilt_ = true;
  }
}

void Context::hear_runtime(Tab& tab, const std::string& event, const Json& details) {
  if (event == "Runtime.executionContextCreated") {
    if (details.value("/context/auxData/isDefault"_json_pointer, false)) {
      tab.contexts[details.at("context").at("id")] =
          details.value("/context/auxData/frameId"_json_pointer, "");
    }
  } else if (event == "Runtime.executionContextDestroyed") {
    tab.contexts.erase(details.at("executionContextId").get<int>());
    tab.clocks.erase(details.at("executionContextId").get<int>());
  } else if (event == "Runtime.executionContextsCleared") {
    tab.contexts.clear();
    tab.clocks.clear();
  } else if (event == "Runtime.exceptionThrown") {
    const Json& exception = details.at("exceptionDetails");
    exceptions_[exception.at("exceptionId")] = journal.add_exception(exception);
  } else if (event == "Runtime.exceptionRevoked") {
    journal.revoke(exceptions_[details.at("exceptionId")]);
  } else if (event == "Runtime.consoleAPICalled") {
    if (details.at("type") == "error" || details.at("type") == "assert") {
      journal.add_console_error(details.at("args"));
    } else if (details.value("/args/0/value"_json_pointer, Json()) == "guidart:") {
      hear_script(tab, details);
    }
  }
}

/// Takes what agents/web/page/world.js tells.
void Context::hear_script(Tab& tab, const Json& details) {
  const auto word = [&](std::size_t position) {
    const Json value = details.value(Json::json_pointer("/args") / position / "value", Json());
    return value.is_string() ? value.get<std::string>() : "";
  };
  const std::string kind = word(1);
  if (kind == "expect") {
    expect(word(2), time_to_report);
  } else if (kind == "held") {
    if (shared.policy.rule_on("SEND", word(2), journal.name_of("SEND", word(2)), true) !=
        Policy::Ruling::unwanted) {
      journal.add_held_write("SEND", word(2), word(3));
      traffic.note_held("WebSocket");
    }
  } else if (kind == "request") {
    journal.add_request(word(2));
  } else if (kind == "saved") {
    journal.add_file(word(2), word(3));
  } else if (kind == "copied") {
    browser.has_clipboard = true;
  } else if (kind == "clock") {
    const int own = details.at("executionContextId");
    if (tab.clocks.insert(own).second && tab.realms.size() < Realm::most) {
      tab.realms.push_back({tab.contexts[own], own});
    }
  } else if (kind == "close" && &tab == &main() && is_testing_) {
    ending_ = {Ending::exited, "it closed its tab"};
  }
}

} // namespace guidart
