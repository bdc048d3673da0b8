#include "monitor/guard/exchange.hpp"

#include <fmt/format.h>

#include <chrono>

#include "frontend/diagnostics.hpp"
#include "monitor/guard/decision.hpp"
#include "monitor/guard/wording.hpp"
#include "support/json.hpp"

namespace orcheck::monitor::guard {
namespace {

/// The order of the members does not matter.
bool is_same_call(const Message& one, const Message& other) {
  const auto parsed = [](const std::string& text) { return nlohmann::json::parse(text, nullptr, false); };
  return one.name == other.name && one.space == other.space &&
         (one.body == other.body || parsed(one.body) == parsed(other.body));
}

std::int64_t clock_time() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

}  // namespace

std::string Exchange::keep(Message message) { return run.apply(kept.emplace_back(std::move(message))); }

Answer Exchange::verdict_on(Message& call, const Host& asker) {
  std::string room;
  Mapping& mapping = run.policy.mapping;
  const std::string_view tool = mapping.tool_for(entry_of(call, room));
  const Mapping::Standing standing = mapping.standing_of(tool);
  if (standing == Mapping::Standing::named) return decide(run, call, asker);
  if (standing == Mapping::Standing::ignored || options.accepts_unnamed) return {Message::Verdict::accept};
  std::string hint = frontend::did_you_mean(tool, mapping.names());
  for (const std::string_view own : mapping.names()) {
    if (tool.ends_with(fmt::format("__{}", own)) || tool.ends_with(fmt::format(".{}", own)))
      hint = fmt::format("it has {}, but of another service.", own);
  }
  return rejection_of(
      call, "unnamed",
      hint.empty() ? "The model does not name this tool." : "The model does not name this tool: " + hint);
}

Answer Exchange::settle(Message call, const Host& asker) {
  Answer answer = verdict_on(call, asker);
  if (answer.verdict == Message::Verdict::hold) return answer;
  call.verdict = answer.verdict;
  call.reason = answer.reason;
  call.proceeds = options.observes || answer.verdict == Message::Verdict::accept ||
                  (answer.verdict == Message::Verdict::ask && asker.asking == Asking::by_running);
  if (options.observes) call.grants.clear();
  keep(std::move(call));
  return answer;
}

Answer Exchange::receive_call(Message call) {
  const std::optional<OpenCall> open = run.open_call(call.id);
  if (open && !is_same_call(open->message, call))
    return rejection_of(call, "duplicate", "Another call has its id, and has not ended.");
  if (open && open->message.proceeds && open->message.grants.empty()) return {Message::Verdict::accept};
  if (open && open->message.proceeds)
    return {Message::Verdict::ask, open->message.reason, question_text(call, {open->message.authority}, "")};
  return settle(std::move(call), {host.asking, options.observes ? nullptr : host.awaits});
}

Answer Exchange::receive_answer(const Message& answer) {
  const std::optional<OpenCall> open = run.open_call(answer.id);
  if (open && open->message.proceeds && open->message.grants.empty() && !answer.is_negative)
    return {Message::Verdict::accept};
  if (!open || open->message.proceeds)
    return {Message::Verdict::reject, "unasked", "No call with this id is waiting for an answer."};
  keep(answer);
  Message call = open->message;
  call.time = answer.time;
  for (Message& yes : answer.is_negative ? std::vector<Message>() : yeses_to(call)) keep(std::move(yes));
  call.authority.clear();
  call.grants.clear();
  if (!answer.is_negative) return settle(std::move(call), {Asking::never, host.awaits});
  call.verdict = Message::Verdict::reject;
  keep(call);
  return rejection_of(call, call.reason, "A person was asked, and said no.");
}

Answer Exchange::receive_ended(Message call, Message result) {
  const std::optional<OpenCall> open = run.open_call(call.id);
  const bool is_open = open && open->message.proceeds;
  if (!is_open || !is_same_call(open->message, call)) {
    // It ran with other arguments, and so not with these.
    if (is_open) receive({.type = Message::Type::result, .id = call.id, .is_negative = true});
    call.time = std::max(clock_time(), run.counters().time);
    call.proceeds = true;
    keep(std::move(call));
  }
  return receive(std::move(result));
}

Answer Exchange::receive(Message message) {
  using enum Message::Type;
  const LiveRun::Counters counters = run.counters();
  message.time = std::max(message.time.value_or(clock_time()), counters.time);
  if (counters.messages >= most_messages && message.type != end) {
    return {message.type == call || message.type == answer ? Message::Verdict::reject : Message::Verdict::none, "limit",
            fmt::format("This run has had {} messages, which is the limit.", most_messages)};
  }
  if (message.type == call) return receive_call(std::move(message));
  if (message.type == answer) return receive_answer(message);
  if (message.type == result) {
    const std::optional<OpenCall> open = run.open_call(message.id);
    if (!open || !open->message.proceeds) return {.reason = "unasked", .message = "No call with this id is in flight."};
  }
  std::string problem;
  if (message.type == event && !has_event(run.policy.model, message.name)) {
    problem = fmt::format("the model has no event {} of the world or the user", compact(message.name));
  }
  problem += keep(std::move(message));
  return problem.empty()
             ? Answer()
             : Answer{.reason = "misfit",
                      .message = fmt::format("Calls that depend on this message may be rejected: {}.", problem)};
}

}  // namespace orcheck::monitor::guard
