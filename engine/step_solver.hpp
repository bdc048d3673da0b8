#pragma once

#include "engine/projection.hpp"
#include "engine/symmetry.hpp"
#include "solver/solver.hpp"

namespace orcheck {

/// One step of a system, in a solver, with the lemmas known to hold in all reachable states.
/// Searches for different targets share it, so each starts from what the earlier ones have proved.
struct StepSolver {
  StepSolver(System whole, std::span<const Term> conditions, Backend wanted, Pace& pace);

  /// Adds cubes that have been shown to be unreachable, given those learnt before, and their images.
  void learn(std::span<const Cube> unreachable);

  System system;
  Cone cone;
  Substitution start;
  Substitution next;
  Projection projection;
  Symmetry symmetry;
  bool symmetric = true;  ///< Whether the lemmas hold their own images.
  SolverChoice choice;
  std::unique_ptr<Solver> solver;
  std::vector<Term> lemmas;
};

}  // namespace orcheck
