#include "monitor/logs/traces.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>
#include <vector>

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

std::string text_of(Json any) {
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

struct Attributes {
  Json operation, name, arguments, result, error, messages;

  explicit Attributes(Json span) {
    span["attributes"].each([&](Json attribute) {
      const std::string_view key = attribute["key"].string();
      if (key == "gen_ai.operation.name") operation = attribute["value"];
      if (key == "gen_ai.tool.name") name = attribute["value"];
      if (key == "gen_ai.tool.call.arguments") arguments = attribute["value"];
      if (key == "gen_ai.tool.call.result") result = attribute["value"];
      if (key == "gen_ai.input.messages") messages = attribute["value"];
      if (key == "error.type") error = attribute["value"];
    });
  }
};

bool has_error_status(Json span) {
  std::string room;
  const std::string_view code = span["status"]["code"].text(room);
  return code == "2" || code == "STATUS_CODE_ERROR";
}

}  // namespace

/// In the spool, it is followed by the span's id and the entry's name, arguments and text.
struct Traces::Header {
  Extent before;
  LogEntry entry;  ///< Of its views, only the sizes mean anything.
  std::size_t id_size;
};

Traces::Trace& Traces::trace(std::string_view id, std::int64_t line) {
  if (const auto found = by_id_.find(id); found != by_id_.end()) return *found->second;
  Trace& added = traces_.emplace_back(Trace{.id = std::string(id), .line = line, .gaps_before = gaps_});
  by_id_.emplace(added.id, &added);
  return added;
}

void Traces::read_span(Json span, std::int64_t line) {
  const std::string_view id = span["traceId"].string();
  if (id.empty()) throw Malformed{{"this span has no 'traceId'"}};
  Trace& owner = *(latest_ = &trace(id, line));
  owner.damaged = owner.damaged || owner.gaps_before != gaps_;
  const Attributes attributes(span);
  LogEntry entry{.issued_at = nanoseconds(span["startTimeUnixNano"]),
                 .answered_at = nanoseconds(span["endTimeUnixNano"])};
  if (entry.issued_at > 0) entry.time = entry.issued_at / 1'000'000;
  if (attributes.operation["stringValue"].string() == "execute_tool") {
    entry.name = attributes.name["stringValue"].string();
    constexpr std::string_view prefix = "execute_tool ";
    const std::string_view title = span["name"].string();
    if (entry.name.empty() && title.starts_with(prefix)) entry.name = title.substr(prefix.size());
    if (entry.name.empty()) throw Malformed{{"this span is a tool call without a name", "it needs 'gen_ai.tool.name'"}};
    const std::string arguments = text_of(attributes.arguments);
    const std::string result = text_of(attributes.result);
    entry.arguments = arguments;
    entry.flagged = attributes.error || has_error_status(span);
    entry.text = entry.flagged && result.empty() ? span["status"]["message"].string() : result;
    entry.answered = entry.answered_at != 0 || attributes.result || entry.flagged;
    store(owner, entry, span["spanId"].string());
  } else if (attributes.messages) {
    const std::string turn = latest_turn(text_of(attributes.messages));
    entry = {.kind = LogEntry::Kind::user, .text = turn, .issued_at = entry.issued_at, .time = entry.time};
    if (!turn.empty()) store(owner, entry, "");
  }
}

/// Each request repeats the history, so only a turn that ends it is new.
std::string Traces::latest_turn(std::string_view messages) {
  Json last;
  parser_.parse(messages).each([&](Json message) { last = message; });
  std::string turn;
  if (last["role"].string() != "user") return turn;
  last["parts"].each([&](Json part) {
    if (part["type"].string() != "text") return;
    if (!turn.empty()) turn += '\n';
    turn += part["content"].string();
  });
  return turn;
}

void Traces::store(Trace& trace, const LogEntry& entry, std::string_view span_id) {
  const Header header{trace.last, entry, span_id.size()};
  std::string bytes(sizeof header, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  bytes.append(span_id).append(entry.name).append(entry.arguments).append(entry.text);
  trace.last = {spool_.append(bytes), bytes.size()};
}

void Traces::damage(std::string_view skipped, bool is_cut_off, std::int64_t line) {
  constexpr std::string_view key = "\"traceId\"";
  bool named = false;
  for (std::size_t at = skipped.find(key); at != std::string_view::npos; at = skipped.find(key, at + 1)) {
    const std::size_t open = skipped.find('"', at + key.size());
    const std::size_t close = open == std::string_view::npos ? open : skipped.find('"', open + 1);
    if (close == std::string_view::npos) break;
    trace(skipped.substr(open + 1, close - open - 1), line).damaged = named = true;
  }
  if (named && !is_cut_off) return;
  if (latest_ && !named) latest_->damaged = true;
  ++gaps_;
}

void Traces::load(const Trace& trace, Runs& runs) const {
  struct Span {
    std::string_view id;
    LogEntry entry;
  };
  std::deque<std::string> texts;
  std::vector<Span> spans;
  for (Extent extent = trace.last; extent.size != 0;) {
    std::string_view bytes = texts.emplace_back(spool_.read(extent.offset, extent.size));
    const auto take = [&](std::size_t size) { return std::exchange(bytes, bytes.substr(size)).substr(0, size); };
    Header header{};
    std::memcpy(&header, take(sizeof header).data(), sizeof header);
    Span& span = spans.emplace_back(Span{take(header.id_size), header.entry});
    for (std::string_view* text : {&span.entry.name, &span.entry.arguments, &span.entry.text})
      *text = take(text->size());
    extent = header.before;
  }
  std::ranges::reverse(spans);
  std::ranges::stable_sort(spans, {}, [](const Span& span) { return span.entry.issued_at; });

  // An exporter may send a span twice, and an agent's span holds the same turn as the request inside it.
  const auto repeats = [](const Span& before, const Span& span) {
    if (before.entry.kind != span.entry.kind || before.entry.text != span.entry.text) return false;
    return span.entry.kind == LogEntry::Kind::user ||
           (!span.id.empty() && span.id == before.id && span.entry.issued_at == before.entry.issued_at &&
            span.entry.name == before.entry.name && span.entry.arguments == before.entry.arguments);
  };
  spans.erase(std::unique(spans.begin(), spans.end(), repeats), spans.end());
  for (Span& span : spans) {
    // A span that ends in the instant at which the next one starts is over by then.
    span.entry.answered_at = std::max(span.entry.answered_at - 1, span.entry.issued_at);
    runs.add(span.entry);
  }
}

void Traces::hand_over(Runs& runs) {
  for (const Trace& trace : traces_) {
    runs.note_format("OpenTelemetry");
    runs.begin(trace.line);
    if (trace.damaged) continue;
    runs.label(trace.id);
    runs.confirm();
    load(trace, runs);
  }
  runs.finish();
}

}  // namespace orcheck::monitor::logs
