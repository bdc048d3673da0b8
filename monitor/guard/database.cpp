#include "monitor/guard/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>

#include "support/source.hpp"

namespace orcheck::monitor::guard {

Database::Query::Query(const Database& database, sqlite3_stmt* statement)
    : database_(database), statement_(statement, sqlite3_reset) {}

bool Database::Query::next() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
  return code == SQLITE_ROW;
}

std::int64_t Database::Query::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string Database::Query::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(statement_.get(), column)};
}

void Database::Query::bind(int index, std::int64_t number) {
  database_.check(sqlite3_bind_int64(statement_.get(), index, number));
}

void Database::Query::bind(int index, std::string_view text) {
  database_.check(sqlite3_bind_text64(statement_.get(), index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Database::Query::bind(int index, Blob blob) {
  database_.check(sqlite3_bind_blob64(statement_.get(), index, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC));
}

Database::Database(std::string path, bool is_read_only) : path_(std::move(path)), connection_(nullptr, sqlite3_close) {
  constexpr int patience_ms = 20'000;
  sqlite3* connection = nullptr;
  // SQLite gives `:memory:` and `file:…` a meaning of their own, unless the path is absolute.
  const int code =
      sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(connection);
  check(code);
  // SQLite's own handler soon waits for 100 ms at a time, in which a busy process takes the lock again and again.
  sqlite3_busy_handler(
      connection, [](void* /*unused*/, int tries) { return tries < patience_ms && sqlite3_sleep(1) > 0 ? 1 : 0; },
      nullptr);
  if (is_read_only) run("PRAGMA query_only = ON");
}

void refuse_state_file(const std::string& path, const std::string& cause) {
  throw InputError({}, fmt::format("cannot use the state file '{}': {}", path, cause));
}

void Database::check(int code) const {
  if (code != SQLITE_OK) fail(sqlite3_errmsg(connection_.get()));
}

sqlite3_stmt* Database::prepared(const char* sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
  return statements_.try_emplace(sql, statement, sqlite3_finalize).first->second.get();
}

void Database::run_script(const char* sql) { check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr)); }

std::int64_t Database::number_from(const char* sql) {
  Query rows = query(sql);
  return rows.next() ? rows.integer(0) : 0;
}

}  // namespace orcheck::monitor::guard
