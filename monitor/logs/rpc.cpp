#include "monitor/logs/rpc.hpp"

#include <fmt/format.h>

#include "monitor/logs/parts.hpp"
#include "monitor/logs/suspects.hpp"

namespace orcheck::monitor::logs {
namespace {

/// This and the next stand for the id of a call. No JSON is spelled like them.
std::string task_in(Json holder) { return holder["taskId"] ? fmt::format("task {}", holder["taskId"].string()) : ""; }
std::string retry_of(std::string_view name, std::string_view arguments) {
  return fmt::format("retry {} {}", name, arguments);
}

}  // namespace

/// Sampling and elicitation have `content` too, beside a `role` or an `action`.
bool is_tool_result(Json result) {
  return (result["content"] || result["structuredContent"] || result["isError"]) && !result["role"] &&
         !result["action"];
}

void Rpc::read(Json message, std::int64_t line) {
  const std::string_view method = message["method"].string();
  if (method == "initialize" && !runs_.is_blank()) runs_.begin(line);
  if (std::exchange(run_of_requests_, runs_.number()) != runs_.number()) other_requests_.clear();
  runs_.note_format("MCP");
  std::string id;
  message["id"].write(id);  // As JSON, since 1 and "1" are two ids.
  const Json params = message["params"];
  if (method == "tools/call") {
    read_call(params, id);
  } else if (method.starts_with("notifications/tasks")) {
    read_task(params, task_in(params));
  } else if (!method.empty() && !message.has("jsonrpc") && method.find('/') == std::string_view::npos &&
             method != "initialize" && method != "ping") {
    runs_.unread(line, "a request for the method", method);
  } else if (message["id"] && method.empty()) {
    if (runs_.awaiting(id) == Runs::none && !other_requests_.contains(id) && holds_call(message["result"]))
      runs_.unread(line, "a response to no request, with the member", "result");
    read_response(message, id);
  } else if (message["id"]) {
    other_requests_[id] = {runs_.size(), method.starts_with("tasks/") ? task_in(params) : ""};
  }
}

void Rpc::read_call(Json params, const std::string& id) {
  const std::string_view name = tool_name_in(params["name"]);
  const std::string_view arguments = params["arguments"] ? params["arguments"].text(room_) : "{}";
  if (params["requestState"] || params["inputResponses"]) runs_.withdraw(retry_of(name, arguments));
  runs_.call(id, name, arguments);
}

void Rpc::read_response(Json message, const std::string& id) {
  const Json result = message["result"];
  const Json error = message["error"];
  const std::size_t call = runs_.awaiting(id);
  // Client and server each count their own ids, and a log does not say who sent what.
  if (const auto other = other_requests_.find(id); other != other_requests_.end()) {
    const bool is_of_call = is_tool_result(result) || result["resultType"] || result["task"];
    if (call == Runs::none || (error ? other->second.entries_before > call : !is_of_call)) {
      const std::string task = other_requests_.extract(other).mapped().task;
      if (runs_.awaiting(task) != Runs::none) is_tool_result(result) ? answer(message, task) : read_task(result, task);
      return;
    }
  }
  if (call == Runs::none) {
    if (!error && is_tool_result(result)) answer(message, id);
  } else if (const std::string task = task_in(result["task"].otherwise(result)); !task.empty()) {
    runs_.defer(id, task, true);
    read_task(result["task"].otherwise(result), task);
  } else if (result["resultType"].string() == "input_required") {
    runs_.defer(id, retry_of(runs_.entry(call).name, runs_.entry(call).arguments), false);
  } else {
    answer(message, id);
  }
}

void Rpc::read_task(Json state, const std::string& task) {
  const std::string_view status = state["status"].string();
  if (runs_.awaiting(task) == Runs::none) return;
  if (state["result"] || state["error"]) return answer(state, task);
  // A task that was cancelled may have done its work.
  if (status == "failed") runs_.answer(task, {state["statusMessage"].string(), true});
}

void Rpc::answer(Json message, const std::string& id) {
  if (const Json error = message["error"])
    return runs_.answer(id, {error["message"].otherwise(error).text(room_), true});
  const Json result = message["result"];
  const Json structured = result["structuredContent"];
  runs_.answer(id,
               {structured ? structured.text(room_) : text_of(result["content"], room_), result["isError"].is_true()});
}

}  // namespace orcheck::monitor::logs
