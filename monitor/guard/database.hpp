#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace orcheck::monitor::guard {

[[noreturn]] void refuse_state_file(const std::string& path, const std::string& cause);

/// A connection to SQLite, which keeps its statements prepared. A failure is an `InputError` that names the file.
class Database {
 public:
  struct Blob {
    const std::string& bytes;
  };

  /// The rows of one statement. What it gives lasts until the next row.
  class Query {
   public:
    Query(const Database& database, sqlite3_stmt* statement);

    bool next();
    std::int64_t integer(int column) const;
    std::string text(int column) const;

    void bind(int index, std::int64_t number);
    void bind(int index, std::string_view text);
    void bind(int index, Blob blob);

   private:
    const Database& database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;  ///< Only reset when it is let go.
  };

  Database(std::string path, bool is_read_only);

  /// `sql` is a literal. The arguments must outlive the query.
  template <class... Arguments>
  Query query(const char* sql, const Arguments&... arguments) {
    Query rows(*this, prepared(sql));
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, arguments), ...);
    return rows;
  }

  template <class... Arguments>
  void run(const char* sql, const Arguments&... arguments) {
    query(sql, arguments...).next();
  }

  void run_script(const char* sql);
  std::int64_t number_from(const char* sql);

  [[noreturn]] void fail(const std::string& cause) const { refuse_state_file(path_, cause); }

 private:
  sqlite3_stmt* prepared(const char* sql);
  void check(int code) const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace orcheck::monitor::guard
