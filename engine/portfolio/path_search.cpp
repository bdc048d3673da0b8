#include "engine/portfolio/path_search.hpp"

#include "engine/shorten.hpp"
#include "engine/solvers.hpp"

namespace orcheck::engine {
namespace {

constexpr std::size_t many_transitions = 32;

std::optional<Path> path_in(const EngineResult& result) {
  return result.counterexamples.empty() ? std::nullopt : std::optional(result.counterexamples.back().path);
}

}  // namespace

PathSearch::PathSearch(const Cluster& cluster, const std::vector<int>& properties, int first_length,
                       const SearchOptions& options)
    : cluster_(cluster),
      properties_(properties),
      options_(options),
      has_ic3_(cluster.problem->proofs_count() &&
               (options.engine == EngineChoice::automatic || options.engine == EngineChoice::ic3)),
      has_bmc_(options.engine == EngineChoice::automatic || !has_ic3_),
      length_(first_length) {}

EngineResult PathSearch::run(Engine& engine, std::span<const Target> targets, std::int64_t work, int limit) {
  EngineResult result = engine.run(targets, work, limit);
  method_ = engine.method();
  solver_ = engine.backend();
  if (!result.counterexamples.empty()) reached_ = properties_[result.counterexamples.back().target];
  return result;
}

void PathSearch::start_ic3() {
  if (step_) return;
  step_.emplace(cluster_.slice, cluster_.equalities, options_, solver_for_steps);
  step_->learn(cluster_.unreachable);
  ic3_.emplace(*step_);
}

BmcSolver& PathSearch::bmc() {
  if (bmc_) return *bmc_;
  std::vector<Term> conditions;
  for (const Target& target : targets()) conditions.push_back(target.condition);
  return bmc_.emplace(cluster_.slice.system, conditions, options_.backend, true);
}

std::optional<Path> PathSearch::run_ic3(std::int64_t work, int limit) {
  if (!has_ic3_ || length_ > limit) return std::nullopt;
  start_ic3();
  const EngineResult result = run(*ic3_, targets(), work, limit);
  if (result.has_given_up && !has_bmc_) throw Undecidable{};
  has_ic3_ = !result.has_given_up;
  std::optional<Path> path = path_in(result);
  if (path && limit != Engine::no_limit) length_ = path->length();
  if (!path) length_ = result.proof ? INT32_MAX : std::max(length_, result.clear_depth + 1);
  return path;
}

std::optional<Path> PathSearch::run_bmc(std::int64_t work, int limit) {
  if (!has_bmc_ || length_ > limit) return std::nullopt;
  Bmc engine(bmc(), length_);
  const EngineResult result = run(engine, targets(), work, limit);
  if (result.has_given_up) throw Undecidable{};
  length_ = result.clear_depth + 1;
  return path_in(result);
}

std::optional<Path> PathSearch::simulate(std::int64_t work, std::span<const Target> wanted) {
  if (!has_ic3_ || !has_bmc_ || !options_.reductions.simulation) return std::nullopt;
  start_ic3();
  if (!simulation_) simulation_.emplace(step_->system, step_->cone, Player::Steps::many, step_->choice.backend);
  return path_in(run(*simulation_, wanted, work, Engine::no_limit));
}

/// Among many transitions BMC is slow to find even a path that is easy. The few that a random path takes often do.
std::optional<Path> PathSearch::run_restricted_bmc(std::int64_t work) {
  const System& system = cluster_.slice.system;
  const Target target = targets().front();
  if (system.transitions.size() <= many_transitions) return std::nullopt;
  if (restricted_.property != properties_.front()) {
    const std::optional<Path> sample = simulate(work, {&target, 1});
    if (!sample) return std::nullopt;
    System few = system;
    few.transitions.assign(system.transitions.size(), {false_term});
    for (const std::vector<Int>& step : shortened(system, target, *sample).steps)
      few.transitions[step.front().small()] = system.transitions[step.front().small()];
    restricted_.property = properties_.front();
    restricted_.clear_length = -1;
    restricted_.bmc.emplace(std::move(few), std::span(&target.condition, 1), options_.backend, true);
  }
  if (restricted_.clear_length >= length_) return std::nullopt;
  Bmc engine(*restricted_.bmc, length_);
  const EngineResult result = run(engine, {&target, 1}, 4 * work, length_);
  if (result.clear_depth == length_) restricted_.clear_length = length_;
  return path_in(result);
}

std::optional<Path> PathSearch::find_shortest(std::int64_t work, int limit) {
  std::optional<Path> path = run_restricted_bmc(work);
  is_restricted_path_ = path.has_value();
  if (!path) path = run_bmc(work, limit);
  return path ? path : run_ic3(2 * work, limit);
}

std::optional<Path> PathSearch::find_any(std::int64_t work) {
  std::optional<Path> path = length_ < INT32_MAX ? simulate(2 * work, targets()) : std::nullopt;
  if (!path && length_ < INT32_MAX) path = run_ic3(work, Engine::no_limit);
  if (!path) path = run_bmc(work / 2, options_.depth);
  if (!has_ic3_ && length_ > options_.depth) length_ = INT32_MAX;
  return path;
}

Path PathSearch::simplest(const Path& path, std::int64_t work) {
  BmcSolver& own = is_restricted_path_ ? *restricted_.bmc : bmc();
  own.solver().allow(work);
  return own.simplest(targets().front(), path);
}

}  // namespace orcheck::engine
