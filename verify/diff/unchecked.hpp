#pragma once

#include "model/compare/translation.hpp"
#include "solver/backends/backend.hpp"
#include "verify/results.hpp"

namespace orcheck::verify {

/// Changes that leave every run as it was, and make `check` ask less of them.
std::vector<Warning> find_unchecked(Translation& translation);
/// The operations whose `allow` lines, or else whose other clauses, do not imply the old ones in every state.
/// With `allow`, also the `cat` checks that are gone.
std::vector<Warning> find_weaker_policies(Translation& translation, bool allow, Backend backend);

}  // namespace orcheck::verify
