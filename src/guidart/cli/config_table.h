#pragma once

#include "guidart/os/files.h"
#include "guidart/rip/budget.h"

#include <map>
#include <toml++/toml.h>
#include <vector>

namespace guidart {

/// One table of a settings file. Its readers return nothing for a key that is absent, and throw a
/// ToolError with the file and the line for a value of the wrong kind.
class ConfigTable {
public:
  /// Refuses any key that is not among `keys`. `elsewhere` says where other keys belong.
  ConfigTable(const toml::table& table, fs::path file, const std::vector<std::string>& keys,
              const std::map<std::string, std::string>& elsewhere);

  [[nodiscard]] std::optional<std::string> text(const std::string& key) const;
  [[nodiscard]] std::optional<bool> flag(const std::string& key) const;
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& key, std::int64_t least,
                                                   std::int64_t most) const;
  [[nodiscard]] std::optional<Budget::Seconds> duration(const std::string& key) const;
  /// In seconds from the epoch.
  [[nodiscard]] std::optional<std::int64_t> date(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
  /// A table whose keys are the user's own.
  [[nodiscard]] std::map<std::string, std::string> dictionary(const std::string& key) const;
  [[nodiscard]] const toml::table* table(const std::string& key) const;
  [[nodiscard]] std::vector<const toml::table*> tables(const std::string& key) const;

  [[nodiscard]] const toml::node* find(const std::string& key) const { return table_.get(key); }
  /// "guidart.toml:12": where `key` is, or the table if it has no such key.
  [[nodiscard]] std::string place(const std::string& key) const;
  [[noreturn]] void fail(const std::string& key, const std::string& problem,
                         const std::string& hint) const;

private:
  template <typename Value>
  std::optional<Value> exactly(const std::string& key, const char* kind, const char* example) const;

  const toml::table& table_;
  fs::path file_;
};

} // namespace guidart
