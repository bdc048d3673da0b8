#pragma once

#include "frontend/syntax/lexer.hpp"

namespace orcheck::frontend {

/// The last token is the `end`. Throws `Abandoned` at what is no token, or starts a construct that is refused.
std::vector<Token> tokenize_cat(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
