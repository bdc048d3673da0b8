#pragma once

#include <string>

#include "verify/check.hpp"

namespace orcheck::verify {

struct Certificate {
  std::string text;      ///< Empty if there is none.
  bool has_run = false;  ///< Then no proof can be found.
};

/// Proves that no run breaks a goal or, for a `reachable`, reaches it. The text is an SMT-LIB script whose every answer
/// is `unsat` exactly when the invariant of that proof is one, and rules the goal out.
Certificate certificate_for(const Model& model, const std::string& name, const CheckOptions& options);

}  // namespace orcheck::verify
