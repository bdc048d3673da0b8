// k-liveness (Claessen and Sörensson, 2012). A round is a stretch in which each fairness demand is met. A fair run in
// which the response stays pending for ever has any number of rounds, or stops. So if neither k rounds nor such a stop
// can be reached, the property holds. This only proves, but it needs no copy of the state and no finite one.

#include "engine/liveness/k_liveness.hpp"

#include "engine/liveness/pending_monitor.hpp"

namespace orcheck::engine {

KLiveness k_liveness_of(System system, const Liveness& liveness) {
  Terms& terms = system.terms;
  const PendingMonitor pending = add_pending_monitor(system, liveness);
  std::vector<Term> met_before;
  std::vector<Term> met;
  for (const Fairness& demand : liveness.fairness) {
    met.push_back(terms.any({met_before.emplace_back(terms.fresh_bool()), !demand.enabled, demand.taken}));
  }
  const Term round_ends = terms.all(met);
  for (std::size_t index = 0; index < met.size(); ++index) {
    add_monitor(system, {met_before[index], 0}, terms.all({pending.is_pending, met[index], !round_ends}));
  }
  const Term rounds = terms.fresh_int({0, round_limits.back()});
  const Term counted = terms.clamp(terms.add(rounds, terms.indicator(round_ends)), terms.range(rounds));
  add_monitor(system, {.term = rounds, .initial = 0, .ordered = true},
              terms.ite(pending.is_pending, counted, terms.number(0)));

  std::vector<Target> targets;
  targets.reserve(round_limits.size());
  for (const int limit : round_limits)
    targets.push_back({terms.or_of(pending.may_idle, terms.at_most(terms.number(limit), rounds))});
  return {std::move(system), std::move(targets)};
}

}  // namespace orcheck::engine
