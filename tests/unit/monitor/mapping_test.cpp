#include "monitor/mapping/mapping.hpp"

#include <doctest/doctest.h>

#include <array>

#include "frontend/load.hpp"
#include "model/spelling.hpp"

namespace orcheck {
namespace {

const std::string shop = R"(
  type Order = id[2]
  enum Status { open, on_hold, caf, USD }
  const LIMIT = 5
  user { event Confirm(order: Order) }
  world { event Ship(order: Order) }
  service shop {
    read Lookup(order: Order) -> (status: Status)
    write Cancel(order: Order)
    write Refund(amount: -500..1000000)
  }
)";

monitor::logs::LogEntry call(std::string_view name, std::string_view arguments, std::string_view text = "ok") {
  return {.name = name, .arguments = arguments, .text = text, .answered = true};
}

monitor::logs::LogEntry flagged(monitor::logs::LogEntry entry) {
  entry.flagged = true;
  return entry;
}

monitor::logs::LogEntry turn(std::string_view text) {
  return {.kind = monitor::logs::LogEntry::Kind::user, .text = text};
}

std::string shown(const Model& model, const monitor::LoggedRun& run, const Type& type,
                  const monitor::Reading& reading) {
  if (reading.kind != monitor::Reading::Kind::known)
    return reading.kind == monitor::Reading::Kind::missing ? "missing" : "misfit";
  if (type.kind != Type::Kind::id || reading.value.scalar == none_value) return value_text(model, type, reading.value);
  return run.ids[type.id_type][reading.value.scalar.small()];
}

/// Such as `Lookup(A open) refused Cancel(B) maybe Ship(missing)`.
std::string steps(const std::string& more, const std::vector<monitor::logs::LogEntry>& entries) {
  const Model model = frontend::load_text("model.orch", shop + more);
  const monitor::LoggedRun run = monitor::Mapping(model).map({.entries = entries});
  std::string text;
  for (const monitor::LoggedStep& step : run.steps) {
    const Event& event = model.events[step.event];
    text += std::string(step.is_certain ? " " : " maybe ") + (step.executed ? "" : "refused ") + event.name + "(";
    for (const Local& field : event.fields) text += shown(model, run, field.type, step.fields[field.slot]) + " ";
    text.back() = ')';
  }
  return text.erase(0, 1);
}

/// What a field of this type makes of the arguments, by name or through an expression.
std::string field(const std::string& type, const std::string& arguments, const std::string& expression = "") {
  const std::string block = expression.empty() ? "" : "log { call \"F\" is F(x: " + expression + ") }";
  const std::string text = steps("service s { write F(x: " + type + ") }" + block, {call("F", arguments)});
  return text.substr(2, text.size() - 3);
}

TEST_CASE("values are read by their type") {
  for (const auto& [type, json, expected] : std::initializer_list<std::array<std::string, 3>>{
           {"Order", R"("a\u0041\"")", "aA\""},
           {"Order", "123456789012345678901234567890", "123456789012345678901234567890"},
           {"Order", "true", "misfit"},
           {"Order", "null", "missing"},
           {"Order?", "null", "none"},
           {"Status", R"x(" On (HOLD)")x", "on_hold"},
           {"Status", R"("on–hold")", "on_hold"},
           {"Status", R"("café")", "misfit"},
           {"Status", R"("usd")", "USD"},
           {"Status", R"("positive")", "misfit"},
           {"bool", R"("true")", "true"},
           {"bool", "false ", "false"},
           {"bool", R"("yes")", "misfit"},
           {"bool", "1", "misfit"},
           {"-9..9", "-3.0", "-3"},
           {"-9..9", R"("07")", "7"},
           {"-9..9", "30e-1", "3"},
           {"-9..9", "3.00000000000000000001", "misfit"},
           {"-9..9", "10", "misfit"},
           {"-9..9", "1e999999999999", "misfit"},
           {"set[0..3]", "[3, 1, 3] ", "{1, 3}"},
           {"set[0..3]", "[]", "{}"},
           {"set[0..3]", "[4]", "misfit"},
           {"set[0..3]", "1", "misfit"}}) {
    const std::string arguments = R"({"a": {"x": [1, {}]}, "b": {}, "c": [], "x": )" + json + "}";
    INFO(arguments);
    CHECK(field(type, arguments) == expected);
  }
}

TEST_CASE("garbled arguments are missing, and of a repeated key the last counts") {
  for (const char* arguments : {"", "{", "{}", "1", "[1]", R"({"x": 1)", R"({"x": 1,})", R"({"x": 1 "y": 2})",
                                R"({"x": 1}{"x": 2})", R"({"x": 1, "y": tru})", R"({"x": 1, "y": {"z": 2})"}) {
    INFO(std::string(arguments));
    CHECK(field("0..9", arguments) == "missing");
  }
  CHECK(field("0..9", R"({"x": 1, "\u0078": 2})") == "2");
}

TEST_CASE("results are found by name or bare, and a refused call has none") {
  const char* const order = R"({"order": "A"})";
  for (const char* result : {R"({"status": "open"})", "Open\n", R"("open")", R"("{\"status\": \"open\"}")"}) {
    CHECK(steps("", {call("Lookup", order, result)}) == "Lookup(A open)");
  }
  CHECK(steps("", {call("Lookup", order, R"({"status": "op)")}) == "Lookup(A missing)");
  CHECK(steps("", {flagged(call("Lookup", order, "open"))}) == "refused Lookup(A missing)");
  CHECK(steps("", {{.name = "Lookup", .arguments = order}}) == "refused Lookup(A missing)");
}

TEST_CASE("ids are numbered within a run, and calls are counted over all tools") {
  const Model model =
      frontend::load_text("model.orch", shop + R"(log { ignore "think", "Refund" call "drop" is Cancel })");
  monitor::Mapping mapping(model);
  const monitor::LoggedRun run =
      mapping.map({.entries = {call("Cancel", R"({"order": 5})"), turn("hi"), call("think", ""),
                               call("drop", R"({"order": "5"})"), call("drop", R"({"order": 5.0})"),
                               call("drop", R"({"order": 6})"), call("drop", R"({"order": 7})")}});
  CHECK(run.ids[0] == std::vector<std::string>{"5", "6", "7"});
  REQUIRE(run.steps.size() == 5);
  CHECK(run.steps[1].entry == 3);
  CHECK(run.steps[1].call == 3);
  CHECK(run.steps[4].fields[0].value.scalar == 2);
  CHECK(mapping.map({}).ids[0].empty());
  CHECK(mapping.standing_of("Refund") == monitor::Mapping::Standing::ignored);
  CHECK(mapping.standing_of("Ship") == monitor::Mapping::Standing::unknown);
  CHECK(mapping.names() == std::vector<std::string_view>{"Cancel", "Lookup", "drop"});
}

TEST_CASE("cents are exact") {
  for (const auto& [json, expected] : std::initializer_list<std::array<std::string, 2>>{{"19.99", "1999"},
                                                                                        {"1.1", "110"},
                                                                                        {"1e2", "10000"},
                                                                                        {R"("$1,234.50")", "123450"},
                                                                                        {R"("-€2")", "-200"},
                                                                                        {"1.005", "misfit"},
                                                                                        {R"("12,50")", "misfit"},
                                                                                        {R"("free")", "misfit"},
                                                                                        {"null", "missing"}}) {
    CHECK(field("-500..1000000", R"({"a": )" + json + "}", "cents(arguments.a)") == expected);
  }
}

TEST_CASE("expressions have three values") {
  const std::string arguments = R"({"n": 5.0, "s": "On Hold", "z": null, "odd key": [{"in": "{\"k\": [7, 8]}"}]})";
  for (const auto& [expression, expected] : std::initializer_list<std::array<std::string, 2>>{
           {R"(arguments["odd key"][0].in.k[1] == 8)", "true"},
           {R"(size(arguments["odd key"]) == 1)", "true"},
           {R"(has(arguments["odd key"][1]) or has(arguments.z))", "false"},
           {R"(arguments.n == LIMIT and arguments.n > "4.99" and arguments.n >= -1)", "true"},
           {"arguments.n < 5 or not arguments.n <= 5", "false"},
           {R"(arguments.s in {open, on_hold} and arguments.s != "on hold")", "true"},
           {R"x(found(arguments.s, "n (\w+)") == "Hold")x", "true"},
           {"arguments.z == none and arguments.q else arguments.z else 3 not in {1, 2}", "true"},
           {"not arguments.q == 1", "missing"},
           {"arguments.q == 1 and true", "missing"},
           {"arguments.q == 1 and false", "false"},
           {"arguments.q == 1 or true", "true"},
           {"arguments.s > 1", "misfit"}}) {
    const std::string text = expression;
    INFO(text);
    CHECK(field("bool", arguments, text) == expected);
  }
  CHECK(field("0..9", "{", "arguments.q else 3") == "missing");
  CHECK(field("bool", "oops", "has(arguments.q)") == "missing");
}

TEST_CASE("a list stands for several steps, and one that is missing for an uncertain step") {
  const std::string block = R"(log { call "many" for i in arguments.items when not (arguments.dry else false)
                                     is Cancel(order: i.id) })";
  CHECK(steps(block, {call("many", R"({"items": [{"id": "A"}, {"id": "B"}, 3]})")}) ==
        "Cancel(A) Cancel(B) Cancel(missing)");
  CHECK(steps(block, {call("many", R"({"items": []})"), call("many", R"({"dry": true})")}) == "");
  CHECK(steps(block, {call("many", "{}")}) == "maybe Cancel(missing)");
}

TEST_CASE("lines apply in order, and do not take a tool away from its operation") {
  const std::string block = R"(log { call "Lookup" when result.status == "sent" is Ship }
                               log { call "Lookup" is Confirm(order: "B") })";
  const char* const order = R"({"order": "A"})";
  CHECK(steps(block, {call("Lookup", order, R"({"status": "sent"})")}) == "Lookup(A misfit) Ship(A) Confirm(B)");
  CHECK(steps(block, {call("Lookup", order, R"({"status": "open"})")}) == "Lookup(A open) Confirm(B)");
  CHECK(steps(block, {call("Lookup", order, "{}")}) == "Lookup(A missing) maybe Ship(missing) Confirm(B)");
  CHECK(steps(block, {flagged(call("Lookup", order))}) == "refused Lookup(A missing)");
}

TEST_CASE("turns of the user are events") {
  const std::vector turns{turn("Yes: #W1, #W22 and #W1"), turn("no, #W3"), turn("yes")};
  CHECK(steps(R"(log { user when text matches "(?i)^yes" is Confirm(order: found(text, "#W\d+")) })", turns) ==
        "Confirm(#W1) Confirm(missing)");
  CHECK(steps(R"(log { user for o in found(text, "#W\d+") when text matches "(?i)^yes" is Confirm(order: o) })",
              turns) == "Confirm(#W1) Confirm(#W22)");
}

TEST_CASE("the block says what counts as failure") {
  const std::string block = R"(log { failed when result.status == "declined"
                                     succeeded "Cancel" when text matches "already" })";
  const char* const both = R"({"order": "A", "amount": 1})";
  CHECK(steps(block, {call("Refund", both, R"({"status": "declined"})")}) == "refused Refund(1)");
  CHECK(steps(block, {call("Refund", both, "done"), call("Refund", both, "{}")}) == "Refund(1) Refund(1)");
  CHECK(steps(block, {call("Refund", both, R"({"status": "decl)")}) == "maybe Refund(1)");
  CHECK(steps(block, {flagged(call("Cancel", both, "already")), flagged(call("Refund", both, "already"))}) ==
        "Cancel(A) refused Refund(1)");
}

}  // namespace
}  // namespace orcheck
