// The worker that runs IC3 on each property of a cluster in turn, with growing allowances, and has its proofs
// re-checked.
#include <list>
#include <set>

#include <numeric>
#include "engine/certify/certifier.hpp"
#include "engine/ic3/ic3.hpp"
#include "engine/invariants/houdini.hpp"
#include "engine/portfolio/workers.hpp"
#include "engine/simulation.hpp"
#include "engine/solvers.hpp"

namespace orcheck::engine {
namespace {

/// Allowances, in solver work.
constexpr std::int64_t before_others = 4'000;
constexpr std::int64_t for_a_property = 100;
constexpr std::int64_t longest_slice = 1'000'000;
constexpr std::int64_t before_partial_proofs = 300'000;
constexpr std::int64_t before_induction = 1'000'000;
/// With unbounded state IC3 need not end, and the user is better served by `bounded` now than at the timeout.
constexpr std::int64_t last_unbounded_slice = 700'000;
constexpr std::int64_t last_survey_slice = 100'000;
/// Proofs of the other parts of a question that has a path only help to show that the path is shortest.
constexpr double share_when_refuted = 0.25;
constexpr double share_of_bits_on_sums = 0.4;

SolverChoice solver_for_arithmetic(Backend wanted, const Cone& cone) {
  return has_wide_sums(cone) ? solver_for_sums(wanted, cone) : solver_for_steps(wanted, cone);
}

class Prover {
 public:
  Prover(SearchContext& context, const Cluster& cluster, bool is_second, CaseSolver& cases)
      : context_(context),
        results_(context.results),
        options_(context.options),
        cluster_(cluster),
        problem_(*cluster.problem),
        is_second_(is_second),
        step_(cluster.slice, cluster.equalities, options_, is_second ? solver_for_arithmetic : solver_for_steps),
        simulation_(step_.system, step_.cone, Player::Steps::many, step_.choice.backend),
        is_assumed_(cluster.neighbours.size()),
        certifier_(*problem_.system, context.problems[cluster.problem_number].writers, cases, options_.backend) {
    step_.learn(cluster.unreachable);
    for (int property = 0; property < std::ssize(cluster.properties); ++property)
      open_.emplace_back(property, Ic3(step_));
  }

  /// Whether a second prover, which reasons about integers, may succeed where this one on bits does not.
  bool wants_arithmetic() const {
    return !is_second_ && !options_.is_survey && step_.choice.backend == Backend::builtin &&
           (has_wide_sums(step_.cone) || (options_.reductions.conjectures && has_wide_state(step_.system, step_.cone)));
  }

  /// A question to the solver takes time in proportion to the system.
  std::int64_t first_allowance() const { return before_others + 20 * std::ssize(step_.cone.variables); }

  /// `on_effort` is told now and then how much work has been done, and `on_round` when a round leaves something open.
  void run(const std::function<void(std::int64_t)>& on_effort, const std::function<void()>& before_recheck,
           const std::function<void()>& on_round) {
    std::int64_t slice = first_allowance();
    for (int round = 0; !open_.empty(); ++round, slice += std::min(slice, longest_slice)) {
      if (round > 0 && !step_.cone.is_finite() && slice > last_unbounded_slice) break;
      if (round > 0 && options_.is_survey && slice > last_survey_slice) break;
      assume_neighbours();
      if (!is_second_ && options_.engine == EngineChoice::automatic && options_.reductions.simulation &&
          problem_.paths_count())
        simulate(slice / (round == 0 || step_.solver->work() > before_partial_proofs ? 8 : 1) +
                 for_a_property * std::ssize(open_));
      drop_unwanted();
      if (options_.reductions.conjectures && !wants_arithmetic()) run_houdini(round, slice);
      // Hard properties often lack the same lemma, which one of them finds sooner than all side by side.
      int stalled = 0;
      open_.remove_if([&](Attempt& attempt) {
        on_effort(step_.solver->work());
        this_task::set_share(share_for(cluster_.properties[attempt.first]));
        const bool is_over = advance(attempt, slice / (1 + stalled));
        stalled += is_over ? 0 : 1;
        return is_over;
      });
      drop_unwanted();
      before_recheck();
      certify(step_.solver->work() > before_partial_proofs);
      if (!open_.empty()) on_round();
    }
    certify(true);
  }

 private:
  using Attempt = std::pair<int, Ic3>;
  using Proved = std::pair<int, Proof>;

  double share_for(const Property& property) const {
    if (!results_.is_open(property.question)) return share_when_refuted;
    return wants_arithmetic() && has_wide_sums(step_.cone) ? share_of_bits_on_sums : 1;
  }

  void drop_unwanted() {
    open_.remove_if(
        [this](const Attempt& attempt) { return !results_.wants_proof(cluster_.properties[attempt.first]); });
  }

  void assume_neighbours() {
    for (std::size_t index = 0; index < is_assumed_.size(); ++index) {
      if (is_assumed_[index] || !results_.is_proved_in(cluster_.neighbours[index], cluster_.problem_number)) continue;
      is_assumed_[index] = true;
      step_.assume(!cluster_.neighbourhood[index], !cluster_.neighbours[index].target.condition);
    }
  }

  void simulate(std::int64_t work) {
    this_task::begin("random runs");
    std::vector<Target> targets = cluster_.targets;
    for (std::size_t property = 0; property < targets.size(); ++property) {
      if (!results_.wants_path(cluster_.properties[property])) targets[property] = {};
    }
    std::vector<int> all(targets.size());
    std::iota(all.begin(), all.end(), 0);
    report(context_, cluster_, all, simulation_, simulation_.run(targets, work));
  }

  /// With a wide integer it is worth doing first. Otherwise it is for what IC3 does not settle readily.
  void run_houdini(int round, std::int64_t slice) {
    constexpr int rounds_without = 3;
    constexpr std::size_t few_variables = 32;
    const bool is_wide = has_wide_state(step_.system, step_.cone);
    const int first_round = !is_wide ? rounds_without : options_.is_survey ? 1 : 0;
    if (round < first_round || open_.empty() || (options_.is_survey && step_.cone.variables.size() > few_variables))
      return;
    this_task::begin("conjectures");
    if (!houdini_) houdini_.emplace(step_, cluster_.slice.conditions, options_.backend);
    if (!houdini_->prove(is_wide ? 4 * slice : slice / 8)) return;
    // The frames so far are full of special cases of what is now known.
    for (const Attempt& attempt : std::exchange(open_, {})) open_.emplace_back(attempt.first, Ic3(step_));
  }

  /// Says whether the attempt is over.
  bool advance(Attempt& attempt, std::int64_t work) {
    auto& [index, ic3] = attempt;
    const Property& property = cluster_.properties[index];
    if (!results_.wants_proof(property)) return true;
    this_task::begin("ic3");
    const EngineResult result = ic3.run({&cluster_.targets[index], 1}, work);
    if (result.proof) {
      proved_.emplace_back(index, *result.proof);
      results_.note_ruled_out(property);
    }
    if (step_.met_large_orbit) results_.note_large_orbit(property);
    report(context_, cluster_, {&index, 1}, ic3, result);
    return !result.is_out_of_work;
  }

  /// A part of a question that turns out to have a path needs no re-check, so it waits for the other parts a while.
  void certify(bool even_partly) {
    std::set<int> waiting;
    for (const Attempt& attempt : open_) waiting.insert(cluster_.properties[attempt.first].question);
    const auto question = [this](const Proved& proved) { return cluster_.properties[proved.first].question; };
    const auto can_wait = [&](const Proved& proved) { return !even_partly && waiting.contains(question(proved)); };
    std::erase_if(proved_, [&](const Proved& proved) { return !results_.is_open(question(proved)); });
    const auto first = std::stable_partition(proved_.begin(), proved_.end(), can_wait);
    const std::vector<Proved> due(first, proved_.end());
    proved_.erase(first, proved_.end());
    if (due.empty()) return;

    this_task::begin("re-check");
    if (!options_.seeks_lemmas) certifier_.certify(step_.invariant());
    for (const auto& [index, proof] : due) {
      const Property& property = cluster_.properties[index];
      if (!results_.is_open(property.question)) continue;
      if (!options_.seeks_lemmas) certifier_.certify(proof, property.target.condition);
      results_.note_proof(property, {cluster_.problem_number, property.target.condition, proof}, Method::ic3,
                          step_.choice.backend);
    }
  }

  SearchContext& context_;
  Results& results_;
  const SearchOptions& options_;
  const Cluster& cluster_;
  const Problem& problem_;
  bool is_second_;
  StepSolver step_;
  Simulation simulation_;
  std::optional<Houdini> houdini_;
  std::list<Attempt> open_;
  std::vector<Proved> proved_;
  std::vector<bool> is_assumed_;  ///< By neighbour.
  Certifier certifier_;
};

void run_arithmetic_prover(SearchContext& context, const Cluster& cluster) {
  this_task::begin("ic3");
  CaseSolver cases(context.options.backend);
  Prover(context, cluster, true, cases).run([](std::int64_t) {}, [] {}, [] {});
}

}  // namespace

void run_prover(SearchContext& context, const Cluster& cluster, CaseSolver& cases, const FirstRound& first_round) {
  const Problem& problem = *cluster.problem;
  const EngineChoice engine = context.options.engine;
  const bool automatic = engine == EngineChoice::automatic;
  const bool has_ic3 = problem.proofs_count() && (automatic || engine == EngineChoice::ic3);
  // Nothing but BMC can work on a bounded trace.
  const bool has_bmc = (problem.paths_count() || problem.depths_count()) && (automatic || !has_ic3);
  const auto spawn = [&](void (*job)(SearchContext&, const Cluster&)) {
    context.portfolio.spawn(cluster.properties, [&context, &cluster, job]() { job(context, cluster); });
  };
  if (!has_ic3) {
    if (problem.proofs_count() && engine == EngineChoice::k_induction) start_induction(context, cluster.problem_number);
    first_round.on_left_open();
    if (has_bmc) run_bmc(context, cluster);
    return;
  }

  this_task::begin("ic3");
  Prover prover(context, cluster, false, cases);
  // A survey stays on one thread, so that no race decides how far its fixed amount of work goes.
  bool needs_bmc = has_bmc;
  bool is_first_round = true;
  const auto on_effort = [&](std::int64_t work) {
    if (context.options.is_survey) return;
    if (work > prover.first_allowance() && std::exchange(needs_bmc, false)) spawn(run_bmc);
    if (work > before_induction && automatic && problem.paths_count()) start_induction(context, cluster.problem_number);
  };
  prover.run(on_effort, first_round.on_searched, [&] {
    if (context.options.is_survey || !std::exchange(is_first_round, false)) return;
    if (prover.wants_arithmetic()) spawn(run_arithmetic_prover);
    if (std::exchange(needs_bmc, false)) spawn(run_bmc);
    first_round.on_left_open();
  });
  const bool is_open = std::ranges::any_of(
      cluster.properties, [&](const Property& property) { return context.results.wants_path(property); });
  if (is_open && automatic && problem.paths_count() && !context.options.is_survey)
    start_induction(context, cluster.problem_number);
  if (is_open && needs_bmc && context.options.is_survey) run_bmc(context, cluster);
  if (is_open && needs_bmc && !context.options.is_survey) spawn(run_bmc);
}

}  // namespace orcheck::engine
