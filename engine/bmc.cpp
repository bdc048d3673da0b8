#include "engine/bmc.hpp"

#include <utility>

#include "engine/solvers.hpp"
#include "solver/player.hpp"

namespace orcheck {

Bmc::Bmc(System system, std::span<const Term> conditions, Backend wanted, bool inputs_are_bounded, Pace& pace)
    : system_(std::move(system)),
      cone_(cone_of(system_, conditions)),
      unroller_(system_, cone_, Unroller::From::initial_state, pace),
      choice_(inputs_are_bounded ? solver_for_runs(wanted, cone_) : solver_for_states(wanted, cone_)),
      solver_(make_solver(system_.terms, choice_, pace)) {}

std::optional<Path> Bmc::find(const Target& target, int length) {
  const std::vector<Term> conditions = unroller_.reaching(target, length);
  if (std::ranges::find(conditions, never) != conditions.end() || !solver_->solve(conditions, {})) return std::nullopt;
  return unroller_.path(*solver_, length);
}

Path Bmc::simplest(const Target& target, Path path) {
  Terms& terms = system_.terms;
  Player player(system_);
  for (const Term condition : unroller_.reaching(target, path.length())) solver_->add(condition);

  const auto lower = [&](Term variable, auto value_in) {
    const Term number = terms.is_bool(variable) ? terms.indicator(variable) : variable;
    Int least = terms.range(variable).lo;
    // Often the value plays no part, which is quicker to try than to ask.
    const Int found = std::exchange(value_in(path), least);
    if (found != least && !player.reaches(path, target)) value_in(path) = found;
    for (bool first = true; least < value_in(path); first = false) {
      const Int middle = first ? value_in(path) - 1 : (least + value_in(path) - 1) / 2;
      if (solver_->solve({terms.at_most(number, terms.number(middle))})) {
        path = unroller_.path(*solver_, path.length());
      } else {
        least = middle + 1;
      }
    }
    solver_->add(terms.is(variable, least));
  };
  try {
    for (int step = 0; step < path.length(); ++step) {
      for (const int input : cone_.inputs) {
        lower(unroller_.at(system_.inputs[input], step), [&](Path& run) -> Int& { return run.steps[step][input]; });
      }
    }
    for (const int variable : cone_.variables) {
      if (system_.state[variable].initial) continue;
      lower(system_.state[variable].term, [&](Path& run) -> Int& { return run.initial[variable]; });
    }
  } catch (const OutOfWork&) {
    // The path is a run at every point, only not the simplest.
  }
  return path;
}

}  // namespace orcheck
