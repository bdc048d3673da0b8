#include "monitor/logs/traces.hpp"
#include "monitor/logs/parts.hpp"
#include "monitor/logs/records.hpp"
#include "monitor/logs/turns.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include <set>
#include <utility>
#include <vector>

namespace orcheck::monitor::logs {

namespace {

struct Loaded {
  std::string_view id;
  std::string_view parent;
  LogEntry entry;
};

/// A client and its server, or two instrumentations, each have a span for one call. Either may lack its values.
void merge_both_ends(std::vector<Loaded>& spans) {
  std::map<std::string_view, LogEntry*> by_id;
  for (Loaded& span : spans) {
    if (!span.id.empty()) by_id[span.id] = &span.entry;
  }
  // A second span of the server is a call that the client has sent again.
  std::set<std::string_view> paired;
  for (Loaded& span : spans) {
    const auto parent = by_id.find(span.parent);
    if (parent == by_id.end() || paired.contains(span.parent) || parent->second == &span.entry) continue;
    LogEntry& outer = *parent->second;
    LogEntry& inner = span.entry;
    const auto without_spaces = [](std::string_view text) {
      std::string bare(text);
      std::erase(bare, ' ');
      return bare;
    };
    if (outer.name != inner.name || (!outer.arguments.empty() && !inner.arguments.empty() &&
                                     without_spaces(outer.arguments) != without_spaces(inner.arguments)))
      continue;
    if (outer.arguments.empty()) outer.arguments = inner.arguments;
    if (outer.text.empty()) outer.text = inner.text;
    // The client may have given up on a call that went through.
    outer.is_doubtful = outer.flagged && inner.answered && !inner.flagged;
    outer.flagged = outer.flagged || inner.flagged;
    paired.insert(span.parent);
    by_id[span.id] = &outer;
    inner.name = "";
  }
  std::erase_if(spans,
                [](const Loaded& span) { return span.entry.kind == LogEntry::Kind::call && span.entry.name.empty(); });
}

}  // namespace

/// In the spool, it is followed by the ids of the span and its parent, and the entry's name, arguments and text.
struct Traces::Header {
  Extent before;
  LogEntry entry;  ///< Of its views, only the sizes mean anything.
  std::size_t id_size;
  std::size_t parent_size;
};

Traces::Trace& Traces::trace(std::string_view id, std::int64_t line) {
  if (const auto found = by_id_.find(id); found != by_id_.end()) return *found->second;
  Trace& added = traces_.emplace_back(Trace{.id = std::string(id), .line = line, .gaps_before = gaps_});
  by_id_.emplace(added.id, &added);
  return added;
}

void Traces::add(const Span& span, std::int64_t line) {
  Trace& owner = *(latest_ = &trace(span.trace, line));
  owner.damaged = owner.damaged || owner.gaps_before != gaps_;
  LogEntry entry = span.entry;
  if (entry.issued_at > 0) entry.time = entry.issued_at / 1'000'000;
  if (span.kind == Span::Kind::unread) runs_.unread(line, "a span with the name", span.name);
  if (span.kind == Span::Kind::request)
    add_turn(owner, span, {.kind = LogEntry::Kind::user, .issued_at = entry.issued_at, .time = entry.time}, line);
  if (span.asks_for_call) owner.latest_request = std::max(owner.latest_request, entry.issued_at);
  if (span.kind != Span::Kind::call) return;
  owner.latest_call = std::max(owner.latest_call, entry.issued_at);
  runs_.note_format(span.format);
  std::tie(entry.name, entry.arguments, entry.text) = std::tie(span.name, span.arguments, span.result);
  store(owner, entry, span.id, span.parent);
}

/// Each request repeats the history, so only a turn that ends it is new.
void Traces::add_turn(Trace& trace, const Span& request, LogEntry turn, std::int64_t line) {
  if (request.arguments.empty()) return;
  const Json parsed = parser_.parse(request.arguments);
  const Json history = parsed.is_array() ? parsed : history_of(parsed);
  if (!history.is_array() && !(parsed.is_object() && parsed.size() == 0))
    return runs_.unread(line, "the messages of the span", request.name);
  Record last;
  Record before;
  history.each([&](Json message) { before = std::exchange(last, record_of(message)); });
  const auto said_in = [&](const Record& message) {
    const Json content = message.json["content"].otherwise(message.json["parts"]);
    std::string said;
    const auto add_words = [&](Json part) {
      if (!append_own_words(said, part_of(part).text.string()))
        runs_.unread(line, "text that may be the user's, between two", "injected tags");
    };
    content.is_array() ? content.each(add_words) : add_words(content);
    return said;
  };
  const std::string text = last.speaker == Speaker::user ? said_in(last) : "";
  const std::string agent_text = before.speaker == Speaker::agent ? said_in(before) : "";
  std::tie(turn.text, turn.arguments) = std::tie(text, agent_text);
  if (!text.empty()) store(trace, turn, "", "");
}

void Traces::store(Trace& trace, const LogEntry& entry, std::string_view span_id, std::string_view parent) {
  const Header header{trace.last, entry, span_id.size(), parent.size()};
  std::string bytes(sizeof header, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  bytes.append(span_id).append(parent).append(entry.name).append(entry.arguments).append(entry.text);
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

void Traces::load(const Trace& trace) const {
  std::deque<std::string> texts;
  std::vector<Loaded> spans;
  for (Extent extent = trace.last; extent.size != 0;) {
    std::string_view bytes = texts.emplace_back(spool_.read(extent.offset, extent.size));
    const auto take = [&](std::size_t size) { return std::exchange(bytes, bytes.substr(size)).substr(0, size); };
    Header header{};
    std::memcpy(&header, take(sizeof header).data(), sizeof header);
    Loaded& span = spans.emplace_back(Loaded{take(header.id_size), take(header.parent_size), header.entry});
    for (std::string_view* text : {&span.entry.name, &span.entry.arguments, &span.entry.text})
      *text = take(text->size());
    extent = header.before;
  }
  std::ranges::reverse(spans);
  std::ranges::stable_sort(spans, {}, [](const Loaded& span) { return span.entry.issued_at; });

  // An exporter may send a span twice, and an agent's span holds the same turn as the request inside it.
  const auto repeats = [](const Loaded& before, const Loaded& span) {
    if (before.entry.kind != span.entry.kind || before.entry.text != span.entry.text) return false;
    return span.entry.kind == LogEntry::Kind::user ||
           (!span.id.empty() && span.id == before.id && span.entry.issued_at == before.entry.issued_at &&
            span.entry.name == before.entry.name && span.entry.arguments == before.entry.arguments);
  };
  spans.erase(std::unique(spans.begin(), spans.end(), repeats), spans.end());
  merge_both_ends(spans);
  std::int64_t busy_until = 0;
  for (Loaded& span : spans) {
    // A tool that is an agent makes requests too, with a prompt in the place of the user's turn.
    span.entry.is_doubtful |= span.entry.kind == LogEntry::Kind::user && span.entry.issued_at < busy_until;
    busy_until = std::max(busy_until, span.entry.answered_at);
    // A span that ends in the instant at which the next one starts is over by then.
    span.entry.answered_at = std::max(span.entry.answered_at - 1, span.entry.issued_at);
    runs_.add(span.entry);
  }
}

void Traces::hand_over() {
  for (const Trace& trace : traces_) {
    if (!runs_.has_format()) runs_.note_format("OpenTelemetry");
    runs_.begin(trace.line);
    if (trace.damaged) continue;
    if (trace.latest_request > trace.latest_call)
      runs_.unread(trace.line, "a call that the model asks for, and that has no", "span");
    runs_.label(trace.id);
    runs_.confirm();
    load(trace);
  }
  runs_.finish();
}

}  // namespace orcheck::monitor::logs
