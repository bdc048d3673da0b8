#include "monitor/logs/suspects.hpp"

#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr int deepest_look = 6;

/// Producers repeat the message itself, or the tools on offer, in these.
constexpr std::string_view echoes[]{"additional_kwargs",
                                    "provider_specific_fields",
                                    "raw_data",
                                    "response_metadata",
                                    "tool_call_chunks",
                                    "tools",
                                    "usage",
                                    "usage_metadata"};

bool has_name_and_arguments(Json value, int depth) {
  constexpr std::string_view names[]{"name", "tool", "tool_name", "toolName", "function"};
  constexpr std::string_view arguments[]{"args", "arguments", "input", "tool_input", "parameters", "params"};
  bool found = value.first_of(names) && value.first_of(arguments);
  const auto look_into = [&](Json inner) { found = found || (depth > 0 && has_name_and_arguments(inner, depth - 1)); };
  value.each(look_into);
  value.each_member([&](std::string_view /*key*/, Json inner) { look_into(inner); });
  return found;
}

}  // namespace

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return !std::ranges::search(text, word, {}, lowered).empty(); });
}

bool may_hold_calls(std::string_view key, Json value) {
  const bool is_named_so =
      mentions(key, {"tool", "call", "function", "action", "invoc", "command", "step", "observation"});
  if (value.is_string()) return is_named_so && !value.string().empty() && !mentions(key, {"id", "choice"});
  if (value.size() == 0 || std::ranges::binary_search(echoes, key)) return false;
  return is_named_so || has_name_and_arguments(value, deepest_look);
}

bool may_hold_steps(std::string_view key) {
  return mentions(key, {"call", "step", "action", "invoc", "event", "traj", "history", "turn", "message", "contents",
                        "result", "agent", "span"});
}

std::string_view call_mark_in(std::string_view text) {
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    for (const std::string_view mark :
         {"<tool_call", "<tool_use", "<function=", "<function_calls", "<invoke ", "<|python_tag|>"}) {
      if (text.substr(at).starts_with(mark)) return mark;
    }
  }
  if (text.starts_with("[TOOL_CALLS]")) return "[TOOL_CALLS]";
  return text.find("\nAction Input:") != std::string_view::npos ? "Action Input:" : "";
}

}  // namespace orcheck::monitor::logs
