#include "monitor/logs/suspects.hpp"

#include <re2/re2.h>
#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr int deepest_look = 24;

/// Producers repeat the message itself in these.
constexpr std::string_view echoes[]{"additional_kwargs", "provider_specific_fields", "raw_data",
                                    "response_metadata", "tool_call_chunks",         "usage",
                                    "usage_metadata"};

/// Beside a run, benchmarks keep the calls that they expect in these.
constexpr std::string_view expectations[]{"info", "reward_info", "task", "tasks"};

bool holds_call(Json value, int depth) {
  if (value.is_string()) return spells_call(value.string());
  bool found = is_like_call(value);
  const auto look_into = [&](Json inner) { found = found || (depth > 0 && holds_call(inner, depth - 1)); };
  value.each(look_into);
  value.each_member([&](std::string_view /*key*/, Json inner) { look_into(inner); });
  return found;
}

}  // namespace

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::search(text.begin(), text.end(), word.begin(), word.end(),
                       [](char has, char wanted) { return lowered(has) == wanted; }) != text.end();
  });
}

bool is_like_call(Json value) {
  constexpr std::string_view names[]{"name", "tool", "tool_name", "toolName", "function"};
  constexpr std::string_view arguments[]{"args",      "arguments",  "input",       "inputs", "kwargs",
                                         "tool_args", "tool_input", "tool_kwargs", "params", "parameters"};
  const Json given = value.first_of(arguments);
  const bool is_schema = given["properties"].is_object() || mentions(given["type"].string(), {"object"});
  return given && !is_schema && !value["description"] && value.first_of(names).is_string();
}

bool spells_call(std::string_view text) {
  static const RE2 call(
      R"(["'](name|tool|tool_?[nN]ame)\\*["']: ?\\*["'][\w.-]+\\*["'], ?\\*["'])"
      R"((args|arguments|input|parameters|tool_input)\\*["']:|["'](tool_calls\\*["']: ?\[ ?\{|functionCall\\*["']: ?\{))");
  return text.find('{') != std::string_view::npos && RE2::PartialMatch(text, call);
}

bool may_hold_calls(std::string_view key, Json value) {
  const bool is_named_so = key != "tools" && mentions(key, {"tool", "call", "function", "action", "invoc", "command",
                                                            "step", "observation", "recipient"});
  if (value.is_string() && is_named_so) return !value.string().empty() && !mentions(key, {"id", "choice"});
  if (std::ranges::binary_search(echoes, key)) return false;
  return (is_named_so && value.size() > 0) || holds_call(value, deepest_look);
}

bool may_hold_calls_beside_run(std::string_view key) { return !std::ranges::binary_search(expectations, key); }
bool holds_call(Json value) { return holds_call(value, deepest_look); }

bool may_hold_steps(std::string_view key) {
  return mentions(key, {"call", "step", "action", "invoc", "event", "traj", "history", "turn", "message", "contents",
                        "result", "agent", "span"});
}

std::string_view call_mark_in(std::string_view text) {
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    for (const std::string_view mark :
         {"<tool_call", "<tool_use", "<tool_name>", "<function=", "<function_calls", "<invoke ", "<execute_",
          "<write_to_file>", "<|python_tag|>", "<|tool_call", "<｜tool"}) {
      if (text.substr(at).starts_with(mark)) return mark;
    }
  }
  for (const std::string_view mark : {"[TOOL_CALLS]", "Action Input:", "```tool_code"}) {
    if (text.find(mark) != std::string_view::npos) return mark;
  }
  if (text.starts_with("Thought:") && text.find("<code>") != std::string_view::npos) return "<code>";
  return spells_call(text) ? "JSON" : "";
}

}  // namespace orcheck::monitor::logs
