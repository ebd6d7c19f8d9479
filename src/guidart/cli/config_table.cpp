#include "guidart/cli/config_table.h"

#include "guidart/cli/values.h"
#include "guidart/model/error.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {

ConfigTable::ConfigTable(const toml::table& table, fs::path file,
                         const std::vector<std::string>& keys,
                         const std::map<std::string, std::string>& elsewhere)
    : table_(table), file_(std::move(file)) {
  for (const auto& [name, value] : table) {
    const std::string key(name.str());
    if (std::ranges::find(keys, key) == keys.end()) {
      const std::string meant = closest_word(key, keys);
      fail(key, fmt::format("unknown key \"{}\"", one_line(key)),
           elsewhere.contains(key) ? "It belongs " + elsewhere.at(key) + "."
           : !meant.empty()        ? "Did you mean \"" + meant + "\"?"
                                   : "The keys here are " + join(keys, ", ") + ".");
    }
  }
}

template <typename Value>
std::optional<Value> ConfigTable::exactly(const std::string& key, const char* kind,
                                          const char* example) const {
  std::optional<Value> value = table_[key].value_exact<Value>();
  if (!value && find(key) != nullptr) {
    fail(key, fmt::format("{} must be {}", key, kind),
         fmt::format("Write it as {} = {}", key, example));
  }
  return value;
}

std::optional<std::string> ConfigTable::text(const std::string& key) const {
  return exactly<std::string>(key, "a text in quotes", "\"…\"");
}

std::optional<bool> ConfigTable::flag(const std::string& key) const {
  return exactly<bool>(key, "true or false", "true");
}

std::optional<std::int64_t> ConfigTable::number(const std::string& key, std::int64_t least,
                                                std::int64_t most) const {
  const auto value = exactly<std::int64_t>(key, "a whole number", "500");
  if (value && (*value < least || *value > most)) {
    fail(key, fmt::format("{} cannot be {}", key, *value),
         fmt::format("It must be from {} to {}.", least, most));
  }
  return value;
}

std::optional<Budget::Seconds> ConfigTable::duration(const std::string& key) const {
  const toml::node* node = find(key);
  if (node == nullptr) {
    return std::nullopt;
  }
  const auto value = parse_duration(node->is_number() ? fmt::format("{:f}", node->value_or(0.0))
                                                      : node->value_or(std::string()));
  if (!value) {
    fail(key, fmt::format("{} must be {}", key, duration_examples),
         fmt::format("Write it as {} = \"10s\"", key));
  }
  return value;
}

std::optional<std::int64_t> ConfigTable::date(const std::string& key) const {
  std::optional<toml::date_time> moment;
  if (const toml::value<toml::date>* day = table_[key].as_date()) {
    moment.emplace().date = day->get();
  } else {
    moment = exactly<toml::date_time>(key, "a date without quotes", "2024-05-15T10:20:30");
  }
  if (!moment) {
    return std::nullopt;
  }
  // The agent tells a date from a moment of the monotonic clock by its size.
  if (moment->date.year < 1990 || moment->date.year > 2090) {
    fail(key, fmt::format("the year cannot be {}", moment->date.year),
         "It must be from 1990 to 2090.");
  }
  std::tm parts{moment->time.second, moment->time.minute,    moment->time.hour,
                moment->date.day,    moment->date.month - 1, moment->date.year - 1900};
  return timegm(&parts) - (moment->offset ? 60L * moment->offset->minutes : 0);
}

std::vector<std::string> ConfigTable::texts(const std::string& key) const {
  std::vector<std::string> values;
  const toml::array* list = table_[key].as_array();
  const auto is_text = [](const toml::node& item) {
    return !item.value_exact<std::string>().value_or("").empty();
  };
  if (find(key) != nullptr &&
      (list == nullptr || !std::all_of(list->begin(), list->end(), is_text))) {
    fail(key, key + " must be a list of texts, none of them empty",
         fmt::format(R"(Write it as {} = ["one", "another"])", key));
  }
  for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
    values.push_back(list->at(i).value_or(std::string()));
  }
  return values;
}

std::map<std::string, std::string> ConfigTable::dictionary(const std::string& key) const {
  std::map<std::string, std::string> values;
  if (const toml::table* entries = table(key)) {
    std::vector<std::string> names;
    for (const auto& [name, value] : *entries) {
      names.emplace_back(name.str());
    }
    const ConfigTable inner(*entries, file_, names, {});
    for (const std::string& name : names) {
      values[name] = inner.text(name).value_or("");
    }
  }
  return values;
}

const toml::table* ConfigTable::table(const std::string& key) const {
  if (find(key) != nullptr && !find(key)->is_table()) {
    fail(key, key + " must be a table",
         fmt::format("Write [{}] on a line of its own, and its keys below it.", key));
  }
  return table_[key].as_table();
}

std::vector<const toml::table*> ConfigTable::tables(const std::string& key) const {
  std::vector<const toml::table*> found;
  const toml::array* list = table_[key].as_array();
  if (find(key) != nullptr &&
      (list == nullptr || (!list->empty() && !list->is_array_of_tables()))) {
    fail(key, key + " must be a list of tables",
         fmt::format("Start each entry with [[{}]] on a line of its own.", key));
  }
  for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
    found.push_back(list->at(i).as_table());
  }
  return found;
}

std::string ConfigTable::place(const std::string& key) const {
  return fmt::format("{}:{}", file_.string(),
                     (find(key) != nullptr ? find(key)->source() : table_.source()).begin.line);
}

void ConfigTable::fail(const std::string& key, const std::string& problem,
                       const std::string& hint) const {
  throw ToolError(ExitStatus::usage, place(key) + ": " + problem, hint);
}

} // namespace guidart
