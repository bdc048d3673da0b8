#include "monitor/logs/messages.hpp"

#include <utility>

namespace orcheck::monitor::logs {
namespace {

constexpr std::string_view chat = "OpenAI chat";
constexpr std::string_view responses = "OpenAI Responses";

bool is_call_item(std::string_view type) { return type == "function_call" || type == "custom_tool_call"; }
bool is_output_item(std::string_view type) {
  return type == "function_call_output" || type == "custom_tool_call_output";
}
bool is_use_block(std::string_view type) { return type.ends_with("tool_use"); }
bool is_result_block(std::string_view type) { return type.ends_with("tool_result"); }
bool is_item(std::string_view type) {
  return is_call_item(type) || is_output_item(type) || type == "mcp_call" || is_use_block(type) ||
         is_result_block(type);
}

bool is_rpc(Json record) {
  return record.has("jsonrpc") || record["method"].is_string() ||
         (record.has("id") && (record.has("result") || record["error"].is_object()));
}

/// Sampling and elicitation have `content` too, beside a `role` or an `action`.
bool is_tool_result(Json result) {
  return (result["content"] || result["structuredContent"] || result["isError"]) && !result["role"] &&
         !result["action"];
}

std::string_view name_of(Json name) {
  if (name.string().empty()) throw Malformed{{"this record has a tool call without a name"}};
  return name.string();
}

}  // namespace

Json unwrapped(Json record) {
  if (record["role"]) return record;
  for (const std::string_view key : {"message", "payload"}) {
    if (const Json inner = record[key]; inner.is_object() && shape_of(inner) != Shape::unknown) return inner;
  }
  return record;
}

Shape shape_of(Json record) {
  if (record["role"].is_string()) return record.has("stop_reason") ? Shape::response : Shape::message;
  const std::string_view type = record["type"].string();
  if (is_item(type)) return Shape::message;
  if (record.has("jsonrpc")) return Shape::rpc;
  if (record["request"].is_object() && shape_of(record["request"]) != Shape::unknown) return Shape::exchange;
  if (record["messages"].is_array() || record["traj"].is_array() || record["input"].is_array()) return Shape::exchange;
  if (record["choices"].is_array()) return Shape::response;
  if (record["output"].is_array()) return record["object"] && !record["input"] ? Shape::response : Shape::exchange;
  if (record["input"].is_string() && record["model"]) return Shape::exchange;
  if (type.empty()) return is_rpc(record) ? Shape::rpc : Shape::unknown;
  return record["tool_calls"] ? Shape::unknown : Shape::aside;
}

Json Messages::open(Json record) {
  const Json inner = unwrapped(record);
  runs_.stamp(inner["timestamp"].otherwise(record["timestamp"]).text(text_room_));
  return inner;
}

void Messages::read(Json record, std::int64_t line) {
  record = open(record);
  read(record, shape_of(record), line);
}

void Messages::read(Json record, Shape shape, std::int64_t line) {
  if (shape == Shape::aside) return;
  if (shape == Shape::unknown)
    throw Malformed{{"this is not a message", "a message has a 'role', a 'type' or 'jsonrpc'"}};
  if (shape == Shape::rpc) {
    read_rpc(record, line);
  } else if (const Json role = record["role"]; role.is_string()) {
    read_message(record, role.string());
  } else if (shape == Shape::message) {
    read_item(record, record["type"].string());
  } else {
    read_exchange(record, line);
  }
  runs_.confirm();
}

void Messages::read_list(Json list, std::int64_t line) {
  list.each([&](Json record) {
    if (shape_of(record) == Shape::exchange) throw Malformed{{"a run stands where a message should"}};
    read(record, line);
  });
}

void Messages::read_exchange(Json exchange, std::int64_t line) {
  if (const Json request = exchange["request"]; request.is_object()) read(request, line);
  const Json history = exchange["messages"].otherwise(exchange["traj"]).otherwise(exchange["input"]);
  runs_.say(history.string());
  read_list(history, line);
  read_list(exchange["output"], line);
  bool first = true;  // The other choices are alternatives to it.
  exchange["choices"].each([&](Json choice) {
    if (std::exchange(first, false)) read(choice, line);
  });
  const auto read_known = [&](Json response) {
    if (shape_of(response) != Shape::unknown) read(response, line);
  };
  read_known(exchange["response"]);
  exchange["response"].each(read_known);
}

void Messages::read_item(Json item, std::string_view type) {
  if (is_call_item(type)) {
    call(responses, item["call_id"].otherwise(item["id"]), item["name"], item["arguments"].otherwise(item["input"]));
  } else if (is_output_item(type)) {
    answer_by_convention(item["call_id"], item["output"], false);
  } else if (type == "mcp_call") {
    call(responses, item["id"], item["name"], item["arguments"]);
    if (item["output"] || item["error"]) {
      answer_by_convention(item["id"], item["error"].otherwise(item["output"]), static_cast<bool>(item["error"]));
    }
  } else {
    read_block(item);
  }
}

void Messages::read_message(Json message, std::string_view role) {
  if (role == "tool") return read_tool_message(message);
  const Json content = message["content"];
  if (role == "function") return answer_by_convention(message["name"], content, false);
  content.each([&](Json block) { read_block(block); });
  if (content.is_object()) read_block(content);
  if (role == "user") return runs_.say(content.is_object() ? content["text"].string() : text_of(content));
  if (const Json calls = message["tool_calls"]) read_tool_calls(calls);
  if (const Json legacy = message["function_call"]) call(chat, legacy["name"], legacy["name"], legacy["arguments"]);
}

void Messages::read_tool_message(Json message) {
  if (const Json several = message["tool_messages"]) return several.each([&](Json one) { read_tool_message(one); });
  if (message["requestor"].string() == "user") return;
  answer_by_convention(message["tool_call_id"].otherwise(message["id"]), message["content"],
                       message["error"].is_true());
}

void Messages::read_tool_calls(Json calls) {
  if (!calls.is_array()) throw Malformed{{"the 'tool_calls' of this message are not a list"}};
  calls.each([&](Json one) {
    if (one["requestor"].string() == "user") return;  // What tau2's user does on their own device is not the agent's.
    if (const Json function = one["function"].otherwise(one["custom"])) {
      call(chat, one["id"], function["name"], function["arguments"].otherwise(function["input"]));
    } else {
      call("tau2", one["id"], one["name"], one["arguments"]);
    }
  });
}

void Messages::read_block(Json block) {
  const std::string_view type = block["type"].string();
  if (is_use_block(type)) {
    call("Anthropic", block["id"], block["name"], block["input"]);
  } else if (is_result_block(type)) {
    runs_.answer(block["tool_use_id"].text(id_room_), {text_of(block["content"]), block["is_error"].is_true()});
  }
}

void Messages::read_rpc(Json message, std::int64_t line) {
  const std::string_view method = message["method"].string();
  if (method == "initialize" && !runs_.is_blank()) runs_.begin(line);
  if (std::exchange(run_of_requests_, runs_.number()) != runs_.number()) other_requests_.clear();
  runs_.note_format("MCP");
  std::string id;
  message["id"].write(id);  // As JSON, since 1 and "1" are two ids.
  if (method == "tools/call") {
    const Json arguments = message["params"]["arguments"];
    runs_.call(id, name_of(message["params"]["name"]), arguments ? arguments.text(text_room_) : "{}");
  } else if (!message["id"]) {
    return;
  } else if (method.empty()) {
    read_rpc_response(message, id);
  } else {
    other_requests_[id] = runs_.size();
  }
}

void Messages::read_rpc_response(Json message, const std::string& id) {
  const Json result = message["result"];
  const Json error = message["error"];
  // Client and server each count their own ids, and a log does not say who sent what.
  if (const auto other = other_requests_.find(id); other != other_requests_.end()) {
    const std::size_t call = runs_.awaiting(id);
    if (call == Runs::none || (error ? other->second > call : !is_tool_result(result))) {
      other_requests_.erase(other);
      return;
    }
  }
  if (runs_.awaiting(id) == Runs::none && (error || !is_tool_result(result))) return;
  if (error) return runs_.answer(id, {error["message"].otherwise(error).text(text_room_), true});
  const Json structured = result["structuredContent"];
  runs_.answer(id,
               {structured ? structured.text(text_room_) : text_of(result["content"]), result["isError"].is_true()});
}

void Messages::call(std::string_view format, Json id, Json name, Json arguments) {
  runs_.note_format(format);
  runs_.call(id.text(id_room_), name_of(name), arguments.text(text_room_));
}

void Messages::answer_by_convention(Json id, Json content, bool flagged) {
  const std::string_view text = text_of(content);
  runs_.answer(id.text(id_room_), {text, flagged, text.starts_with("Error")});
}

/// The text parts of a list of parts, one to a line. Any other content is itself.
std::string_view Messages::text_of(Json content) {
  bool has_parts = false;
  text_room_.clear();
  content.each([&](Json part) {
    const std::string_view type = part["type"].string();
    const bool is_text = type.ends_with("text");
    has_parts = has_parts || is_text || is_result_block(type) || type.find("image") != std::string_view::npos;
    if (!is_text) return;
    if (!text_room_.empty()) text_room_ += '\n';
    text_room_ += part["text"].string();
  });
  return has_parts ? text_room_ : content.text(text_room_);
}

}  // namespace orcheck::monitor::logs
