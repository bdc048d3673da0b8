#pragma once

#include <optional>
#include <vector>

#include "model/type.hpp"

namespace orcheck::inline model {

/// Everything that is free in one step of a run.
struct Move {
  int action = 0;
  /// The arguments and, for an attempt, the values with which the results start.
  std::vector<Value> fields;
  /// One for each choice that is reached, in the order of execution: the index of the block for an `either`, and a
  /// value for each cell, in order, for an `any`.
  std::vector<Value> choices;
  std::vector<Value> context;  ///< Of an attempt: one for each of `Model::context`.

  friend bool operator==(const Move&, const Move&) = default;
};

/// Everything that is free in a run, so that it can be played again.
struct Run {
  std::vector<Value> initial;  ///< One for each cell.
  std::vector<Move> moves;
  /// Against `progress`: the move to which the run returns, or the number of moves if it idles for ever.
  std::optional<int> loop;
  std::vector<Value> arguments;  ///< Of the `progress` property.

  friend bool operator==(const Run&, const Run&) = default;
};

}  // namespace orcheck::inline model
