#include "engine/engine.hpp"

#include <array>
#include "support/errors.hpp"

namespace orcheck::engine {

const char* name_of(Method method) {
  return std::array{"bmc", "kind", "ic3", "simulation"}.at(static_cast<std::size_t>(method));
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
