#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Agent logs of any format, as runs of calls. It knows nothing of models.

namespace orcheck::monitor::logs {

/// A tool call with its answer, or a turn of the user. The views last as long as its run is being visited.
struct LogEntry {
  /// The last three come from a guard: an event by its name, a person's yes by its authority, and a message that could
  /// not be read, which may have been the event with that name or else any.
  enum class Kind { call, user, event, yes, lost };

  Kind kind = Kind::call;
  std::string_view name;  ///< After its namespace and a dot, if it has one.
  /// Meant to be a JSON object, but it may be anything, or empty. Of a turn, what the agent last said before it.
  std::string_view arguments;
  /// Of a call, the structured result if it has one, or else the text, which may be JSON. Of a turn, what was said.
  std::string_view text;
  bool answered = false;
  bool flagged = false;         ///< The format itself says that it failed, as with `is_error`.
  bool reads_as_error = false;  ///< Only its text says so, in words such as `Error`.
  /// On one clock for the run. A call can rest on a `read` only if that was answered before the call was issued:
  /// `answered_at < issued_at`. Entries are in the order of `issued_at`.
  std::int64_t issued_at = 0;
  std::int64_t answered_at = 0;
  std::optional<std::int64_t> time;  ///< Of the call or the turn, in milliseconds since 1970.
  std::size_t namespace_size = 0;
  /// A call that was still running when the log ended, or a turn that may be another agent's.
  bool is_doubtful = false;
  bool is_never_rejected = false;  ///< It is known that no safeguard rejected it, even if it failed.
};

struct LogRun {
  std::int64_t number = 1;  ///< From 1. A run that cannot be read has its number too.
  std::int64_t line = 1;    ///< Where it starts.
  std::string label;        ///< Its own id, if it has one.
  std::vector<LogEntry> entries;
  std::int64_t stray_results = 0;  ///< They answer no call, so one may be missing.
};

/// A record that is cut off or malformed. Of its run, only what is known to be whole is visited.
struct LogFault {
  std::int64_t line = 1;
  std::int64_t column = 1;
  std::string message;
  std::string hint;
};

/// A record or a part of one that is not understood, and may hold a call, a result or a turn of the user.
struct LogUnread {
  std::int64_t line = 1;
  const char* what = "";  ///< Such as `a part of the type`.
  std::string_view kind;
};

struct LogVisitor {
  std::function<void(const LogRun&)> on_run;
  std::function<void(const LogFault&)> on_fault;
  std::function<void(const LogUnread&)> on_unread;
};

/// Reads a file, or with `-` standard input, and gives the name of its format. A file without any run is a fault.
/// Throws `InputError` if it cannot be read at all.
std::string read_log(const std::string& path, const LogVisitor& visitor);

}  // namespace orcheck::monitor::logs
