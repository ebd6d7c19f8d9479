#include "guidart/store/database.h"

#include "guidart/model/error.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <utility>

namespace guidart {
namespace {

constexpr int busy_timeout_ms = 10'000;

SQLite::Statement prepare(const SQLite::Database& connection, const char* sql,
                          const std::vector<Database::Value>& parameters) {
  SQLite::Statement statement(connection, sql);
  for (int index = 1; const Database::Value& value : parameters) {
    if (const auto* bytes = std::get_if<std::string>(&value)) {
      statement.bind(index++, static_cast<const void*>(bytes->c_str()),
                     static_cast<int>(bytes->size()));
    } else {
      statement.bind(index++, std::get<std::int64_t>(value));
    }
  }
  return statement;
}

} // namespace

Database::Database(fs::path path, const Format& format, Access access)
    : path_(std::move(path)), kind_(format.name) {
  guarded([&] {
    // Even a reader opens for writing where it may: it must roll back what a killed writer left.
    connection_ = std::make_unique<SQLite::Database>(
        path_, SQLite::OPEN_READWRITE | (access == Access::write ? SQLite::OPEN_CREATE : 0),
        busy_timeout_ms);
    if (access == Access::write && connection_->execAndGet("PRAGMA page_count").getInt() == 0) {
      connection_->exec(
          fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT;",
                      format.application_id, format.version, format.schema));
    }
    check_format(format);
  });
}

Database::~Database() = default;

void Database::check_format(const Format& format) {
  if (connection_->execAndGet("PRAGMA application_id").getInt() != format.application_id) {
    fail_as_damaged("it is not a " + kind_ + " of guidart's");
  }
  if (const int version = connection_->execAndGet("PRAGMA user_version").getInt();
      version != format.version) {
    throw ToolError(ExitStatus::cannot_test,
                    fmt::format("{} has format {}, which is {} than this guidart's format {}",
                                path_.string(), version,
                                version > format.version ? "newer" : "older", format.version),
                    "Use the guidart that wrote it, or a later one.");
  }
  if (const std::string result = connection_->execAndGet("PRAGMA quick_check(1)").getString();
      result != "ok") {
    fail_as_damaged("SQLite's check of it fails");
  }
}

void Database::guarded(const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  try {
    work();
  } catch (const ToolError&) {
    throw;
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
      fail_as_damaged(error.what());
    }
    throw ToolError(
        ExitStatus::cannot_test, fmt::format("cannot use {}: {}", path_.string(), error.what()),
        "Check the free space and the folder's permissions. What was stored before is intact.");
  } catch (const std::exception& error) {
    fail_as_damaged(error.what());
  }
}

std::int64_t Database::execute(const char* sql, const std::vector<Value>& parameters) {
  std::int64_t row = 0;
  guarded([&] {
    if (!std::exchange(in_transaction_, true)) {
      connection_->exec("BEGIN IMMEDIATE");
    } else if (sqlite3_get_autocommit(connection_->getHandle()) != 0) {
      // SQLite has rolled back after an error. Later rows could refer to those that it dropped.
      throw SQLite::Exception("an earlier write failed", SQLITE_IOERR);
    }
    prepare(*connection_, sql, parameters).exec();
    row = connection_->getLastInsertRowid();
  });
  return row;
}

void Database::query(const char* sql, const std::vector<Value>& parameters,
                     const std::function<void(const Row&)>& visit) {
  guarded([&] {
    SQLite::Statement statement = prepare(*connection_, sql, parameters);
    while (statement.executeStep()) {
      Row row;
      for (int i = 0; i < statement.getColumnCount(); ++i) {
        const SQLite::Column column = statement.getColumn(i);
        row.values.push_back(column.isInteger() ? Value(column.getInt64())
                                                : Value(column.getString()));
      }
      visit(row);
    }
  });
}

void Database::commit() {
  guarded([&] {
    if (in_transaction_) {
      connection_->exec("COMMIT");
      in_transaction_ = false;
    }
  });
}

void Database::compact() {
  guarded([&] { connection_->exec("VACUUM"); });
}

void Database::put_document(const std::string& name, std::string_view content) {
  execute("INSERT OR REPLACE INTO documents VALUES (CAST(? AS TEXT), ?)",
          {name, compress(content)});
}

bool Database::read_document(const std::string& name,
                             const std::function<void(const std::string&)>& read) {
  bool found = false;
  query("SELECT content FROM documents WHERE name = CAST(? AS TEXT)", {name}, [&](const Row& row) {
    read(decompress(row.bytes(0)));
    found = true;
  });
  return found;
}

void Database::fail_as_damaged(const std::string& detail) const {
  throw ToolError(ExitStatus::cannot_test, fmt::format("{} is damaged: {}", path_.string(), detail),
                  kind_ == "baseline"
                      ? "Restore it from a copy, such as baseline.previous.db, or record a new one."
                      : "Restore it from a copy, or delete it to start a new history.");
}

} // namespace guidart
