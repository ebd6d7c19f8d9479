#pragma once

#include "guidart/report/mail.h"
#include "guidart/rip/budget.h"

namespace guidart {

/// The [nightly] table of guidart.toml.
struct NightlySettings {
  /// Empty for the origin of the repository that the file is in.
  std::string repository;
  std::string branch = "HEAD";
  /// Shell commands, run in the checkout. Either may be empty.
  std::string build;
  std::string smoke;
  /// For each of those two.
  Budget::Seconds build_deadline{2 * 3600};
  Budget::Seconds budget{6 * 3600};
  std::size_t nights = 7;
  bool coverage = true;
  int hour = 2;
  int minute = 0;
  fs::path publish;
  std::string board_url;
};

class ConfigTable;

/// Paths count from `folder`.
NightlySettings read_nightly_settings(const ConfigTable& table, const fs::path& folder);
MailSettings read_mail_settings(const ConfigTable& table, const fs::path& folder);

} // namespace guidart
