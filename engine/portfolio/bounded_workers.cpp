// The workers that unroll the system: BMC and k-induction.
#include "engine/bmc.hpp"
#include "engine/certify/induction_certifier.hpp"
#include "engine/kind.hpp"
#include "engine/portfolio/workers.hpp"
#include "engine/solvers.hpp"

namespace orcheck::engine {
namespace {

constexpr int survey_stalls = 2;
/// Once the easy depths are done, a proof is likelier than a counterexample, and gets more of the processor.
constexpr double share_when_deep = 0.25;
constexpr double share_of_induction = 0.1;

/// Some aims that are asked about together, by their indices, and how far they have come.
struct Progress {
  std::vector<int> properties;
  int depth = 0;
  int stalls = 0;
};

/// Calls `attempt` for each depth of each entry, shallow ones first, until the entry has no aim left. A question that
/// takes long makes way for the others, and so is not pursued once another worker has answered it.
template <class Attempt>
void deepen(SearchContext& context, const Problem& problem, const std::vector<Property>& properties,
            std::vector<Progress> open, Solver& solver, Attempt attempt) {
  while (!open.empty()) {
    const auto next =
        std::ranges::min_element(open, {}, [](const Progress& entry) { return std::pair(entry.stalls, entry.depth); });
    std::erase_if(next->properties, [&](int property) { return !context.results.wants_path(properties[property]); });
    if (next->properties.empty() || next->depth > context.options.depth) {
      open.erase(next);
      continue;
    }
    solver.allow(first_slice << std::min(next->stalls, 8));
    try {
      attempt(*next);
    } catch (const OutOfWork&) {
      if (++next->stalls > survey_stalls && problem.is_survey) next->properties.clear();
    } catch (const Undecidable&) {
      next->properties.clear();
    }
  }
}

void run_induction(SearchContext& context, int number, Pace& pace) {
  const Problem& problem = context.problems[number].problem;
  std::vector<Term> conditions;
  std::vector<Progress> open;
  for (int index = 0; index < std::ssize(problem.properties); ++index) {
    if (!context.results.wants_path(problem.properties[index])) continue;
    conditions.push_back(problem.properties[index].target.condition);
    open.push_back({{index}});
  }
  if (open.empty()) return;
  pace.begin("k-induction");
  if (context.options.engine == EngineChoice::automatic) pace.set_share(share_of_induction);
  System system = *problem.system;
  const Cone cone = cone_of(system, conditions);
  const SolverChoice choice = solver_for_states(context.options.backend, cone);
  const std::unique_ptr<Solver> solver = make_solver(system.terms, choice, pace);
  Unroller base(system, cone, Unroller::From::initial_state, pace);
  Unroller step(system, cone, Unroller::From::any_state, pace);
  std::optional<InductionCertifier> certifier;
  deepen(context, problem, problem.properties, std::move(open), *solver, [&](Progress& entry) {
    const Property& property = problem.properties[entry.properties.front()];
    const Term condition = property.target.condition;
    const int k = entry.depth;
    if (solver->solve(induction_step(system, step, cone_of(system, {&condition, 1}).variables, property.target, k),
                      {})) {
      ++entry.depth;
      return;
    }
    for (int steps = 0; steps < k; ++steps) {
      if (solver->solve(base.reaching({condition}, steps), {})) return entry.properties.clear();
    }
    pace.begin("re-check");
    if (!certifier) certifier.emplace(*problem.system, conditions, context.options.backend, pace);
    certifier->certify(property.target, k);
    pace.begin("k-induction");
    context.results.note_proof(property, number, Method::k_induction, choice.backend);
  });
}

}  // namespace

void run_bmc(SearchContext& context, const Cluster& cluster, Pace& pace) {
  const Problem& problem = *cluster.problem;
  std::map<int, Progress> by_question;
  std::vector<Term> conditions;
  for (int index = 0; index < std::ssize(cluster.properties); ++index) {
    if (!context.results.wants_path(cluster.properties[index])) continue;
    by_question[cluster.properties[index].question].properties.push_back(index);
    conditions.push_back(cluster.targets[index].condition);
  }
  if (conditions.empty()) return;
  std::vector<Progress> open;
  for (auto& entry : by_question) open.push_back(std::move(entry.second));

  pace.begin("bmc");
  const bool has_rival =
      context.options.engine == EngineChoice::automatic && problem.proofs_count && !problem.is_survey;
  Bmc bmc(cluster.slice.system, conditions, context.options.backend, problem.paths_count, pace);
  deepen(context, problem, cluster.properties, std::move(open), bmc.solver(), [&](Progress& entry) {
    if (has_rival) pace.set_share(entry.depth > always_shortest || entry.stalls > 2 ? share_when_deep : 1);
    std::vector<Target> targets;
    for (const int property : entry.properties) targets.push_back(cluster.targets[property]);
    if (const auto found = bmc.find_any(targets, entry.depth)) {
      if (problem.paths_count)
        report_path(context, cluster, entry.properties[found->second], found->first, Method::bmc, bmc.backend(), pace);
      entry.properties.erase(entry.properties.begin() + found->second);
      return;
    }
    for (const int property : entry.properties) {
      if (problem.depths_count) context.results.note_clear(cluster.properties[property], entry.depth);
    }
    ++entry.depth;
  });
}

void start_induction(SearchContext& context, int problem) {
  PreparedProblem& prepared = context.problems[problem];
  if (prepared.has_induction.exchange(true)) return;
  context.portfolio.spawn(prepared.problem.properties,
                          [&context, problem](Pace& pace) { run_induction(context, problem, pace); });
}

}  // namespace orcheck::engine
