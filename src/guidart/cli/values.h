#pragma once

#include "guidart/oracle/judge.h"
#include "guidart/rip/budget.h"

/// Values as users write them, on the command line and in guidart.toml.
namespace guidart {

/// "500ms", "30s", "10m", "1h30m", or a number of seconds. At most 30 days.
std::optional<Budget::Seconds> parse_duration(std::string_view text);
constexpr const char* duration_examples = "a time such as 500ms, 30s, 10m or 1h30m";

/// "L1" to "L5".
std::optional<OracleLevel> parse_oracle(std::string_view text);

/// The one of `known` that `word` is most likely a slip for, or nothing.
std::string closest_word(const std::string& word, const std::vector<std::string>& known);

} // namespace guidart
