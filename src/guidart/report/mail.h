#pragma once

#include "guidart/report/letter.h"

namespace guidart {

constexpr const char* password_variable = "GUIDART_SMTP_PASSWORD";

/// The [mail] table of guidart.toml.
struct MailSettings {
  /// Bare addresses. With none, no mail is sent.
  std::vector<std::string> to;
  std::string from;
  /// "smtps://host" or "smtp://host:587".
  std::string server;
  std::string user;
  /// The authority that has signed the server's certificate, if the system does not know it.
  fs::path authority;
};

/// Over TLS with a verified certificate. Only a server on this machine that needs no login is
/// spoken to without. Throws a ToolError if the letter is not taken.
void send_mail(const MailSettings& settings, const Letter& letter);

} // namespace guidart
