#pragma once

#include "monitor/guard/guard.hpp"
#include "monitor/logs/json.hpp"

namespace orcheck::monitor::hosts {

class LineSession {
 public:
  explicit LineSession(guard::Guard& guard) : guard_(guard) {}

  /// Gives one line, with its line break.
  std::string answer(const std::string& line, bool is_whole);

  std::int64_t unread = 0;  ///< The lines that were not understood.

 private:
  std::string answer_unread(const std::string& line, bool is_json, const std::string& cause);

  guard::Guard& guard_;
  logs::JsonParser parser_;
  std::int64_t number_ = 0;
};

/// Answers each line of standard input with one on standard output. Gives how many lines were not understood.
/// Throws `InputError` if an answer cannot be written.
std::int64_t serve_lines(guard::Guard& guard);

}  // namespace orcheck::monitor::hosts
