#pragma once

#include <vector>

#include "frontend/syntax/lexer.hpp"
#include "frontend/syntax/syntax.hpp"

namespace orcheck::frontend {

/// What goes before a token when it is formatted.
struct Placement {
  int gap = 0;             ///< Spaces after the token before, if that is on the same line.
  int indent = 0;          ///< Its column, if it is the first on its line.
  int comment_indent = 0;  ///< The column of the comments on the lines above it.
};

/// One for each token. It depends on where the lines break, and on nothing else of the old layout.
std::vector<Placement> place_tokens(const SourceFile& file, const std::vector<Token>& tokens,
                                    const std::vector<Node>& declarations);

}  // namespace orcheck::frontend
