#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace orcheck::frontend {

struct ModelFiles {
  std::vector<std::string> models;
  std::vector<std::string> inputs;  ///< The models, and all that they import.
  std::vector<Diagnostic> errors;   ///< One for each folder that cannot be read or has no model.
};

/// A path to a file stands for itself. A folder stands for the `.orch` files below it, sorted, without those that
/// another model imports.
ModelFiles find_models(const std::vector<std::string>& paths);

/// Every `.orch` file below a folder, in order. That there is none is an error too.
std::vector<std::string> files_below(const std::string& folder, std::vector<Diagnostic>& errors);

}  // namespace orcheck::frontend
