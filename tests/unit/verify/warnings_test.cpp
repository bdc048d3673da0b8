#include <doctest/doctest.h>

#include "frontend/load.hpp"
#include "verify/check.hpp"

namespace orcheck {
namespace {

verify::CheckReport report_for(const std::string& text, bool flawed, const verify::CheckOptions& options = {}) {
  return verify::check(frontend::load_text("test.orch", "const FLAW = false\n" + text,
                                           {.defines = {{"FLAW", flawed ? "true" : "false"}}}),
                       options);
}

std::string codes(const std::string& text, bool flawed) {
  std::string all;
  for (const verify::Warning& warning : report_for(text, flawed).warnings)
    all += (all.empty() ? "" : " ") + warning.code;
  return all;
}

const std::string counter = "world { var n: 0..3 = 0  step up when n < (if FLAW then 2 else 3) { n += 1 } }\n";

}  // namespace

TEST_CASE("code that a constant switches off raises no warning") {
  const std::string tool = "service s { write Go(k: bool) } ";
  const std::string never = "{ reject forbidden_actuation }";
  const std::string table[] = {
      counter + "world { step top when n == 1 and FLAW {} }",
      counter + "def is_on = FLAW  user { event Top when is_on }",
      "service s { read Look  write Go() when FLAW } safeguard { check Go " + never + " }",
      tool + "service s { read Look } orchestrator { call Look  call Go when FLAW } spec { policy Go { allow k } }",
      tool + "safeguard { check Go { if FLAW and k " + never + " accept } }",
      tool + "safeguard { check Go { if not FLAW { accept } if k " + never + " accept } }",
      tool + "spec { authority May { granted when FLAW }  policy Go { needs May when FLAW } }",
      counter + "invariant high: FLAW and n == 1 implies n > 0",
  };
  for (const std::string& text : table) {
    CAPTURE(text);
    CHECK(codes(text, false).empty());
  }
  CHECK(codes(counter + tool + "orchestrator { call Go when FLAW }", false) == "never_enabled");
  CHECK(codes(counter + "world { step top when false and not FLAW {} }", false) == "never_enabled");
  CHECK(codes(counter + "world { step top when not FLAW and n > 3 {} }", false) == "never_enabled");
  CHECK(codes(tool + "safeguard { check Go { if FLAW { accept } reject forbidden_actuation } }", false) ==
        "never_accepted");
}

TEST_CASE("each warning has a model that raises it, and a twin that does not") {
  const std::pair<std::string, std::string> table[] = {
      {"never_enabled", counter + "world { step top when n == 3 {} }"},
      {"never_enabled", counter + "user { event Top when n == 3 }"},
      {"never_enabled", counter + "service s { read Top() when n == 3 }"},
      {"never_enabled", counter + "service s { read Top() when n == 3 } orchestrator { call Top }"},
      {"never_accepted", counter + "service s { write Go() } safeguard { check Go { if n == 3 { accept } } }"},
      {"dead_reject",
       counter + "service s { write Go() } safeguard { check Go { if n == 3 { reject forbidden_actuation } accept } }"},
      {"never_witnessed", counter + R"(service s { read Look() -> (at: 0..3) { at = n }  write Go() }
                                       spec { claim Top { witnessed by Look(at: 3) }  policy Go { requires Top } })"},
      {"never_witnessed", counter + R"(service s { write Go(k: bool) }
                                       spec { authority May(k: bool) { granted when k and n == 3 }  policy Go { needs May(k) } })"},
      {"vacuous", counter + "invariant high: forall (k: 3..5) n == k implies n > 2"},
      {"vacuous", counter + "progress high(k: 3..5): n == k leadsto true"},
  };
  for (const auto& row : table) {
    CAPTURE(row.second);
    CHECK(codes(row.second, true) == row.first);
    CHECK(codes(row.second, false).empty());
  }
  CHECK(codes("service s { write Go() } spec { claim C }", false) == "unguarded_write");
  CHECK(codes("service s { write Go() } spec { policy Go { allow true } }", false).empty());
  CHECK(codes("service s { write Go() }", false).empty());
  CHECK(codes("", false) == "empty_model");
  CHECK(codes("service s { write Go() } orchestrator {} spec { policy Go { allow true } }", false) == "never_enabled");
  CHECK(codes("service s { write Go() } orchestrator {}", false).empty());
  CHECK(codes(counter + "def top = n == 3 implies n > 2  invariant high: n >= 0 and top", true) == "vacuous");
}

TEST_CASE("a safeguard that rejects everything does not pass in silence") {
  CHECK(codes("service s { write Go() } spec { policy Go { provided never: false } } safeguard ideal", false) ==
        "never_accepted");
}

TEST_CASE("a comment silences a warning of its own line or the next, and only the codes that it names") {
  CHECK(codes("user { event A when false }  // quiet: never_enabled", false).empty());
  CHECK(codes("// quiet: vacuous, never_enabled\nuser { event A when false }", false).empty());
  CHECK(codes("user { event A when false }  // quiet: vacuous, not never_enabled", false) == "never_enabled");
  CHECK(codes("user { event A when false }  // not quiet: never_enabled", false) == "never_enabled");
  CHECK(codes("user { event A when false  // quiet: never_enabled\n event B when false }", false) == "never_enabled");
}

TEST_CASE("a warning that rests on short runs says so") {
  const verify::CheckReport report = report_for(R"(
    world { var n: 0..1000000000 = 0  step up when n < 1000000000 { n += 1 }  step top when n == 1000000000 {} })",
                                                false);
  CHECK(report.warnings.at(0).message.find("in runs of up to 20 steps") != std::string::npos);
}

TEST_CASE("every failing clause gets a story") {
  const verify::CheckReport report = report_for(R"(
    service s { write Pay(n: 1..3)  write Send() }
    spec { policy Pay { allow low: n != 1  allow high: n != 3  allow fine: n > 0 }  policy Send { allow not seen(Pay(n: 2)) } })",
                                                false, {.only = {"enforcement"}, .every_clause = true});
  const verify::Result& result = report.results.at(0);
  REQUIRE(result.further_stories.size() == 2);
  CHECK(result.further_stories[0].remarks.at(0).text.find("high") != std::string::npos);
  CHECK(result.further_stories[1].steps.size() == 2);
}

}  // namespace orcheck
