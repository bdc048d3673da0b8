#pragma once

#include <memory>
#include <vector>

#include "frontend/diagnostics.hpp"
#include "frontend/syntax/lexer.hpp"
#include "frontend/syntax/syntax.hpp"

namespace orcheck::frontend {

struct SyntaxTree {
  std::shared_ptr<const SourceFile> file;
  std::vector<Token> tokens;
  std::vector<Node> declarations;  ///< With mistakes, as much of them as can be made out.
  std::vector<Diagnostic> mistakes;
};

/// Makes the best of any text, for an editor's sake. Only a tree without mistakes can be checked or formatted.
SyntaxTree parse(const std::shared_ptr<const SourceFile>& file);

}  // namespace orcheck::frontend
