#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "solver/solver.hpp"

namespace orcheck {

/// Z3 or cvc5, with the theory that suits the condition.
SolverChoice checking_solver(Backend wanted, const Terms& terms, Term condition);

/// Decides the small cases of re-checks. Those that are the same but for the names of their variables are asked once.
/// This assumes no symmetry: it only notices it.
class CaseSolver {
 public:
  CaseSolver(Backend wanted, Pace& pace) : wanted_(wanted), pace_(pace) {}

  bool can_hold(const Terms& source, Term condition);

 private:
  Backend wanted_;
  Pace& pace_;
  Terms terms_;
  std::map<std::tuple<bool, Int, Int>, std::vector<Term>> stand_ins_;
  boost::unordered_flat_map<Term, bool> answers_;
  std::map<Theory, std::unique_ptr<Solver>> solvers_;
};

}  // namespace orcheck
