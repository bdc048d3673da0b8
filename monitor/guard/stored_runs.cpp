#include "monitor/guard/stored_runs.hpp"

#include <deque>

#include "monitor/guard/state_file.hpp"

namespace orcheck::monitor::guard {
namespace {

/// Puts the messages of one run together as the entries of a log.
class StoredRun {
 public:
  explicit StoredRun(const logs::LogVisitor& visitor) : visitor_(visitor) {}

  /// Its number in the file stands for a line.
  void add(const Message& message, std::int64_t row) {
    using enum Message::Type;
    if (now_ == 0) log.line = row;
    now_ += 2;
    if (message.type == result) return finish(message);
    if (message.type == answer) return withdraw(message.id);
    if (message.type == end) return;
    if (message.type == lost) visitor_.on_unread({row, "a message that the guard could not read, of the type", "lost"});
    // No rule of the model would make a finding of these.
    for (const std::string_view reason : {"unnamed", "missing", "misfit", "fault", "limit"}) {
      if (message.proceeds && message.reason == reason)
        visitor_.on_unread({row, "a call that only --observe let through, with the reason", reason});
    }
    if (message.type != call) return void(add_entry(message));
    const bool awaits_answer = message.verdict == Message::Verdict::ask && !message.proceeds;
    if (awaits_answer || message.proceeds) withdraw(message.id);
    const std::size_t first = log.entries.size();
    for (const Message& yes : message.proceeds ? yeses_to(message) : std::vector<Message>())
      add_entry(yes).is_doubtful = true;
    logs::LogEntry& entry = add_entry(message);
    entry.is_doubtful = message.proceeds;
    entry.is_never_rejected = awaits_answer || (message.proceeds && message.grants.empty());
    if (awaits_answer) questions_[message.id] = first;
    if (message.proceeds) in_flight_[message.id] = {first, log.entries.size() - 1};
  }

  logs::LogRun log;

 private:
  logs::LogEntry& add_entry(const Message& message) {
    logs::LogEntry& entry = log.entries.emplace_back(entry_of(messages_.emplace_back(message), texts_.emplace_back()));
    entry.issued_at = entry.answered_at = now_;
    return entry;
  }

  /// The call comes again, with its verdict.
  void withdraw(const std::string& id) {
    if (const auto question = questions_.extract(id)) log.entries[question.mapped()].name = "";
  }

  void finish(const Message& result) {
    const auto [first, last] = in_flight_.at(result.id);
    in_flight_.erase(result.id);
    for (std::size_t index = first; index <= last; ++index) log.entries[index].is_doubtful = false;
    logs::LogEntry& entry = log.entries[last];
    entry.text = texts_.emplace_back(result.body);
    entry.answered = entry.is_never_rejected = true;
    entry.flagged = result.is_negative;
    entry.answered_at = now_;
  }

  const logs::LogVisitor& visitor_;
  std::int64_t now_ = 0;
  std::deque<Message> messages_;
  std::deque<std::string> texts_;
  std::map<std::string, std::size_t> questions_;
  std::map<std::string, std::pair<std::size_t, std::size_t>> in_flight_;  ///< The entries of its yeses, and its own.
};

}  // namespace

std::string read_log_or_state(const std::string& path, const logs::LogVisitor& visitor) {
  if (!is_sqlite_file(path)) return logs::read_log(path, visitor);
  StateFile file(path, StateFile::Use::read);
  std::int64_t number = 0;
  file.for_each_run([&](const std::string& name) {
    StoredRun run(visitor);
    run.log = {.number = ++number, .label = name};
    file.for_each_message([&](const Message& message, std::int64_t row) { run.add(message, row); });
    std::erase_if(run.log.entries, [](const logs::LogEntry& entry) {
      return entry.kind == logs::LogEntry::Kind::call && entry.name.empty();
    });
    visitor.on_run(run.log);
  });
  if (number == 0) visitor.on_fault({.message = "this state file holds no run"});
  return "a guard's state";
}

}  // namespace orcheck::monitor::guard
