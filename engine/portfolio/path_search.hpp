#pragma once

#include "engine/bmc.hpp"
#include "engine/ic3/ic3.hpp"
#include "engine/portfolio/cluster.hpp"
#include "engine/simulation.hpp"

namespace orcheck::engine {

/// The engines in turn, on some properties of a cluster and with nothing that a race has decided. What it finds depends
/// only on its arguments.
class PathSearch {
 public:
  /// No path is shorter than `first_length`.
  PathSearch(const Cluster& cluster, const std::vector<int>& properties, int first_length,
             const SearchOptions& options);

  /// Each goes on for about this much work in each engine.
  std::optional<Path> find_any(std::int64_t work);
  std::optional<Path> find_shortest(std::int64_t work, int limit);
  /// Goes on with fewer properties.
  void narrow(const std::vector<int>& properties) { properties_ = properties; }
  /// The first of its properties that the latest path reaches.
  int reached() const { return reached_; }
  /// Of a path that it has found for one property. The object is good for nothing else afterwards.
  Path simplest(const Path& path, std::int64_t work);

  const std::vector<int>& properties() const { return properties_; }
  /// No path is shorter.
  int first_length() const { return length_; }
  /// What found the path.
  Method method() const { return method_; }
  Backend solver() const { return solver_; }

 private:
  EngineResult run(Engine& engine, std::span<const Target> targets, std::int64_t work, int limit);
  std::vector<Target> targets() const { return cluster_.targets_of(properties_); }
  void start_ic3();
  BmcSolver& bmc();
  std::optional<Path> run_ic3(std::int64_t work, int limit);
  std::optional<Path> simulate(std::int64_t work, std::span<const Target> wanted);
  std::optional<Path> run_restricted_bmc(std::int64_t work);
  std::optional<Path> run_bmc(std::int64_t work, int limit);

  const Cluster& cluster_;
  std::vector<int> properties_;
  const SearchOptions& options_;
  bool has_ic3_;
  bool has_bmc_;
  int length_;
  std::optional<StepSolver> step_;
  std::optional<Ic3> ic3_;
  std::optional<Simulation> simulation_;
  std::optional<BmcSolver> bmc_;
  /// BMC for one property, with only the transitions of some path to it.
  struct Restricted {
    int property = -1;
    int clear_length = -1;
    std::optional<BmcSolver> bmc;
  } restricted_;
  bool is_restricted_path_ = false;
  int reached_ = -1;
  Method method_ = Method::bmc;
  Backend solver_ = Backend::automatic;
};

}  // namespace orcheck::engine
