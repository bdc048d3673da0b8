#pragma once

#include <optional>
#include <vector>

#include "solver/terms.hpp"
#include "support/task.hpp"

namespace orcheck::inline solver {

/// A term without `variable` that holds where `body` holds for some value of it.
/// There is none if the variable has very many values and is used in other ways than in linear comparisons.
std::optional<Term> eliminate(Terms& terms, Term variable, Term body);

/// The least solution of `unknowns[n] = definitions[n]`, as terms without the unknowns. These are Boolean variables,
/// made one after the other, in which the definitions are monotone.
std::vector<Term> least_fixed_point(Terms& terms, const std::vector<Term>& unknowns, std::vector<Term> definitions);

}  // namespace orcheck::inline solver
