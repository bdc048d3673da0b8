#include "engine/kind.hpp"

namespace orcheck::engine {

std::vector<Term> induction_step(System& system, Unroller& unroller, const std::vector<int>& variables,
                                 const Target& target, int k) {
  std::vector<Term> conditions = unroller.run(k);
  for (int step = 0; step < k; ++step) {
    std::vector<Term> unchanged;
    for (const int variable : variables) {
      const Term term = system.state[variable].term;
      const Term before = unroller.at(term, step);
      unchanged.push_back(system.terms.equal(before, unroller.at(term, step + 1)));
    }
    conditions.push_back(!system.terms.all(unchanged));
    conditions.push_back(!unroller.at(target.condition, step));
  }
  conditions.push_back(unroller.at(target.condition, k));
  return conditions;
}

}  // namespace orcheck::engine
