#pragma once

#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "monitor/logs/log.hpp"

namespace orcheck::monitor::logs {

struct Answer {
  std::string_view text;
  bool flagged = false;
  bool reads_as_error = false;
};

/// Puts one run after another together, from what happens in them, and hands each to the visitor.
class Runs {
 public:
  explicit Runs(const LogVisitor& visitor) : visitor_(visitor) { run_.number = 0; }

  /// Finishes the run before. The new one has a number, but is visited only if it is confirmed.
  void begin(std::int64_t line);
  void confirm() { confirmed_ = confirmed_ || !damaged_; }
  /// Something of this run is lost. It ends before its first unanswered call, since that may be the answer.
  void damage();
  void finish();
  void label(std::string_view label) { run_.label = label; }

  /// The time of the calls and turns that follow, as the log has it.
  void stamp(std::string_view time) { stamp_ = time; }
  void say(std::string_view text);
  void hear_agent(std::string_view text, bool goes_on) {
    (goes_on ? agent_text_ += '\n' : agent_text_.erase()) += text;
  }
  void call(std::string_view id, std::string_view name, std::string_view arguments, std::string_view space = "");
  /// The answer to the call will come under another id. Until then, one that `is_running` may have taken effect.
  void defer(std::string_view id, std::string_view new_id, bool is_running);
  /// Takes back an unanswered call, since the next one is the same attempt.
  void withdraw(std::string_view id);
  void unread(std::int64_t line, const char* what, std::string_view kind) const {
    visitor_.on_unread({line, what, kind});
  }
  /// Goes to the latest unanswered call with this id, if there is one.
  void answer(std::string_view id, Answer answer);
  /// An entry that has its times already.
  void add(LogEntry entry);
  void note_format(std::string_view name);

  /// The index among the entries of the latest unanswered call with this id, or `none`.
  std::size_t awaiting(std::string_view id) const;
  static constexpr std::size_t none = -1;
  const LogEntry& entry(std::size_t index) const { return run_.entries[index]; }
  std::size_t size() const { return run_.entries.size(); }
  std::int64_t number() const { return run_.number; }
  bool is_blank() const { return !confirmed_ && !damaged_; }
  bool has_format() const { return !formats_.empty(); }
  bool any_visited() const { return any_visited_; }
  /// Of all calls so far.
  std::string formats() const;

 private:
  std::string_view keep(std::string_view text);
  void await(std::string_view id, std::size_t index);
  std::size_t take_awaiting(std::string_view id);

  const LogVisitor& visitor_;
  LogRun run_;
  bool confirmed_ = false;
  bool damaged_ = false;
  bool any_visited_ = false;
  std::int64_t now_ = 0;
  std::string stamp_;
  std::string agent_text_;
  std::pmr::monotonic_buffer_resource texts_{std::size_t{1} << 15};
  boost::unordered_flat_map<std::string_view, std::size_t> unanswered_;
  std::vector<std::size_t> shadowed_;  ///< For each call, the unanswered one that had its id before.
  std::vector<std::string_view> formats_;
};

}  // namespace orcheck::monitor::logs
