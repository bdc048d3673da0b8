#pragma once

#include "encode/actions.hpp"

namespace orcheck::encode {

/// One way to break a goal: in one action, and maybe at one clause or `reject`.
struct Subgoal {
  int action = -1;  ///< -1 for a goal about states.
  Location site;
  Term condition = false_term;
};

/// The ways in which the action, once it is taken, breaks the goal. Together they are all of them, but for the steps
/// that fail only at `excepted` clauses.
std::vector<Subgoal> subgoals_of(Terms& terms, const Goal& goal, int number, const EncodedAction& action, Term taken,
                                 const std::vector<Location>& excepted);

/// The condition of an `invariant` or `reachable`. Where its outermost binders have too many values for a table of
/// monitors, a run chooses their values at its start: it is enough that some run shows the goal for some of them.
Term skolemised(ExpressionEncoder& encoder, const Goal& goal);

}  // namespace orcheck::encode
