#pragma once

#include "solver/backends/backend.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// Re-checks both halves of a k-induction. One that does not hold is an `InternalFault`.
void certify_induction(System system, Term condition, int k, Backend wanted);

}  // namespace orcheck::engine
