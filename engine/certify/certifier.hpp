#pragma once

#include "engine/certify/case_split.hpp"
#include "engine/certify/refuter.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// Re-checks an inductive invariant with Z3 or cvc5, on the whole word-level system: without slices, merged variables
/// or symmetry. A proof that does not hold is an `InternalFault`.
class Certifier {
 public:
  /// Lemmas will be terms of `source`, in which each of `variables` stands for the state variable with that number.
  Certifier(const System& system, const Writers& writers, const Terms& source,
            const std::vector<std::pair<Term, int>>& variables, CaseSolver& cases, Backend wanted, Pace& pace);

  /// Takes a condition on the system's state as given, since it has been certified on its own.
  void assume(Term invariant);
  /// That the lemmas hold at first and after every step, given those certified before.
  void certify_lemmas(std::span<const Term> lemmas);
  /// That the lemmas so far rule out a condition of the system.
  void certify_exclusion(Term condition);

 private:
  using Index = boost::unordered_flat_map<Term, std::vector<Term>>;

  std::vector<Term> imported(std::span<const Term> lemmas);
  void substitute_equalities(std::span<const Term> lemmas);
  void add_hypothesis(Term lemma);
  void check_start(std::span<const Term> lemmas);
  void check_steps(std::span<const Term> lemmas);
  std::vector<Term> narrow_inputs(const StepCase& steps) const;
  void expect_impossible(Term condition, const char* otherwise);
  static std::vector<Term> terms_about(const Index& index, std::span<const Term> variables);

  const System& system_;
  const Writers& writers_;
  const Terms& source_;
  CaseSolver& cases_;
  Pace& pace_;
  Terms terms_;
  Substitution from_system_;
  Substitution from_source_;
  boost::unordered_flat_map<Term, int> source_variables_;
  boost::unordered_flat_map<Term, int> variables_;  ///< The same in its own store.
  /// In a state where the lemmas hold, it changes no value.
  Substitution simplify_;
  bool has_simplified_ = false;
  std::size_t lemma_count_ = 0;
  Index hypotheses_about_;
  Refuter refuter_;
};

}  // namespace orcheck::engine
