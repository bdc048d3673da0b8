#include "support/worker.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace orcheck {
namespace {

using Words = Worker<std::string>;

/// The outcome of a job that hands in its cutoff's sentence, and then goes on so.
std::string outcome_of(double seconds, const std::function<void()>& rest) {
  return Words({seconds},
               [&](Cancellation&, const Words::HandIn& hand_in) {
                 hand_in(sentence_for);
                 rest();
                 return "done";
               })
      .outcome();
}

}  // namespace

TEST_CASE("a worker gives its result, or else its last word with the true cause") {
  CHECK(outcome_of(60, [] {}) == "done");
  CHECK(outcome_of(0.05, [] {
          while (true) pause();
        }) == "Time ran out.");
  CHECK(outcome_of(60, [] { std::raise(SIGKILL); }) == "Memory ran out.");
  CHECK(outcome_of(60, [] { throw std::bad_alloc(); }) == "Memory ran out.");
}

TEST_CASE("a crash or an error in a worker is no result") {
  const auto failure = [](const std::function<void()>& rest) {
    return failure_of([&] { outcome_of(60, rest); }).value_or(failure_for(Cutoff::time));
  };
  CHECK(failure([] {
          std::signal(SIGSEGV, SIG_DFL);
          std::raise(SIGSEGV);
        }).kind == Failure::Kind::fault);
  const Failure error = failure([] {
    throw InputError({std::make_shared<SourceFile>(SourceFile{"a", "x\ny"}), 2, 3}, "no");
  });
  CHECK(error.kind == Failure::Kind::bad_input);
  CHECK(error.diagnostics.at(0).location.line() == 2);
}

}  // namespace orcheck
