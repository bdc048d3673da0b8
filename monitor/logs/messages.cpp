#include "monitor/logs/messages.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "monitor/logs/suspects.hpp"
#include "monitor/logs/turns.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr std::string_view chat = "OpenAI chat";

}  // namespace

void Messages::read(const Record& record, std::int64_t line) {
  line_ = line;
  if (of_run_.number != runs_.number()) of_run_ = {runs_.number()};
  runs_.stamp(record.time.text(text_room_));
  if (record.shape == Shape::aside) return;
  if (record.shape == Shape::unread) return runs_.unread(line, "a record of the type", record.kind);
  if (record.shape == Shape::unknown)
    throw Malformed{{"this is not a message", "a message has a 'role', a 'type' or 'jsonrpc'"}};
  if (record.shape == Shape::rpc) {
    rpc_.read(record.json, line);
  } else if (record.shape == Shape::item) {
    read_part(record.json);
  } else if (record.shape == Shape::message || record.json["role"]) {
    read_message(record);
  } else {
    read_exchange(record.json);
  }
  runs_.confirm();
}

bool Messages::continues_run(Json exchange, std::int64_t line) {
  const std::string_view earlier = exchange["request"].otherwise(exchange)["previous_response_id"].string();
  if (const Json conversation = exchange["request"].otherwise(exchange)["conversation"];
      conversation && earlier.empty()) {
    const auto [known, is_new] = conversations_.try_emplace(
        std::string(conversation["id"].otherwise(conversation).string()), runs_.number() + 1);
    if (!is_new && known->second != runs_.number())
      runs_.unread(line, "a request that does not follow the others of its", "conversation");
    return known->second == runs_.number();
  }
  if (earlier.empty()) return false;
  if (of_run_.number == runs_.number() && earlier == of_run_.latest_response) return true;
  runs_.unread(line, "a request that does not follow the response that it names in", "previous_response_id");
  return false;
}

void Messages::read_list(Json list) {
  list.each([&](Json json) {
    const Record record = record_of(json);
    if (record.shape == Shape::exchange) throw Malformed{{"a run stands where a message should"}};
    read(record, line_);
  });
}

void Messages::read_exchange(Json exchange) {
  if (const Json request = exchange["request"]; request.is_object()) read(record_of(request), line_);
  const Json history = history_of(exchange);
  runs_.say(history.string());
  read_list(history);
  read_list(exchange["output"]);
  if (exchange["output"].is_array() && exchange["id"]) of_run_.latest_response = exchange["id"].string();
  // The other choices are alternatives to the first.
  for (const Json answer :
       {exchange["choices"].first_element(), exchange["candidates"].first_element(), exchange["output"]["message"]}) {
    if (answer) read(record_of(answer), line_);
  }
  const auto read_response = [&](Json response) {
    const Record record = record_of(response);
    if (record.shape != Shape::unknown) return read(record, line_);
    if (holds_call(response)) runs_.unread(line_, "the member", "response");
  };
  const Json response = exchange["response"];
  response.is_array() ? response.each(read_response) : read_response(response);
  if (is_like_call(exchange) && !exchange["model"])
    runs_.unread(line_, "a run with the name", exchange["name"].string());
  exchange.each_member([&](std::string_view key, Json value) {
    const bool is_read = key == history_key_of(exchange) || key == "request" || key == "response" || key == "choices" ||
                         key == "candidates" || (key == "output" && (value.is_array() || value["message"]));
    const bool is_list_of_steps = value.is_array() && value.size() > 0 && may_hold_steps(key);
    if (!is_read && (is_list_of_steps || (may_hold_calls_beside_run(key) && holds_call(value))))
      runs_.unread(line_, "the member", key);
  });
}

void Messages::read_message(const Record& message) {
  const Json json = message.json;
  if (message.speaker == Speaker::unknown) return runs_.unread(line_, "a message with the role", message.kind);
  const Json content = json["content"].otherwise(json["parts"]);
  if (message.speaker == Speaker::tool && part_of(content.first_element()).result == nullptr)
    return read_tool_message(json);

  ids_in_parts_.clear();
  said_.clear();
  const bool is_turn = message.speaker == Speaker::user && message.is_own;
  const auto read_one = [&](Json part) {
    const std::string_view text = text_of(read_part(part), text_room_);
    if (is_turn && part["type"].string().ends_with("audio"))
      runs_.unread(line_, "a part of the kind", part["type"].string());
    if (!is_turn) {
      append_line(said_, text);
    } else if (!append_own_words(said_, text)) {
      runs_.unread(line_, "text that may be the user's, between two", "injected tags");
    }
  };
  if (is_turn && !json.has("content") && !json.has("parts") && !json["tool_calls"] && json.size() > 1)
    runs_.unread(line_, "a turn of the user without", "content");
  if (content) content.is_array() ? content.each(read_one) : read_one(content);
  if (json["content"] && json["parts"].size() > 0) runs_.unread(line_, "the member", "parts");
  const std::size_t entries = runs_.size();
  read_members(message);

  if (is_turn) {
    const bool is_written_again = !json["role"] && json["timestamp"] && json["id"].is_string() &&
                                  !of_run_.written.emplace(json["id"].string()).second;
    if (!is_written_again) runs_.say(said_);
  } else if (message.speaker == Speaker::agent && !said_.empty()) {
    // Claude Code has a record for each part of a message.
    const std::string_view id = json["id"].string();
    if (message.is_own) runs_.hear_agent(said_, !id.empty() && std::exchange(of_run_.latest_message, id) == id);
    const std::string_view mark = entries == runs_.size() && ids_in_parts_.empty() ? call_mark_in(said_) : "";
    if (!mark.empty()) runs_.unread(line_, "a call written into the text with", mark);
  }
}

void Messages::read_members(const Record& message) {
  const Json json = message.json;
  json.each_member([&](std::string_view key, Json value) {
    if (!value || key == "role" || key == "content" || key == "parts") return;
    if (key == "tool_calls" || key == "invalid_tool_calls") {
      read_tool_calls(value);
    } else if (key == "function_call") {
      call(chat, value["name"].string(), value["name"], value["arguments"]);
    } else if (key == "toolCalls" && message.kind == "gemini") {
      read_finished_calls(json);
    } else if (key == "additional_kwargs" && json["tool_calls"].size() + json["invalid_tool_calls"].size() == 0) {
      read_members({value});
    } else if (may_hold_calls(key, value) ||
               (key == "tool_call_chunks" &&
                value.size() > json["tool_calls"].size() + json["invalid_tool_calls"].size())) {
      runs_.unread(line_, "the member", key);
    }
  });
}

void Messages::read_tool_message(Json message) {
  if (const Json several = message["tool_messages"]) return several.each([&](Json one) { read_tool_message(one); });
  if (message["requestor"].string() == "user") return;
  const Json id =
      message["role"].string() == "function" ? message["name"] : message["tool_call_id"].otherwise(message["id"]);
  const bool has_failed = is_set(message["error"]) || message["is_error"].is_true() || message["isError"].is_true() ||
                          message["tool_call_error"].is_true() || message["status"].string() == "error" ||
                          message["status"].string() == "failed";
  answer(id.text(id_room_), {message["content"], has_failed, true});
}

void Messages::read_tool_calls(Json calls) {
  if (!calls.is_array()) throw Malformed{{"the 'tool_calls' of this message are not a list"}};
  calls.each([&](Json one) {
    // What tau2's user does on their own device is not the agent's.
    if (one["requestor"].string() == "user") return;
    const std::string_view id = one["id"].text(id_room_);
    if (!id.empty() && std::ranges::count(ids_in_parts_, id) > 0) return;
    const Json function = one["function"].otherwise(one["custom"]);
    if (function.is_object())
      return call(chat, id, function["name"], function["arguments"].otherwise(function["input"]));
    const bool has_args = one.has("args");
    call(function   ? (has_args ? "AgentDojo" : "Inspect")
         : has_args ? "LangChain"
                    : "tau2",
         id, function.otherwise(one["name"]), one[has_args ? "args" : "arguments"]);
  });
}

/// Gemini CLI keeps each result with its call.
void Messages::read_finished_calls(Json message) {
  const auto id_of = [&](Json one) { return fmt::format("{} {}", message["id"].string(), one["id"].string()); };
  message["toolCalls"].each([&](Json one) {
    if (!one["id"] || of_run_.written.insert(id_of(one)).second)
      call("Gemini CLI", id_of(one), one["name"], one["args"]);
  });
  message["toolCalls"].each([&](Json one) {
    const std::string_view status = one["status"].string();
    const bool has_failed = status == "error" || status == "cancelled";
    if (runs_.awaiting(id_of(one)) == Runs::none || (!has_failed && status != "success")) return;
    Result result = gemini_result(one["result"].first_element()["functionResponse"]["response"]);
    result.has_failed |= has_failed;
    answer(id_of(one), result);
  });
}

Json Messages::read_part(Json json) {
  const Part part = part_of(json);
  if (const Json time = json["timestamp"]) runs_.stamp(time.text(text_room_));
  if (part.call != nullptr) read_call(part);
  if (part.result != nullptr) read_result(part);
  if (part.call == nullptr && part.result == nullptr && !part.text && !part.is_aside && json.size() > 0)
    runs_.unread(line_, "a part of the kind", part.kind);
  return part.text;
}

void Messages::read_call(const Part& part) {
  const Json body = part.body;
  const Json name = body.first_of(part.call->name);
  std::string id(body.first_of(part.call->id).text(id_room_));
  if (id.empty() && part.call->format == "Gemini") {
    if (std::exchange(of_run_.has_answers, false)) of_run_.without_id.clear();
    id = fmt::format("{} {}", name.string(), of_run_.without_id[std::string(name.string())].first++);
  }
  call(part.call->format, id, name, body.first_of(part.call->arguments),
       body["namespace"].otherwise(body["server_label"]).otherwise(body["server_name"]).string());
  ids_in_parts_.push_back(id);
  // A tool that the API runs itself has its outcome in the same item.
  const std::string_view status = body["status"].string();
  const bool is_hosted =
      part.call->kind == "mcp_call" || (part.call->kind == "*_call" && !body["call_id"] && !body["callId"]);
  if (is_hosted && (body["output"] || body["error"] || status == "completed" || status == "failed"))
    answer(id, {body["error"].otherwise(body["output"]), body["error"] || status == "failed", true});
}

void Messages::read_result(const Part& part) {
  std::string id(part.body.first_of(part.result->id).text(id_room_));
  if (const Json name = part.body["name"]; id.empty() && name) {
    of_run_.has_answers = true;
    id = fmt::format("{} {}", name.string(), of_run_.without_id[std::string(name.string())].second++);
  }
  answer(id, part.result->read(part.body));
}

void Messages::call(std::string_view format, std::string_view id, Json name, Json arguments, std::string_view space) {
  runs_.note_format(format);
  runs_.call(id, tool_name_in(name), arguments.text(text_room_), space);
}

void Messages::answer(std::string_view id, const Result& result) {
  const std::string_view text = text_of(result.content, text_room_);
  runs_.answer(id, {text, result.has_failed, result.goes_by_text && reads_as_error(text)});
}

}  // namespace orcheck::monitor::logs
