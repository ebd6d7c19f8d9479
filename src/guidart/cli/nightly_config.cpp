#include "guidart/cli/nightly_config.h"

#include "guidart/cli/config_table.h"

#include <re2/re2.h>

namespace guidart {
namespace {

fs::path place_of(const std::string& text, const fs::path& folder) {
  const char* home = std::getenv("HOME");
  return (text.starts_with("~/") && home != nullptr ? fs::path(home) / text.substr(2)
                                                    : folder / text)
      .lexically_normal();
}

std::string checked_address(const ConfigTable& table, const std::string& key,
                            const std::string& address) {
  if (!RE2::FullMatch(address, R"([\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+)")) {
    table.fail(key, "\"" + address + "\" is not a mail address",
               "Write it bare, as team@example.org, and one to a text.");
  }
  return address;
}

} // namespace

NightlySettings read_nightly_settings(const ConfigTable& table, const fs::path& folder) {
  NightlySettings settings;
  const std::string repository = table.text("repository").value_or("");
  settings.repository = repository.empty() || repository.find(':') != std::string::npos
                            ? repository
                            : place_of(repository, folder).string();
  settings.branch = table.text("branch").value_or(settings.branch);
  settings.build = table.text("build").value_or("");
  settings.smoke = table.text("smoke").value_or("");
  settings.build_deadline = table.duration("build_deadline").value_or(settings.build_deadline);
  settings.budget = table.duration("budget").value_or(settings.budget);
  settings.nights = static_cast<std::size_t>(table.number("nights", 1, 365).value_or(7));
  settings.coverage = table.flag("coverage").value_or(true);
  if (const auto at = table.text("at"); at && !RE2::FullMatch(*at, R"(([01]?\d|2[0-3]):([0-5]\d))",
                                                              &settings.hour, &settings.minute)) {
    table.fail("at", "\"" + *at + "\" is not a time of day", R"(Write it as at = "02:30".)");
  }
  if (const std::string publish = table.text("publish").value_or(""); !publish.empty()) {
    settings.publish = place_of(publish, folder);
  }
  settings.board_url = table.text("board_url").value_or("");
  if (!settings.board_url.empty() &&
      !RE2::FullMatch(settings.board_url, R"((?:https?|file)://\S+)")) {
    table.fail("board_url", "board_url is not a URL", "Write it as https://example.org/board/");
  }
  return settings;
}

MailSettings read_mail_settings(const ConfigTable& table, const fs::path& folder) {
  MailSettings settings{.server = table.text("server").value_or("smtp://localhost"),
                        .user = table.text("user").value_or("")};
  for (const std::string& address : table.texts("to")) {
    settings.to.push_back(checked_address(table, "to", address));
  }
  if (settings.to.empty()) {
    table.fail("to", "a mail needs someone to go to", R"(Add to = ["team@example.org"].)");
  }
  settings.from = checked_address(table, "from", table.text("from").value_or(settings.to.front()));
  if (!RE2::FullMatch(settings.server, R"(smtps?://[\w.:\[\]-]+/?)")) {
    table.fail("server", "server is not the URL of a mail server, or has a login in it",
               std::string("Write it as smtps://mail.example.org or smtp://mail.example.org:587. "
                           "The password goes into ") +
                   password_variable + ".");
  }
  if (const auto authority = table.text("authority")) {
    settings.authority = place_of(*authority, folder);
    if (!fs::is_regular_file(settings.authority)) {
      table.fail("authority", settings.authority.string() + " does not exist",
                 "Name the file with the certificate.");
    }
  }
  return settings;
}

} // namespace guidart
