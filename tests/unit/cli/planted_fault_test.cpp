// The whole program, but with a solver that lies: the linker takes this `cadical_backend` in place of the library's.
#include <doctest/doctest.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "solver/backends/backends.hpp"
#include "solver/evaluator.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck {
namespace {

bool planted_answer = false;

class LyingSolver final : public Solver {
 public:
  explicit LyingSolver(const Terms& terms) : terms_(terms) {}
  void add_clause(std::span<const Term> /*literals*/) override {}
  bool solve(std::span<const Term> /*assumptions*/, std::span<const Term> /*clause*/) override {
    return planted_answer;
  }
  Int value(Term variable) override { return default_value(terms_[variable]); }
  bool needed(Term /*assumption*/) override { return true; }

 private:
  const Terms& terms_;
};

/// The exit code and the standard error of a check of a flawed design.
std::pair<int, std::string> check_with(const std::string& engine) {
  std::vector<std::string> words{"orcheck",
                                 "check",
                                 std::string(ORCHECK_SOURCE_DIR) + "/specs/refund.orch",
                                 "-DBUG=4",
                                 "--only=accept_soundness",
                                 "--solver=cadical",
                                 "--engine=" + engine};
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  std::FILE* capture = std::tmpfile();
  const int real = dup(STDERR_FILENO);
  dup2(fileno(capture), STDERR_FILENO);
  const int exit = tools::cli::run_command_line(static_cast<int>(arguments.size()), arguments.data());
  dup2(real, STDERR_FILENO);
  close(real);
  std::rewind(capture);
  std::array<char, 1000> text{};
  const std::size_t length = std::fread(text.data(), 1, text.size(), capture);
  std::fclose(capture);
  return {exit, {text.data(), length}};
}

}  // namespace

BackendEntry solver::cadical_backend() {
  return {
      Backend::cadical,
      [](const Terms& terms, SolverChoice) -> std::unique_ptr<Solver> { return std::make_unique<LyingSolver>(terms); },
      [] { return std::string("0"); }};
}

TEST_CASE("a false proof fails its re-check, with exit code 4") {
  planted_answer = false;
  for (const char* engine : {"ic3", "kind"}) {
    const auto [exit, errors] = check_with(engine);
    CHECK(exit == 4);
    CHECK(errors.find("a proof failed its re-check") != std::string::npos);
  }
}

TEST_CASE("a false trace does not replay, with exit code 4") {
  planted_answer = true;
  const auto [exit, errors] = check_with("bmc");
  CHECK(exit == 4);
  CHECK(errors.find("does not replay") != std::string::npos);
}

}  // namespace orcheck
