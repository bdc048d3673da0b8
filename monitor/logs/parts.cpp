#include "monitor/logs/parts.hpp"

#include <re2/re2.h>
#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::monitor::logs {
namespace {

constexpr std::string_view responses = "OpenAI Responses";

// The last two are tools that are built into the Responses API, and are named by their type.
constexpr CallForm call_forms[]{
    {"*tool_use", "Anthropic", {"id"}, {"name"}, {"input"}},
    {"function_call", responses, {"call_id", "callId", "id"}, {"name"}, {"arguments"}},
    {"custom_tool_call", responses, {"call_id", "id"}, {"name"}, {"input"}},
    {"tool-call", "AI SDK", {"toolCallId"}, {"toolName"}, {"input", "args"}},
    {"*tool-call", "Pydantic AI", {"tool_call_id"}, {"tool_name"}, {"args"}},
    {"tool_call", "LangChain", {"id"}, {"name"}, {"args", "arguments"}},
    {".toolUse", "Bedrock", {"toolUseId"}, {"name"}, {"input"}},
    {".functionCall", "Gemini", {"id"}, {"name"}, {"args"}},
    {".function_call", "Gemini", {"id"}, {"name"}, {"args"}},
    {"mcp_call", responses, {"id"}, {"name"}, {"arguments"}},
    {"*_call", responses, {"call_id", "id"}, {"name", "type"}, {"arguments", "action", "operation"}},
};

Result of_anthropic(Json part) {
  return {part["content"], part["is_error"].is_true() || part["content"]["type"].string().ends_with("_error")};
}

Result of_responses(Json part) {
  const std::string_view status = part["status"].string();
  const Json success = part["output"]["success"];
  return {part["output"], status == "failed" || status == "incomplete" || (success && !success.is_true()), true};
}

Result of_ai_sdk(Json part) {
  const Json output = part["output"];
  const std::string_view type = output["type"].string();
  if (!output) return {part["result"], part["isError"].is_true()};
  return {type.empty() ? output : output["value"].otherwise(output["reason"]),
          type.starts_with("error") || type == "execution-denied"};
}

Result of_pydantic(Json part) { return {part["content"], part["outcome"] && part["outcome"].string() != "success"}; }
Result of_gemini(Json part) { return gemini_result(part["response"]); }

constexpr ResultForm result_forms[]{
    {"*tool_result", {"tool_use_id"}, of_anthropic},
    {"*_call_output", {"call_id"}, of_responses},
    {"*_call_result", {"callId"}, of_responses},
    {"tool-result", {"toolCallId"}, of_ai_sdk},
    {"*tool-return", {"tool_call_id"}, of_pydantic},
    {"retry-prompt",
     {"tool_call_id"},
     [](Json part) {
       return Result{part["content"], true};
     }},
    {".toolResult",
     {"toolUseId"},
     [](Json part) {
       return Result{part["content"], part["status"].string() == "error"};
     }},
    {".functionResponse", {"id"}, of_gemini},
    {".function_response", {"id"}, of_gemini},
};

constexpr std::string_view aside_parts[]{"*audio",
                                         "*document",
                                         "*file",
                                         "*image",
                                         "*reasoning",
                                         "*thinking",
                                         "image_url",
                                         "refusal",
                                         "search_result",
                                         "source",
                                         "step-start",
                                         "system-prompt",
                                         "tool-approval-request",
                                         "tool-approval-response",
                                         ".cachePoint",
                                         ".document",
                                         ".fileData",
                                         ".file_data",
                                         ".image",
                                         ".inlineData",
                                         ".inline_data",
                                         ".reasoningContent",
                                         ".video"};

bool is_of_kind(std::string_view kind, std::string_view form, bool is_member) {
  if (form.starts_with('.') != is_member) return false;
  return is_member ? kind == form.substr(1) : form.starts_with('*') ? kind.ends_with(form.substr(1)) : kind == form;
}

/// Says whether the kind is known.
bool classify(Part& part, bool is_member) {
  const auto fits = [&](std::string_view form) { return is_of_kind(part.kind, form, is_member); };
  // Two producers have a `tool-call`.
  const auto* call = std::ranges::find_if(call_forms, [&](const CallForm& form) {
    return fits(form.kind) && (form.kind != "tool-call" || !part.body["part_kind"]);
  });
  if (call != std::end(call_forms)) return (part.call = call) != nullptr;
  const auto* result = std::ranges::find_if(result_forms, fits, &ResultForm::kind);
  if (result != std::end(result_forms)) return (part.result = result) != nullptr;
  return part.is_aside = std::ranges::any_of(aside_parts, fits);
}

}  // namespace

bool is_call_or_result(std::string_view type) {
  Part part{.kind = type};
  return classify(part, false) && !part.is_aside;
}

std::string_view tool_name_in(Json name) {
  if (name.string().empty()) throw Malformed{{"this record has a tool call without a name"}};
  return name.string();
}

Part part_of(Json json) {
  if (json.is_string()) return {.text = json};
  Part part{json, json["type"].otherwise(json["part_kind"]).string()};
  if (part.kind.ends_with("text") || part.kind == "user-prompt") {
    part.text = json["text"].otherwise(json["content"]);
    part.is_aside = !part.text;
  } else if (part.kind == "retry-prompt" && !json["tool_name"]) {
    part.is_aside = true;
  } else if (!part.kind.empty()) {
    classify(part, false);
  } else {
    bool is_known = false;
    json.each_member([&](std::string_view key, Json value) {
      Part member{value, key};
      if (!is_known && value && ((is_known = classify(member, true)) || part.kind.empty())) part = member;
    });
    if (!is_known && json["text"])
      part = json["thought"].is_true() ? Part{.is_aside = true} : Part{.text = json["text"]};
  }
  return part;
}

std::string_view text_of(Json content, std::string& room) {
  if (content["type"].string() == "text" && content["text"].is_string()) return content["text"].string();
  bool has_parts = false;
  room.clear();
  content.each([&](Json part) {
    const std::string_view type = part["type"].string();
    const Json text = type.ends_with("text") ? part["text"].otherwise(part["content"])
                      : part.size() == 1     ? part["text"].otherwise(part["json"])
                                             : Json();
    has_parts = has_parts || text || type.ends_with("tool_result") || type.find("image") != std::string_view::npos;
    if (!text) return;
    if (!room.empty()) room += '\n';
    text.is_string() ? void(room += text.string()) : text.write(room);
  });
  return has_parts ? room : content.text(room);
}

bool reads_as_error(std::string_view text) {
  if (starts_with_any(text, {"Error", "An error occurred while running the tool.", "Tool execution was not approved.",
                             "exec command rejected", "patch rejected", "aborted by user"}) ||
      text == "aborted")
    return true;
  // Codex has the exit code in a header or, in earlier versions, after the output.
  static const RE2 in_header(R"((?m)^(Process exited with code|Exit code:) -?[1-9])");
  static const RE2 after_output(R"("metadata":\s*\{"exit_code":\s*-?[1-9][^{}]*\}\}$)");
  // An MCP result that was passed on as text.
  if (text.ends_with(R"("isError": true})") || text.ends_with(R"("isError":true})")) return true;
  if (starts_with_any(text, {"Chunk ID: ", "Wall time: ", "Exit code: ", "Command: "}))
    return RE2::PartialMatch(text.substr(0, text.find("\nOutput:")), in_header);
  return text.starts_with(R"({"output":)") && RE2::PartialMatch(text, after_output);
}

bool is_set(Json error) {
  std::string room;
  const std::string_view text = error.text(room);
  return error.is_object() || error.is_array() ? error.size() > 0 : !text.empty() && text != "false" && text != "0";
}

Result gemini_result(Json response) {
  if (const Json error = response["error"]; is_set(error)) return {error, true};
  return {response["output"].otherwise(response.size() == 1 ? response["result"] : Json()).otherwise(response)};
}

}  // namespace orcheck::monitor::logs
