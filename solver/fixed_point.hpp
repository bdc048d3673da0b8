#pragma once

#include <vector>

#include "solver/terms.hpp"
#include "support/task.hpp"

namespace orcheck::inline solver {

/// The least solution of `unknowns[n] = definitions[n]`, as terms without the unknowns. These are Boolean variables,
/// made one after the other, in which the definitions are monotone.
std::vector<Term> least_fixed_point(Terms& terms, const std::vector<Term>& unknowns, std::vector<Term> definitions);

}  // namespace orcheck::inline solver
