#pragma once

#include <optional>

#include "solver/terms.hpp"

// Literals that bound a quantity, read as linear inequalities.

namespace orcheck::engine {

/// A term that is at most 0 exactly where the comparison holds, if there is one.
std::optional<Term> excess_of(Terms& terms, Term literal);
/// The terms that a sum adds up; for any other term, itself.
std::vector<Term> parts_of(const Terms& terms, Term sum);

}  // namespace orcheck::engine
