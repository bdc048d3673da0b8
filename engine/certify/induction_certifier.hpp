#pragma once

#include "engine/unroller.hpp"

namespace orcheck::engine {

/// Re-checks k-inductions with Z3 or cvc5, on the whole word-level system. One that does not hold is an
/// `InternalFault`.
class InductionCertifier {
 public:
  /// `conditions` are the targets that it may be asked about.
  InductionCertifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace);

  void certify(const Target& target, int k);

 private:
  void expect_impossible(const std::vector<Term>& conditions, const char* otherwise);

  System system_;
  Cone whole_;
  Unroller base_;
  Unroller step_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace orcheck::engine
