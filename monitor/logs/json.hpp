#pragma once

#include <string>
#include <string_view>

#include <simdjson.h>

#include <rapidjson/writer.h>
#include <span>
#include "monitor/logs/syntax.hpp"

namespace orcheck::monitor::logs {

/// A record that is JSON, but not what a log holds.
struct Malformed {
  Cause cause;
};

struct Appender {
  using Ch = char;
  void Put(char byte) const { text += byte; }
  void Flush() const {}

  std::string& text;
};
using Writer = rapidjson::Writer<Appender>;

/// A value that may be absent, so that paths can be followed without a check at each step. `null` counts as absent.
class Json {
 public:
  Json() = default;
  explicit Json(simdjson::dom::element element) : element_(element), present_(!element.is_null()) {}

  explicit operator bool() const { return present_; }
  bool is_object() const { return present_ && element_.is_object(); }
  bool is_array() const { return present_ && element_.is_array(); }
  bool is_string() const { return present_ && element_.is_string(); }
  bool is_true() const { return present_ && element_.is_bool() && element_.get_bool().value_unsafe(); }
  /// Empty unless it is a string.
  std::string_view string() const { return is_string() ? element_.get_string().value_unsafe() : ""; }

  Json operator[](std::string_view key) const;
  /// Even as `null`.
  bool has(std::string_view key) const { return is_object() && !element_[key].error(); }
  Json otherwise(Json other) const { return present_ ? *this : other; }

  template <class Visit>
  void each(Visit visit) const {
    if (!is_array()) return;
    const simdjson::dom::array items = element_.get_array().value_unsafe();
    for (const simdjson::dom::element item : items) visit(Json(item));
  }

  template <class Visit>
  void each_member(Visit visit) const {
    if (!is_object()) return;
    const simdjson::dom::object members = element_.get_object().value_unsafe();
    for (const auto [key, value] : members) visit(key, Json(value));
  }

  /// Of an array or an object.
  std::size_t size() const {
    return is_array()    ? element_.get_array().value_unsafe().size()
           : is_object() ? element_.get_object().value_unsafe().size()
                         : 0;
  }
  /// The first of these members that is there.
  Json first_of(std::span<const std::string_view> keys) const;
  Json first_element() const;
  Json last_element() const;

  void write(Writer& out) const;
  /// Appends it as JSON.
  void write(std::string& out) const;
  /// A string as it is, nothing for what is absent, and anything else as JSON, for which `room` is used.
  std::string_view text(std::string& room) const;

 private:
  simdjson::dom::element element_;
  bool present_ = false;
};

/// A value lasts until the next is parsed.
class JsonParser {
 public:
  /// `text` is valid JSON, and is followed by `Input::padding` bytes that may be read.
  Json parse_padded(std::string_view text);
  /// Absent unless `text` is JSON.
  Json parse(std::string_view text);

 private:
  simdjson::dom::parser parser_;
};

}  // namespace orcheck::monitor::logs
