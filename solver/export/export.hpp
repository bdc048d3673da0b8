#pragma once

#include <optional>
#include <string>

#include "solver/solver.hpp"
#include "solver/system.hpp"

namespace orcheck::inline solver {

/// A finite cone as binary AIGER. Its one output can become true exactly when the target can be reached, within
/// `longest` steps if that is given. Every latch starts at 0, and a step that is not possible changes nothing.
std::string aiger_file(System& system, const Cone& cone, const Target& target, std::optional<int> longest);

/// Variables, each with what a comment is to call it.
using Legend = std::vector<std::pair<Term, std::string>>;

/// An SMT-LIB 2 script that is `sat` exactly when the condition can hold.
std::string smtlib_script(const Terms& terms, Term condition, Theory theory, const Legend& legend = {});

}  // namespace orcheck::inline solver
