#include "engine/engine.hpp"

#include "support/errors.hpp"

namespace orcheck::engine {

const char* name_of(Method method) {
  switch (method) {
    case Method::k_induction: return "kind";
    case Method::ic3: return "ic3";
    case Method::simulation: return "simulation";
    case Method::bmc: break;
  }
  return "bmc";
}

EngineResult Engine::run(std::span<const Target> targets, std::int64_t work, int limit) {
  ORCHECK_ASSERT(!targets.empty());
  EngineResult result;
  try {
    result = search(targets, work, limit);
  } catch (const OutOfWork&) {
    result.is_out_of_work = true;
  } catch (const Undecidable&) {
    result.has_given_up = true;
  }
  result.clear_depth = clear_depth();
  ORCHECK_ASSERT(!result.proof || result.counterexamples.empty());
  return result;
}

Target any_of(Terms& terms, std::span<const Target> targets) {
  std::vector<Term> conditions;
  for (const Target& target : targets) {
    ORCHECK_ASSERT(target.on_step == targets.front().on_step);
    conditions.push_back(target.condition);
  }
  return {terms.any(conditions), targets.front().on_step};
}

}  // namespace orcheck::engine
