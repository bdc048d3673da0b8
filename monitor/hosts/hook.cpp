#include "monitor/hosts/hook.hpp"

#include <fmt/format.h>

#include "monitor/hosts/reading.hpp"
#include "monitor/logs/turns.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor::hosts {
namespace {

std::string needed(logs::Json event, const char* key) {
  if (event[key].string().empty()) throw logs::Malformed{{fmt::format("it has no \"{}\"", key)}};
  return std::string(event[key].string());
}

guard::Message call_in(logs::Json event) {
  return {.run = needed(event, "session_id"),
          .id = needed(event, "tool_use_id"),
          .name = needed(event, "tool_name"),
          .body = event["tool_input"] ? as_json(event["tool_input"]) : "{}"};
}

std::string before_call(guard::Guard& guard, HookHost host, logs::Json event) {
  require_distinct_keys(event, 2);
  // Codex would run a call that gets `ask`.
  const guard::Answer answer =
      guard.receive(call_in(event), {host == HookHost::codex ? guard::Asking::never : guard::Asking::by_running});
  // An `allow` would skip the host's own question.
  if (answer.verdict == guard::Message::Verdict::accept) return "";
  return as_line({{"hookSpecificOutput",
                   {{"hookEventName", "PreToolUse"},
                    {"permissionDecision", answer.verdict == guard::Message::Verdict::ask ? "ask" : "deny"},
                    {"permissionDecisionReason", answer.message}}}});
}

guard::Answer after_call(guard::Guard& guard, logs::Json event, bool has_failed) {
  // A call that was interrupted may have done its work.
  if (event["is_interrupt"].is_true()) return {};
  const guard::Message call = call_in(event);
  guard::Message result{
      .type = guard::Message::Type::result, .run = call.run, .id = call.id, .is_negative = has_failed};
  read_result(event[has_failed ? "error" : "tool_response"], result);
  return guard.receive_ended(call, result);
}

guard::Answer after_prompt(guard::Guard& guard, logs::Json event) {
  if (event["source"] && event["source"].string() != "user") return {};
  if (!event["prompt"].is_string()) throw logs::Malformed{{"it has no \"prompt\""}};
  guard::Message turn{.type = guard::Message::Type::user, .run = needed(event, "session_id")};
  if (!logs::append_own_words(turn.body, event["prompt"].string())) turn.type = guard::Message::Type::lost;
  return turn.body.empty() && turn.type == guard::Message::Type::user ? guard::Answer() : guard.receive(turn);
}

}  // namespace

std::string answer_hook(guard::Guard& guard, HookHost host, std::string event) {
  try {
    logs::JsonParser parser;
    const logs::Json json = parse_whole(parser, std::move(event));
    const std::string name = needed(json, "hook_event_name");
    if (name == "PreToolUse") return before_call(guard, host, json);
    if (snake_case(name) == "pre_tool_use") throw logs::Malformed{{fmt::format("{} is not PreToolUse", compact(name))}};
    guard::Answer answer;
    if (name == "PostToolUse" || name == "PostToolUseFailure") answer = after_call(guard, json, name != "PostToolUse");
    if (name == "UserPromptSubmit") answer = after_prompt(guard, json);
    if (!answer.reason.empty()) throw InputError({}, answer.message);
    return "";
  } catch (const logs::Malformed& malformed) {
    throw InputError({}, "the hook's event cannot be read: " + malformed.cause.message);
  }
}

}  // namespace orcheck::monitor::hosts
