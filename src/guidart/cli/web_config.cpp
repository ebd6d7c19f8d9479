#include "guidart/cli/web_config.h"

#include "guidart/driver/cdp/address.h"
#include "guidart/model/text.h"

namespace guidart {

WebSettings read_web_settings(const ConfigTable& table, const fs::path& folder) {
  const std::string browser = table.text("browser").value_or("");
  const std::string storage = table.text("storage_state").value_or("");
  const bool is_switch =
      table.find("allow_writes") != nullptr && table.find("allow_writes")->is_boolean();
  WebSettings settings{
      .url = table.text("url").value_or(""),
      .browser = browser.find('/') != std::string::npos ? (folder / browser).string() : browser,
      .allow_origins = table.texts("allow_origins"),
      .allow_writes =
          is_switch ? std::vector<std::string>(table.flag("allow_writes") == true ? 1 : 0, "*")
                    : table.texts("allow_writes"),
      .block = table.texts("block"),
      .cookies = table.dictionary("cookies"),
      .headers = table.dictionary("headers"),
      .basic_auth = table.text("basic_auth").value_or(""),
      .storage_state = storage.empty() ? fs::path() : folder / storage,
      .check_certificates = table.flag("check_certificates").value_or(true)};
  if (const Address address(settings.url); !settings.url.empty() && !address.is_loopback()) {
    table.fail("url", "url must be an address on localhost",
               "It says where `command` serves the application: url = \"http://localhost:8000/\". "
               "To test a server that is running already, make its URL the `command`.");
  }
  for (const std::string& origin : settings.allow_origins) {
    if (const Address address(origin); address.scheme.empty() || address.rest != "/") {
      table.fail(
          "allow_origins", one_line(origin) + " is not an origin",
          R"(Write it with its scheme and no path: "https://api.example.com", "https://*.example.com")");
    }
  }
  if (!settings.basic_auth.empty() &&
      settings.basic_auth.find_first_of(":$") == std::string::npos) {
    table.fail("basic_auth", "basic_auth needs a name and a password",
               R"(Write it as basic_auth = "user:${PASSWORD}")");
  }
  return settings;
}

} // namespace guidart
