#include <doctest/doctest.h>

#include <cmath>

#include "tools/api/orcheck.hpp"

namespace orcheck::api {
namespace {

const std::string guard = R"(const FORGETS = 1
user { event Approve  event Edit }
service mail { write Send() }
spec {
  authority MaySend { granted by Approve  revoked by Edit }
  policy Send { needs MaySend }
}
safeguard {
  var approved: bool = false
  on Approve { approved = true }
  on Edit { if FORGETS == 0 { approved = false } }
  check Send { if approved { accept } reject missing_authority MaySend }
}
)";

const CheckOptions soundness{.only = {"accept_soundness"}};

template <class Job>
Error error_of(const Job& job) {
  try {
    job();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("no error was thrown");
}

TEST_CASE("a refutation has its place and its story") {
  const Report report = Model::from_text(guard, "guard.orch").check(soundness);
  REQUIRE(report.results.size() == 1);
  const Result& result = report.results[0];
  CHECK(result.name == "accept_soundness");
  CHECK(result.verdict == Verdict::refuted);
  CHECK_FALSE(result.expected_refuted);
  CHECK(result.depth == 3);
  CHECK(result.location.file == "guard.orch");
  CHECK(result.location.line == 6);
  CHECK(result.story.find("2  user Edit") != std::string::npos);
  CHECK(report.text.find(result.story) != std::string::npos);
  CHECK(report.json.find(R"("verdict":"refuted")") != std::string::npos);
}

TEST_CASE("a define changes the verdict") {
  const Result result =
      Model::from_text(guard, "guard.orch", {.defines = {{"FORGETS", "0"}}}).check(soundness).results.at(0);
  CHECK(result.verdict == Verdict::proved);
  CHECK_FALSE(result.depth.has_value());
  CHECK(result.story.empty());
}

TEST_CASE("the scope reaches the check") {
  const Report report = Model::from_text(guard, "guard.orch", {.scope = Scope::any}).check(soundness);
  CHECK(report.json.find(R"("scope":"any")") != std::string::npos);
}

TEST_CASE("a known flaw is still refuted") {
  const Model model = Model::from_text(guard + "expect refuted accept_soundness\n", "guard.orch");
  const Result result = model.check(soundness).results.at(0);
  CHECK(result.verdict == Verdict::refuted);
  CHECK(result.expected_refuted);
}

TEST_CASE("a mistake in a model has its place") {
  const Error error = error_of([] { Model::from_text(guard + "const B = FORGET\n", "guard.orch"); });
  CHECK(error.kind == Error::Kind::bad_input);
  REQUIRE(error.diagnostics.size() == 1);
  CHECK(error.diagnostics[0].location.line == 14);
  CHECK(error.diagnostics[0].location.column == 11);
  CHECK(error.diagnostics[0].hint.find("FORGETS") != std::string::npos);
}

TEST_CASE("bad options and a missing file are bad input") {
  const Model model = Model::from_text(guard, "guard.orch");
  for (const CheckOptions& options : std::vector<CheckOptions>{
           {.depth = -1}, {.depth = 1 << 30}, {.timeout_seconds = 0}, {.timeout_seconds = NAN}, {.only = {"none"}}}) {
    CHECK(error_of([&] { model.check(options); }).kind == Error::Kind::bad_input);
  }
  CHECK(error_of([] { Model::from_file("absent.orch"); }).kind == Error::Kind::bad_input);
}

}  // namespace
}  // namespace orcheck::api
