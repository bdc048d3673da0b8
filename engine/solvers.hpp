#pragma once

#include "solver/solver.hpp"
#include "solver/system.hpp"

// Which solver gets which question.

namespace orcheck::engine {

/// For runs from the initial states, in which even a counter has a bound, unless the inputs have none.
SolverChoice solver_for_runs(Backend wanted, const Cone& cone);
/// For questions about any state.
SolverChoice solver_for_states(Backend wanted, const Cone& cone);
/// The same for very many short questions.
SolverChoice solver_for_steps(Backend wanted, const Cone& cone);
/// Whether there are sums so wide that reasoning about integers may beat reasoning about bits.
bool has_wide_sums(const Cone& cone);
/// For questions about sums of state variables.
SolverChoice solver_for_sums(Backend wanted, const Cone& cone);
/// Z3 or cvc5, whatever is wanted.
SolverChoice word_level_solver(Backend wanted, const Cone& cone);

/// The solver's values for the state variables, with the initial ones for those outside the cone.
std::vector<Int> state_in(Solver& solver, const System& system, const Cone& cone);
std::vector<Int> inputs_in(Solver& solver, const System& system);

}  // namespace orcheck::engine
