#pragma once

#include <string>
#include <vector>

#include "model/source.hpp"

namespace orcheck {

struct ModelFiles {
  std::vector<std::string> models;
  std::vector<std::string> inputs;  ///< The models, and all that they import.
  std::vector<Diagnostic> errors;   ///< One for each folder that cannot be read or has no model.
};

/// A path to a file stands for itself. A folder stands for the `.orch` files below it, sorted, without those that
/// another model imports.
ModelFiles find_models(const std::vector<std::string>& paths);

}  // namespace orcheck
