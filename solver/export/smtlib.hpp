#pragma once

#include <string>

#include "solver/solver.hpp"

namespace orcheck::inline solver {

/// An SMT-LIB 2 script that is `sat` exactly when the condition can hold.
std::string smtlib_script(const Terms& terms, Term condition, Theory theory);

}  // namespace orcheck::inline solver
