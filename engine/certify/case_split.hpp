#pragma once

#include <functional>

#include "solver/terms.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Some steps of a system: those for whose inputs the condition holds.
struct StepCase {
  Term condition = true_term;
  struct Change {
    Term variable;
    Term before;
    Term after;
  };
  std::vector<Change> changes;
};

/// Splits the steps by the values of their inputs, for as long as `is_large` and that makes them smaller. With many
/// names, one solver call for all of them takes quadratic time, while each case touches a few variables and lemmas.
/// Together the cases that are visited are all the steps.
class CaseSplit {
 public:
  CaseSplit(Terms& terms, std::function<bool(const StepCase&)> is_large, std::function<void(const StepCase&)> visit)
      : terms_(terms), is_large_(std::move(is_large)), visit_(std::move(visit)) {}

  void split(const StepCase& steps, std::span<const Term> inputs);

 private:
  /// The steps with one half of an input's values, which `input` now stands for.
  struct Half {
    Term input;
    StepCase steps;
  };

  Half narrowed(const StepCase& steps, Term input, bool upper);
  void by_value(const Half& half, std::span<const Term> other_inputs);
  std::size_t size_of(const StepCase& steps) const;

  Terms& terms_;
  std::function<bool(const StepCase&)> is_large_;
  std::function<void(const StepCase&)> visit_;
};

}  // namespace orcheck::engine
