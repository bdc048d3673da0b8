#pragma once

#include "encode/expressions.hpp"

namespace orcheck {

/// Whether an attempt with this event breaks a `cat` check. Without a history it is a guess.
Term breaks_cat_check(Workshop& shop, const Happening& candidate);
/// Whether the flag fires on the trace of the current state.
Term fires(Workshop& shop, const CatCheck& flag);

}  // namespace orcheck
