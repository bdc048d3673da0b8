#include "monitor/logs/runs.hpp"
#include "monitor/logs/timestamp.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace orcheck::monitor::logs {

void Runs::begin(std::int64_t line) {
  finish();
  ++run_.number;
  run_.line = line;
}

void Runs::damage() {
  if (std::exchange(damaged_, true)) return;
  const auto open = [](const LogEntry& entry) { return entry.kind == LogEntry::Kind::call && !entry.answered; };
  run_.entries.erase(std::ranges::find_if(run_.entries, open), run_.entries.end());
  unanswered_ = decltype(unanswered_)();
}

void Runs::finish() {
  if (confirmed_) {
    any_visited_ = true;
    std::erase_if(run_.entries,
                  [](const LogEntry& entry) { return entry.kind == LogEntry::Kind::call && entry.name.empty(); });
    visitor_.on_run(run_);
  }
  confirmed_ = damaged_ = false;
  now_ = 0;
  run_.stray_results = 0;
  run_.label.clear();
  agent_text_.clear();
  run_.entries.clear();
  shadowed_.clear();
  unanswered_ = decltype(unanswered_)();  // To clear it would take as long as it ever was large.
  texts_.release();
}

void Runs::say(std::string_view text) {
  if (text.empty()) return;
  add({.kind = LogEntry::Kind::user,
       .arguments = agent_text_,
       .text = text,
       .issued_at = now_ + 1,
       .answered_at = now_ + 1,
       .time = stamp_milliseconds(stamp_)});
  now_ += 2;
  agent_text_.clear();
}

// The clock stands still between calls, so those with no answer between them are issued together.
void Runs::call(std::string_view id, std::string_view name, std::string_view arguments, std::string_view space) {
  if (damaged_) return;
  const std::string qualified = space.empty() ? "" : fmt::format("{}.{}", space, name);
  add({.name = space.empty() ? name : qualified,
       .arguments = arguments,
       .issued_at = now_,
       .time = stamp_milliseconds(stamp_),
       .namespace_size = space.size()});
  shadowed_.resize(size());
  await(id, size() - 1);
}

void Runs::await(std::string_view id, std::size_t index) {
  shadowed_[index] = std::exchange(unanswered_.try_emplace(keep(id), none).first->second, index);
}

std::size_t Runs::take_awaiting(std::string_view id) {
  const auto found = unanswered_.find(id);
  if (found == unanswered_.end()) return none;
  const std::size_t index = std::exchange(found->second, shadowed_[found->second]);
  if (found->second == none) unanswered_.erase(found);
  return index;
}

void Runs::defer(std::string_view id, std::string_view new_id, bool is_running) {
  const std::size_t index = take_awaiting(id);
  if (index == none) return;
  run_.entries[index].is_doubtful = is_running;
  await(new_id, index);
}

void Runs::withdraw(std::string_view id) {
  if (const std::size_t index = take_awaiting(id); index != none) run_.entries[index] = {.answered = true};
}

void Runs::answer(std::string_view id, Answer answer) {
  const std::size_t index = take_awaiting(id);
  if (index == none) {
    run_.stray_results += damaged_ ? 0 : 1;
    return;
  }
  LogEntry& entry = run_.entries[index];
  entry.is_doubtful = false;
  entry.text = keep(answer.text);
  entry.answered = true;
  entry.flagged = answer.flagged;
  entry.reads_as_error = answer.reads_as_error;
  entry.answered_at = now_ + 1;
  now_ += 2;
}

void Runs::add(LogEntry entry) {
  if (damaged_) return;
  for (std::string_view* text : {&entry.name, &entry.arguments, &entry.text}) *text = keep(*text);
  run_.entries.push_back(entry);
}

void Runs::note_format(std::string_view name) {
  if (std::ranges::find(formats_, name) == formats_.end()) formats_.push_back(name);
}

std::size_t Runs::awaiting(std::string_view id) const {
  const auto found = unanswered_.find(id);
  return found == unanswered_.end() ? none : found->second;
}

std::string Runs::formats() const { return formats_.empty() ? "messages" : fmt::to_string(fmt::join(formats_, ", ")); }

std::string_view Runs::keep(std::string_view text) {
  if (text.empty()) return "";
  char* kept = static_cast<char*>(texts_.allocate(text.size(), 1));
  return {kept, text.copy(kept, text.size())};
}

}  // namespace orcheck::monitor::logs
