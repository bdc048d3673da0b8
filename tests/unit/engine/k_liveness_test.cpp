#include "engine/liveness/k_liveness.hpp"

#include <doctest/doctest.h>

#include "engine/bmc.hpp"

namespace orcheck {

// On a whole model, the search for a loop often refutes this before a wrong proof by rounds could show.
TEST_CASE("rounds prove nothing of a run that stops while a response is owed") {
  System system;
  Terms& terms = system.terms;
  const Term done = terms.fresh_bool();
  system.state = {{done, 0}};
  system.inputs = {terms.fresh_int({0, 0})};
  system.transitions = {{!done, {{0, true_term}}}};
  const auto fails_after_one_step = [&](Term response) {
    const engine::KLiveness rounds = engine::k_liveness_of(system, {true_term, response, {{!done, true_term}}});
    const Target& target = rounds.targets.at(0);
    return engine::BmcSolver(rounds.system, {&target.condition, 1}, Backend::automatic, true)
        .find({&target, 1}, 1)
        .has_value();
  };
  CHECK(fails_after_one_step(false_term));
  CHECK_FALSE(fails_after_one_step(done));
}

}  // namespace orcheck
