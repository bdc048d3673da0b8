#include "engine/case_split.hpp"

#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck {

StepCase CaseSplit::narrowed(const StepCase& steps, Term input, Term part) {
  Substitution narrow(terms_, input);
  narrow.bind(input, part);
  StepCase result{narrow(steps.condition)};
  for (const auto& [variable, before, after] : steps.changes) {
    if (narrow(after) != before) result.changes.push_back({variable, before, narrow(after)});
  }
  return result;
}

std::size_t CaseSplit::size_of(const StepCase& steps) const {
  return steps.changes.size() + variables_in(terms_, steps.condition).size();
}

/// Halving a range again and again sheds half of the step each time, where one value after the other would go through
/// all of it for each.
void CaseSplit::split(const StepCase& steps, std::vector<Term> inputs) {
  pace_.checkpoint();
  if (steps.condition == never) return;
  const std::size_t size = !inputs.empty() && is_large_(steps) ? size_of(steps) : 0;
  while (size > 0 && !inputs.empty()) {
    const Term input = inputs.back();
    inputs.pop_back();
    const Interval range = terms_.range(input);
    const Int middle = (range.lo + range.hi + 1) / 2;
    const auto part_for = [this](Interval half) {
      return half.lo == half.hi ? terms_.number(half.lo) : terms_.fresh_int(half);
    };
    const auto go_on = [&](const StepCase& half, Term part) {
      std::vector<Term> left = inputs;
      if (!terms_.is_constant(part)) left.push_back(part);
      split(half, std::move(left));
    };
    const Term lower = part_for({range.lo, middle - 1});
    const StepCase first = narrowed(steps, input, lower);
    if (5 * size_of(first) > 4 * size) continue;
    go_on(first, lower);
    const Term upper = part_for({middle, range.hi});
    return go_on(narrowed(steps, input, upper), upper);
  }
  visit_(steps);
}

}  // namespace orcheck
