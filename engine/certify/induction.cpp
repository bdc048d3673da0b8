// The re-check of a k-induction, with an unrolling of its own. Each step of the induction may be taken to change the
// condition's cone, since a shortest run to the condition has no other steps.

#include "engine/certify/induction.hpp"

#include "engine/certify/refuter.hpp"

namespace orcheck::engine {

void certify_induction(System system, Term condition, int k, Backend wanted) {
  Terms& terms = system.terms;
  const Cone whole = whole_of(system);
  const Cone cone = cone_of(system, {&condition, 1});
  Refuter refuter(terms, wanted);

  for (const bool is_base : {true, false}) {
    std::vector<Term> state;
    for (const StateVariable& variable : system.state) {
      const bool is_fixed = is_base && variable.initial;
      state.push_back(is_fixed ? terms.constant_like(variable.term, *variable.initial) : variable.term);
    }
    std::vector<Term> run{is_base ? at_start(system)(system.initially) : true_term};
    for (int step = 0; step < (is_base ? k : k + 1); ++step) {
      Substitution now(terms);
      for (std::size_t index = 0; index < state.size(); ++index) now.bind(system.state[index].term, state[index]);
      for (const Term input : system.inputs) now.bind(input, terms.fresh_like(input));
      if ((is_base || step == k) && refuter.can_hold(terms.and_of(terms.all(run), now(condition))))
        fail_recheck(is_base ? "the base case has a counterexample" : "the induction step has a counterexample");

      const std::vector<Term> before = state;
      for (std::size_t index = 0; index < whole.variables.size(); ++index)
        state[whole.variables[index]] = now(whole.next[index]);
      run.push_back(now(whole.possible));
      if (is_base) continue;
      std::vector<Term> unchanged;
      for (const int variable : cone.variables) unchanged.push_back(terms.equal(before[variable], state[variable]));
      run.insert(run.end(), {!terms.all(unchanged), !now(condition)});
    }
  }
}

}  // namespace orcheck::engine
