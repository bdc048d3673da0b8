#include <algorithm>

#include "support/source.hpp"
#include "tests/unit/monitor/reading.hpp"

namespace orcheck::test {
namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string utf16(const std::string& ascii, bool little) {
  std::string wide;
  for (const char byte : ascii) wide += little ? std::string{byte, 0} : std::string{0, byte};
  return wide;
}

TEST_CASE("each layout gives the same runs") {
  const std::string lines = run("f") + "\n" + run("g") + "\n";
  for (const std::string& text :
       {lines, run("f") + run("g"), "[" + run("f") + "," + run("g") + "]",
        "[" + messages("f") + "," + messages("g") + "]", messages("f") + "\n" + messages("g"),
        R"({"tasks":[{}],"simulations":[)" + run("f") + "," + run("g") + "]}",
        run("f") + R"({"traj":)" + messages("g") + "}",
        "\xEF\xBB\xBF" + run("f") + "\r\n\r\n\xEF\xBB\xBF" + run("g") + "\r", utf16(lines, true), utf16(lines, false),
        "\xFF\xFE" + utf16(lines, true), "\xFE\xFF" + utf16(lines, false)}) {
    CHECK(runs_of(text) == "1: f()=ok 2: g()=ok");
  }
}

TEST_CASE("a run has its label, and needs no call") {
  const Reading reading =
      read_text(R"({"task_id":7,"messages":[]} {"messages":[{"role":"system"}],"task_id":7,"id":"x"})");
  CHECK(reading.runs == "1: 2:");
  CHECK(reading.labels == std::vector<std::string>{"7", "x"});
}

TEST_CASE("a token may straddle two blocks of the file") {
  const std::string tail =
      "\r\n"
      R"({"n":-12.5e3,"t":true,"messages":[{"role":"user","content":"é\u00e9"}]})"
      "\r\n?";
  for (std::size_t before = 0; before < tail.size(); ++before) {
    const Reading reading = read_text(std::string((1 << 18) - before, ' ') + tail);
    CHECK(reading.runs == "1: <éé>");
    CHECK(reading.faults == "3:1 expected a JSON value, but found '?';");
  }
}

TEST_CASE("lone surrogates and huge numbers lose nothing") {
  CHECK(runs_of(R"({"role":"assistant","tool_calls":[{"name":"f","arguments":
    ["\ud83d \ud83d\ude00 \\ud83d 1e999",123456789012345678901234567890,1e999,-1]}]})") ==
        R"(1: f(["� 😀 \\ud83d 1e999","123456789012345678901234567890","1e999",-1])?)");
}

TEST_CASE("wherever a line is cut off, the other runs keep their numbers") {
  for (const auto record : {run, messages}) {
    // A lone `[` is no cut: it starts an array of the runs that follow.
    for (std::size_t size = 2; size < record("g").size(); ++size) {
      CAPTURE(record("g").substr(0, size));
      const Reading reading = read_text(record("f") + "\n" + record("g").substr(0, size) + "\n" + record("h") + "\n");
      CHECK(reading.runs.starts_with("1: f()=ok "));
      CHECK(reading.runs.ends_with(" 3: h()=ok"));
      CHECK(!has(reading.runs, "?"));
      CHECK(reading.faults.starts_with(fmt::format("2:{} this record is cut off", size + 1)));
      CHECK(std::ranges::count(reading.faults, ';') == 1);
    }
  }
}

TEST_CASE("wherever a file is cut off, that is one fault") {
  const std::string whole = "{\"simulations\": [\n " + run("f") + ",\n " + run("g") + "\n]}";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CAPTURE(whole.substr(0, size));
    const Reading reading = read_text(whole.substr(0, size));
    CHECK(has(reading.faults, "cut off"));
    CHECK(std::ranges::count(reading.faults, ';') == 1);
    CHECK(!has(reading.runs, "?"));
  }
}

TEST_CASE("a fault names its cause, and spares the runs around it") {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"NaN", "NaN and Infinity"},
      {"“x”", "curly quote"},
      {"\"\xE9t\"", "0xE9 is not valid UTF-8"},
      {"None", "found 'None'"},
      {R"("\d")", "escape"},
      {std::string(600, '[') + std::string(600, ']'), "nested"},
      {"\"\t\"", "control character"},
      {"01", "expected a JSON"}};
  for (const auto& [value, cause] : causes) {
    const std::string bad = R"({"reward":)" + value + R"(,"messages":)" + messages("g") + "}";
    for (const std::string& text :
         {run("f") + "\n" + bad + "\n" + run("h"), "[" + run("f") + "," + bad + "," + run("h") + "]",
          "[\n  " + run("f") + ",\n  " + bad + ",\n  " + run("h") + "\n]"}) {
      CAPTURE(text);
      const Reading reading = read_text(text);
      CHECK(reading.runs == "1: f()=ok 3: h()=ok");
      CHECK(has(reading.faults, cause));
      CHECK(std::ranges::count(reading.faults, ';') == 1);
    }
  }
}

TEST_CASE("fences and merge markers are faults, but no runs") {
  const Reading reading = read_text("```json\n" + run("f") + "\n=======\n" + run("g") + "\n```\n");
  CHECK(reading.runs == "1: f()=ok 2: g()=ok");
  CHECK(reading.faults ==
        "1:1 a Markdown fence is not JSON;3:1 a merge conflict marker is not JSON;5:1 a Markdown fence is not JSON;");
}

TEST_CASE("a run ends before a damaged message, and before the call that this may have answered") {
  for (const std::string& bad : {std::string(R"({"role":"tool",)"), call(""), std::string("{}"), std::string("oops")}) {
    const std::vector<std::string> lines{call("f"), answer("ok"), call("g"), bad, call("h"), answer("ok")};
    for (const std::string& text :
         {fmt::format("{}\n", fmt::join(lines, "\n")), fmt::format("[ {}]\n", fmt::join(lines, ",\n  ")),
          fmt::format("{{\"messages\":[{}]}}\n", fmt::join(lines, ",\n  "))}) {
      CAPTURE(text);
      const Reading reading = read_text(text + run("k"));
      CHECK(reading.runs == "1: f()=ok 2: k()=ok");
      CHECK(reading.faults.starts_with("4:"));
    }
  }
}

TEST_CASE("a file without a run is never silent") {
  CHECK(read_text(" \n").faults == "1:1 this log is empty;");
  CHECK(read_text("[]").faults == "1:1 this file holds no run;");
  CHECK(read_text(R"({"type":"module"})").faults == "1:1 this file holds no run;");
  CHECK(read_text(R"({"steps":[]})").faults == "1:1 this is neither a run nor a message;");
  CHECK(read_text("\x1F\x8B\x08").faults == "1:1 this file is compressed with gzip;");
  CHECK(has(read_text(std::string(100000, '[')).faults, "nested"));
  CHECK_THROWS_AS(read_file(Folder().path("missing")), InputError);
  CHECK_THROWS_AS(read_file(Folder().path("")), InputError);
}

}  // namespace
}  // namespace orcheck::test
