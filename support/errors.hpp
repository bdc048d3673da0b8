#pragma once

#include <stdexcept>

namespace orcheck::inline support {

/// orcheck has caught itself in a mistake. This is exit code 4, and never a verdict.
struct InternalFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace orcheck::inline support
