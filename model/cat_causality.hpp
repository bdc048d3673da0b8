#pragma once

#include "model/cat.hpp"

// A set or relation is *causal* if no later event changes whether an event or a pair is in it. Such a one can be
// followed one event at a time.

namespace orcheck::inline model {

struct Causality {
  bool may_go_forward = false;  ///< Of a relation: from an event to a later one.
  bool may_go_back = false;
  std::string obstacle;  ///< Empty if it is causal; else a clause, that says why not.
  Location location;     ///< Of the obstacle.
};

/// By node.
std::vector<Causality> causality_of(const Cat& cat);

/// The same for the violations of a check.
Causality causality_of(const CatCheck& check, const std::vector<Causality>& nodes);

/// Whether all the checks are.
bool are_causal(const Cat& cat);

/// By node: whether a later event may put an earlier event, or a pair of earlier ones, in it.
std::vector<bool> may_gain_earlier_members(const Cat& cat);

}  // namespace orcheck::inline model
