#include "guidart/driver/cdp/browser.h"

#include "guidart/driver/cdp/cdp_driver.h"
#include "guidart/model/text.h"

#include <fmt/format.h>

namespace guidart {
namespace {

constexpr std::chrono::seconds browser_patience{60};

nlohmann::json ask_supervisor(Sandbox& sandbox, const nlohmann::json& request,
                              std::chrono::milliseconds patience = {}) {
  sandbox.send(request.dump() + "\n");
  return nlohmann::json::parse(sandbox.receive_line(patience + browser_patience));
}

nlohmann::json start_servers(Sandbox& sandbox, int port, std::chrono::milliseconds patience) {
  return ask_supervisor(
      sandbox, {{"op", "servers"}, {"port", port}, {"deadline_ms", patience.count()}}, patience);
}

Arguments flags_for(const WebApp& app, const LaunchPlan& plan) {
  std::string direct = "<-loopback>";
  for (const int port : app.own_ports()) {
    direct += fmt::format(";localhost:{0};127.0.0.1:{0};[::1]:{0}", port);
  }
  Arguments flags{
      "--headless", "--remote-debugging-pipe", "--proxy-bypass-list=" + direct,
      fmt::format("--window-size={},{}", viewport_width, viewport_height), "--no-first-run",
      "--no-startup-window", "--disable-background-networking", "--disable-component-update",
      "--disable-sync", "--disable-extensions", "--disable-breakpad", "--disable-quic",
      "--password-store=basic", "--mute-audio", "--disable-gpu", "--enable-unsafe-swiftshader",
      "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
      // A page lives too briefly to repay the optimising of any but its hottest code.
      "--js-flags=--invocation-count-for-maglev=10000,--invocation-count-for-turbofan=30000",
      // Every tab must go on as if it were in front.
      "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
      "--disable-popup-blocking", "--disable-hang-monitor", "--disable-smooth-scrolling",
      "--disable-back-forward-cache", "--hide-scrollbars", "--force-color-profile=srgb",
      // It would otherwise take the lack of a mouse for a touch screen.
      ("--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
       "availablePointerTypes=4"),
      // All frames of a page are then in one process, and one session reaches them.
      "--disable-site-isolation-trials",
      ("--disable-features=IsolateSandboxedIframes,OriginAgentClusterDefaultEnable,PaintHolding,"
       "DeferRendererTasksAfterInput,HttpsUpgrades,LocalNetworkAccessChecks,Translate")};

  if (!app.settings.check_certificates) {
    flags.emplace_back("--ignore-certificate-errors");
  }
  if (!plan.sandboxed && geteuid() == 0) {
    flags.emplace_back("--no-sandbox");
  }
  return flags;
}

} // namespace

int find_served_port(const LaunchPlan& plan, std::chrono::milliseconds patience,
                     std::string& output) {
  Sandbox sandbox(plan);
  const nlohmann::json serving = start_servers(sandbox, 0, patience);
  output = ask_supervisor(sandbox, {{"op", "status"}}).at("servers").get<std::string>() +
           serving.value("failure", "");
  return serving.at("port");
}

Browser::Browser(const WebApp& app, const LaunchPlan& plan, const Policy& policy)
    : app_(app), has_state_(!plan.services.empty() || (app.port != 0 && app.folder.empty())),
      sandbox_(plan) {
  sandbox_.send(nlohmann::json{{"op", "browser"}, {"flags", flags_for(app, plan)}}.dump() + "\n");
  std::vector<Descriptor> ends = sandbox_.receive_descriptors(2);
  devtools_.emplace(std::move(ends[0]));
  relay_.emplace(std::move(ends[1]), policy);
  std::optional<nlohmann::json> version;
  try {
    version = devtools_->ask("", "Browser.getVersion", nlohmann::json::object(),
                             DevTools::Clock::now() + browser_patience);
  } catch (const DriverLost&) {
    version.reset();
  }
  const nlohmann::json status = ask_supervisor(sandbox_, {{"op", "status"}});
  if (!version) {
    throw ToolError(ExitStatus::cannot_test, "the browser does not start: " + plan.browser.at(0),
                    status.value("browser", "") +
                        "Install Debian's chromium-headless-shell, or name another Chromium as "
                        "`browser` under [web] in guidart.toml. A snap cannot run in the sandbox.");
  }
  const std::string product = version->at("result").at("product");
  name_ = "Chromium " + split(product.substr(product.find('/') + 1), '.').at(0);
  download_folder_ = status.at("download_folder");
  devtools_->post("", "Fetch.enable", {{"handleAuthRequests", true}});
  devtools_->post("", "Target.setAutoAttach",
                  {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
}

Reaction Browser::reset_servers(std::chrono::milliseconds patience) {
  if (!has_state_ && (is_serving_ || app_.port == 0)) {
    return {};
  }
  const nlohmann::json serving = start_servers(sandbox_, app_.port, patience);
  const std::string failure = serving.at("failure");
  is_serving_ = failure.empty() && serving.at("port") == app_.port;
  if (is_serving_) {
    return {};
  }
  return {.ending = failure.empty() ? Ending::hung : Ending::crashed,
          .detail = failure.empty()
                        ? fmt::format("its server did not listen on port {} in time", app_.port)
                        : "its server ended: " + failure,
          .output = ask_supervisor(sandbox_, {{"op", "status"}}).at("servers")};
}

std::map<std::string, std::string> Browser::take_downloads() {
  return ask_supervisor(sandbox_, {{"op", "downloads"}}).at("files");
}

} // namespace guidart
