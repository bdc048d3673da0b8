#include "engine/portfolio/path_search.hpp"

#include "engine/shorten.hpp"
#include "engine/solvers.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {
constexpr std::size_t many_transitions = 32;
}

PathSearch::PathSearch(const Cluster& cluster, const std::vector<int>& properties, int first_length,
                       const SearchOptions& options, Pace& pace)
    : cluster_(cluster),
      properties_(properties),
      options_(options),
      pace_(pace),
      has_ic3_(cluster.problem->proofs_count &&
               (options.engine == EngineChoice::automatic || options.engine == EngineChoice::ic3)),
      has_bmc_(options.engine == EngineChoice::automatic || !has_ic3_),
      length_(first_length) {}

std::vector<Target> PathSearch::targets() const {
  std::vector<Target> all;
  for (const int property : properties_) all.push_back(cluster_.targets[property]);
  return all;
}

std::vector<Term> PathSearch::conditions() const {
  std::vector<Term> all;
  for (const int property : properties_) all.push_back(cluster_.targets[property].condition);
  return all;
}

void PathSearch::narrow(const std::vector<int>& properties) {
  properties_ = properties;
  if (ic3_) ic3_->narrow(step_->system.terms.any(conditions()));
}

int PathSearch::first_reached(const Path& path) const {
  Player player(cluster_.slice.system);
  const auto reached =
      std::ranges::find_if(properties_, [&](int property) { return player.reaches(path, cluster_.targets[property]); });
  if (reached == properties_.end()) throw InternalFault("a trace that an engine gave does not replay");
  return *reached;
}

void PathSearch::start_ic3() {
  if (step_) return;
  step_.emplace(cluster_.slice.system, cluster_.slice.conditions, options_, solver_for_steps, pace_);
  step_->learn(cluster_.unreachable);
  ic3_.emplace(*step_, Target{step_->system.terms.any(conditions()), targets().front().on_step});
}

Bmc& PathSearch::bmc() {
  if (!bmc_) bmc_.emplace(cluster_.slice.system, conditions(), options_.backend, true, pace_);
  return *bmc_;
}

std::optional<Path> PathSearch::run_ic3(std::int64_t work, std::optional<int> limit) {
  if (!has_ic3_ || length_ > limit.value_or(length_)) return std::nullopt;
  start_ic3();
  method_ = Method::ic3;
  solver_ = step_->choice.backend;
  step_->solver->allow(work);
  try {
    std::optional<Path> path = limit ? ic3_->run_to(*limit) : ic3_->run();
    if (limit) length_ = path ? path->length() : *limit + 1;
    if (!limit && !path) length_ = INT32_MAX;
    return path;
  } catch (const OutOfWork&) {
    length_ = std::max(length_, ic3_->clear_depth() + 1);
  } catch (const Undecidable&) {
    has_ic3_ = false;
    if (!has_bmc_) throw;
  }
  return std::nullopt;
}

std::optional<Path> PathSearch::run_bmc(std::int64_t work, int limit) {
  if (!has_bmc_ || length_ > limit) return std::nullopt;
  method_ = Method::bmc;
  solver_ = bmc().backend();
  bmc().solver().allow(work);
  try {
    for (; length_ <= limit; ++length_) {
      if (auto found = bmc().find_any(targets(), length_)) return std::move(found->first);
    }
  } catch (const OutOfWork&) {
    // It goes on at the same length next time.
  }
  return std::nullopt;
}

std::optional<Path> PathSearch::simulate(std::int64_t work, std::vector<Target> wanted) {
  if (!has_ic3_ || !has_bmc_ || !options_.reductions.simulation) return std::nullopt;
  start_ic3();
  if (!simulation_) simulation_.emplace(step_->system, step_->cone, pace_);
  method_ = Method::simulation;
  solver_ = step_->choice.backend;
  std::optional<Path> path;
  simulation_->run(work, wanted, [&](int, const Path& found) { path = found; });
  return path;
}

/// Among many transitions BMC is slow to find even a path that is easy. The few that a random path takes often do.
std::optional<Path> PathSearch::run_restricted_bmc(std::int64_t work) {
  const System& system = cluster_.slice.system;
  const Target target = targets().front();
  if (system.transitions.size() <= many_transitions) return std::nullopt;
  if (restricted_.property != properties_.front()) {
    const std::optional<Path> sample = simulate(work, {target});
    if (!sample) return std::nullopt;
    System few = system;
    few.transitions.assign(system.transitions.size(), {false_term});
    for (const std::vector<Int>& step : shortened(system, target, *sample, pace_).steps)
      few.transitions[step.front().small()] = system.transitions[step.front().small()];
    restricted_.property = properties_.front();
    restricted_.clear_length = -1;
    restricted_.bmc.emplace(std::move(few), std::span(&target.condition, 1), options_.backend, true, pace_);
  }
  if (restricted_.clear_length >= length_) return std::nullopt;
  method_ = Method::bmc;
  solver_ = restricted_.bmc->backend();
  restricted_.bmc->solver().allow(4 * work);
  try {
    std::optional<Path> path = restricted_.bmc->find(target, length_);
    if (!path) restricted_.clear_length = length_;
    return path;
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

std::optional<Path> PathSearch::find_shortest(std::int64_t work, int limit) {
  std::optional<Path> path = run_restricted_bmc(work);
  is_restricted_path_ = path.has_value();
  if (!path) path = run_bmc(work, limit);
  return path ? path : run_ic3(2 * work, limit);
}

std::optional<Path> PathSearch::find_any(std::int64_t work) {
  std::optional<Path> path = length_ < INT32_MAX ? simulate(2 * work, targets()) : std::nullopt;
  if (!path && length_ < INT32_MAX) path = run_ic3(work, std::nullopt);
  if (!path) path = run_bmc(work / 2, options_.depth);
  if (!has_ic3_ && length_ > options_.depth) length_ = INT32_MAX;
  return path;
}

Path PathSearch::simplest(const Path& path, std::int64_t work) {
  Bmc& own = is_restricted_path_ ? *restricted_.bmc : bmc();
  own.solver().allow(work);
  return own.simplest(targets().front(), path);
}

}  // namespace orcheck::engine
