// Splits a question of the re-check by halving the ranges of inputs. The halves cover the whole range, so no step is
// left out.

#include "engine/certify/case_split.hpp"

#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {

CaseSplit::Half CaseSplit::narrowed(const StepCase& steps, Term input, bool upper) {
  const Interval range = terms_.range(input);
  const Int middle = (range.lo + range.hi + 1) / 2;
  const Interval half = upper ? Interval{middle, range.hi} : Interval{range.lo, middle - 1};
  Half result{half.lo == half.hi ? terms_.number(half.lo) : terms_.fresh_int(half)};
  Substitution narrow(terms_, input);
  narrow.bind(input, result.input);
  result.steps.condition = narrow(steps.condition);
  for (const auto& [variable, before, after] : steps.changes) {
    if (narrow(after) != before) result.steps.changes.push_back({variable, before, narrow(after)});
  }
  return result;
}

std::size_t CaseSplit::size_of(const StepCase& steps) const {
  return steps.changes.size() + variables_in(terms_, steps.condition).size();
}

/// Halving a range again and again sheds half of the step each time, where one value after the other would go through
/// all of it for each.
void CaseSplit::by_value(const Half& half, std::span<const Term> other_inputs) {
  if (terms_.is_constant(half.input) || half.steps.condition == false_term) return split(half.steps, other_inputs);
  for (const bool upper : {false, true}) by_value(narrowed(half.steps, half.input, upper), other_inputs);
}

void CaseSplit::split(const StepCase& steps, std::span<const Term> inputs) {
  this_task::checkpoint();
  if (steps.condition == false_term) return;
  const std::size_t size = !inputs.empty() && is_large_(steps) ? size_of(steps) : 0;
  for (; size > 0 && !inputs.empty(); inputs = inputs.subspan(1)) {
    const Half lower = narrowed(steps, inputs.front(), false);
    if (5 * size_of(lower.steps) > 4 * size) continue;
    by_value(lower, inputs.subspan(1));
    return by_value(narrowed(steps, inputs.front(), true), inputs.subspan(1));
  }
  visit_(steps);
}

}  // namespace orcheck::engine
