#include "monitor/hosts/mcp_session.hpp"

#include <fmt/format.h>

#include <random>

#include "monitor/hosts/lines.hpp"
#include "monitor/hosts/reading.hpp"
#include "monitor/logs/rpc.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor::hosts {
namespace {

constexpr const char* question_key = "orcheck";
constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int invalid_params = -32602;

std::string new_secret() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// `id` is JSON.
std::string response_line(const std::string& id, const char* kind, const Json& body) {
  return fmt::format("{{\"jsonrpc\":\"2.0\",\"id\":{},\"{}\":{}}}\n", id, kind, compact(body));
}

std::string error_line(const std::string& id, int code, const std::string& message) {
  return response_line(id, "error", {{"code", code}, {"message", "orcheck: " + message}});
}

/// `1` and `1.0` are one id.
std::string id_of(logs::Json id) {
  std::string text = as_json(id);
  return text.ends_with(".0") ? text.erase(text.size() - 2) : text;
}

bool offers_forms(logs::Json capabilities) {
  const logs::Json elicitation = capabilities["elicitation"];
  return elicitation.is_object() && (elicitation["form"] || !elicitation["url"]);
}

/// The same for a call and for its retry.
std::string retry_key(const guard::Message& call, logs::Json state) {
  return fmt::format("{} {} {}", compact(call.name), nlohmann::json::parse(call.body).dump(), as_json(state));
}

/// Some servers would read these members under a key in another case.
void require_usual_case(logs::Json object, std::initializer_list<std::string_view> keys) {
  object.each_member([&](std::string_view key, logs::Json /*value*/) {
    if (std::ranges::count(keys, key) == 0 && std::ranges::count(keys, folded_key(key)) > 0)
      throw logs::Malformed{{fmt::format("it has the key {}", compact(key))}};
  });
}

}  // namespace

McpSession::McpSession(guard::Guard& guard, const std::string& run)
    : guard_(guard), nonce_("orcheck-" + new_secret().substr(0, 16)), run_(run.empty() ? nonce_ : run) {}

void McpSession::reject(const Call& call, const std::string& message) {
  Json result{{"content", Json::array({{{"type", "text"}, {"text", message}}})}, {"isError", true}};
  if (call.is_stateless) result["resultType"] = "complete";
  to_client += response_line(call.request_id, "result", result);
}

/// The server might read it otherwise, and find a call in it.
void McpSession::refuse_line(const std::string& line, const std::string& cause) {
  std::map<std::string, std::string> members = members_before_damage(line);
  const std::string id = members.contains("id") ? members["id"] : "null";
  if (members["method"] != R"("tools/call")" || id == "null") {
    to_client +=
        error_line(members["method"].empty() ? "null" : id, parse_error, "the message cannot be read: " + cause);
  } else {
    reject({.request_id = id, .is_stateless = line.find(version_key) != std::string::npos},
           guard_.refuse("unreadable", "it cannot be read: " + cause).message);
  }
}

void McpSession::from_client(const std::string& line, bool is_whole) {
  if (trimmed(line).empty()) return void(to_server += line + '\n');
  try {
    if (!is_whole) throw logs::Malformed{{too_long_text()}};
    // To some servers a carriage return ends a line.
    std::string plain = line;
    std::replace(plain.begin(), plain.end() - 1, '\r', ' ');
    const logs::Json json = parse_whole(parser_, plain);
    if (!json.is_array()) return read_request(json, plain);
    json.each([&](logs::Json message) {
      require_distinct_keys(message, 1);
      require_usual_case(message, {"method", "id"});
      if (message["method"].string() == "tools/call" || message.is_array())
        throw logs::Malformed{{"a call must not be part of a batch"}};
      if (is_id_taken(message)) throw logs::Malformed{{"a call that has not ended has its id"}};
    });
    to_server += plain + '\n';
    json.each([&](logs::Json message) { note_other(message); });
  } catch (const logs::Malformed& malformed) {
    guard_.observes() && is_whole ? void(to_server += line + '\n') : refuse_line(line, malformed.cause.message);
  }
}

/// The answer to one request would be taken for that of the other.
bool McpSession::is_id_taken(logs::Json request) {
  if (!request["method"] || !request["id"] || guard_.observes()) return false;
  const std::string id = id_of(request["id"]);
  const bool is_call = request["method"].string() == "tools/call";
  if (const auto old = running_.find(id); old != running_.end() && old->second.is_cancelled && !is_call)
    running_.erase(old);
  const auto is_waiting = [&](const auto& asked) {
    return !asked.second.is_stateless && asked.second.request_id == id;
  };
  return running_.contains(id) || std::ranges::count(held_, id, &Call::request_id) > 0 ||
         std::ranges::any_of(questions_, is_waiting) || (is_call && other_requests_.contains(id));
}

void McpSession::note_other(logs::Json request) {
  const std::string_view method = request["method"].string();
  const logs::Json params = request["params"];
  const bool asks_about_task = method == "tasks/get" || method == "tasks/result" || method == "tasks/cancel";
  if (method == "initialize") client_can_ask_ = offers_forms(params["capabilities"]);
  if (!method.empty() && request["id"])
    other_requests_[id_of(request["id"])] = asks_about_task ? params["taskId"].string() : "";
  if (method == "notifications/cancelled") cancel(id_of(params["requestId"]));
}

void McpSession::read_request(logs::Json request, const std::string& line) {
  const std::string_view method = request["method"].string();
  const std::string id = id_of(request["id"]);
  require_distinct_keys(request, method == "tools/call" ? 3 : 1);
  require_usual_case(request, {"method", "params", "id"});
  if (request["method"] && method.empty()) throw logs::Malformed{{"its method is no name"}};
  if (method.empty() && request["id"].string().starts_with(nonce_)) {
    if (auto asked = questions_.extract(std::string(request["id"].string())); asked && !asked.mapped().is_stateless)
      take_answer(std::move(asked.mapped()), request["result"]);
    return;
  }
  if (is_id_taken(request))
    return void(to_client += error_line(id, invalid_request, "a request that has not ended has this id"));
  if (method == "tools/call") return read_call(request, line);
  to_server += line + '\n';
  note_other(request);
}

void McpSession::read_call(logs::Json request, const std::string& line) {
  const logs::Json params = request["params"];
  require_usual_case(params, {"name", "arguments"});
  if (!request["id"]) throw logs::Malformed{{"a call needs an id"}};
  if (params["name"].string().empty()) throw logs::Malformed{{"a call needs the name of a tool"}};
  if (params["arguments"] && !params["arguments"].is_object()) throw logs::Malformed{{"its arguments are no object"}};
  Call call{{.run = run_,
             .id = fmt::format("{}-{}", nonce_, ++calls_),
             .name = std::string(params["name"].string()),
             .body = arguments_text(params["arguments"])},
            id_of(request["id"]),
            line,
            params["_meta"].has(version_key)};
  call.can_ask =
      call.is_stateless ? offers_forms(params["_meta"]["io.modelcontextprotocol/clientCapabilities"]) : client_can_ask_;

  const logs::Json state = params["requestState"];
  if (state.string().starts_with(nonce_)) {
    auto asked = questions_.extract(std::string(state.string()));
    if (!asked || retry_key(asked.mapped().message, {}) != retry_key(call.message, {}))
      return void(to_client += error_line(call.request_id, invalid_params,
                                          "this requestState is not of this call, or was used before"));
    // The server gets the call as it first was, under the new id.
    asked.mapped().line = with_member(std::move(asked.mapped().line), "id", call.request_id);
    asked.mapped().request_id = call.request_id;
    return take_answer(std::move(asked.mapped()), params["inputResponses"][question_key]);
  }
  if (state || params["inputResponses"]) {
    if (const auto earlier = paused_.find(retry_key(call.message, state)); earlier != paused_.end())
      call.message.id = paused_.extract(earlier).mapped().message.id;
  }
  decide(std::move(call));
}

void McpSession::decide(Call call, const std::optional<guard::Message>& answer_given) {
  using Verdict = guard::Message::Verdict;
  const guard::Answer answer = guard_.receive(answer_given.value_or(call.message),
                                              {call.can_ask ? guard::Asking::by_answer : guard::Asking::never,
                                               [&](const std::string& id) { return awaited_.contains(id); }});
  if (answer.observed != Verdict::none) fmt::print(stderr, "orcheck: not enforced: {}\n", answer.message);
  if (answer.verdict == Verdict::accept) {
    to_server += std::exchange(call.line, "") + '\n';
    awaited_.insert(call.message.id);
    const std::string id = call.request_id;
    running_[id] = std::move(call);
  } else if (answer.verdict == Verdict::reject) {
    reject(call, answer.message);
  } else if (std::ssize(held_) + std::ssize(questions_) >= guard::most_in_flight) {
    reject(call, fmt::format("The call is rejected: {} calls are waiting, which is the limit.", guard::most_in_flight));
  } else if (answer.verdict == Verdict::hold) {
    held_.push_back(std::move(call));
  } else {
    ask(std::move(call), answer.message);
  }
}

void McpSession::ask(Call call, const std::string& question) {
  const std::string secret = nonce_ + new_secret();
  Json request{
      {"method", "elicitation/create"},
      {"params", {{"message", question}, {"requestedSchema", {{"type", "object"}, {"properties", Json::object()}}}}}};
  if (call.is_stateless) {
    request["params"]["mode"] = "form";
    to_client += response_line(
        call.request_id, "result",
        {{"resultType", "input_required"}, {"inputRequests", {{question_key, request}}}, {"requestState", secret}});
  } else {
    request.update({{"jsonrpc", "2.0"}, {"id", secret}});
    to_client += as_line(request);
  }
  questions_.emplace(secret, std::move(call));
}

void McpSession::take_answer(Call call, logs::Json answer) {
  const guard::Message message{.type = guard::Message::Type::answer,
                               .run = run_,
                               .id = call.message.id,
                               .is_negative = answer["action"].string() != "accept"};
  decide(std::move(call), message);
}

void McpSession::cancel(const std::string& request_id) {
  std::erase_if(held_, [&](const Call& call) { return call.request_id == request_id; });
  std::erase_if(questions_, [&](const auto& entry) {
    const bool is_meant = !entry.second.is_stateless && entry.second.request_id == request_id;
    if (is_meant)
      to_client += as_line(
          {{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", entry.first}}}});
    return is_meant;
  });
  for (const auto& [key, call] : paused_) {
    if (call.request_id == request_id) awaited_.erase(call.message.id);
  }
  if (const auto running = running_.find(request_id); running != running_.end()) {
    running->second.is_cancelled = true;
    awaited_.erase(running->second.message.id);
  }
  release_held();
}

void McpSession::stop_waiting_for_client() {
  for (const auto& [key, call] : paused_) awaited_.erase(call.message.id);
  for (const auto& [task, call] : tasks_) awaited_.erase(call.message.id);
  release_held();
}

void McpSession::release_held() {
  for (Call& call : std::exchange(held_, {})) {
    decide(std::move(call));
  }
}

void McpSession::from_server(const std::string& line) {
  to_client += line + '\n';
  try {
    const logs::Json json = parse_whole(parser_, line);
    json.is_array() ? json.each([&](logs::Json message) { read_response(message); }) : read_response(json);
  } catch (const logs::Malformed&) {
    lose_answer(line);
  }
}

/// The call stays in flight, but nothing should wait for it.
void McpSession::lose_answer(const std::string& line) {
  std::map<std::string, std::string> members = members_before_damage(line);
  if (!line.starts_with('{') || members.contains("method")) return;
  for (const auto& [id, call] : running_) {
    if (!members.contains("id") || members["id"] == id) awaited_.erase(call.message.id);
  }
  release_held();
}

void McpSession::read_response(logs::Json response) {
  if (response["method"].string().starts_with("notifications/tasks"))
    read_task(response["params"], std::string(response["params"]["taskId"].string()));
  if (response["method"]) return;
  const logs::Json result = response["result"];
  const std::string id = id_of(response["id"]);
  if (const auto other = other_requests_.extract(id)) {
    return read_task(logs::is_tool_result(result) ? response
                     : response["error"]          ? logs::Json()
                                                  : result,
                     other.mapped());
  }
  auto running = running_.extract(id);
  if (!running) return;
  Call& call = running.mapped();
  if (const logs::Json task = result["task"].otherwise(result);
      task["taskId"].is_string() && (result["task"] || result["resultType"].string() == "task")) {
    const std::string name(task["taskId"].string());
    tasks_[name] = std::move(call);
    read_task(task, name);
  } else if (result["resultType"].string() == "input_required") {
    const std::string key = retry_key(call.message, result["requestState"]);
    paused_.emplace(key, std::move(call));
  } else {
    finish(call, response);
  }
}

void McpSession::read_task(logs::Json state, const std::string& task) {
  const auto found = tasks_.find(task);
  if (found == tasks_.end()) return;
  const std::string_view status = state["status"].string();
  if (status == "cancelled") found->second.is_cancelled = true;
  if (state["result"] || state["error"] || status == "failed" || status == "cancelled")
    finish(tasks_.extract(found).mapped(), state);
}

void McpSession::finish(const Call& call, logs::Json response) {
  guard::Message result{.type = guard::Message::Type::result,
                        .run = run_,
                        .id = call.message.id,
                        .is_negative = !response.has("result") || response["error"]};
  read_result(response["result"].otherwise(response["error"]["message"]), result);
  // A call that was cancelled may have done its work, whatever error it ends with.
  if (!call.is_cancelled || !result.is_negative) guard_.receive(result);
  awaited_.erase(call.message.id);
  release_held();
}

}  // namespace orcheck::monitor::hosts
