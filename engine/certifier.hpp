#pragma once

#include "solver/solver.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Re-checks proofs with Z3 or cvc5, on the whole word-level system and with solvers of its own.
/// A proof that does not hold is an `InternalFault`.
class Certifier {
 public:
  /// `conditions` are the targets that it may be asked about.
  Certifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace);

  /// That the lemmas, from a copy of the system's store, hold at first and after every step, and rule out the
  /// conditions, given the lemmas certified before.
  void certify_invariant(const Terms& source, std::span<const Term> lemmas, std::span<const Term> excluded);
  void certify_induction(const Target& target, int k);

 private:
  Solver& solver();
  void expect_impossible(const std::vector<Term>& conditions, const char* otherwise);
  bool holds_case_by_case(std::size_t first_new, std::span<const Term> excluded);

  System system_;
  Cone whole_;
  Substitution start_;
  Substitution next_;
  Pace& pace_;
  SolverChoice choice_;
  std::unique_ptr<Solver> solver_;
  std::vector<Term> lemmas_;
  std::size_t lemmas_in_solver_ = 0;
};

}  // namespace orcheck
