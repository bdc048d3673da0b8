#pragma once

#include <string>
#include <vector>

#include "frontend/syntax/parser.hpp"
#include "support/source.hpp"

namespace orcheck::frontend {

struct Import {
  Location quoted;
  bool is_cat = false;
  bool is_variant = false;  ///< It has a `with`.
};

/// Its `import` and `cat` lines. A file with mistakes still has its parts.
std::vector<Import> imports_of(const SyntaxTree& tree);

struct ModelFiles {
  std::vector<std::string> models;
  std::vector<std::string> inputs;  ///< The models, and all that they import.
  std::vector<std::string>
      left_out;                    ///< A clause for each file or link below a folder that is no model, with the cause.
  std::vector<Diagnostic> errors;  ///< One for each folder that cannot be read or has no model.
};

/// A path to a file stands for itself. A folder stands for the `.orch` files below it, sorted, without those that
/// another model imports.
ModelFiles find_models(const std::vector<std::string>& paths);

/// Every `.orch` file below a folder, in order. A linked folder is entered once. That there is no file is an error too.
std::vector<std::string> files_below(const std::string& folder, std::vector<Diagnostic>& errors,
                                     std::vector<std::string>* left_out = nullptr);

}  // namespace orcheck::frontend
