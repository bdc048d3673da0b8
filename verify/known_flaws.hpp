#pragma once

#include <deque>

#include "verify/check.hpp"

namespace orcheck::verify {

/// Goals as they are asked under their `expect` lines: each without the sites of its known flaws, and then each of
/// those sites alone.
class KnownFlaws {
 public:
  explicit KnownFlaws(std::vector<const Goal*> goals);

  const std::vector<const Goal*>& questions() const { return questions_; }
  /// From a result for each question, one for each goal.
  std::vector<Result> combined(std::vector<Result> answers) const;

 private:
  std::vector<const Goal*> goals_;
  std::deque<Goal> parts_;
  std::vector<const Goal*> questions_;
};

/// For each `expect` line without an `at` whose obligation fails at several operations or clauses.
std::vector<Warning> hidden_flaws(const Model& model, const CheckOptions& options, Cancellation& cancellation);

}  // namespace orcheck::verify
