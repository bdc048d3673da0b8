#include "monitor/guard/state_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "monitor/guard/database.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr std::int64_t application_id = 0x6F726368;  // "orch"
constexpr std::int64_t format_version = 1;

constexpr const char* schema = R"(
CREATE TABLE runs (id INTEGER PRIMARY KEY, name TEXT NOT NULL, ended INTEGER NOT NULL DEFAULT 0, reader TEXT);
CREATE UNIQUE INDEX open_runs ON runs (name) WHERE NOT ended;
CREATE TABLE messages (
  number INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES runs, time INTEGER NOT NULL, type TEXT NOT NULL,
  id TEXT, name TEXT, namespace TEXT, body TEXT, negative INTEGER,
  verdict TEXT, proceeds INTEGER, reason TEXT, authority TEXT, grants TEXT);
CREATE INDEX messages_of_run ON messages (run);
CREATE TABLE cache (run INTEGER, key BLOB, value BLOB, PRIMARY KEY (run, key)) WITHOUT ROWID;
)";

template <class Enum>
Enum named(const Database& database, const std::string& name, Enum last) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name == name_of(static_cast<Enum>(number))) return static_cast<Enum>(number);
  }
  database.fail(fmt::format("a message in it has '{}', which means nothing", name));
}

}  // namespace

StateFile::StateFile(const std::string& path, Use use) {
  if (use == Use::guard) {
    lock_.fd = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    // SQLite does not wait for another process that is turning a new file into a database.
    if (lock_.fd < 0 || flock(lock_.fd, LOCK_EX) != 0) refuse_state_file(path, std::generic_category().message(errno));
  }
  database_ = std::make_unique<Database>(path, use == Use::read);
  set_up(use);
  if (use == Use::guard) flock(lock_.fd, LOCK_UN);
}

StateFile::~StateFile() = default;

void StateFile::set_up(Use use) {
  const bool is_new = use == Use::guard && database_->number_from("SELECT count(*) FROM sqlite_master") == 0;
  if (!is_new && database_->number_from("PRAGMA application_id") != application_id)
    database_->fail("it is the database of another program");
  if (const std::int64_t version = database_->number_from("PRAGMA user_version"); version > format_version)
    database_->fail(fmt::format("it has format {}, from a later release of orcheck", version));
  if (use == Use::read) return database_->run("BEGIN");
  struct stat status {};
  if (fstat(lock_.fd, &status) != 0 || !S_ISREG(status.st_mode)) database_->fail("it is no ordinary file");
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0 && fchmod(lock_.fd, S_IRUSR | S_IWUSR) != 0)
    database_->fail("others can read it");
  database_->run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  if (!is_new) return;
  begin();
  database_->run_script(schema);
  database_->run_script(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, format_version).c_str());
  commit();
}

void StateFile::begin() { database_->run("BEGIN IMMEDIATE"); }
void StateFile::commit() { database_->run("COMMIT"); }

bool StateFile::select_run(const std::string& name, const std::string& reader) {
  database_->run("INSERT OR IGNORE INTO runs (name) VALUES (?)", name);
  {
    Database::Query row = database_->query("SELECT id, reader FROM runs WHERE name = ? AND NOT ended", name);
    if (!row.next()) database_->fail("it has lost a run");
    run_ = row.integer(0);
    if (row.text(1) == reader) return true;
  }
  database_->run("DELETE FROM cache WHERE run = ?", run_);
  database_->run("UPDATE runs SET reader = ? WHERE id = ?", reader, run_);
  return false;
}

void StateFile::end_run() {
  database_->run("DELETE FROM cache WHERE run = ?", run_);
  database_->run("UPDATE runs SET ended = 1, reader = NULL WHERE id = ?", run_);
}

void StateFile::append(const Message& message) {
  database_->run("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run_,
                 message.time.value(), std::string_view(name_of(message.type)), message.id, message.name, message.space,
                 message.body, message.is_negative, std::string_view(name_of(message.verdict)), message.proceeds,
                 message.reason, message.authority, message.grants);
}

void StateFile::for_each_message(const std::function<void(const Message&, std::int64_t number)>& visit) {
  Database::Query rows = database_->query(
      "SELECT type, id, name, namespace, body, negative, time, verdict, proceeds, reason, authority, grants, number "
      "FROM messages WHERE run = ? ORDER BY number",
      run_);
  while (rows.next()) {
    visit({named(*database_, rows.text(0), Message::Type::lost), "", rows.text(1), rows.text(2), rows.text(3),
           rows.text(4), rows.integer(5) != 0, rows.integer(6), named(*database_, rows.text(7), Message::Verdict::ask),
           rows.integer(8) != 0, rows.text(9), rows.text(10), rows.text(11)},
          rows.integer(12));
  }
}

void StateFile::for_each_run(const std::function<void(const std::string& name)>& visit) {
  Database::Query rows =
      database_->query("SELECT id, name FROM runs WHERE id IN (SELECT run FROM messages) ORDER BY id");
  while (rows.next()) {
    run_ = rows.integer(0);
    visit(rows.text(1));
  }
}

std::optional<std::string> StateFile::find(const std::string& key) {
  Database::Query row =
      database_->query("SELECT value FROM cache WHERE run = ? AND key = ?", run_, Database::Blob{key});
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

void StateFile::set(const std::string& key, const std::optional<std::string>& value) {
  if (!value) return database_->run("DELETE FROM cache WHERE run = ? AND key = ?", run_, Database::Blob{key});
  database_->run("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", run_, Database::Blob{key}, Database::Blob{*value});
}

std::optional<std::pair<std::string, std::string>> StateFile::last(const std::string& lowest,
                                                                   const std::string& bound) {
  Database::Query row =
      database_->query("SELECT key, value FROM cache WHERE run = ? AND key >= ? AND key < ? ORDER BY key DESC LIMIT 1",
                       run_, Database::Blob{lowest}, Database::Blob{bound});
  return row.next() ? std::optional(std::pair(row.text(0), row.text(1))) : std::nullopt;
}

bool is_sqlite_file(const std::string& path) {
  constexpr std::string_view header("SQLite format 3");
  std::string start(header.size(), ' ');
  // What is read from a pipe would be gone.
  if (std::error_code error; std::filesystem::is_regular_file(path, error))
    std::ifstream(path).read(start.data(), std::ssize(start));
  return start == header;
}

}  // namespace orcheck::monitor::guard
