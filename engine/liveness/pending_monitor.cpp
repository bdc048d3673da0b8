#include "engine/liveness/pending_monitor.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {

void add_monitor(System& system, const StateVariable& variable, Term next) {
  ORCHECK_ASSERT(variable.initial && system.terms.range(variable.term).contains(system.terms.range(next)));
  for (Transition& transition : system.transitions)
    transition.updates.push_back({static_cast<int>(system.state.size()), next});
  system.state.push_back(variable);
  system.labels_are_complete = false;
}

PendingMonitor add_pending_monitor(System& system, const Liveness& liveness) {
  Terms& terms = system.terms;
  const Term was_owed = terms.fresh_bool();
  const Term is_pending = terms.and_of(terms.or_of(was_owed, liveness.trigger), !liveness.response);
  add_monitor(system, {was_owed, 0}, is_pending);
  std::vector<Term> idle{is_pending};
  for (const Fairness& demand : liveness.fairness) idle.push_back(!demand.enabled);
  return {is_pending, terms.all(idle)};
}

}  // namespace orcheck::engine
