// The workers that unroll the system: BMC and k-induction.
#include "engine/bmc.hpp"
#include "engine/induction.hpp"
#include "engine/induction_certifier.hpp"
#include "engine/solvers.hpp"
#include "engine/workers.hpp"

namespace orcheck {
namespace {

constexpr int survey_stalls = 2;
/// Once the easy depths are done, a proof is likelier than a counterexample, and gets more of the processor.
constexpr double share_when_deep = 0.25;
constexpr double share_of_induction = 0.1;

/// Some aims that are asked about together, by their indices, and how far they have come.
struct Progress {
  std::vector<int> aims;
  int depth = 0;
  int stalls = 0;
};

/// Calls `attempt` for each depth of each entry, shallow ones first, until the entry has no aim left. A question that
/// takes long makes way for the others, and so is not pursued once another worker has answered it.
template <class Attempt>
void deepen(SearchContext& context, const Problem& problem, const std::vector<Aim>& aims, std::vector<Progress> open,
            Solver& solver, Attempt attempt) {
  while (!open.empty()) {
    const auto next =
        std::ranges::min_element(open, {}, [](const Progress& entry) { return std::pair(entry.stalls, entry.depth); });
    std::erase_if(next->aims, [&](int aim) { return !context.results.wants_path(aims[aim]); });
    if (next->aims.empty() || next->depth > context.options.depth) {
      open.erase(next);
      continue;
    }
    solver.allow(first_slice << std::min(next->stalls, 8));
    try {
      attempt(*next);
    } catch (const OutOfWork&) {
      if (++next->stalls > survey_stalls && problem.is_survey) next->aims.clear();
    } catch (const Undecidable&) {
      next->aims.clear();
    }
  }
}

void run_induction(SearchContext& context, int number, Pace& pace) {
  const Problem& problem = context.tasks[number].problem;
  std::vector<Term> conditions;
  std::vector<Progress> open;
  for (int index = 0; index < std::ssize(problem.aims); ++index) {
    if (!context.results.wants_path(problem.aims[index])) continue;
    conditions.push_back(problem.aims[index].target.condition);
    open.push_back({{index}});
  }
  if (open.empty()) return;
  pace.begin("k-induction");
  if (context.options.engine == Engine::automatic) pace.set_share(share_of_induction);
  System system = *problem.system;
  const Cone cone = cone_of(system, conditions);
  const SolverChoice choice = solver_for_states(context.options.backend, cone);
  const std::unique_ptr<Solver> solver = make_solver(system.terms, choice, pace);
  Unroller base(system, cone, Unroller::From::initial_state, pace);
  Unroller step(system, cone, Unroller::From::any_state, pace);
  std::optional<InductionCertifier> certifier;
  deepen(context, problem, problem.aims, std::move(open), *solver, [&](Progress& entry) {
    const Aim& aim = problem.aims[entry.aims.front()];
    const Term condition = aim.target.condition;
    const int k = entry.depth;
    if (solver->solve(induction_step(system, step, cone_of(system, {&condition, 1}).variables, aim.target, k), {})) {
      ++entry.depth;
      return;
    }
    for (int steps = 0; steps < k; ++steps) {
      if (solver->solve(base.reaching({condition}, steps), {})) return entry.aims.clear();
    }
    pace.begin("re-check");
    if (!certifier) certifier.emplace(*problem.system, conditions, context.options.backend, pace);
    certifier->certify(aim.target, k);
    pace.begin("k-induction");
    context.results.note_proof(aim, number, Method::k_induction, choice.backend);
  });
}

}  // namespace

void run_bmc(SearchContext& context, const Cluster& cluster, Pace& pace) {
  const Problem& problem = *cluster.problem;
  std::map<int, Progress> by_question;
  std::vector<Term> conditions;
  for (int index = 0; index < std::ssize(cluster.aims); ++index) {
    if (!context.results.wants_path(cluster.aims[index])) continue;
    by_question[cluster.aims[index].question].aims.push_back(index);
    conditions.push_back(cluster.targets[index].condition);
  }
  if (conditions.empty()) return;
  std::vector<Progress> open;
  for (auto& entry : by_question) open.push_back(std::move(entry.second));

  pace.begin("bmc");
  const bool has_rival = context.options.engine == Engine::automatic && problem.proofs_count && !problem.is_survey;
  Bmc bmc(cluster.slice.system, conditions, context.options.backend, problem.paths_count, pace);
  deepen(context, problem, cluster.aims, std::move(open), bmc.solver(), [&](Progress& entry) {
    if (has_rival) pace.set_share(entry.depth > always_shortest || entry.stalls > 2 ? share_when_deep : 1);
    std::vector<Target> targets;
    for (const int aim : entry.aims) targets.push_back(cluster.targets[aim]);
    if (const auto found = bmc.find_any(targets, entry.depth)) {
      if (problem.paths_count)
        report_path(context, cluster, entry.aims[found->second], found->first, Method::bmc, bmc.backend(), pace);
      entry.aims.erase(entry.aims.begin() + found->second);
      return;
    }
    for (const int aim : entry.aims) {
      if (problem.depths_count) context.results.note_clear(cluster.aims[aim], entry.depth);
    }
    ++entry.depth;
  });
}

void start_induction(SearchContext& context, int problem) {
  Task& task = context.tasks[problem];
  if (task.has_induction.exchange(true)) return;
  context.portfolio.spawn(task.problem.aims,
                          [&context, problem](Pace& pace) { run_induction(context, problem, pace); });
}

}  // namespace orcheck
