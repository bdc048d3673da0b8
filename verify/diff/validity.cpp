#include "verify/diff/validity.hpp"

#include "engine/certify/first_order_certifier.hpp"
#include "engine/solvers.hpp"

namespace orcheck::verify {

bool is_ruled_out(const std::function<encode::Combinational()>& encoded, Backend backend) {
  constexpr std::int64_t work = 1'000'000;
  try {
    auto [system, condition] = encoded();
    if (system.terms.is_constant(condition)) return condition == false_term;
    if (is_first_order(system.terms, condition))
      return engine::FirstOrderCertifier(system, backend).excludes(condition, work);
    const auto solver = make_solver(system.terms, engine::solver_for_states(backend, cone_of(system, {&condition, 1})));
    solver->allow(work);
    return !solver->can_hold(condition);
  } catch (const InputError&) {
    return false;
  } catch (const OutOfWork&) {
    return false;
  } catch (const Undecidable&) {
    return false;
  }
}

}  // namespace orcheck::verify
