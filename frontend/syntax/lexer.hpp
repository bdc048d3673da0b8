#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/diagnostics.hpp"

namespace orcheck::frontend {

struct Token {
  enum class Kind { name, reserved, number, string, punctuation, end };

  Kind kind = Kind::end;
  std::string_view text;  ///< Within the file's text. A string has its quotes.
  std::string doc;        ///< The `///` comments before it.
  /// Its column from 0 if it is the first on its line, else -1. Layout means nothing, but it helps to place an error.
  int indent = -1;

  bool starts_line() const { return indent >= 0; }
};

using Cursor = const Token*;

/// The last token is the `end`. Throws `Abandoned` if the text has something that is no token.
std::vector<Token> tokenize(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
