#pragma once

#include "encode/expressions.hpp"

namespace orcheck {

/// For each `cat` check, whether an attempt with this event breaks it. Without a history it is a guess.
std::vector<Term> broken_cat_checks(Workshop& shop, const Happening& candidate);
/// Whether the flag fires on the trace of the current state.
Term fires(Workshop& shop, const CatCheck& flag);

}  // namespace orcheck
