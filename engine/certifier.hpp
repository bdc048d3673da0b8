#pragma once

#include "solver/solver.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Re-checks proofs with Z3 or cvc5, on the whole word-level system and with a solver of its own.
/// A proof that does not hold is an `InternalFault`.
class Certifier {
 public:
  /// `conditions` are the targets that it may be asked about.
  Certifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace);

  /// That the lemmas, from a copy of the system's store, hold at first and after every step, given those certified
  /// before.
  void certify_invariant(const Terms& source, std::span<const Term> lemmas);
  /// That the invariant so far rules out all of these.
  void certify_excluded(std::span<const Term> conditions);
  void certify_induction(const Target& target, int k);

 private:
  void expect_impossible(const std::vector<Term>& conditions, const char* otherwise);

  System system_;
  Cone whole_;
  Substitution start_;
  Substitution next_;
  Pace& pace_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace orcheck
