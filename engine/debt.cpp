#include "engine/debt.hpp"

namespace orcheck {

void add_watcher(System& system, const StateVariable& variable, Term next) {
  for (Transition& transition : system.transitions)
    transition.updates.push_back({static_cast<int>(system.state.size()), next});
  system.state.push_back(variable);
  system.labels_are_complete = false;
}

Debt track_debt(System& system, const Liveness& liveness) {
  Terms& terms = system.terms;
  const Term was_owed = terms.fresh_bool();
  const Term owed = terms.both(terms.either(was_owed, liveness.trigger), !liveness.response);
  add_watcher(system, {was_owed, 0}, owed);
  std::vector<Term> idle{owed};
  for (const Fairness& demand : liveness.fairness) idle.push_back(!demand.enabled);
  return {owed, terms.all(idle)};
}

}  // namespace orcheck
