#pragma once

#include "solver/solver.hpp"

// What each back end's folder defines. Only those that are linked may be used.

namespace orcheck::inline solver {

struct BackendEntry {
  Backend backend;
  std::unique_ptr<Solver> (*make)(const Terms&, SolverChoice);
  std::string (*version)();
};

std::unique_ptr<Solver> make_builtin_solver(const Terms& terms);
std::unique_ptr<Solver> make_layered_solver(const Terms& terms, SolverChoice choice);

BackendEntry cadical_backend();
BackendEntry z3_backend();
BackendEntry cvc5_backend();

}  // namespace orcheck::inline solver
