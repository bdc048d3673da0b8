#include "monitor/mapping/yaml.hpp"

#include <yaml.h>
#include <map>
#include <memory>
#include <vector>

#include "monitor/logs/json.hpp"
#include "monitor/mapping/decimal.hpp"

namespace orcheck::monitor {
namespace {

std::string text_at(const yaml_char_t* text) {
  return text == nullptr ? "" : static_cast<const char*>(static_cast<const void*>(text));
}

/// Where in the JSON so far each value with an anchor lies.
class Anchors {
 public:
  Anchors(const std::string& json, std::size_t source_size) : json_(json), largest_(1'000'000 + 20 * source_size) {}

  void begin(const yaml_char_t* anchor) { open_.emplace_back(text_at(anchor), json_.size()); }
  void end() {
    const auto& [name, from] = open_.back();
    // The separator before a value is written with it.
    if (!name.empty()) extents_[name] = {json_.find_first_not_of(",:", from), json_.size()};
    open_.pop_back();
  }
  /// Nothing once aliases of aliases have made the text far larger than its source.
  std::optional<std::string> value_of(const yaml_char_t* anchor) const {
    const auto found = extents_.find(text_at(anchor));
    if (found == extents_.end() || json_.size() > largest_) return std::nullopt;
    return json_.substr(found->second.first, found->second.second - found->second.first);
  }

 private:
  const std::string& json_;
  std::size_t largest_;
  std::vector<std::pair<std::string, std::size_t>> open_;
  std::map<std::string, std::pair<std::size_t, std::size_t>> extents_;
};

void write_scalar(const yaml_event_t& event, bool is_key, logs::Writer& out) {
  const auto& scalar = event.data.scalar;
  const std::string_view text(static_cast<const char*>(static_cast<const void*>(scalar.value)), scalar.length);
  const bool is_plain = !is_key && scalar.style == YAML_PLAIN_SCALAR_STYLE;
  // An id such as 007 keeps its zeros.
  const bool has_leading_zero = text.size() > 1 && text[0] == '0' && text[1] != '.';
  if (is_plain && (text.empty() || text == "null" || text == "~")) {
    out.Null();
  } else if (is_plain && (text == "true" || text == "false" || text == "True" || text == "False")) {
    out.Bool(text.ends_with("rue"));
  } else if (is_plain && is_decimal(text) && !has_leading_zero) {
    out.RawValue(text.data(), text.size(), rapidjson::kNumberType);
  } else {
    out.String(text.data(), text.size());
  }
}

}  // namespace

std::optional<std::string> json_from_yaml(std::string_view text, std::string* problem) {
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owned_parser(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, static_cast<const unsigned char*>(static_cast<const void*>(text.data())),
                               text.size());
  std::string json;
  logs::Appender appender{json};
  logs::Writer out(appender);
  enum class Due { element, key, value };
  std::vector<Due> open;
  Anchors anchors(json, text.size());
  while (true) {
    yaml_event_t event;
    if (yaml_parser_parse(&parser, &event) == 0) {
      if (problem != nullptr && parser.problem != nullptr)
        *problem = "line " + std::to_string(parser.problem_mark.line + 1) + ": " + parser.problem;
      return std::nullopt;
    }
    const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owned_event(&event, yaml_event_delete);
    const yaml_event_type_t type = event.type;
    if (type == YAML_STREAM_END_EVENT) return out.IsComplete() ? std::optional(json) : std::nullopt;
    if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT) {
      type == YAML_MAPPING_END_EVENT ? out.EndObject() : out.EndArray();
      open.pop_back();
      anchors.end();
    }
    const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    if (!opens && type != YAML_SCALAR_EVENT && type != YAML_ALIAS_EVENT) continue;
    const bool is_key = !open.empty() && open.back() == Due::key;
    if (out.IsComplete() || (type != YAML_SCALAR_EVENT && is_key) || (!opens && open.empty()) ||
        std::ssize(open) > logs::deepest_nesting)
      return std::nullopt;
    if (!open.empty() && open.back() != Due::element) open.back() = is_key ? Due::value : Due::key;
    if (type == YAML_ALIAS_EVENT) {
      const std::optional<std::string> value = anchors.value_of(event.data.alias.anchor);
      if (!value) return std::nullopt;
      out.RawValue(value->data(), value->size(), rapidjson::kObjectType);
    } else if (!opens) {
      if (is_key && text_at(event.data.scalar.value) == "<<") return std::nullopt;
      anchors.begin(event.data.scalar.anchor);
      write_scalar(event, is_key, out);
      anchors.end();
    } else {
      anchors.begin(type == YAML_MAPPING_START_EVENT ? event.data.mapping_start.anchor
                                                     : event.data.sequence_start.anchor);
      type == YAML_MAPPING_START_EVENT ? out.StartObject() : out.StartArray();
      open.push_back(type == YAML_MAPPING_START_EVENT ? Due::key : Due::element);
    }
  }
}

}  // namespace orcheck::monitor
