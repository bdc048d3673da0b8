#pragma once

#include <string>
#include <vector>

#include "tests/random/reference/search.hpp"
#include "verify/results.hpp"

namespace orcheck::random {

/// One of the paper's theorems, for a model of which `check` has proved the premises.
struct TheoremUse {
  int number = 0;
  bool is_refuted = false;  ///< By `check` or by the reference search.
};

std::vector<TheoremUse> theorems_that_apply(const Model& model, const Reference& reference,
                                            const verify::CheckReport& report);

/// What is wrong with `CheckReport::accepts_exactly_certified`, or nothing.
std::string judge_bottom_line(const Model& model, const Reference& reference, const verify::CheckReport& report);

}  // namespace orcheck::random
