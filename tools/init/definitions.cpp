// The tools of MCP, of a request to a model, or of an OpenAPI document.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "frontend/source_file.hpp"
#include "monitor/mapping/yaml.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"
#include "tools/init/survey.hpp"

namespace orcheck::tools::init {
namespace {

constexpr int deepest_schema = 64;
constexpr std::size_t deepest_shape = 24;
constexpr std::size_t usual_length = 4;
constexpr int most_schemas_read = 20'000;

/// Reads JSON Schemas whose references point into one document.
class Schemas {
 public:
  explicit Schemas(const Json& root) : root_(root) {}

  /// Of the values that meet all of these.
  Shape shape_of(std::vector<const Json*> parts) {
    if (path_.size() > deepest_shape || --schemas_left_ < 0) return {};
    complete(parts);
    // A schema that holds itself is cut off there.
    if (std::ranges::any_of(parts, [this](const Json* part) { return std::ranges::count(path_, part) > 0; })) return {};
    const std::size_t depth = path_.size();
    path_.insert(path_.end(), parts.begin(), parts.end());
    Shape shape = own_shape(parts);
    for (const char* key : {"anyOf", "oneOf"}) {
      for (const Json& choice : first_of(parts, key)) shape.merge(shape_of({&choice}));
    }
    path_.resize(depth);
    return shape;
  }

  const Json& resolved(const Json& object) const {
    const Json* target = target_of(object);
    return target != nullptr ? *target : object;
  }

 private:
  using Parts = std::vector<const Json*>;

  const Json* target_of(const Json& object) const {
    const Json& reference = member(object, "$ref");
    if (!reference.is_string() || !reference.get<std::string>().starts_with('#')) return nullptr;
    try {
      return &root_.at(Json::json_pointer(reference.get<std::string>().substr(1)));
    } catch (const Json::exception&) {
      return nullptr;
    }
  }

  void complete(Parts& parts) const {
    const auto add = [&](const Json& part) {
      if (std::ranges::count(parts, &part) == 0) parts.push_back(&part);
    };
    for (std::size_t next = 0; next < parts.size();) {
      const Json& part = *parts[next++];
      add(resolved(part));
      std::ranges::for_each(member(part, "allOf"), add);
    }
  }

  static const Json& first_of(const Parts& parts, const char* key) {
    const auto found = std::ranges::find_if(parts, [&](const Json* part) { return !member(*part, key).is_null(); });
    return member(found == parts.end() ? *parts.front() : **found, key);
  }

  Shape own_shape(const Parts& parts) {
    Shape shape{.nulls = first_of(parts, "nullable") == true};
    // One value is iterated as a list of one.
    const Json& listed = first_of(parts, first_of(parts, "const").is_null() ? "enum" : "const");
    for (const Json& value : listed) {
      shape.is_listed = true;
      shape.nulls |= value.is_null();
      shape.booleans |= value.is_boolean();
      if (value.is_string()) shape.add_text(value);
      if (value.is_number())
        shape.merge(
            {.numbers = true, .low = value, .high = value, .has_cents = value != std::round(value.get<double>())});
    }
    if (shape.is_listed) return shape;
    for (const Json& type : first_of(parts, "type")) {
      shape.nulls |= type == "null";
      shape.booleans |= type == "boolean";
      if (type == "string") shape.strings = shape.is_open = true;
      if (type == "integer" || type == "number") add_bounds(shape, parts, type == "number");
      if (type == "object") shape.objects = 1;
      if (type != "array") continue;
      const Json& most = first_of(parts, "maxItems");
      shape.longest = most.is_number_unsigned() ? most.get<std::size_t>() : usual_length;
      shape.elements = {shape_of({&first_of(parts, "items")})};
    }
    add_fields(shape, parts);
    return shape;
  }

  static void add_bounds(Shape& shape, const Parts& parts, bool may_have_fraction) {
    shape.numbers = true;
    shape.may_have_fraction = may_have_fraction;
    const double step = may_have_fraction ? 0.01 : 1;
    for (const Json* part : parts) {
      for (const auto& [key, inward] : {std::pair("minimum", 0.0), std::pair("exclusiveMinimum", step)}) {
        if (const Json& bound = member(*part, key); bound.is_number())
          shape.low = std::max(shape.low.value_or(-HUGE_VAL), bound.get<double>() + inward);
      }
      for (const auto& [key, inward] : {std::pair("maximum", 0.0), std::pair("exclusiveMaximum", step)}) {
        if (const Json& bound = member(*part, key); bound.is_number())
          shape.high = std::min(shape.high.value_or(HUGE_VAL), bound.get<double>() - inward);
      }
    }
  }

  /// A schema without any `required` seldom means that everything may be left out.
  void add_fields(Shape& shape, const Parts& parts) {
    for (const Json* part : parts) {
      if (!member(*part, "properties").is_object()) continue;
      shape.objects = 1;
      for (const auto& [name, schema] : member(*part, "properties").items()) {
        SurveyedField* field =
            std::ranges::count(shape.fields, name, &SurveyedField::name) == 0 ? shape.field(name) : nullptr;
        if (field == nullptr) continue;
        Parts own;
        bool is_required = first_of(parts, "required").is_null();
        for (const Json* each : parts) {
          if (const Json& found = member(member(*each, "properties"), field->name); !found.is_null())
            own.push_back(&found);
          for (const Json& required : member(*each, "required")) is_required |= required == field->name;
        }
        *field = {name, own.empty() ? Shape() : shape_of(own), is_required ? 1 : 0};
      }
    }
  }

  const Json& root_;
  Parts path_;
  int schemas_left_ = most_schemas_read;
};

std::string text_in(const Json& object, const char* key) {
  return member(object, key).is_string() ? object[key].get<std::string>() : "";
}

const Json& input_schema(const Json& tool) {
  for (const char* key : {"inputSchema", "input_schema", "parametersJsonSchema"}) {
    if (tool.contains(key)) return member(tool[key], "json").is_object() ? tool[key]["json"] : tool[key];
  }
  return member(tool, "parameters");
}

void add_definition(Survey& survey, const Json& entry, bool is_under_tools) {
  const Json& tool = member(entry, "function").is_object() ? entry["function"] : entry;
  const std::string name = text_in(tool, "name");
  const bool is_tool = is_under_tools || input_schema(tool).is_object() || member(entry, "type") == "function";
  if (!is_tool || name.empty() || std::ranges::count(survey, name, &SurveyedTool::name) > 0) return;
  SurveyedTool& surveyed = survey.emplace_back(SurveyedTool{name, text_in(tool, "description")});
  const Json& hint = member(member(tool, "annotations"), "readOnlyHint");
  if (hint.is_boolean()) surveyed.is_read_only = hint.get<bool>();
  surveyed.arguments = Schemas(input_schema(tool)).shape_of({&input_schema(tool)});
  surveyed.result = Schemas(member(tool, "outputSchema")).shape_of({&member(tool, "outputSchema")});
}

/// Of a request's body or a response, in OpenAPI 3 or 2.
Shape shape_of_content(Schemas& schemas, const Json& holder) {
  const Json& content = member(schemas.resolved(holder), "content");
  const Json& media = content.is_object() && !content.empty()
                          ? (content.contains("application/json") ? content["application/json"] : content.front())
                          : schemas.resolved(holder);
  return schemas.shape_of({&member(media, "schema")});
}

/// The parameters and the members of the body are its arguments.
SurveyedTool tool_of_endpoint(const Json& document, const Json& path_item, const Json& operation) {
  Schemas schemas(document);
  SurveyedTool tool{text_in(operation, "operationId"),
                    text_in(operation, operation.contains("summary") ? "summary" : "description")};
  tool.arguments.objects = 1;
  const auto add = [&](const SurveyedField& given) {
    if (SurveyedField* field = tool.arguments.field(given.name)) *field = given;
  };
  const auto add_body = [&](const Shape& body) {
    for (const SurveyedField& field : body.fields) add({field.name, field.shape, field.uses >= body.objects ? 1 : 0});
    if (body.objects == 0 && (body.strings || body.numbers || !body.elements.empty())) add({"body", body, 1});
  };
  for (const Json* holder : {&path_item, &operation}) {
    for (const Json& entry : member(*holder, "parameters")) {
      const Json& parameter = schemas.resolved(entry);
      const Shape shape = schemas.shape_of({parameter.contains("schema") ? &parameter["schema"] : &parameter});
      member(parameter, "in") == "body"
          ? add_body(shape)
          : add({text_in(parameter, "name"), shape,
                 member(parameter, "required") == true || member(parameter, "in") == "path" ? 1 : 0});
    }
  }
  add_body(shape_of_content(schemas, member(operation, "requestBody")));
  for (const char* code : {"202", "201", "200"}) {
    if (const Json& response = member(member(operation, "responses"), code); response.is_object())
      tool.result = shape_of_content(schemas, response);
  }
  return tool;
}

void add_endpoints(Survey& survey, const Json& document) {
  for (const auto& [path, given] : document["paths"].items()) {
    const Json& item = Schemas(document).resolved(given);
    for (const std::string method : {"get", "head", "post", "put", "patch", "delete"}) {
      if (!member(item, method).is_object()) continue;
      SurveyedTool& tool = survey.emplace_back(tool_of_endpoint(document, item, item[method]));
      if (tool.name.empty()) tool.name = snake_case(method + " " + path);
      tool.is_read_only = method == "get" || method == "head";
    }
  }
}

void add_definitions(Survey& survey, const Json& json, bool is_under_tools) {
  if (json.is_array()) {
    for (const Json& element : json) add_definitions(survey, element, is_under_tools);
  } else if (member(json, "paths").is_object() && (json.contains("openapi") || json.contains("swagger"))) {
    add_endpoints(survey, json);
  } else if (json.contains("tools")) {
    add_definitions(survey, json["tools"], true);
  } else if (json.contains("result")) {
    add_definitions(survey, json["result"], false);
  } else {
    add_definition(survey, json, is_under_tools);
  }
}

}  // namespace

Survey survey_definitions(const std::string& path) {
  Survey survey;
  const auto add = [&](std::string_view text) {
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      return depth <= deepest_schema;
    };
    const Json json = Json::parse(text, is_shallow, false);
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
  if (!starts_with_any(trimmed(file->text), {"{", "["})) {
    std::string problem = "it has a `<<`, several documents, or too many aliases";
    const std::optional<std::string> json = monitor::json_from_yaml(file->text, &problem);
    if (!json && file->text.find("\npaths:") != std::string::npos)
      throw InputError({}, "this OpenAPI document cannot be read as YAML: " + problem);
    return add(json.value_or("")) ? survey : Survey();
  }
  // JSON Lines, such as the pages of a long `tools/list`.
  std::istringstream lines(file->text);
  for (std::string line; std::getline(lines, line);) {
    if (!trimmed(line).empty() && !add(line)) return {};
  }
  return survey;
}

}  // namespace orcheck::tools::init
