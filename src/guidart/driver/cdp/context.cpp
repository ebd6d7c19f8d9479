#include "guidart/driver/cdp/context.h"

#include "guidart/driver/driver.h"

#include <algorithm>
#include <fmt/format.h>

namespace guidart {
namespace {

constexpr std::chrono::seconds browser_deadline{30};

} // namespace

Context::Context(Browser& owner, WebShared& common)
    : browser(owner), shared(common), journal(common.scrub),
      traffic(owner.devtools(), common.policy, journal, common.endless, common.headers),
      devtools_(owner.devtools()) {
  id_ = call_browser("Target.createBrowserContext", Json::object()).at("browserContextId");
  devtools_.listener = [this](const auto&... news) { hear(news...); };
  try {
    devtools_.post("", "Browser.setDownloadBehavior",
                   {{"browserContextId", id_},
                    {"behavior", "allowAndName"},
                    {"downloadPath", browser.download_folder()},
                    {"eventsEnabled", true}});
    devtools_.post(
        "", "Browser.grantPermissions",
        {{"browserContextId", id_},
         {"permissions", Json::array({"clipboardReadWrite", "clipboardSanitizedWrite"})}});
    call_browser("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", id_}});
    if (tabs.empty()) {
      throw DriverLost("the browser opens no tab");
    }
    // A navigation would overtake the commands that have set the tab up.
    devtools_.ask(main().session, "Runtime.evaluate", {{"expression", "0"}},
                  Clock::now() + browser_deadline);
  } catch (...) {
    devtools_.listener = {};
    throw;
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory would throw.
Context::~Context() {
  devtools_.listener = {};
  devtools_.post("", "Target.disposeBrowserContext", {{"browserContextId", id_}});
}

void Context::allow(std::chrono::milliseconds time) {
  allowed_ = time;
  deadline_ = Clock::now() + time;
}

std::optional<Context::Json> Context::call(Tab& tab, const char* method, Json parameters) {
  const auto is_pointless = [&] {
    return ending_ || tab.closed || std::ranges::any_of(tabs, &Tab::is_stopped);
  };
  std::optional<Json> answer =
      is_pointless()
          ? std::nullopt
          : devtools_.ask(tab.session, method, std::move(parameters), deadline_, is_pointless);
  if (!answer && !is_pointless()) {
    ending_ = {Ending::hung, fmt::format("the page did not answer within {:g} s",
                                         std::chrono::duration<double>(allowed_).count())};
    // It would otherwise keep a core busy until this context's next test.
    post(tab, "Runtime.terminateExecution");
  }
  if (ending_) {
    is_spoilt_ |= ending_->failed();
  }
  check_running();
  return answer && answer->contains("result") ? std::optional(std::move((*answer)["result"]))
                                              : std::nullopt;
}

Context::Json Context::call_browser(const char* method, Json parameters) {
  std::optional<Json> answer =
      devtools_.ask("", method, std::move(parameters), Clock::now() + browser_deadline);
  if (!answer || !answer->contains("result")) {
    throw DriverLost(fmt::format("the browser fails at {}: {}", method,
                                 answer ? answer->at("error").value("message", "") : "no answer"));
  }
  return std::move((*answer)["result"]);
}

void Context::post(const Tab& tab, const char* method, Json parameters) {
  devtools_.post(tab.session, method, std::move(parameters));
}

Context::Json Context::evaluate(Tab& tab, const std::string& expression, int context) {
  Json parameters{{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}};
  if (context != 0) {
    parameters["contextId"] = context;
  }
  std::optional<Json> result = call(tab, "Runtime.evaluate", std::move(parameters));
  if (result && result->contains("exceptionDetails") && context != 0 &&
      std::ranges::count(tab.realms, context, &Realm::reader) > 0) {
    throw ToolError(ExitStatus::cannot_test, "guidart cannot read the page",
                    shared.scrub(result->at("result").value("description", "")));
  }
  return result ? std::move((*result)["result"]["value"]) : Json();
}

Context::Json Context::read(Tab& tab, const char* function, const Json& arguments,
                            std::size_t realm) {
  const std::size_t document = tab.documents;
  if (realm >= tab.realms.size()) {
    return {};
  }
  if (tab.realms[realm].reader == 0) {
    const std::optional<Json> world =
        call(tab, "Page.createIsolatedWorld",
             {{"frameId", tab.realms[realm].frame}, {"worldName", "guidart"}});
    if (!world || tab.documents != document) {
      return {};
    }
    tab.realms[realm].reader = world->at("executionContextId");
    post(tab, "Runtime.evaluate",
         {{"expression",
           fmt::format("{}reader.numberFrom({})", shared.reader_script, realm * Realm::handles)},
          {"contextId", tab.realms[realm].reader}});
  }
  return evaluate(tab,
                  fmt::format("reader.{}(...{})", function,
                              arguments.dump(-1, ' ', false, Json::error_handler_t::replace)),
                  tab.realms[realm].reader);
}

Context::Json Context::read_node(Tab& tab, int node, const char* function, const Json& arguments) {
  for (std::size_t realm = 0; realm < tab.realms.size(); ++realm) {
    const int reader = tab.realms[realm].reader;
    const std::optional<Json> found =
        reader != 0 ? call(tab, "DOM.resolveNode",
                           {{"backendNodeId", node}, {"executionContextId", reader}})
                    : std::nullopt;
    if (found && found->at("object").contains("objectId")) {
      return call(tab, "Runtime.callFunctionOn",
                  {{"objectId", found->at("object").at("objectId")},
                   {"functionDeclaration",
                    fmt::format("function (given) {{ return reader.{}(this, ...given); }}",
                                function)},
                   {"arguments", Json::array({{{"value", arguments}}})}})
          .value_or(Json::object())
          .value("/result/value"_json_pointer, Json());
    }
  }
  return {};
}

void Context::listen_until(Clock::time_point moment) {
  devtools_.listen(moment);
  check_running();
}

void Context::begin_test(double patience, bool stalls) {
  tabs.resize(1);
  main().documents = 0;
  main().prompt.reset();
  main().rows.clear();
  journal.clear();
  traffic.begin(patience, stalls);
  expected_.clear();
  downloads_.clear();
  exceptions_.clear();
  serial_ = 1;
  status = 0;
  is_testing_ = true;
}

Context::Clock::time_point Context::expecting_until() const {
  Clock::time_point latest;
  for (const auto& [what, until] : expected_) {
    latest = std::max(latest, until);
  }
  return latest;
}

void Context::collect_downloads() {
  if (!downloads_.empty()) {
    for (const auto& [id, content] : browser.take_downloads()) {
      if (const auto download = downloads_.extract(id)) {
        journal.add_file(download.mapped(), content);
      }
    }
  }
}

void Context::expect(const std::string& what, std::chrono::milliseconds time) {
  std::erase_if(expected_, [](const auto& entry) { return entry.second < Clock::now(); });
  expected_.emplace(what, Clock::now() + time);
}

void Context::arrive(const std::string& what) {
  if (const auto first = expected_.find(what); first != expected_.end()) {
    expected_.erase(first);
  }
}

void Context::check_running() const {
  if (ending_) {
    throw PageEnded{*ending_};
  }
}

} // namespace guidart
