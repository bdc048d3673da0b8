#include "monitor/mapping/data.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "monitor/mapping/decimal.hpp"
#include "monitor/mapping/yaml.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor {
namespace {

namespace json = simdjson::ondemand;
using Kind = Datum::Kind;

bool failed(simdjson::error_code error) { return error != simdjson::SUCCESS; }

}  // namespace

class LogData::Reader {
 public:
  void clear() { arena_.release(); }

  template <class T>
  std::span<const T> keep(std::span<const T> items) {
    T* copy = std::pmr::polymorphic_allocator<T>(&arena_).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }
  const Datum& keep(const Datum& datum) { return keep(std::span(&datum, 1))[0]; }
  std::string_view keep(std::string_view text) { return {keep(std::span(text)).data(), text.size()}; }

  /// One level of an array or an object. What is nested in it is only skipped.
  const Datum& container(std::string_view text) {
    json::document document;
    if (failed(start(text).get(document))) return unseen_datum;
    parts_.clear();
    const bool is_object = text.front() == '{';
    if (!(is_object ? read_members(document) : read_elements(document))) return unseen_datum;
    if (!is_used_up(document)) return unseen_datum;
    return keep({is_object ? Kind::object : Kind::array, text, "", nullptr, keep<Datum>(parts_)});
  }

  std::optional<std::string_view> unquoted(std::string_view text) {
    json::document document;
    std::string_view content;
    if (failed(start(text).get(document)) || failed(document.get_string().get(content))) return std::nullopt;
    return is_used_up(document) ? std::optional(keep(content)) : std::nullopt;
  }

 private:
  static bool is_used_up(json::document& document) { return failed(document.current_location().error()); }

  simdjson::simdjson_result<json::document> start(std::string_view text) {
    source_ = text;
    if (padded_.size() < text.size() + simdjson::SIMDJSON_PADDING) {
      padded_.resize(2 * text.size() + simdjson::SIMDJSON_PADDING);
    }
    padded_[text.copy(padded_.data(), text.size())] = ' ';
    return parser_.iterate(padded_.data(), text.size(), padded_.size());
  }

  bool read_members(json::document& document) {
    json::object object;
    if (failed(document.get_object().get(object))) return false;
    for (auto member : object) {
      std::string_view key;
      json::value value;
      if (failed(member.unescaped_key().get(key)) || failed(member.value().get(value))) return false;
      if (!read_part(value, keep(key))) return false;
    }
    return true;
  }

  bool read_elements(json::document& document) {
    json::array array;
    if (failed(document.get_array().get(array))) return false;
    for (auto element : array) {
      json::value value;
      if (failed(element.get(value)) || !read_part(value, "")) return false;
    }
    return true;
  }

  bool read_part(json::value& value, std::string_view key) {
    std::string_view text = value.raw_json_token();
    if (text.starts_with('"')) {
      if (failed(value.get_string().get(text))) return false;
      parts_.push_back({Kind::string, keep(text), key});
      return true;
    }
    Kind kind = Kind::number;
    if (text.starts_with('{')) {
      kind = Kind::object;
      json::object object;
      if (failed(value.get_object().get(object)) || failed(object.raw_json().get(text))) return false;
    } else if (text.starts_with('[')) {
      kind = Kind::array;
      json::array array;
      if (failed(value.get_array().get(array)) || failed(array.raw_json().get(text))) return false;
    }
    text = trimmed(source_.substr(text.data() - padded_.data(), text.size()));
    if (text == "true" || text == "false") kind = Kind::boolean;
    if (text == "null") kind = Kind::null;
    parts_.push_back({kind, text, key});
    return kind != Kind::number || is_decimal(text);
  }

  std::array<std::byte, 1 << 16> first_block_{};
  std::pmr::monotonic_buffer_resource arena_{first_block_.data(), first_block_.size()};
  json::parser parser_;
  std::string_view source_;
  std::string padded_;  ///< A copy of `source_`, as the parser reads past the end.
  std::vector<Datum> parts_;
};

LogData::LogData() : reader_(std::make_unique<Reader>()) {}
LogData::~LogData() = default;

void LogData::clear() { reader_->clear(); }

const Datum& LogData::read(std::string_view text, bool may_be_yaml) {
  text = trimmed(text);
  if (text.empty()) return unseen_datum;
  Kind kind = Kind::string;
  if (text.front() == '{') kind = Kind::object;
  if (text.front() == '[') kind = Kind::array;
  if (text == "true" || text == "false") kind = Kind::boolean;
  if (text == "null") kind = Kind::null;
  if (text.front() == '"') text = reader_->unquoted(text).value_or(text);
  return reader_->keep({.kind = kind, .text = text, .may_be_yaml = may_be_yaml});
}

const Datum& LogData::open(const Datum& datum) {
  if (datum.opened != nullptr) return *datum.opened;
  if (datum.kind != Kind::string && datum.kind != Kind::array && datum.kind != Kind::object) return datum;
  std::string_view text = trimmed(datum.text);
  if (!text.starts_with('{') && !text.starts_with('[')) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const bool may_hold_parts =
        datum.may_be_yaml && (line.starts_with('-') || line.find(':') != std::string_view::npos);
    const std::optional<std::string> json = may_hold_parts ? json_from_yaml(text) : std::nullopt;
    if (!json) return may_hold_parts ? *(datum.opened = &datum) : datum;
    text = reader_->keep(*json);
  }
  const Datum& opened = reader_->container(text);
  if (opened.is_value()) opened.opened = &opened;
  datum.opened = &opened;
  return opened;
}

const Datum& LogData::member(const Datum& object, std::string_view key) {
  const Datum& opened = open(object);
  if (!opened.is_value()) return opened;
  if (opened.kind != Kind::object) return absent_datum;
  const auto found = std::ranges::find(opened.parts.rbegin(), opened.parts.rend(), key, &Datum::key);
  return found == opened.parts.rend() ? absent_datum : *found;
}

const Datum& LogData::element(const Datum& array, std::size_t index) {
  const Datum& opened = open(array);
  if (!opened.is_value()) return opened;
  return opened.kind == Kind::array && index < opened.parts.size() ? opened.parts[index] : absent_datum;
}

const Datum& LogData::make(Kind kind, std::string_view text) { return reader_->keep({kind, reader_->keep(text)}); }

const Datum& LogData::make_array(std::span<const Datum> parts) {
  const Datum& array = reader_->keep({Kind::array, "", "", nullptr, reader_->keep(parts)});
  array.opened = &array;
  return array;
}

const Datum& LogData::make_object(std::span<const Datum> members) {
  const Datum& object = reader_->keep({Kind::object, "", "", nullptr, reader_->keep(members)});
  object.opened = &object;
  return object;
}

}  // namespace orcheck::monitor
