#include "monitor/hosts/reading.hpp"

#include <fmt/format.h>

#include <set>

#include "monitor/logs/input.hpp"
#include "monitor/logs/parts.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor::hosts {

std::string folded_key(std::string_view key) {
  std::string text(key);
  for (const auto& [odd, plain] : {std::pair<std::string_view, const char*>("\u212A", "k"), {"\u017F", "s"}}) {
    for (std::size_t at = text.find(odd); at != std::string::npos; at = text.find(odd, at))
      text.replace(at, odd.size(), plain);
  }
  std::ranges::transform(text, text.begin(), lowered);
  return text;
}

logs::Json parse_whole(logs::JsonParser& parser, std::string text) {
  std::ranges::replace(text, '\r', '\n');
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  text = trimmed(text);
  const std::size_t size = text.size();
  if (size == 0) throw logs::Malformed{{"it is empty"}};
  const std::string_view json(text.append(logs::Input::padding, '\0').data(), size);
  try {
    if (logs::skip_value(json, 0) != json.end()) throw logs::Malformed{{"something follows its first JSON value"}};
  } catch (const JsonSyntaxError& error) {
    throw logs::Malformed{error.at >= json.end() ? logs::Cause{"it is cut off"}
                                                 : logs::explain({error.at, json.end()}, error.wanted)};
  }
  return parser.parse_padded(json);
}

void require_distinct_keys(logs::Json json, int folded) {
  std::set<std::string> keys;
  json.each_member([&](std::string_view key, logs::Json value) {
    if (!keys.insert(folded > 0 ? folded_key(key) : std::string(key)).second)
      throw logs::Malformed{{fmt::format("it has the key {} twice", compact(key))}};
    require_distinct_keys(value, folded - 1);
  });
  json.each([&](logs::Json element) { require_distinct_keys(element, folded - 1); });
}

std::map<std::string, std::string> members_before_damage(std::string_view text) {
  std::map<std::string, std::string> members;
  std::string key;
  const auto note = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) key = value;
    // What is there twice says nothing.
    if (depth == 1 && event == Json::parse_event_t::value && !members.try_emplace(key, compact(value)).second)
      members[key] = "null";
    return depth == 0 || event == Json::parse_event_t::key;
  };
  std::ignore = Json::parse(text, note, false);
  return members;
}

std::string with_member(std::string object, std::string_view key, const std::string& json) {
  const auto next_part = [&](std::size_t from) {
    const std::size_t start = object.find_first_not_of(" \t\r:,", from);
    return std::string_view(&object.at(start),
                            skip_json(std::string_view(object).substr(start), logs::deepest_nesting));
  };
  for (std::size_t at = object.find('{') + 1;;) {
    const std::string_view name = next_part(at);
    const std::string_view value = next_part(name.end() - object.data());
    at = value.end() - object.data();
    if (Json::parse(name, nullptr, false) == key) return object.replace(at - value.size(), value.size(), json);
  }
}

std::string as_json(logs::Json json) {
  std::string text;
  json.write(text);
  return text;
}

std::string arguments_text(logs::Json arguments) {
  if (!arguments) return "{}";
  if (arguments.is_object()) return as_json(arguments);
  logs::JsonParser parser;
  const logs::Json held =
      arguments.string().starts_with('{') ? parse_whole(parser, std::string(arguments.string())) : logs::Json();
  if (!held.is_object()) throw logs::Malformed{{"its arguments are no object"}};
  require_distinct_keys(held, 1);
  return as_json(held);
}

void read_result(logs::Json result, guard::Message& message) {
  std::string room;
  const logs::Json content = result["content"];
  const bool has_parts = content.is_array() && (content.size() == 0 || content.first_element()["type"]);
  message.is_negative = message.is_negative || result["isError"].is_true();
  if (const logs::Json structured = result["structuredContent"]) {
    message.body = structured.text(room);
  } else if (has_parts || result.first_element()["type"].string() == "text") {
    message.body = logs::text_of(has_parts ? content : result, room);
  } else {
    message.body = result.text(room);
  }
}

}  // namespace orcheck::monitor::hosts
