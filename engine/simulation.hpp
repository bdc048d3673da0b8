#pragma once

#include <functional>
#include <random>

#include "base/turns.hpp"
#include "solver/player.hpp"

namespace orcheck {

/// Seeded random runs, some short and some long. Where a target is hard to avoid in the long run, they reach it far
/// sooner than a solver does.
class Simulation {
 public:
  Simulation(const System& system, const Cone& cone, Pace& pace);

  /// Goes on for about this much work, in the solvers' units. Calls `reached` once for each target that it meets, and
  /// sets that target's condition to `never`. Ends early when no target is left.
  void run(std::int64_t work, std::vector<Target>& targets, const std::function<void(int, const Path&)>& reached);

  /// Goes on for about this much work, and shows each state on the way.
  void sample(std::int64_t work, const std::function<void(const std::vector<Int>&)>& visit);

 private:
  /// `look(on_step)` is called at each new state and with each offer of inputs, and says whether to go on.
  void wander(std::int64_t work, const std::function<bool(bool)>& look);
  bool restart();
  Int random_value(Term variable);
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

  const System& system_;
  const Cone& cone_;
  Pace& pace_;
  Player player_;
  std::mt19937_64 random_;
  Path path_;
  std::vector<Int> inputs_;
  std::uint64_t runs_ = 0;
  std::int64_t tries_left_ = 0;
  int tries_in_vain_ = 0;
};

}  // namespace orcheck
