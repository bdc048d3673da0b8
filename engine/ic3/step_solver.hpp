#pragma once

#include "engine/certify/proof.hpp"
#include "engine/ic3/lifting.hpp"
#include "engine/ic3/symmetry.hpp"
#include "solver/slice.hpp"
#include "solver/solver.hpp"

namespace orcheck::engine {

/// One step of a system, in a solver, with the lemmas known to hold in all reachable states.
/// Searches for different targets share it, so each starts from what the earlier ones have proved.
class StepSolver {
 public:
  using Choose = SolverChoice (*)(Backend, const Cone&);
  /// The `equalities` are those by which variables of the slice have been merged. The slice must outlive it.
  StepSolver(const Slice& slice, std::span<const Term> equalities, const SearchOptions& options, Choose choose);
  StepSolver(const StepSolver&) = delete;
  StepSolver& operator=(const StepSolver&) = delete;

  /// Adds cubes that have been shown to be unreachable, given all those learnt before, and their images if that is
  /// sound.
  void learn(std::span<const Cube> unreachable);
  /// Adds just these. Only if they hold their own images may they be called symmetric.
  void add_lemmas(std::span<const Cube> unreachable, bool symmetric);
  /// Takes as given what has been proved elsewhere, as a term of the slice and as one of the whole system.
  void assume(Term in_slice, Term in_whole);
  /// All that it has learnt and assumed.
  Invariant invariant();
  /// That the step is possible, if it is one that can change the cube.
  Term possible_into(const Cube& cube);

  System system;
  Reductions reductions;
  Cone cone;
  Substitution start;
  Substitution next;
  Lifting lifting;
  Symmetry symmetry;
  SolverChoice choice;
  std::unique_ptr<Solver> solver;
  std::vector<Term> lemmas;
  std::size_t assumed = 0;  ///< How many other invariants the solver has been given.
  /// Switches on the lemmas that come without their images; `true_term` while there are none.
  Term asymmetric = true_term;
  bool met_large_orbit = false;

 private:
  const std::vector<int>& writers_of(Term literal);

  const std::vector<int>& numbers_;  ///< Of the variables in the whole system.
  Invariant invariant_;
  std::size_t lemmas_in_invariant_ = 0;
  std::vector<Term> newly_assumed_;
  boost::unordered_flat_map<Term, std::vector<int>> writers_;  ///< By literal, not negated.
  std::vector<Term> possible_if_taken_;                        ///< By transition.
};

}  // namespace orcheck::engine
