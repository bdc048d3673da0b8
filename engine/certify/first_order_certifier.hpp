#pragma once

#include <memory>
#include <vector>

#include "engine/certify/conditions.hpp"
#include "solver/solver.hpp"

namespace orcheck::engine {

/// Has Z3 or cvc5 check lemmas on a system that has no size. What it cannot show within its allowance does not count.
class FirstOrderCertifier {
 public:
  FirstOrderCertifier(System& system, Backend wanted);

  /// Keeps the largest set of the candidates that is inductive together with the lemmas so far. Each question to the
  /// solver gets this much work.
  void strengthen(std::vector<Term> candidates, std::int64_t work);
  /// Whether the lemmas leave no state, with whatever inputs, that meets the condition.
  bool excludes(Term condition, std::int64_t work);

  const std::vector<Term>& lemmas() const { return lemmas_; }
  Backend backend() const { return backend_; }

 private:
  struct Candidate {
    Term lemma;
    Term activation;
    bool is_dropped = false;
  };

  /// A way for a candidate to fail.
  struct Breach {
    Candidate* candidate = nullptr;
    Term condition;
  };

  Solver& solver();
  std::optional<bool> can_hold(Term condition, std::int64_t work);
  bool drop_breached(Term premise, std::vector<Breach> breaches, std::int64_t work);

  System& system_;
  Terms& terms_;
  Backend backend_;
  VerificationConditions conditions_;
  std::unique_ptr<Solver> solver_;
  std::vector<Term> lemmas_;
  std::vector<Candidate> assumed_;  ///< In the questions about steps.
};

}  // namespace orcheck::engine
