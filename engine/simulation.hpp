#pragma once

#include <functional>
#include <map>
#include <random>

#include "engine/engine.hpp"
#include "solver/player.hpp"
#include "solver/solver.hpp"

namespace orcheck::engine {

/// Seeded random runs, some short and some long. Where a target is hard to avoid in the long run, they reach it far
/// sooner than a solver does.
class Simulation final : public Engine {
 public:
  /// `backend` is that of the search which it is a part of. It reports that, and asks it for an unbounded initial
  /// state.
  Simulation(System& system, const Cone& cone, Player::Steps steps = Player::Steps::many,
             Backend backend = Backend::builtin);

  Method method() const override { return Method::simulation; }
  Backend backend() const override { return backend_; }

  /// Goes on for about this much work, and shows each state on the way.
  void sample(std::int64_t work, const std::function<void(const Player&)>& visit);

 private:
  /// Gives a path for each target that it meets, of whichever kind. A limit makes no difference.
  EngineResult search(std::span<const Target> targets, std::int64_t work, int limit) override;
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
  Player player_;
  Backend backend_;
  std::mt19937_64 random_;
  std::unique_ptr<Solver> solver_;  ///< For initial states that chance does not hit.
  std::vector<std::vector<Int>> solved_starts_;
  Path path_;
  std::vector<Int> inputs_;
  std::vector<Int> constants_;  ///< Near which an input without bounds is worth trying.
  std::uint64_t runs_ = 0;
  std::int64_t tries_left_ = 0;
  int tries_in_vain_ = 0;
  int repeats_left_ = 0;
  std::vector<int> favourites_;  ///< Transitions that are each owed a short run in which they come often.
  int favourite_ = -1;
  std::map<int, int> targets_left_;  ///< By transition.
};

}  // namespace orcheck::engine
