#pragma once

#include <functional>
#include <map>
#include <random>

#include "solver/player.hpp"
#include "solver/solver.hpp"

namespace orcheck::engine {

/// Seeded random runs, some short and some long. Where a target is hard to avoid in the long run, they reach it far
/// sooner than a solver does.
class Simulation {
 public:
  Simulation(System& system, const Cone& cone, Pace& pace, Player::Steps steps = Player::Steps::many);

  /// Goes on for about this much work, in the solvers' units. Calls `reached` once for each target that it meets, and
  /// sets that target's condition to `false_term`. Ends early when no target is left.
  void run(std::int64_t work, std::vector<Target>& targets, const std::function<void(int, const Path&)>& reached);

  /// Goes on for about this much work, and shows each state on the way.
  void sample(std::int64_t work, const std::function<void(const Player&)>& visit);

 private:
  /// `look(on_step)` is called at each new state and with each offer of inputs, and says whether to go on.
  void wander(std::int64_t work, const std::function<bool(bool)>& look);
  bool restart();
  bool repair_start();
  void choose_inputs();
  void plan_repeat();
  Int random_value(Term variable);
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

  System& system_;
  const Cone& cone_;
  Pace& pace_;
  Player player_;
  std::mt19937_64 random_;
  std::unique_ptr<Solver> solver_;  ///< For initial states that chance does not hit.
  std::vector<std::vector<Int>> solved_starts_;
  Path path_;
  std::vector<Int> inputs_;
  std::uint64_t runs_ = 0;
  std::int64_t tries_left_ = 0;
  int tries_in_vain_ = 0;
  int repeats_left_ = 0;
  std::vector<int> favourites_;  ///< Transitions that are each owed a short run in which they come often.
  int favourite_ = -1;
  std::map<int, int> targets_left_;  ///< By transition.
};

}  // namespace orcheck::engine
