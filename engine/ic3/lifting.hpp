#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "engine/ic3/cube.hpp"
#include "engine/options.hpp"
#include "solver/evaluator.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

class Lifting {
 public:
  Lifting(System& system, const Reductions& reductions);

  /// The conditions hold for these values, and so for some inputs in every state of the result.
  Cube around(const std::vector<Int>& state, const std::vector<Int>& inputs, std::span<const Term> conditions);
  /// Of the values that `around` was last given.
  bool held(Term condition) { return evaluator_.holds(condition); }
  /// A term that is at most 0 exactly where the literal holds, if the literal bounds a quantity.
  std::optional<Term> excess(Term literal);

  /// Whether it is a conjunction of clauses over the state that cubes may have as one literal. Without those, a lemma
  /// with an `exists` takes exponentially many clauses (internal signals: Dureja, Gurfinkel, Ivrii and Vizel, 2021).
  bool is_predicate(Term term) const { return predicates_.contains(term); }

 private:
  void justify(Term condition);
  void justify_conjunction(Term condition);
  Term simplified(Term integer);
  void keep(Term literal);
  void keep_comparison(const Node& node);
  bool is_name(Term integer) const;
  int cost(Term term);

  void project(Term input);
  std::optional<Term> tightest_bound(Term input);
  bool substitute(Term input, Term image);

  bool is_plain_clause(Term clause);
  void note_predicate(Term conjunction);
  void add_predicates();

  System& system_;
  Terms& terms_;
  bool finds_predicates_;
  Evaluator evaluator_;
  boost::unordered_flat_map<Term, const StateVariable*> state_;
  boost::unordered_flat_set<Term> wide_inputs_;
  std::vector<Term> inputs_met_;
  std::vector<int> costs_;  ///< By node: roughly how many state variables it reads.
  std::vector<Term> pending_;
  boost::unordered_flat_map<Term, Term> visited_;
  boost::unordered_flat_set<Term> considered_;
  boost::unordered_flat_set<Term> predicates_;
  boost::unordered_flat_map<Term, std::vector<Term>> predicates_with_;  ///< By literal of one of their clauses.
  Cube cube_;
};

}  // namespace orcheck::engine
