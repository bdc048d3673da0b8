#include <regex>

#include "tests/unit/monitor/reading.hpp"

namespace orcheck::test {
namespace {

std::string span(const std::string& trace, const std::string& name, int start, int end, const std::string& more = "") {
  return fmt::format(R"({{"traceId":"{}","startTimeUnixNano":"{}","endTimeUnixNano":{},"attributes":[)"
                     R"({{"key":"gen_ai.operation.name","value":{{"stringValue":"execute_tool"}}}},)"
                     R"({{"key":"gen_ai.tool.name","value":{{"stringValue":"{}"}}}}{}]}})",
                     trace, start, end, name, more);
}

std::string otlp(const std::string& spans) {
  return R"({"resourceSpans":[{"scopeSpans":[{"spans":[)" + spans + "]}]}]}\n";
}

TEST_CASE("the story has the same calls in each format") {
  const auto calls = [](const std::string& file, const std::string& format) {
    const Reading reading = read_file(ORCHECK_SOURCE_DIR "/tests/logs/story." + file);
    CHECK(reading.format == format);
    CHECK(reading.faults == "");
    return std::regex_replace(reading.runs, std::regex("<[^>]*>|Error:| "), "");
  };
  const std::string story = calls("chat.json", "OpenAI chat");
  CHECK(story.find(R"(&refund({"order_id":"B2","amount":20})={"refunded":true}think)") != std::string::npos);
  CHECK(story.ends_with(R"(refund({"order_id":"D4","amount":40})?)"));
  CHECK(calls("tau2.json", "tau2") == story);
  CHECK(calls("responses.jsonl", "OpenAI Responses") == story);
  CHECK(calls("anthropic.json", "Anthropic") == story);
  CHECK(calls("mcp.jsonl", "MCP") == story);
  CHECK(calls("otlp.json", "OpenTelemetry") == story);
}

TEST_CASE("a result answers the latest unanswered call with its id") {
  CHECK(runs_of(call("f") + call("g") + answer("x") + call("h") + answer("y") + answer("z") + answer("stray")) ==
        "1: f()=z & g()=x h()=y");
}

TEST_CASE("chat: parts, the legacy call, and a response after its request") {
  CHECK(runs_of(
            R"([{"role":"user","content":[{"type":"text","text":"a"},{"type":"image_url"},{"type":"text","text":"b"}]},
    {"role":"assistant","function_call":{"name":"f","arguments":"{oops"}},
    {"role":"function","name":"f","content":"Error: no"}])") == "1: <a\nb> f({oops)!Error: no");
  const std::string choices = R"("choices":[{"message":)" + call("g") + R"(},{"message":)" + call("other") + "}]";
  const std::string history = R"("messages":)" + messages("f");
  CHECK(runs_of("{" + choices + "," + history + "}") == "1: f()=ok g()?");
  CHECK(runs_of("{" + history + "}\n{" + choices + "}\n" + run("h")) == "1: f()=ok g()? 2: h()=ok");
  CHECK(runs_of(R"({"request":{)" + history + R"(},"response":{)" + choices + "}}") == "1: f()=ok g()?");
}

TEST_CASE("a call is not lost in a lone block, or in a response that is a list") {
  CHECK(runs_of(R"({"role":"assistant","content":{"type":"tool_use","id":"a","name":"f"}})") == "1: f()?");
  CHECK(runs_of(R"({"messages":)" + messages("f") + R"(,"response":[)" + call("g") + "]}") == "1: f()=ok g()?");
}

TEST_CASE("tau2: several results in a message, and the user's own calls") {
  CHECK(runs_of(
            R"([{"role":"assistant","tool_calls":[{"id":"a","name":"f","arguments":{"x":19.99}},{"id":"b","name":"g"}]},
    {"role":"user","tool_calls":[{"id":"a","name":"reboot","requestor":"user"}]},
    {"role":"tool","id":"a","content":"rebooted","requestor":"user"},
    {"role":"tool","tool_messages":[{"id":"a","content":"x"},{"id":"b","content":"y","error":true}]}])") ==
        R"(1: f({"x":19.99})=x & g()!y)");
}

TEST_CASE("Responses: input and output") {
  CHECK(runs_of(R"({"output":[{"type":"reasoning"},{"type":"mcp_call","id":"m","name":"h","error":"down"}],"input":[
    {"type":"function_call","call_id":"a","name":"f"},{"type":"function_call","call_id":"b","name":"g"},
    {"type":"function_call_output","call_id":"a","output":[{"type":"input_text","text":"x"}]}]}
    {"input":"hello","output":[]})") == "1: f()=x & g()? h()!down 2: <hello>");
}

TEST_CASE("Anthropic: wrapped lines, with a block each") {
  CHECK(runs_of(R"({"type":"summary"}
    {"type":"assistant","message":{"role":"assistant","stop_reason":null,"content":[{"type":"tool_use","id":"a","name":"f"}]}}
    {"type":"assistant","message":{"role":"assistant","content":[{"type":"tool_use","id":"b","name":"g"}]}}
    {"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"Errors: 0"}]}}
    {"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"b","is_error":true},
                                                       {"type":"text","text":"stop"}]}})") ==
        "1: f()=Errors: 0 & g()! <stop>");
}

TEST_CASE("MCP: batches, sessions, and the server's own requests") {
  CHECK(runs_of(R"({"jsonrpc":"2.0","id":0,"method":"initialize"}
    [{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"f"}},
     {"jsonrpc":"2.0","id":"1","method":"tools/call","params":{"name":"g"}}]
    {"jsonrpc":"2.0","id":1,"method":"elicitation/create"}
    {"jsonrpc":"2.0","id":1,"result":{"action":"accept","content":{}}}
    {"jsonrpc":"2.0","id":1,"method":"ping"}
    [{"jsonrpc":"2.0","id":1,"result":{"content":[],"structuredContent":{"x":1}}},
     {"jsonrpc":"2.0","id":"1","error":{"code":-1,"message":"no"}}]
    {"jsonrpc":"2.0","id":0,"method":"initialize"}
    {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"h"}})") ==
        R"(1: f({})={"x":1} & g({})!no 2: h({})?)");
}

TEST_CASE("MCP: an array of requests with their responses is a run") {
  const std::string session = R"([{"id":1,"method":"tools/call","params":{"name":"f"}},{"id":1,"result":{}}])";
  CHECK(runs_of("[" + session + "," + session + "]") == "1: f({})= 2: f({})=");
}

TEST_CASE("OTLP: traces are spread over records, and ordered by start") {
  CHECK(runs_of(otlp(span("t", "g", 20, 40) + "," + span("u", "k", 1, 2)) + otlp(span("t", "h", 30, 35)) +
                otlp(span("t", "f", 10, 20))) == "1: f()= g()= & h()= 2: k()=");
}

TEST_CASE("OTLP: structured values") {
  CHECK(runs_of(otlp(span("t", "f", 1, 2, R"(,{"key":"gen_ai.tool.call.arguments","value":{"kvlistValue":{"values":[
    {"key":"n","value":{"intValue":"7"}},
    {"key":"l","value":{"arrayValue":{"values":[{"boolValue":false},{"doubleValue":0.5},{"stringValue":"s"},{}]}}}]}}})"))) ==
        R"(1: f({"n":7,"l":[false,0.5,"s",null]})=)");
}

TEST_CASE("OTLP: spans come back from the temporary file") {
  const std::string large(5 << 20, 'x');
  const std::string result = R"(,{"key":"gen_ai.tool.call.result","value":{"stringValue":")" + large + "\"}}";
  const bool same = runs_of(otlp(span("t", "g", 3, 4, result)) + otlp(span("t", "f", 1, 2, result))) ==
                    "1: f()=" + large + " g()=" + large;
  CHECK(same);
}

TEST_CASE("OTLP: a trace that lost a span is not read") {
  const std::string first = otlp(span("t", "f", 1, 2));
  const std::string last = otlp(span("v", "h", 1, 2));
  const Reading nameless = read_text(first + otlp(span("u", "g", 1, 2) + "," + span("u", "", 3, 4)) + last);
  CHECK(nameless.runs == "1: f()= 3: h()=");
  CHECK(nameless.faults.ends_with("this span is a tool call without a name;"));
  const Reading cut = read_text(first + otlp(span("u", "g", 1, 2)).substr(0, 90) + "\n" + last);
  CHECK(cut.runs == "1: f()= 3: h()=");
  CHECK(cut.faults.starts_with("2:91 this record is cut off"));
}

}  // namespace
}  // namespace orcheck::test
