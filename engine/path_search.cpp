#include "engine/path_search.hpp"

#include "engine/solvers.hpp"

namespace orcheck {

PathSearch::PathSearch(const Cluster& cluster, const std::vector<int>& aims, int first_length, const SearchOptions& options, Pace& pace)
    : cluster_(cluster),
      system_(cluster.slice.system),
      target_(cluster.targets[aims.front()]),
      options_(options),
      pace_(pace),
      has_ic3_(cluster.problem->proofs_count && (options.engine == Engine::automatic || options.engine == Engine::ic3)),
      has_bmc_(options.engine == Engine::automatic || !has_ic3_),
      length_(first_length) {
  std::vector<Term> conditions;
  for (const int aim : aims) conditions.push_back(cluster.targets[aim].condition);
  if (aims.size() > 1) target_ = {system_.terms.any(conditions), target_.on_step};
}

void PathSearch::start_ic3() {
  if (step_) return;
  std::vector<Term> conditions = cluster_.slice.conditions;
  conditions.push_back(target_.condition);
  step_.emplace(system_, conditions, options_, solver_for_steps, pace_);
  cluster_.teach(*step_);
  ic3_.emplace(*step_, target_);
}

Bmc& PathSearch::bmc() {
  if (!bmc_) bmc_.emplace(system_, std::span(&target_.condition, 1), options_.backend, true, pace_);
  return *bmc_;
}

std::optional<Path> PathSearch::run_ic3(std::int64_t work, std::optional<int> limit) {
  if (!has_ic3_ || length_ > limit.value_or(length_)) return std::nullopt;
  start_ic3();
  method_ = Method::ic3;
  step_->solver->allow(work);
  try {
    std::optional<Path> path = limit ? ic3_->run_to(*limit) : ic3_->run();
    if (!path) length_ = limit ? *limit + 1 : INT32_MAX;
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
  bmc().solver().allow(work);
  try {
    for (; length_ <= limit; ++length_) {
      if (std::optional<Path> path = bmc().find(target_, length_)) return path;
    }
  } catch (const OutOfWork&) {
    // It goes on at the same length next time.
  }
  return std::nullopt;
}

std::optional<Path> PathSearch::find_shortest(std::int64_t work, int limit) {
  std::optional<Path> path = run_bmc(work, limit);
  return path ? path : run_ic3(2 * work, limit);
}

std::optional<Path> PathSearch::find_any(std::int64_t work) {
  std::optional<Path> path;
  if (has_ic3_ && has_bmc_ && options_.reductions.simulation && length_ < INT32_MAX) {
    start_ic3();
    if (!simulation_) simulation_.emplace(step_->system, step_->cone, pace_);
    method_ = Method::simulation;
    std::vector<Target> targets{target_};
    simulation_->run(work, targets, [&](int, const Path& found) { path = found; });
  }
  if (!path && length_ < INT32_MAX) path = run_ic3(2 * work, std::nullopt);
  if (!path) path = run_bmc(work / 2, options_.depth);
  if (!has_ic3_ && length_ > options_.depth) length_ = INT32_MAX;
  return path;
}

Path PathSearch::simplest(const Path& path, std::int64_t work) {
  bmc().solver().allow(work);
  return bmc().simplest(target_, path);
}

}  // namespace orcheck
