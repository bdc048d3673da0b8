#include "monitor/logs/json.hpp"

#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "monitor/logs/input.hpp"

namespace orcheck::monitor::logs {

static_assert(Input::padding >= simdjson::SIMDJSON_PADDING);

Json Json::operator[](std::string_view key) const {
  simdjson::dom::element member;
  return is_object() && !element_[key].get(member) ? Json(member) : Json();
}

void write_quoted(std::string_view text, std::string& out) {
  out += '"';
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) < ' ') {
      fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<int>(byte));
      continue;
    }
    if (byte == '"' || byte == '\\') out += '\\';
    out += byte;
  }
  out += '"';
}

// simdjson's own writer does not always find the shortest digits, which an amount of money needs.
void Json::write(std::string& out) const {
  const char* comma = "";
  if (!present_) {
    out += "null";
  } else if (is_string()) {
    write_quoted(string(), out);
  } else if (is_array()) {
    out += '[';
    each([&](Json item) { item.write(out += std::exchange(comma, ",")); });
    out += ']';
  } else if (is_object()) {
    out += '{';
    const simdjson::dom::object members = element_.get_object().value_unsafe();
    for (const auto [key, value] : members) {
      write_quoted(key, out += std::exchange(comma, ","));
      Json(value).write(out += ':');
    }
    out += '}';
  } else if (element_.is_bool()) {
    out += is_true() ? "true" : "false";
  } else if (element_.is_int64()) {
    out += fmt::to_string(element_.get_int64().value_unsafe());
  } else if (element_.is_uint64()) {
    out += fmt::to_string(element_.get_uint64().value_unsafe());
  } else {
    const std::string digits = fmt::to_string(element_.get_double().value_unsafe());
    out += digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }
}

std::string_view Json::text(std::string& room) const {
  if (!present_ || is_string()) return string();
  room.clear();
  write(room);
  return room;
}

Json JsonParser::parse_padded(std::string_view text) {
  simdjson::dom::element root;
  auto error = parser_.parse(text.data(), text.size(), false).get(root);
  if (error == simdjson::STRING_ERROR || error == simdjson::NUMBER_ERROR) {
    const std::string tame = tamed(text);
    error = parser_.parse(tame.data(), tame.size()).get(root);
  }
  if (error) throw Malformed{{fmt::format("this record cannot be read: {}", simdjson::error_message(error))}};
  return Json(root);
}

Json JsonParser::parse(std::string_view text) {
  const std::string padded = std::string(text).append(Input::padding, '\0');
  try {
    const char* start = padded.data() + padded.find_first_not_of(" \t\n");
    return parse_padded({start, skip_value(start, 0)});
  } catch (const SyntaxError&) {
    return {};
  }
}

}  // namespace orcheck::monitor::logs
