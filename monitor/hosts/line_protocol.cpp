#include "monitor/hosts/line_protocol.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>

#include "monitor/hosts/lines.hpp"
#include "monitor/hosts/reading.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor::hosts {
namespace {

using guard::Message;

std::string name_in(logs::Json line, const char* key, bool is_needed) {
  const logs::Json name = line[key];
  std::string room;
  if (name.is_object() || name.is_array() || (is_needed && name.text(room).empty()))
    throw logs::Malformed{{fmt::format("it needs a string as its \"{}\"", key)}};
  return std::string(name.text(room));
}

bool truth_in(logs::Json line, const char* key, bool is_needed) {
  const std::string text = as_json(line[key]);
  if (text != "true" && text != "false" && (is_needed || line[key]))
    throw logs::Malformed{{fmt::format("it needs true or false as its \"{}\"", key)}};
  return text == "true";
}

std::optional<std::int64_t> time_in(logs::Json line) {
  constexpr double latest = 1e15;
  if (!line["time"]) return std::nullopt;
  const std::string text = as_json(line["time"]);
  double time = -1;
  std::from_chars(text.data(), text.data() + text.size(), time);
  if (time < 0 || time > latest) throw logs::Malformed{{"its \"time\" is no number of milliseconds since 1970"}};
  return static_cast<std::int64_t>(time);
}

Message message_in(logs::Json line) {
  using enum Message::Type;
  if (!line.is_object()) throw logs::Malformed{{"it is no JSON object"}};
  // To pass over a `run_id` or an `is_error` would put an event in another run, or take a failure for a success.
  line.each_member([&](std::string_view key, logs::Json /*value*/) {
    for (const std::string_view meant : {"run", "error"}) {
      if (!line.has(meant) && std::ranges::count(words_of(key), meant) > 0)
        throw logs::Malformed{{fmt::format(R"(it has {}, but no "{}")", compact(key), meant)}};
    }
  });
  Message message{.run = name_in(line, "run", false), .time = time_in(line)};
  const std::initializer_list<Message::Type> types{call, result, answer, user, event, end};
  const auto* type =
      std::ranges::find_if(types, [&](Message::Type each) { return line["type"].string() == name_of(each); });
  if (type == types.end())
    throw logs::Malformed{{R"(its "type" is none of call, result, answer, user, event and end)"}};
  message.type = *type;
  if (*type != result) require_distinct_keys(line, 2);
  if (*type == call || *type == result || *type == answer) message.id = name_in(line, "id", true);
  if (*type == call || *type == event) message.name = name_in(line, "name", true);
  if (*type == call) message.space = name_in(line, "namespace", false);
  if (*type == call || *type == event) message.body = arguments_text(line[*type == call ? "arguments" : "fields"]);
  if (*type == answer) message.is_negative = !truth_in(line, "approved", true);
  if (*type == result) {
    message.is_negative = truth_in(line, "error", false);
    read_result(line["result"], message);
  }
  if (*type == user && !line["text"].is_string()) throw logs::Malformed{{R"(it needs a string as its "text")"}};
  if (*type == user) message.body = line["text"].string();
  return message;
}

/// `id` is JSON.
std::string line_for(const guard::Answer& answer, const std::string& id) {
  if (answer.verdict == Message::Verdict::none)
    return answer.reason.empty() ? "{\"ok\":true}\n"
                                 : fmt::format("{{\"ok\":false,\"message\":{}}}\n", compact(answer.message));
  std::string line = fmt::format(R"({{"id":{},"verdict":"{}")", id, name_of(answer.verdict));
  if (answer.observed != Message::Verdict::none) line += fmt::format(R"(,"observed":"{}")", name_of(answer.observed));
  if (!answer.reason.empty())
    line += fmt::format(R"(,"reason":{},"message":{})", compact(answer.reason), compact(answer.message));
  return line + "}\n";
}

}  // namespace

std::string LineSession::answer(const std::string& line, bool is_whole) {
  ++number_;
  bool is_json = false;
  try {
    if (!is_whole) throw logs::Malformed{{too_long_text()}};
    const logs::Json json = parse_whole(parser_, line);
    is_json = json.is_object();
    const guard::Answer given = guard_.receive(message_in(json));
    if (given.verdict == Message::Verdict::none && !given.reason.empty()) ++unread;
    return line_for(given, as_json(json["id"]));
  } catch (const logs::Malformed& malformed) {
    return answer_unread(line, is_json, fmt::format("line {} cannot be read: {}", number_, malformed.cause.message));
  }
}

std::string LineSession::answer_unread(const std::string& line, bool is_json, const std::string& cause) {
  if (line.find_first_not_of(" \t\r") != std::string::npos) ++unread;
  std::map<std::string, std::string> members = members_before_damage(line);
  const auto text = [&](const char* key) -> std::optional<std::string> {
    const Json value = members.contains(key) ? Json::parse(members[key]) : Json();
    return value.is_null() ? std::nullopt : std::optional(value.is_string() ? value.get<std::string>() : members[key]);
  };
  const std::string type = text("type").value_or("");
  // A damaged line may be two, of which the first lost its end.
  const bool may_hold_more =
      !is_json && line.find("\"type\"") != line.rfind("\"type\"") &&
      (line.find("\"event\"") != std::string::npos || line.find("\"user\"") != std::string::npos);
  const bool is_harmless = type == "call" || type == "result" || type == "answer" || type == "end";
  if (may_hold_more) {
    guard_.lose(std::nullopt, "");
    if (text("run")) guard_.lose(text("run"), "");
  } else if (!is_harmless && line.find_first_of("\"'{}") != std::string::npos) {
    const bool is_of_default_run = is_json && line.find("\"run") == std::string::npos;
    guard_.lose(is_of_default_run ? "" : text("run"), type == "event" ? text("name").value_or("") : "");
  }
  if (type != "call" && type != "answer") return line_for({.reason = "unreadable", .message = cause}, "");
  return line_for(guard_.refuse("unreadable", cause), members.contains("id") ? members["id"] : "null");
}

std::int64_t serve_lines(guard::Guard& guard) {
  LineSession session(guard);
  LineReader input(STDIN_FILENO);
  while (input.read([&](const std::string& line, LineReader::Part part) {
    if (part != LineReader::Part::rest &&
        !write_whole(STDOUT_FILENO, session.answer(line, part == LineReader::Part::whole)))
      throw InputError({}, "cannot write to standard output");
  })) {
  }
  return session.unread;
}

}  // namespace orcheck::monitor::hosts
