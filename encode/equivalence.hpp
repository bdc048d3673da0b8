#pragma once

#include "model/compare/behaviour.hpp"
#include "solver/system.hpp"

// Questions about one step from any state, reachable or not, with any answers to the queries on the trace.

namespace orcheck::encode {

/// Its system has no transitions.
struct Combinational {
  System system;
  Term condition = false_term;
};

/// That the premises hold and the conclusion does not. They are in the frame of `locals`, which for a contract are the
/// fields of its `operation`.
Combinational breach_of_implication(const Model& model, const std::vector<Expr>& premises, const Expr& conclusion,
                                    const std::vector<Local>& locals, int operation);

/// That one can be taken and the other not, or that they end otherwise in the results or the `compared` variables.
Combinational difference_between(const Model& model, const Behaviour& a, const Behaviour& b,
                                 const std::vector<bool>& compared);

}  // namespace orcheck::encode
