#pragma once

#include <set>
#include "engine/certify/case_split.hpp"
#include "engine/certify/proof.hpp"
#include "engine/certify/refuter.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// Re-checks proofs with Z3 or cvc5, on the whole word-level system: without slices, merged variables or symmetry. A
/// proof that does not hold is an `InternalFault`. What it has checked serves for later proofs.
class Certifier {
 public:
  Certifier(const System& system, const Writers& writers, CaseSolver& cases, Backend wanted);

  /// That no run meets the condition, which is a term of the system.
  void certify(const Proof& proof, Term condition);
  /// Only that the invariant is one. Its parts that are new are checked together, which is quicker than one by one.
  void certify(const Invariant& invariant);

 private:
  using Index = boost::unordered_flat_map<Term, std::vector<Term>>;

  void import(const InductiveInvariant& invariant, std::vector<Term>& lemmas);
  void check_lemmas(std::span<const Term> lemmas);
  void check_exclusion(Term condition);
  void substitute_equalities(std::span<const Term> lemmas);
  void add_hypothesis(Term lemma);
  void check_start(std::span<const Term> lemmas);
  void check_steps(std::span<const Term> lemmas);
  std::vector<Term> narrow_inputs(const StepCase& steps) const;
  void expect_impossible(Term condition, const char* otherwise);
  static std::vector<Term> terms_about(const Index& index, std::span<const Term> variables);

  const System& system_;
  const Writers& writers_;
  Backend wanted_;
  CaseSolver& cases_;
  Terms terms_;
  Substitution from_system_;
  std::set<Invariant> certified_;
  boost::unordered_flat_map<Term, int> variables_;  ///< The numbers of the state variables that lemmas may be about.
  /// In a state where the lemmas hold, it changes no value.
  Substitution simplify_;
  bool has_simplified_ = false;
  std::size_t lemma_count_ = 0;
  Index hypotheses_about_;
  Refuter refuter_;
};

}  // namespace orcheck::engine
