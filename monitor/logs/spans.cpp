#include "monitor/logs/spans.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <map>

#include "monitor/logs/parts.hpp"
#include "monitor/logs/suspects.hpp"
#include "monitor/logs/timestamp.hpp"

namespace orcheck::monitor::logs {
namespace {

/// Writes an AnyValue as the JSON that it stands for.
void write_plain(Json any, Writer& out) {
  if (const Json list = any["kvlistValue"]) {
    out.StartObject();
    list["values"].each([&](Json pair) {
      out.Key(pair["key"].string().data(), pair["key"].string().size());
      write_plain(pair["value"], out);
    });
    out.EndObject();
  } else if (const Json array = any["arrayValue"]) {
    out.StartArray();
    array["values"].each([&](Json item) { write_plain(item, out); });
    out.EndArray();
  } else if (const Json integer = any["intValue"]; integer.is_string()) {
    out.RawValue(integer.string().data(), integer.string().size(), rapidjson::kNumberType);
  } else {
    any["stringValue"]
        .otherwise(integer)
        .otherwise(any["doubleValue"])
        .otherwise(any["boolValue"])
        .otherwise(any["bytesValue"])
        .write(out);
  }
}

std::string any_text(Json any) {
  if (const Json text = any["stringValue"]; text || !any) return std::string(text.string());
  std::string json;
  Appender appender{json};
  Writer writer(appender);
  write_plain(any, writer);
  return json;
}

/// Zero if it is absent, as in protobuf.
std::int64_t nanoseconds(Json time) {
  std::string room;
  const std::string_view text = time.text(room);
  const char* end = text.data() + text.size();
  std::int64_t whole = 0;
  const auto exact = std::from_chars(text.data(), end, whole);
  if (text.empty() || (exact.ec == std::errc{} && exact.ptr == end && whole >= 0)) return whole;
  double rounded = -1;
  if (std::from_chars(text.data(), end, rounded).ptr == end && rounded >= 0 && rounded < 9e18) {
    return static_cast<std::int64_t>(rounded);
  }
  throw Malformed{{"a time of this span is not a number of nanoseconds"}};
}

/// A span is a call if the attribute `mark` has that value or, without one, is there.
struct Convention {
  std::string_view format;
  std::string_view mark;
  std::string_view value;
  std::string_view name;
  std::string_view arguments;
  std::string_view result;
};

constexpr Convention conventions[]{
    {"ADK spans", "gcp.vertex.agent.tool_response", "", "gen_ai.tool.name", "gcp.vertex.agent.tool_call_args",
     "gcp.vertex.agent.tool_response"},
    {"AI SDK spans", "ai.toolCall.name", "", "ai.toolCall.name", "ai.toolCall.args", "ai.toolCall.result"},
    {"OpenInference", "openinference.span.kind", "TOOL", "tool.name", "input.value", "output.value"},
    {"OpenTelemetry", "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", "gen_ai.tool.call.arguments",
     "gen_ai.tool.call.result"},
    {"OpenTelemetry", "mcp.method.name", "tools/call", "gen_ai.tool.name", "gen_ai.tool.call.arguments",
     "gen_ai.tool.call.result"},
};

constexpr std::string_view histories[]{"gen_ai.input.messages", "ai.prompt.messages", "gcp.vertex.agent.llm_request"};

class Attributes {
 public:
  explicit Attributes(Json span) {
    span["attributes"].each([this](Json pair) { all.emplace_back(pair["key"].string(), pair["value"]); });
  }

  Json operator[](std::string_view key) const {
    const auto found = std::ranges::find(all, key, &std::pair<std::string_view, Json>::first);
    return found == all.end() ? Json() : found->second;
  }
  std::string_view string(std::string_view key) const { return (*this)[key]["stringValue"].string(); }

  std::vector<std::pair<std::string_view, Json>> all;
};

bool has_error_status(Json span) {
  std::string room;
  const std::string_view code = span["status"]["code"].text(room);
  return code == "2" || code == "STATUS_CODE_ERROR";
}

void read_call(Json json, const Attributes& attributes, const Convention& convention, Span& span) {
  constexpr std::string_view prefix = "execute_tool ";
  const std::string_view title = json["name"].string();
  span.name = attributes.string(convention.name);
  if (span.name.empty() && title.starts_with(prefix)) span.name = title.substr(prefix.size());
  if (span.name.empty() && convention.format == "OpenInference") span.name = title;
  if (span.name.empty())
    throw Malformed{{"this span is a tool call without a name", fmt::format("it needs '{}'", convention.name)}};
  // ADK adds this span to those of calls that were issued together.
  if (span.name == "(merged tools)") return;
  span.kind = Span::Kind::call;
  span.format = convention.format;
  span.arguments = any_text(attributes[convention.arguments]);
  span.result = any_text(attributes[convention.result]);
  const bool answers_with_error = convention.format == "ADK spans" && is_set(JsonParser().parse(span.result)["error"]);
  span.entry.flagged = attributes["error.type"] || has_error_status(json) || answers_with_error;
  span.entry.answered = span.entry.answered_at != 0 || attributes[convention.result] || span.entry.flagged;
  if (span.entry.flagged && span.result.empty()) span.result = json["status"]["message"].string();
}

/// OpenInference has an attribute for each field of each message.
std::string flattened_history(const Attributes& attributes) {
  constexpr std::string_view prefix = "llm.input_messages.";
  std::map<int, std::pair<std::string_view, std::string>> messages;
  for (const auto& [key, value] : attributes.all) {
    int number = 0;
    if (!key.starts_with(prefix)) continue;
    std::from_chars(key.data() + prefix.size(), key.data() + key.size(), number);
    if (key.ends_with(".message.role")) messages[number].first = value["stringValue"].string();
    if (key.ends_with(".message.content") || key.ends_with(".message_content.text"))
      messages[number].second += any_text(value);
  }
  if (messages.empty()) return "";
  std::string json;
  Appender appender{json};
  Writer writer(appender);
  writer.StartArray();
  for (const auto& [number, message] : messages) {
    writer.StartObject();
    writer.Key("role");
    writer.String(std::string(message.first).c_str());
    writer.Key("content");
    writer.String(message.second.data(), message.second.size());
    writer.EndObject();
  }
  writer.EndArray();
  return json;
}

/// Of a span in no convention that is known.
bool may_be_call_or_turn(Json json, const Attributes& attributes) {
  if (attributes["gen_ai.operation.name"] || attributes["openinference.span.kind"] || attributes["ai.operationId"] ||
      attributes["mcp.method.name"])
    return attributes["gen_ai.prompt.0.role"] || attributes["gen_ai.prompt"] || attributes["gen_ai.tool.name"] ||
           attributes["tool.name"];
  // Pydantic AI puts its calls under a span of this name.
  if (json["name"].string() == "running tools") return false;
  return mentions(json["name"].string(), {"tool"}) || std::ranges::any_of(attributes.all, [](const auto& attribute) {
           const auto& [key, value] = attribute;
           return mentions(key, {"tool", "function.arg", "prompt"}) ||
                  (mentions(key, {"kind", "type"}) && mentions(value["stringValue"].string(), {"tool", "function"}));
         });
}

}  // namespace

Span read_span(Json json) {
  Span span{.trace = json["traceId"].string(),
            .id = json["spanId"].string(),
            .parent = json["parentSpanId"].string(),
            .entry = {.issued_at = nanoseconds(json["startTimeUnixNano"]),
                      .answered_at = nanoseconds(json["endTimeUnixNano"])}};
  if (span.trace.empty()) throw Malformed{{"this span has no 'traceId'"}};
  const Attributes attributes(json);
  for (const Convention& convention : conventions) {
    if (convention.value.empty() ? !attributes[convention.mark]
                                 : attributes.string(convention.mark) != convention.value)
      continue;
    read_call(json, attributes, convention, span);
    return span;
  }
  for (const std::string_view key : histories) {
    if (span.arguments.empty()) span.arguments = any_text(attributes[key]);
  }
  if (span.arguments.empty()) span.arguments = flattened_history(attributes);
  span.kind = !span.arguments.empty()                 ? Span::Kind::request
              : may_be_call_or_turn(json, attributes) ? Span::Kind::unread
                                                      : Span::Kind::other;
  span.asks_for_call = std::ranges::any_of(attributes.all, [](const auto& attribute) {
    const auto& [key, value] = attribute;
    if (key.starts_with("llm.output_messages.") || key.starts_with("gen_ai.completion."))
      return mentions(key, {"tool_calls"});
    return key == "gen_ai.output.messages" && holds_call(JsonParser().parse(any_text(value)));
  });
  span.name = json["name"].string();
  return span;
}

Span read_observation(Json json) {
  const auto instant = [&](std::string_view key) {
    const std::optional<std::int64_t> milliseconds = stamp_milliseconds(json[key].string());
    constexpr std::int64_t latest = 9'000'000'000'000;
    if (json[key] && (!milliseconds || *milliseconds < 0 || *milliseconds > latest))
      throw Malformed{{fmt::format("the '{}' of this observation is no time", key)}};
    return milliseconds.value_or(0) * 1'000'000;
  };
  if (json["traceId"].string().empty()) throw Malformed{{"this observation has no 'traceId'"}};
  std::string room;
  Span span{.format = "Langfuse",
            .trace = json["traceId"].string(),
            .id = json["id"].string(),
            .parent = json["parentObservationId"].string(),
            .entry = {.answered = json["endTime"] || json["output"],
                      .flagged = json["level"].string() == "ERROR",
                      .issued_at = instant("startTime"),
                      .answered_at = instant("endTime")},
            .name = std::string(json["name"].string()),
            .arguments = std::string(json["input"].text(room))};
  span.result = json["output"].otherwise(json["statusMessage"]).text(room);
  const std::string_view type = json["type"].string();
  span.asks_for_call = type == "GENERATION" && holds_call(json["output"]);
  if (type == "TOOL" && span.name.empty()) throw Malformed{{"this observation is a tool call without a name"}};
  // Older versions of Langfuse have no type for calls, and log them as plain spans.
  constexpr std::string_view plain_types[]{"SPAN", "EVENT", "RETRIEVER", "EVALUATOR", "GUARDRAIL"};
  const bool may_be_call = std::ranges::count(plain_types, type) > 0
                               ? json["input"] && json["output"]
                               : type != "CHAIN" && type != "AGENT" && type != "EMBEDDING";
  span.kind = type == "TOOL"         ? Span::Kind::call
              : type == "GENERATION" ? Span::Kind::request
              : may_be_call          ? Span::Kind::unread
                                     : Span::Kind::other;
  return span;
}

}  // namespace orcheck::monitor::logs
