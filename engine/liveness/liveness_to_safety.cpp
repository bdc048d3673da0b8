// Liveness to safety (Biere, Artho and Schuppan, 2002). The system gains a copy of its state, which a run fills at some
// point while the response is pending. The target is to be back in that state after a fair loop without the response,
// or to have it pending where nothing fair is enabled. Among finitely many states, every endless run that breaks the
// property has such a loop.

#include "engine/liveness/liveness_to_safety.hpp"

#include "engine/liveness/pending_monitor.hpp"
#include "solver/player.hpp"

namespace orcheck::engine {
namespace {

std::vector<int> variables_that_matter(System& system, const Liveness& liveness) {
  std::vector<bool> changes(system.state.size());
  for (const Transition& transition : system.transitions) {
    for (const Update& update : transition.updates) changes[update.variable] = true;
  }
  std::vector<int> variables = cone_of(system, read_by_lasso(system, liveness)).variables;
  std::erase_if(variables, [&](int variable) { return !changes[variable]; });
  return variables;
}

}  // namespace

std::vector<Term> read_by_lasso(const System& system, const Liveness& liveness) {
  std::vector<Term> read = liveness.observed;
  read.insert(read.end(), {liveness.trigger, liveness.response});
  for (const Fairness& demand : liveness.fairness) read.push_back(demand.enabled);
  for (const Transition& transition : system.transitions) read.push_back(transition.possible);
  return read;
}

LivenessToSafety liveness_to_safety(System system, const Liveness& liveness, bool compare_counters) {
  LivenessToSafety lasso;
  Terms& terms = system.terms;
  const std::vector<int> variables = variables_that_matter(system, liveness);
  const auto [is_pending, may_idle] = add_pending_monitor(system, liveness);
  lasso.looping = terms.fresh_bool();
  const Term saves = terms.all({system.inputs.emplace_back(terms.fresh_bool()), !lasso.looping, is_pending});
  const Term in_loop = terms.or_of(saves, terms.and_of(lasso.looping, is_pending));
  add_monitor(system, {lasso.looping, 0}, in_loop);

  std::vector<Term> closed{lasso.looping};
  for (const int variable : variables) {
    StateVariable copy = system.state[variable];
    const Term original = copy.term;
    const bool is_counter = !terms.range(original).is_finite();
    if (is_counter && !compare_counters) continue;
    copy.term = terms.fresh_like(original);
    copy.label = {};
    const Int lowest = terms.range(original).lo;
    copy.initial = copy.initial.value_or(lowest.is_finite() ? lowest : terms.range(original).clamp(0));
    add_monitor(system, copy, terms.ite(saves, original, copy.term));
    closed.push_back(terms.equal(original, copy.term));
  }
  for (const Fairness& demand : liveness.fairness) {
    const Term met = terms.fresh_bool();
    add_monitor(system, {met, 0}, terms.and_of(in_loop, terms.any({met, !demand.enabled, demand.taken})));
    closed.push_back(met);
  }
  lasso.closed = terms.all(closed);
  lasso.target = {terms.or_of(lasso.closed, may_idle)};
  lasso.system = std::move(system);
  return lasso;
}

int loop_start(const LivenessToSafety& lasso, const Path& path) {
  Player player(lasso.system);
  player.start(path.initial);
  int start = 0;
  for (int step = 0; step < path.length(); ++step) {
    if (!player.holds(lasso.looping)) start = step;
    player.offer(path.steps[step]);
    player.take();
  }
  return player.holds(lasso.closed) ? start : path.length();
}

}  // namespace orcheck::engine
