#pragma once

#include <span>
#include <vector>

#include "solver/system.hpp"

// Guesses at the lemmas of a first-order system that no small instance gives. None needs to be true.

namespace orcheck::engine {

/// The conjuncts of a condition that are about the state alone.
std::vector<Term> conjuncts_on_state(const System& system, Term condition);

/// That a number in the state follows a total that the system or one of the conditions has, or the size of a set.
std::vector<Term> guesses_about_totals(System& system, std::span<const Term> conditions);

/// Each side of an equation as a bound on the other, since an equation may hold only while there are few ids.
std::vector<Term> halves_of_equations(Terms& terms, std::span<const Term> lemmas);

/// That once a flag is set, the guard of the one step that sets it still holds for some arguments.
std::vector<Term> guards_that_last(System& system);

}  // namespace orcheck::engine
