#pragma once

#include "model/compare/translation.hpp"
#include "verify/results.hpp"

namespace orcheck::verify {

/// Changes that leave every run as it was, and make `check` ask less of them.
std::vector<Warning> find_unchecked(Translation& translation);

}  // namespace orcheck::verify
