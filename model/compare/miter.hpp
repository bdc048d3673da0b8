#pragma once

#include "model/model.hpp"
#include "support/picked.hpp"

namespace orcheck::inline model {

/// How another version of a model follows its runs. It sees the same world and events, and keeps a safeguard's
/// variables and a trace of its own. Its values are numbered alike.
struct Miter {
  /// One of the follower's events, and where each of its fields is among the runner's.
  struct Twin {
    int event = -1;
    std::vector<int> fields;
    bool is_blank = false;              ///< The other version has no such event, but sees that something is recorded.
    std::vector<Goal::Kind> same_sets;  ///< Those of the differences that this operation is known not to show.
  };

  Model follower;            ///< With the blank events after its own.
  std::string runner_title;  ///< `the new model`.
  std::string follower_title;
  std::vector<Twin> twins;   ///< By event of the runner.
  std::vector<int> world;    ///< By cell of the follower: the runner's, or -1 outside the world and the clock.
  std::vector<int> context;  ///< By entry of the follower's.
};

/// All but `Miter::follower`. Throws `InputError` at each declaration that is in the way.
Miter match_worlds(const Model& runner, const std::string& runner_title, const Model& follower,
                   const std::string& follower_title);
/// `Miter::world`, for two models whose worlds match.
std::vector<int> world_cells(const Model& runner, const Model& follower);

/// The runner, with the miter complete.
Model followed_by(Model runner, const Model& follower, Miter miter);

inline constexpr std::array differences{Goal::Kind::newly_accepted, Goal::Kind::newly_certified,
                                        Goal::Kind::newly_allowed};

/// The follower's cells, with the runner's world.
template <class Cell>
std::vector<Cell> with_world(const Miter& miter, std::vector<Cell> own, const std::vector<Cell>& runner) {
  for (std::size_t cell = 0; cell < own.size(); ++cell) {
    if (miter.world[cell] >= 0) own[cell] = runner[miter.world[cell]];
  }
  return own;
}

}  // namespace orcheck::inline model
