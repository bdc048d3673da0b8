// Signs of calls in the places of a log that are otherwise passed over.
#pragma once

#include <string_view>

#include "monitor/logs/json.hpp"

namespace orcheck::monitor::logs {

/// It names a tool and has arguments, and is not the tool's definition.
bool is_like_call(Json value);
/// Something in it is like a call, or is a string that spells one.
bool holds_call(Json value);
bool spells_call(std::string_view text);
/// Whether a call in this member of a run would be one that was made.
bool may_hold_calls_beside_run(std::string_view key);
/// Of a member of a message that no reader has taken.
bool may_hold_calls(std::string_view key, Json value);
/// Of a list beside the messages of a run.
bool may_hold_steps(std::string_view key);
/// Some models write their calls into their text. Gives the mark of that, or nothing.
std::string_view call_mark_in(std::string_view text);
/// In any case.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words);

}  // namespace orcheck::monitor::logs
