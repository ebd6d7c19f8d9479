#pragma once

#include "guidart/cli/config.h"

/// What makes an APP a web application, and where that then is.
namespace guidart {

/// Whether `app` is a URL, an HTML file, or a folder with an index.html.
bool names_pages(const std::string& app, const fs::path& found_from);

/// For such an `app`. `plans` have no command and no mounts yet, and are by the set-up's name.
WebApp web_app_at(const std::string& app, const fs::path& found_from, const Config& config,
                  const std::map<std::string, LaunchPlan>& plans, const fs::path& hidden);

/// For plans with a command and no mounts yet. Nothing if the command is a desktop application's.
std::optional<WebApp> web_app_served_by(const Config& config,
                                        const std::map<std::string, LaunchPlan>& plans,
                                        const fs::path& hidden);

/// Throws a ToolError if there is none.
fs::path find_browser(const WebSettings& settings);

} // namespace guidart
