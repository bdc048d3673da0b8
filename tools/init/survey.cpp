#include "tools/init/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "frontend/source_file.hpp"
#include "monitor/logs/log.hpp"
#include "support/json.hpp"

namespace orcheck::tools::init {
namespace {

constexpr std::size_t most_fields = 200;
constexpr std::size_t most_faults = 100;
constexpr std::size_t longest_label = 80;
constexpr int deepest_schema = 64;

/// A parser callback that drops what is nested more deeply, since copying a value recurses.
Json::parser_callback_t down_to(int deepest) {
  return [deepest](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth <= deepest; };
}

void add_scalar(Shape& shape, const Json& value) {
  if (value.is_boolean()) {
    shape.booleans = true;
  } else if (value.is_number()) {
    shape.add_number(value.get<double>());
  } else if (value.is_string()) {
    shape.add_text(value.get_ref<const std::string&>());
  } else {
    shape.nested = true;
  }
}

void add_value(Shape& shape, const Json& value) {
  if (value.is_null()) {
    shape.nulls = true;
  } else if (value.is_array()) {
    shape.lists = true;
    for (const Json& element : value) add_scalar(shape, element);
  } else {
    shape.scalars = true;
    add_scalar(shape, value);
  }
}

SurveyedField* field_named(std::vector<SurveyedField>& fields, const std::string& name) {
  const auto found = std::ranges::find(fields, name, &SurveyedField::name);
  if (found != fields.end()) return &*found;
  return fields.size() < most_fields ? &fields.emplace_back(SurveyedField{name}) : nullptr;
}

/// Gives whether the text is a JSON object.
bool add_members(std::vector<SurveyedField>& fields, std::string_view text) {
  const Json object = Json::parse(text, down_to(2), false);
  if (!object.is_object()) return false;
  for (const auto& [name, value] : object.items()) {
    if (SurveyedField* field = field_named(fields, name)) {
      ++field->uses;
      add_value(field->shape, value);
    }
  }
  return true;
}

/// Reads the JSON Schema of a tool's arguments or result.
class Schema {
 public:
  explicit Schema(const Json& root) : root_(root) {}

  std::vector<SurveyedField> fields() const {
    std::vector<SurveyedField> fields;
    for (const Json* part : parts_of(root_)) {
      const Json& properties = member(*part, "properties");
      if (!properties.is_object()) continue;
      for (const auto& [name, schema] : properties.items()) {
        if (SurveyedField* field = field_named(fields, name)) field->shape.merge(shape_of(schema, true));
      }
    }
    return fields;
  }

 private:
  /// The schema, and once each all that it refers to or combines.
  std::vector<const Json*> parts_of(const Json& schema) const {
    std::vector<const Json*> parts{&schema};
    const auto add = [&](const Json& part) {
      if (std::ranges::count(parts, &part) == 0) parts.push_back(&part);
    };
    for (std::size_t next = 0; next < parts.size();) {
      const Json& part = *parts[next++];
      if (const Json* target = target_of(member(part, "$ref"))) add(*target);
      for (const char* key : {"anyOf", "oneOf", "allOf"}) std::ranges::for_each(member(part, key), add);
    }
    return parts;
  }

  const Json* target_of(const Json& reference) const {
    if (!reference.is_string() || !reference.get<std::string>().starts_with('#')) return nullptr;
    try {
      return &root_.at(Json::json_pointer(reference.get<std::string>().substr(1)));
    } catch (const Json::exception&) {
      return nullptr;
    }
  }

  Shape shape_of(const Json& schema, bool may_be_list) const {
    Shape shape;
    for (const Json* part : parts_of(schema)) {
      shape.nulls |= member(*part, "nullable") == true;
      const Json& listed = member(*part, part->contains("const") ? "const" : "enum");
      if (listed.is_null()) {
        // One type is iterated as a list of one.
        for (const Json& type : member(*part, "type")) add_type(shape, type, *part, may_be_list);
        shape.nested |= part->contains("properties");
        continue;
      }
      for (const Json& value : listed) add_value(shape, value);
      shape.is_listed = shape.is_bounded = true;
    }
    return shape;
  }

  void add_type(Shape& shape, const Json& type, const Json& schema, bool may_be_list) const {
    if (type == "null") {
      shape.nulls = true;
    } else if (type == "array" && may_be_list) {
      Shape elements = shape_of(member(schema, "items"), false);
      elements.nested |= elements.nulls;
      elements.scalars = false;
      elements.lists = true;
      shape.merge(elements);
    } else {
      shape.scalars = true;
      shape.nested |= type == "array" || type == "object";
      shape.booleans |= type == "boolean";
      if (type == "string") shape.strings = shape.is_open = true;
      if (type == "integer" || type == "number") add_range(shape, schema, type == "number");
    }
  }

  static void add_range(Shape& shape, const Json& schema, bool has_cents) {
    constexpr double assumed_high = 1'000'000;
    const double step = has_cents ? 0.01 : 1;
    const auto bound = [&](const char* key, const char* exclusive_key, double inward) -> std::optional<double> {
      if (member(schema, exclusive_key).is_number()) return schema[exclusive_key].get<double>() + inward;
      return member(schema, key).is_number() ? std::optional(schema[key].get<double>()) : std::nullopt;
    };
    const std::optional<double> low = bound("minimum", "exclusiveMinimum", step);
    const std::optional<double> high = bound("maximum", "exclusiveMaximum", -step);
    Shape range{.numbers = true, .has_range = true, .is_bounded = high.has_value(), .has_cents = has_cents};
    range.low = low.value_or(high && *high <= 0 ? *high - assumed_high : 0);
    range.high = std::max(range.low, high.value_or(assumed_high));
    shape.merge(range);
  }

  const Json& root_;
};

const Json& input_schema(const Json& tool) {
  for (const char* key : {"inputSchema", "input_schema"}) {
    if (tool.contains(key)) return tool[key];
  }
  return member(tool, "parameters");
}

void add_definition(Survey& survey, const Json& entry, bool is_under_tools) {
  const Json& tool = member(entry, "function").is_object() ? entry["function"] : entry;
  const Json& name = member(tool, "name");
  const bool is_tool = is_under_tools || input_schema(tool).is_object() || member(entry, "type") == "function";
  if (!is_tool || !name.is_string()) return;
  if (std::ranges::count(survey, name.get<std::string>(), &SurveyedTool::name) > 0) return;
  SurveyedTool& surveyed = survey.emplace_back(SurveyedTool{name});
  if (member(tool, "description").is_string()) surveyed.description = tool["description"];
  const Json& hint = member(member(tool, "annotations"), "readOnlyHint");
  if (hint.is_boolean()) surveyed.is_read_only = hint.get<bool>();
  surveyed.params = Schema(input_schema(tool)).fields();
  surveyed.results = Schema(member(tool, "outputSchema")).fields();
}

void add_definitions(Survey& survey, const Json& json, bool is_under_tools) {
  if (json.is_array()) {
    for (const Json& element : json) add_definitions(survey, element, is_under_tools);
  } else if (json.contains("tools")) {
    add_definitions(survey, json["tools"], true);
  } else if (json.contains("result")) {
    add_definitions(survey, json["result"], false);
  } else {
    add_definition(survey, json, is_under_tools);
  }
}

}  // namespace

void Shape::add_number(double number) {
  merge({.numbers = true,
         .low = number,
         .high = number,
         .has_range = true,
         .has_cents = number != std::round(number),
         .has_finer_parts = number != std::round(number) && number != std::round(number * 100) / 100});
}

void Shape::add_text(const std::string& text) {
  strings = true;
  ++text_count;
  is_prose |= text.size() > longest_label && text.find(' ') != std::string::npos;
  if (is_open || std::ranges::count(texts, text) > 0) return;
  is_open = texts.size() == most_texts || text.size() > longest_label;
  if (!is_open) texts.push_back(text);
}

void Shape::merge(const Shape& other) {
  if (other.has_range) {
    if (!has_range || other.high > high) is_bounded = other.is_bounded;
    low = has_range ? std::min(low, other.low) : other.low;
    high = has_range ? std::max(high, other.high) : other.high;
  }
  for (const auto flag : {&Shape::scalars, &Shape::lists, &Shape::nested, &Shape::nulls, &Shape::booleans,
                          &Shape::numbers, &Shape::strings, &Shape::has_range, &Shape::has_cents,
                          &Shape::has_finer_parts, &Shape::is_open, &Shape::is_listed, &Shape::is_prose}) {
    this->*flag = this->*flag || other.*flag;
  }
  const std::int64_t count = text_count + other.text_count;
  for (const std::string& text : other.texts) add_text(text);
  text_count = count;
}

Survey survey_log(const std::string& path, const std::string& name, Starter& starter) {
  Survey survey;
  std::map<std::string, std::size_t, std::less<>> indices;
  const auto on_run = [&](const monitor::logs::LogRun& run) {
    for (const monitor::logs::LogEntry& entry : run.entries) {
      if (entry.kind != monitor::logs::LogEntry::Kind::call) continue;
      const auto [known, is_new] = indices.emplace(entry.name, survey.size());
      if (is_new) survey.push_back({known->first});
      SurveyedTool& tool = survey[known->second];
      add_members(tool.params, entry.arguments);
      if (!entry.answered || entry.flagged || entry.reads_as_error) continue;
      ++(add_members(tool.results, entry.text) ? tool.object_answers : tool.other_answers);
    }
  };
  const auto on_fault = [&](const monitor::logs::LogFault& fault) {
    if (starter.faults.size() == most_faults) return;
    starter.faults.emplace_back(fmt::format("{}:{}:{}", name, fault.line, fault.column),
                                Diagnostic{{}, fault.message, fault.hint});
  };
  monitor::logs::read_log(path, {on_run, on_fault});
  return survey;
}

Survey survey_definitions(const std::string& path) {
  Survey survey;
  const auto add = [&](std::string_view text) {
    const Json json = Json::parse(text, down_to(deepest_schema), false);
    add_definitions(survey, json, false);
    return !json.is_discarded();
  };
  std::shared_ptr<const SourceFile> file;
  try {
    file = frontend::Sources().read(path);
  } catch (const InputError&) {
    return {};  // It has been read as a log, whose faults say what is wrong.
  }
  if (add(file->text)) return survey;
  // JSON Lines, such as the pages of a long `tools/list`.
  std::istringstream lines(file->text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(" \t") != std::string::npos && !add(line)) return {};
  }
  return survey;
}

}  // namespace orcheck::tools::init
