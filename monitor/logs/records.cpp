#include "monitor/logs/records.hpp"

#include <algorithm>

#include "monitor/logs/parts.hpp"
#include "monitor/logs/suspects.hpp"

namespace orcheck::monitor::logs {
namespace {

/// By `role`; by `type` in LangChain and Gemini CLI; by `kind` in Pydantic AI; and by class in LangChain's JSON.
constexpr std::pair<std::string_view, Speaker> speakers[]{
    {"user", Speaker::user},         {"assistant", Speaker::agent},     {"tool", Speaker::tool},
    {"system", Speaker::system},     {"developer", Speaker::system},    {"function", Speaker::tool},
    {"model", Speaker::agent},       {"human", Speaker::user},          {"ai", Speaker::agent},
    {"gemini", Speaker::agent},      {"request", Speaker::user},        {"response", Speaker::agent},
    {"HumanMessage", Speaker::user}, {"AIMessage", Speaker::agent},     {"AIMessageChunk", Speaker::agent},
    {"ToolMessage", Speaker::tool},  {"SystemMessage", Speaker::system}};

/// Codex repeats its items in `event_msg`. Of Claude Code's `progress`, only a sub-agent's has a message.
constexpr std::string_view asides[]{"agent-name",
                                    "ai-title",
                                    "attachment",
                                    "compacted",
                                    "compaction",
                                    "custom-title",
                                    "error",
                                    "event_msg",
                                    "file-history-snapshot",
                                    "ghost_snapshot",
                                    "info",
                                    "last-prompt",
                                    "mcp_approval_request",
                                    "mcp_approval_response",
                                    "mcp_list_tools",
                                    "permission-mode",
                                    "pr-link",
                                    "progress",
                                    "queue-operation",
                                    "reasoning",
                                    "session_meta",
                                    "summary",
                                    "system",
                                    "tag",
                                    "turn_context",
                                    "warning"};

Speaker speaker_named(std::string_view name) {
  const auto* const found = std::ranges::find(speakers, name, [](const auto& row) { return row.first; });
  return found == std::end(speakers) ? Speaker::unknown : found->second;
}

bool is_rpc(Json json) {
  return json.has("jsonrpc") || json["method"].is_string() ||
         (json.has("id") && (json.has("result") || json["error"].is_object()));
}

/// An event of ADK that only changes its state, or the head of a session of Gemini CLI and a change to that.
bool is_bookkeeping(Json json) {
  return (json["author"] && json["actions"] && !json["content"]) || json["projectHash"] || json["$rewindTo"] ||
         (json["$set"] && !json["$set"]["messages"]);
}

Shape shape_without_speaker(Json json, std::string_view type) {
  if (is_call_or_result(type)) return Shape::item;
  if (json.has("jsonrpc")) return Shape::rpc;
  if (json["request"].is_object() && record_of(json["request"]).shape != Shape::unknown) return Shape::exchange;
  if (history_of(json).is_array()) return Shape::exchange;
  if (json["choices"].is_array() || json["candidates"].is_array() || json["output"]["message"]) return Shape::response;
  if (json["output"].is_array()) return json["object"] && !json["input"] ? Shape::response : Shape::exchange;
  if (json["input"].is_string() && json["model"]) return Shape::exchange;
  if (type.empty()) return is_rpc(json) ? Shape::rpc : is_bookkeeping(json) ? Shape::aside : Shape::unknown;
  if (json["tool_calls"]) return Shape::unknown;
  const bool holds_prompt = json["attachment"]["type"].string() == "queued_command";
  return std::ranges::binary_search(asides, type) && !holds_prompt ? Shape::aside : Shape::unread;
}

Record bare_record(Json json) {
  if (const Json role = json["role"]; role.is_string())
    return {json, json.has("stop_reason") ? Shape::response : Shape::message, role.string(),
            speaker_named(role.string())};
  const std::string_view type = json["type"].string();
  const std::string_view kind = json["parts"].is_array() ? json["kind"].string() : type;
  if (const Speaker speaker = speaker_named(kind);
      speaker != Speaker::unknown && (json.has("content") || json["parts"]))
    return {json, Shape::message, kind, speaker};
  return {json, shape_without_speaker(json, type), type};
}

Record unwrapped(Json json) {
  if (json["role"]) return bare_record(json);
  if (const Json fields = json["kwargs"]; fields && json["lc"]) {
    const std::string_view name = json["id"].last_element().string();
    return {fields, Shape::message, name, speaker_named(name)};
  }
  const std::string_view type = json["type"].string();
  if (type == "event_msg") {
    // Codex tells of a call that has an item of its own as it begins, is asked about and ends.
    const std::string_view event = json["payload"]["type"].string();
    const bool is_repeat = event.ends_with("_begin") || event.ends_with("_request") || event.ends_with("_end") ||
                           event.starts_with("item_");
    return !is_repeat && is_like_call(json["payload"]) ? Record{json, Shape::unread, event} : bare_record(json);
  }
  if (const Json inner = json["data"]["message"]; type == "progress" && inner.is_object()) {
    Record record = record_of(inner);
    record.is_own = false;
    return record.shape == Shape::unknown ? Record{json, Shape::unread, type} : record;
  }
  for (const std::string_view key : {"message", "payload", "content", "data"}) {
    if (!json[key].is_object()) continue;
    Record inner = bare_record(json[key]);
    const bool is_usual_wrapper = key == "message" || key == "payload";
    if (inner.shape == Shape::message || (is_usual_wrapper && inner.shape != Shape::unknown)) return inner;
  }
  return bare_record(json);
}

}  // namespace

std::string_view history_key_of(Json exchange) {
  for (const std::string_view key : {"traj", "input", "contents", "events"}) {
    if (!exchange["messages"] && exchange[key]) return key;
  }
  return "messages";
}

Record record_of(Json json) {
  Record record = unwrapped(json);
  if (!record.time) record.time = record.json["timestamp"].otherwise(json["timestamp"]);
  if (record.speaker != Speaker::user && record.speaker != Speaker::agent) return record;
  // ADK passes on another agent's words under this heading.
  if (record.json["parts"].first_element()["text"].string() == "For context:") record.is_own = false;
  const Json author = json["author"];
  record.is_own =
      record.is_own && !json["isMeta"].is_true() && !json["isCompactSummary"].is_true() &&
      !json["isSidechain"].is_true() && !json["isSynthetic"].is_true() && !json["parent_tool_use_id"] &&
      (!author || record.speaker == Speaker::agent || !json["content"].is_object() || author.string() == "user");
  return record;
}

}  // namespace orcheck::monitor::logs
