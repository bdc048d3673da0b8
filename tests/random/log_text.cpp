#include "tests/random/log_text.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <algorithm>

#include "scenarios/value_json.hpp"

namespace orcheck::random {
namespace {

struct Call {
  std::string name;
  Json arguments = Json::object();
  Json result = Json::object();
  bool has_failed = false;
  std::int64_t time = 0;
};

bool is_rejection(const Model& model, int event) {
  return std::ranges::count(model.events, event, &Event::rejection) > 0;
}

Call call_of(const Model& model, const monitor::LoggedStep& step) {
  const Event& event = model.events[step.event];
  Call call{.name = event.name, .has_failed = !step.executed, .time = step.time.value_or(0)};
  for (int field = 0; field < std::ssize(step.fields); ++field) {
    const Local& local = event.fields[field];
    (field < event.param_count ? call.arguments : call.result)[local.name] =
        scenarios::value_json(model, local.type, step.fields[field].value);
  }
  return call;
}

std::string stamp_of(const Call& call) {
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(call.time / 1000), call.time % 1000);
}

std::vector<Json> as_chat(const Call& call, std::int64_t number) {
  const Json function{{"name", call.name}, {"arguments", call.arguments.dump()}};
  return {{{"role", "assistant"},
           {"timestamp", stamp_of(call)},
           {"tool_calls", Json::array({{{"id", number}, {"function", function}}})}},
          {{"role", "tool"}, {"tool_call_id", number}, {"is_error", call.has_failed}, {"content", call.result.dump()}}};
}

std::vector<Json> as_gemini(const Call& call) {
  const Json request{{"name", call.name}, {"args", call.arguments}};
  const Json outcome = call.has_failed ? Json{{"error", "refused"}} : Json{{"output", call.result}};
  const Json response{{"name", call.name}, {"response", outcome}};
  return {{{"role", "model"}, {"timestamp", stamp_of(call)}, {"parts", Json::array({{{"functionCall", request}}})}},
          {{"role", "user"}, {"parts", Json::array({{{"functionResponse", response}}})}}};
}

std::vector<Json> as_span(const Call& call, std::int64_t number) {
  const std::int64_t start = call.time * 1'000'000 + 2 * number + 1;
  Json span{{"traceId", "t"},
            {"spanId", std::to_string(number)},
            {"startTimeUnixNano", std::to_string(start)},
            {"endTimeUnixNano", std::to_string(start + 1)},
            {"status", {{"code", call.has_failed ? 2 : 1}}}};
  for (const auto& [key, value] :
       {std::pair("openinference.span.kind", std::string("TOOL")), std::pair("tool.name", call.name),
        std::pair("input.value", call.arguments.dump()), std::pair("output.value", call.result.dump())})
    span["attributes"].push_back({{"key", key}, {"value", {{"stringValue", value}}}});
  return {span};
}

Json in_batches(const Json& chat) {
  constexpr std::size_t width = 6;
  Json records = Json::array();
  for (std::size_t first = 0; first < chat.size(); first += width) {
    const std::size_t end = std::min(first + width, chat.size());
    for (std::size_t call = first; call < end; call += 2) records.push_back(chat[call]);
    for (std::size_t after = end; after > first; after -= 2) records.push_back(chat[after - 1]);
  }
  return records;
}

}  // namespace

std::string log_block_for(const Model& model) {
  std::string lines;
  for (int index = 0; index < std::ssize(model.events); ++index) {
    if (!model.events[index].is_operation() && !is_rejection(model, index))
      lines += fmt::format("  call \"{0}\" is {0}\n", model.events[index].name);
  }
  return "log {\n" + lines + "}\n";
}

std::string log_text(const Model& model, const monitor::LoggedRun& run, LogFormat format) {
  Json records = Json::array();
  for (const monitor::LoggedStep& step : run.steps) {
    if (is_rejection(model, step.event)) continue;
    const Call call = call_of(model, step);
    for (Json& record : format == LogFormat::spans    ? as_span(call, step.entry)
                        : format == LogFormat::gemini ? as_gemini(call)
                                                      : as_chat(call, step.entry))
      records.push_back(std::move(record));
  }
  if (format == LogFormat::batches) records = in_batches(records);
  if (format != LogFormat::spans) return Json{{format == LogFormat::gemini ? "contents" : "messages", records}}.dump();
  std::ranges::reverse(records);
  return fmt::format(R"({{"resourceSpans":[{{"scopeSpans":[{{"spans":{}}}]}}]}})", records.dump());
}

}  // namespace orcheck::random
