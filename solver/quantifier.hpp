#pragma once

#include <optional>

#include "solver/terms.hpp"
#include "support/task.hpp"

namespace orcheck::inline solver {

/// A term without `variable` that holds where `body` holds for some value of it.
/// There is none if the variable has very many values and is used in other ways than in linear comparisons.
std::optional<Term> eliminate(Terms& terms, Term variable, Term body);

}  // namespace orcheck::inline solver
