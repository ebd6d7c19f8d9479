#include "guidart/cli/web_target.h"

#include "guidart/driver/cdp/address.h"
#include "guidart/driver/cdp/cdp_driver.h"
#include "guidart/model/text.h"
#include "guidart/os/mount_plan.h"
#include "guidart/os/network.h"

#include <re2/re2.h>

namespace guidart {
namespace {

// Each sandbox has its own loopback, so every build and worker can have the same address.
constexpr int served_port = 8417;
constexpr std::size_t longest_page_read = 4U << 20U;

bool is_url(const std::string& app) { return RE2::PartialMatch(app, "(?i)^https?://"); }

fs::path page_of(const std::string& app, const fs::path& found_from) {
  const fs::path path = found_from / app;
  std::error_code ignored;
  return fs::is_directory(path, ignored) ? path / "index.html" : path;
}

/// The files that a page names by a relative path.
std::vector<fs::path> files_named_in(const fs::path& page) {
  static const RE2 reference(R"re((?i)(?:src|href)\s*=\s*["']?([^"'\s>:/#?][^"'>:#?]*))re",
                             RE2::Latin1);
  const std::string text = read_file(page, longest_page_read);
  re2::StringPiece rest(text);
  std::vector<fs::path> files{page};
  for (std::string name; RE2::FindAndConsume(&rest, reference, &name);) {
    std::error_code ignored;
    const fs::path file = (page.parent_path() / replaced(name, "%20", " ")).lexically_normal();
    if (fs::is_regular_file(file, ignored)) {
      files.push_back(file);
    }
  }
  return files;
}

std::map<std::string, std::string> secrets_for(const std::string& url, const Config& config) {
  std::vector<std::string> texts{url, config.web.basic_auth};
  for (const auto* table : {&config.web.cookies, &config.web.headers, &config.events.texts}) {
    for (const auto& [name, value] : *table) {
      texts.push_back(value);
    }
  }
  for (const auto* scripts : {&config.events.setups, &config.events.sequences}) {
    for (const Script& script : *scripts) {
      texts.insert(texts.end(), script.steps.begin(), script.steps.end());
    }
  }
  for (const auto& [name, setup] : config.setups) {
    texts.push_back(setup.path);
  }
  const std::string all = join(texts, "\n");
  re2::StringPiece rest(all);
  std::map<std::string, std::string> secrets;
  for (std::string name; RE2::FindAndConsume(&rest, R"(\$\{([A-Za-z_]\w*)\})", &name);) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') {
      throw ToolError(ExitStatus::usage, "the environment variable " + name + " is not set",
                      "The settings use it as ${" + name + "}. Export it before guidart starts.");
    }
    secrets[name] = value;
  }
  return secrets;
}

WebApp assemble(const std::string& url, int port, const Config& config,
                const std::map<std::string, LaunchPlan>& plans, const std::vector<fs::path>& shown,
                const fs::path& hidden) {
  WebApp app{.port = port,
             .settings = config.web,
             .secrets = secrets_for(url, config),
             .deadlines = config.deadlines};
  const Address address(app.with_secrets(url));
  if (address.scheme.empty() || address.port > 65535 || !address.login.empty()) {
    throw ToolError(ExitStatus::usage,
                    address.login.empty() ? "cannot read the URL " + url
                                          : "the URL has a login in it, which reports would show",
                    address.login.empty()
                        ? "Write it as http://localhost:3000/"
                        : "Put it into guidart.toml: [web] basic_auth = \"user:${PASSWORD}\"");
  }
  for (auto [name, plan] : plans) {
    plan.web = true;
    plan.browser = {find_browser(config.web)};
    plan_mounts(plan, shown, hidden);
    const std::string path = name.empty() ? "" : app.with_secrets(config.setups.at(name).path);
    const std::string base = path.starts_with('/') ? ""
                             : path.find_first_of("?#") == 0
                                 ? address.path()
                                 : address.path().substr(0, address.path().rfind('/') + 1);
    app.starts[name] = {plan, address.origin() + (path.empty() ? address.rest : base + path)};
  }
  return app;
}

bool links_a_toolkit(const std::string& program) {
  return RE2::PartialMatch(run_program({"ldd", program}).output, R"(libQt\dGui|libgtk-)");
}

} // namespace

bool names_pages(const std::string& app, const fs::path& found_from) {
  const fs::path page = page_of(app, found_from);
  std::error_code ignored;
  return is_url(app) || (RE2::PartialMatch(page.string(), R"((?i)\.html?$)") &&
                         fs::is_regular_file(page, ignored));
}

WebApp web_app_at(const std::string& app, const fs::path& found_from, const Config& config,
                  const std::map<std::string, LaunchPlan>& plans, const fs::path& hidden) {
  if (is_url(app)) {
    return assemble(app, 0, config, plans, config.mounts, hidden);
  }
  const fs::path named = page_of(app, found_from);
  const fs::path page = fs::canonical(named.parent_path()) / named.filename();
  // An example's page often takes its library from a folder above it.
  std::vector<fs::path> shown = files_named_in(page);
  fs::path root = page.parent_path();
  for (const fs::path& file : shown) {
    while (!is_within(file, root)) {
      root = root.parent_path();
    }
  }
  shown.insert(shown.end(), config.mounts.begin(), config.mounts.end());
  const int port = config.sandbox ? served_port : port_of(listen_on_loopback(0));
  const fs::path inner = page.lexically_relative(root);
  std::map<std::string, LaunchPlan> serving = plans;
  for (auto& [name, plan] : serving) {
    plan.command = {(plan.sandboxed ? fs::path(sandbox_run_folder) / "lib" : plan.runtime) /
                        "file-server",
                    root, std::to_string(port), inner};
  }
  const fs::path path = inner.filename() == "index.html" ? inner.parent_path() / "" : inner;
  WebApp served = assemble("http://localhost:" + std::to_string(port) + "/" +
                               percent_encoded(path.string(), "/-_.~"),
                           port, config, serving, shown, hidden);
  served.folder = root;
  served.page = page;
  return served;
}

std::optional<WebApp> web_app_served_by(const Config& config,
                                        const std::map<std::string, LaunchPlan>& plans,
                                        const fs::path& hidden) {
  std::map<std::string, LaunchPlan> serving = plans;
  for (auto& [name, plan] : serving) {
    plan.web = true;
    plan.environment.emplace(
        "PORT",
        std::to_string(config.web.url.empty() ? served_port : Address(config.web.url).port));
  }
  if (!config.web.url.empty() && config.kind != "desktop") {
    return assemble(config.web.url, Address(config.web.url).port, config, serving, config.mounts,
                    hidden);
  }
  LaunchPlan trial = serving.at("");
  int port = 0;
  std::string output = "Without the sandbox, guidart does not look for it.";
  // Without a display, a desktop application ends at once.
  if (config.sandbox &&
      (config.kind == "web" || (config.kind.empty() && !links_a_toolkit(trial.command.at(0))))) {
    plan_mounts(trial, config.mounts, hidden);
    port = find_served_port(trial, config.deadlines.start, output);
  }
  if (port == 0 && config.kind == "web") {
    throw ToolError(
        ExitStatus::cannot_test, "the command serves no page at / on any port",
        output + "\nSay where it does in guidart.toml: [web] url = \"http://localhost:8000/app\"");
  }
  return port == 0 ? std::nullopt
                   : std::optional(assemble("http://localhost:" + std::to_string(port) + "/", port,
                                            config, serving, config.mounts, hidden));
}

fs::path find_browser(const WebSettings& settings) {
  const Arguments usual{"chromium-headless-shell", "chrome-headless-shell", "chromium",
                        "google-chrome",           "google-chrome-stable",  "chromium-browser"};
  for (const std::string& name : settings.browser.empty() ? usual : Arguments{settings.browser}) {
    if (const std::optional<fs::path> found = find_program(name)) {
      return *found;
    }
  }
  throw ToolError(settings.browser.empty() ? ExitStatus::cannot_test : ExitStatus::usage,
                  settings.browser.empty() ? "no Chromium or Chrome is installed"
                                           : "browser not found: " + settings.browser,
                  "On Debian, `sudo apt-get install chromium-headless-shell`. `browser` under "
                  "[web] in guidart.toml names another.");
}

} // namespace guidart
