#include "guidart/driver/cdp/start_failures.h"

#include "guidart/model/error.h"
#include "guidart/model/held_back.h"
#include "guidart/model/text.h"

#include <fmt/format.h>

namespace guidart {

Reaction judge_start(Context& context, const std::string& error) {
  const WebApp& app = context.shared.app;
  const Address address(app.url());
  const int status = context.status;
  const auto untestable = [&](const std::string& problem, const std::string& hint) {
    return ToolError(ExitStatus::cannot_test, address.origin() + " " + problem, hint);
  };
  if (status == 401 || status == 403 || mentions(error, "AUTH_CREDENTIALS")) {
    throw untestable("wants a login that guidart does not have",
                     "Under [web] in guidart.toml, give it `basic_auth = \"user:${PASSWORD}\"`, "
                     "`headers`, `cookies` or a `storage_state`, or check those that it has.");
  }
  if (!error.empty() && context.traffic.held_types().contains("Document")) {
    throw untestable("leads to an address that was held back",
                     "Start at the address that it leads to, or allow that in guidart.toml:\n" +
                         context.journal.held_back().settings());
  }
  if (mentions(error, "ERR_CERT")) {
    throw untestable(
        "has a certificate that the browser does not trust: " + error,
        "For a test server, set `check_certificates = false` under [web] in guidart.toml.");
  }
  if (status == 0 && !error.empty() && app.port == 0) {
    throw untestable(
        "cannot be reached" + (mentions(error, "SOCKS") ? "" : ": " + error),
        "Start its server first, or give guidart the server's command in place of the URL.");
  }
  if (status >= 400 || !error.empty()) {
    return {Ending::crashed, status >= 400 ? fmt::format("its first page has the status {}", status)
                                           : "its first page does not load: " + error};
  }
  return {};
}

} // namespace guidart
