#pragma once

#include "guidart/model/compression.h"
#include "guidart/os/files.h"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

namespace SQLite {
class Database;
}

namespace guidart {

/// One SQLite file of guidart's. Any thread may use it. Every failure is a ToolError that names it.
class Database {
public:
  struct Format {
    /// "baseline" or "history".
    const char* name;
    int application_id;
    int version;
    std::string schema;
  };
  enum class Access { read, write };

  using Value = std::variant<std::int64_t, std::string>;
  struct Row {
    std::vector<Value> values;
    [[nodiscard]] std::int64_t number(std::size_t column) const {
      return std::get<0>(values.at(column));
    }
    [[nodiscard]] const std::string& bytes(std::size_t column) const {
      return std::get<1>(values.at(column));
    }
  };

  /// For writing, a missing file is created. What is written is kept only once it is committed.
  Database(fs::path path, const Format& format, Access access);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Returns the id of the row last inserted.
  std::int64_t execute(const char* sql, const std::vector<Value>& parameters = {});
  /// An exception from `visit` is taken to mean that the row is damaged.
  void query(const char* sql, const std::vector<Value>& parameters,
             const std::function<void(const Row&)>& visit);
  void commit();
  /// Gives back the room that rows written in no order have left. Nothing may be uncommitted.
  void compact();

  void put_document(const std::string& name, std::string_view content);
  /// Calls `read` with the document, if there is one.
  bool read_document(const std::string& name, const std::function<void(const std::string&)>& read);

  [[noreturn]] void fail_as_damaged(const std::string& detail) const;
  [[nodiscard]] const fs::path& path() const { return path_; }

private:
  void guarded(const std::function<void()>& work);
  void check_format(const Format& format);

  fs::path path_;
  std::string kind_;
  std::recursive_mutex mutex_;
  std::unique_ptr<SQLite::Database> connection_;
  bool in_transaction_ = false;
};

/// SQLite's integers are signed.
inline std::int64_t stored(std::uint64_t key) { return static_cast<std::int64_t>(key); }

} // namespace guidart
