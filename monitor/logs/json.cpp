#include "monitor/logs/json.hpp"

#include <fmt/format.h>

#include "monitor/logs/input.hpp"

namespace orcheck::monitor::logs {

static_assert(Input::padding >= simdjson::SIMDJSON_PADDING);

Json Json::operator[](std::string_view key) const {
  simdjson::dom::element member;
  return is_object() && !element_[key].get(member) ? Json(member) : Json();
}

Json Json::first_of(std::span<const std::string_view> keys) const {
  for (const std::string_view key : keys) {
    if (const Json member = key.empty() ? Json() : (*this)[key]) return member;
  }
  return {};
}

Json Json::first_element() const { return is_array() && size() > 0 ? Json(element_.at(0).value_unsafe()) : Json(); }

Json Json::last_element() const {
  Json last;
  each([&](Json element) { last = element; });
  return last;
}

void Json::write(Writer& out) const {
  if (!present_) {
    out.Null();
  } else if (is_string()) {
    out.String(string().data(), string().size());
  } else if (is_array()) {
    out.StartArray();
    each([&](Json item) { item.write(out); });
    out.EndArray();
  } else if (is_object()) {
    out.StartObject();
    const simdjson::dom::object members = element_.get_object().value_unsafe();
    for (const auto [key, value] : members) {
      out.Key(key.data(), key.size());
      Json(value).write(out);
    }
    out.EndObject();
  } else {
    // Neither library always finds the shortest digits, which an amount of money needs.
    const bool is_double = element_.type() == simdjson::dom::element_type::DOUBLE;
    std::string text = is_double ? fmt::to_string(element_.get_double().value_unsafe()) : simdjson::minify(element_);
    if (is_double && text.find_first_of(".e") == std::string::npos) text += ".0";
    out.RawValue(text.data(), text.size(), rapidjson::kNumberType);
  }
}

void Json::write(std::string& out) const {
  Appender appender{out};
  Writer writer(appender);
  write(writer);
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
    return parse_padded({padded.data(), skip_value({padded.data(), text.size()}, 0)});
  } catch (const JsonSyntaxError&) {
    return {};
  }
}

}  // namespace orcheck::monitor::logs
