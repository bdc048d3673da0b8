#include "engine/assignment.hpp"

namespace orcheck::engine {

void Assignment::take_from(Solver& solver) {
  for (const Term variable : variables_) set(variable, solver.value(variable));
}

void Assignment::minimise(Solver& solver, Term wanted) {
  try {
    for (const Term variable : variables_) {
      Term number = terms_.is_bool(variable) ? terms_.indicator(variable) : variable;
      Int least = terms_.range(variable).lo;
      if (!least.is_finite()) {
        // What has no least value goes by its distance from 0, and a negative one comes second.
        const Term twice = terms_.add(variable, variable);
        number = terms_.ite(terms_.at_most(terms_.number(least = 0), variable), twice,
                            terms_.subtract(terms_.number(1), twice));
      }
      // Often the value plays no part, which is quicker to try than to ask.
      if (const Int found = evaluator_(variable); found != least && terms_.range(variable).contains(least)) {
        set(variable, least);
        if (!holds(wanted)) set(variable, found);
      }
      for (bool first = true; least < evaluator_(number); first = false) {
        const Int middle = first ? evaluator_(number) - 1 : (least + evaluator_(number) - 1) / 2;
        if (solver.solve({terms_.at_most(number, terms_.number(middle))})) {
          take_from(solver);
        } else {
          least = middle + 1;
        }
      }
      solver.add(terms_.is(variable, evaluator_(variable)));
    }
  } catch (const OutOfWork&) {
    // What is wanted holds at every point.
  }
}

}  // namespace orcheck::engine
