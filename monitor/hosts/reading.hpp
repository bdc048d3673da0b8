#pragma once

#include <map>

#include "monitor/guard/message.hpp"
#include "monitor/logs/json.hpp"

namespace orcheck::monitor::hosts {

/// One JSON value, and nothing else. It lasts until the parser's next. Throws `logs::Malformed`.
logs::Json parse_whole(logs::JsonParser& parser, std::string text);

/// In lower case. As in Unicode, two letters beyond ASCII become `k` and `s`.
std::string folded_key(std::string_view key);

/// Throws `logs::Malformed` if a key occurs twice in one object, since programs differ on which counts. In the first
/// `folded` levels that goes for keys that differ only in case too, which some take for the same.
void require_distinct_keys(logs::Json json, int folded);

/// Of an object that is damaged: the members with a string or a number that come before the damage, as JSON.
std::map<std::string, std::string> members_before_damage(std::string_view text);

/// The text of an object that has this member, with other JSON in its place. All else stays as it was written.
std::string with_member(std::string object, std::string_view key, const std::string& json);

std::string as_json(logs::Json json);
/// `{}` if there are none. Throws `logs::Malformed` unless they are an object, or a string that holds one.
std::string arguments_text(logs::Json arguments);
/// Fills in the `body`, and `is_negative` if an MCP result says so.
void read_result(logs::Json result, guard::Message& message);

}  // namespace orcheck::monitor::hosts
