#pragma once

#include "solver/evaluator.hpp"
#include "solver/solver.hpp"

namespace orcheck::engine {

/// Values for some variables, and with them for any term.
class Assignment {
 public:
  Assignment(Terms& terms, std::vector<Term> variables)
      : terms_(terms), variables_(std::move(variables)), evaluator_(terms) {}

  void set(Term variable, Int value) { evaluator_.set(variable, value); }
  Int operator()(Term term) { return evaluator_(term); }
  bool holds(Term term) { return evaluator_.holds(term); }

  void take_from(Solver& solver);
  /// Makes each variable in turn as small as it can be, as far as the solver's allowance goes. What is `wanted` holds
  /// before and after, and the solver has it as a fact. The solver is good for nothing else afterwards.
  void minimise(Solver& solver, Term wanted);

 private:
  Terms& terms_;
  std::vector<Term> variables_;
  Evaluator evaluator_;
};

}  // namespace orcheck::engine
