#include "monitor/guard/guard.hpp"

#include <fmt/core.h>

#include "monitor/guard/exchange.hpp"
#include "monitor/guard/state_file.hpp"
#include "monitor/guard/wording.hpp"
#include "support/failure.hpp"

namespace orcheck::monitor::guard {

Guard::Guard(const Model& model, Options options)
    : options_(std::move(options)), policy_(std::make_unique<Policy>(model)) {}
Guard::~Guard() = default;

Answer Guard::in_run(const Message& message, const Job& job) {
  std::unique_ptr<LiveRun>& in_memory = runs_[message.run];
  std::optional<LiveRun> stored;
  if (options_.state.empty()) {
    if (!in_memory) in_memory = std::make_unique<LiveRun>(*policy_, nullptr);
  } else {
    if (!file_) file_ = std::make_unique<StateFile>(options_.state, StateFile::Use::guard);
    file_->begin();
    const bool is_current = file_->select_run(message.run, options_.reader);
    stored.emplace(*policy_, file_.get());
    if (!is_current) {
      file_->for_each_message([&](const Message& earlier, std::int64_t /*number*/) {
        stored->apply(earlier);
        stored->storage.journal.clear();
      });
    }
  }
  LiveRun& run = stored ? *stored : *in_memory;
  run.history.pending.clear();
  std::vector<Message> kept;
  if (const auto unkept = unkept_.find(message.run); unkept != unkept_.end()) {
    for (const std::string& event : unkept->second)
      Exchange{run, options_, {}, kept}.receive({.type = Message::Type::lost, .name = event, .time = message.time});
  }
  Answer answer = job(run, kept);
  if (stored) {
    for (const Message& each : kept) file_->append(each);
    if (message.type == Message::Type::end) file_->end_run();
    file_->commit();
  }
  run.storage.journal.clear();
  unkept_.erase(message.run);
  if (message.type == Message::Type::end) runs_.erase(message.run);
  return answer;
}

Answer Guard::in_transaction(const Message& message, const Job& job) {
  using enum Message::Type;
  Answer given;
  const std::optional<Failure> failure = failure_of([&] { given = in_run(message, job); });
  if (!failure) return enforced(std::move(given));
  // To close the file rolls it back, and the next message finds out whether it can be used again.
  file_.reset();
  if (const std::unique_ptr<LiveRun>& run = runs_[message.run]) run->storage.undo_to(0);
  if (failure_.empty()) failure_ = failure->message();
  if (message.type == user || message.type == event || message.type == lost) unkept_[message.run].insert(message.name);
  if (message.type == call || message.type == answer) return refuse("fault", failure->message());
  return {.reason = "fault", .message = visible(failure->message())};
}

Answer Guard::receive(Message message, const Host& host) {
  const Message heading{.type = message.type, .run = message.run, .name = message.name, .time = message.time};
  return in_transaction(heading, [&](LiveRun& run, std::vector<Message>& kept) {
    return Exchange{run, options_, host, kept}.receive(std::move(message));
  });
}

Answer Guard::receive_ended(const Message& call, const Message& result) {
  return in_transaction(result, [&](LiveRun& run, std::vector<Message>& kept) {
    return Exchange{run, options_, {}, kept}.receive_ended(call, result);
  });
}

Answer Guard::refuse(const std::string& reason, const std::string& cause) const {
  return enforced({Message::Verdict::reject, reason, fmt::format("The call is rejected: {}.", cause)});
}

Answer Guard::enforced(Answer answer) const {
  answer.message = visible(answer.message);
  if (options_.observes && (answer.verdict == Message::Verdict::reject || answer.verdict == Message::Verdict::ask))
    answer.observed = std::exchange(answer.verdict, Message::Verdict::accept);
  return answer;
}

void Guard::lose(const std::optional<std::string>& run, const std::string& event) {
  std::set<std::string> names{run.value_or("")};
  for (auto served = runs_.begin(); !run && served != runs_.end(); ++served) names.insert(served->first);
  // It must not move the clock of a run whose messages have their own times.
  for (const std::string& name : names) receive({.type = Message::Type::lost, .run = name, .name = event, .time = 0});
}

Coverage Guard::coverage() const {
  const Model& model = policy_->model;
  const LogBlock block = model.log ? *model.log : LogBlock{};
  Coverage coverage;
  for (int index = 0; index < std::ssize(model.events); ++index) {
    const Event& event = model.events[index];
    if (event.is_operation())
      (policy_->rules.has_rules[index] ? coverage.checked : coverage.unchecked).push_back(event.name);
    const auto has_line = [&](bool of_turn) {
      return std::ranges::any_of(
          block.lines, [&](const LogLine& line) { return line.event == index && line.tools.empty() == of_turn; });
    };
    const bool matters = std::ranges::any_of(policy_->cones.looks_at,
                                             [&](const std::set<int>& events) { return events.contains(index); });
    const bool is_asked = std::ranges::any_of(block.asks, [&](const LogAsk& ask) { return ask.line.event == index; });
    if (event.kind == Event::Kind::event && matters && !is_asked && !has_line(false))
      (has_line(true) ? coverage.from_turns : coverage.reported).push_back(event.name);
  }
  return coverage;
}

}  // namespace orcheck::monitor::guard
