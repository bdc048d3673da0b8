// The lane that runs IC3 on each aim in turn, with growing allowances, and has its proofs re-checked.
#include <list>

#include "engine/certifier.hpp"
#include "engine/ic3.hpp"
#include "engine/lanes.hpp"
#include "engine/simulation.hpp"

namespace orcheck {
namespace {

constexpr std::int64_t first_slice = 20'000;
/// With unbounded state IC3 need not end, and the user is better served by `bounded` now than at the timeout.
constexpr std::int64_t last_unbounded_slice = 700'000;

}  // namespace

void run_prover(const Lane& lane, Pace& pace) {
  const Problem& problem = lane.problem;
  const std::vector<Term> conditions = conditions_of(problem.aims);
  StepSolver step(*problem.system, conditions, lane.options.backend, pace);
  std::optional<Certifier> certifier;
  std::size_t certified_lemmas = 0;

  std::vector<Aim> proved;
  const auto certify = [&] {
    if (proved.empty()) return;
    if (!certifier) certifier.emplace(*problem.system, conditions, lane.options.backend, pace);
    certifier->certify_invariant(step.system.terms, std::span(step.lemmas).subspan(certified_lemmas));
    certified_lemmas = step.lemmas.size();
    certifier->certify_excluded(conditions_of(proved));
    for (const Aim& aim : std::exchange(proved, {})) {
      lane.board.post(aim.question,
                      {.status = Finding::Status::unreachable, .engine = "ic3", .solver = step.choice.backend}, true);
    }
  };

  Simulation simulation(*problem.system, step.cone, pace);
  const auto simulate = [&](std::int64_t work) {
    std::vector<Target> targets;
    for (const Aim& aim : problem.aims) targets.push_back(lane.board.is_open(aim.question) ? aim.target : Target{});
    simulation.run(work, targets, [&](int index, const Path& path) {
      report_path(lane, problem.aims[index], path, "simulation", Backend::automatic);
    });
  };

  std::list<std::pair<Aim, Ic3>> open;
  for (const Aim& aim : problem.aims) open.emplace_back(aim, Ic3(step, aim.target));
  for (std::int64_t slice = first_slice; !open.empty(); slice += std::min<std::int64_t>(slice, 4'000'000)) {
    if (!step.cone.is_finite() && slice > last_unbounded_slice) return;
    if (lane.options.engine == Engine::automatic && problem.paths_count) simulate(slice / 8);
    open.remove_if([&](std::pair<Aim, Ic3>& entry) {
      auto& [aim, ic3] = entry;
      if (!lane.board.is_open(aim.question)) return true;
      step.solver->allow(slice);
      try {
        const std::optional<Path> path = ic3.run();
        if (!path) proved.push_back(aim);
        if (path && problem.paths_count) report_path(lane, aim, *path, "ic3", step.choice.backend);
      } catch (const OutOfWork&) {
        return false;
      } catch (const Undecidable&) {
        return true;
      }
      return true;
    });
    certify();
  }
}

}  // namespace orcheck
