// The workers that unroll the system: BMC and k-induction.
#include "engine/bmc.hpp"
#include "engine/certify/certifier.hpp"
#include "engine/kind.hpp"
#include "engine/portfolio/workers.hpp"

namespace orcheck::engine {
namespace {

constexpr int survey_stalls = 2;
/// Once the easy depths are done, a proof is likelier than a counterexample, and gets more of the processor.
constexpr double share_when_deep = 0.25;
constexpr double share_of_induction = 0.1;

/// Some properties that are asked about together, by their indices, and how far they have come.
struct Progress {
  std::vector<int> properties;
  std::unique_ptr<Engine> engine;
  int depth = 0;
  int stalls = 0;
};

/// Calls `attempt` for each depth of each entry, shallow ones first, until the entry has no property left. A question
/// that takes long makes way for the others, and so is not pursued once another worker has answered it.
void deepen(SearchContext& context, const std::vector<Property>& properties, std::vector<Progress> open,
            const std::function<EngineResult(Progress&, std::int64_t work)>& attempt) {
  while (!open.empty()) {
    const auto next =
        std::ranges::min_element(open, {}, [](const Progress& entry) { return std::pair(entry.stalls, entry.depth); });
    std::erase_if(next->properties, [&](int property) { return !context.results.wants_path(properties[property]); });
    if (next->properties.empty() || next->depth > context.options.depth) {
      open.erase(next);
      continue;
    }
    const EngineResult result = attempt(*next, first_slice << std::min(next->stalls, 8));
    if (result.is_out_of_work) {
      if (++next->stalls > survey_stalls && context.options.is_survey) open.erase(next);
    } else if (result.has_given_up || result.proof) {
      open.erase(next);
    } else if (result.counterexamples.empty()) {
      ++next->depth;
    } else {
      next->properties.erase(next->properties.begin() + result.counterexamples.front().target);
    }
  }
}

void run_induction(SearchContext& context, int number) {
  const Problem& problem = context.problems[number].problem;
  std::vector<Term> conditions;
  std::vector<Progress> open;
  for (int index = 0; index < std::ssize(problem.properties); ++index) {
    if (!context.results.wants_path(problem.properties[index])) continue;
    conditions.push_back(problem.properties[index].target.condition);
    open.push_back({{index}});
  }
  if (open.empty()) return;
  this_task::begin("k-induction");
  if (context.options.engine == EngineChoice::automatic) this_task::set_share(share_of_induction);
  InductionSolver runs(*problem.system, conditions, context.options.backend);
  for (Progress& entry : open) entry.engine = std::make_unique<KInduction>(runs);
  CaseSolver cases(context.options.backend);
  Certifier certifier(*problem.system, context.problems[number].writers, cases, context.options.backend);

  deepen(context, problem.properties, std::move(open), [&](Progress& entry, std::int64_t work) {
    const Property& property = problem.properties[entry.properties.front()];
    EngineResult result = entry.engine->run({&property.target, 1}, work, entry.depth);
    if (!result.proof) return result;
    this_task::begin("re-check");
    certifier.certify(*result.proof, property.target.condition);
    this_task::begin("k-induction");
    context.results.note_proof(property, {number, property.target.condition, *result.proof}, entry.engine->method(),
                               entry.engine->backend());
    return result;
  });
}

}  // namespace

void run_bmc(SearchContext& context, const Cluster& cluster) {
  const Problem& problem = *cluster.problem;
  std::map<int, Progress> by_question;
  std::vector<Term> conditions;
  for (int index = 0; index < std::ssize(cluster.properties); ++index) {
    if (!context.results.wants_path(cluster.properties[index])) continue;
    by_question[cluster.properties[index].question].properties.push_back(index);
    conditions.push_back(cluster.targets[index].condition);
  }
  if (conditions.empty()) return;

  this_task::begin("bmc");
  const bool has_rival =
      context.options.engine == EngineChoice::automatic && problem.proofs_count() && !context.options.is_survey;
  BmcSolver runs(cluster.slice.system, conditions, context.options.backend, problem.paths_count());
  std::vector<Progress> open;
  for (auto& entry : by_question) open.emplace_back(std::move(entry.second)).engine = std::make_unique<Bmc>(runs);

  deepen(context, cluster.properties, std::move(open), [&](Progress& entry, std::int64_t work) {
    if (has_rival) this_task::set_share(entry.depth > always_shortest || entry.stalls > 2 ? share_when_deep : 1);
    EngineResult result = entry.engine->run(cluster.targets_of(entry.properties), work, entry.depth);
    report(context, cluster, entry.properties, *entry.engine, result);
    return result;
  });
}

void start_induction(SearchContext& context, int problem) {
  PreparedProblem& prepared = context.problems[problem];
  if (context.options.needs_invariants || prepared.has_induction.exchange(true)) return;
  context.portfolio.spawn(prepared.problem.properties, [&context, problem]() { run_induction(context, problem); });
}

}  // namespace orcheck::engine
