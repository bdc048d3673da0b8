#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <optional>
#include "frontend/diagnostics.hpp"
#include "support/integer.hpp"

namespace orcheck::frontend {

struct Token {
  enum class Kind { name, reserved, number, string, punctuation, end };

  Kind kind = Kind::end;
  std::string_view text;  ///< Within the file's text. A string has its quotes.
  std::string doc;        ///< The `///` comments before it.
  /// Its column from 0 if it is the first on its line, else -1. Layout means nothing, but it helps to place an error.
  int indent = -1;
  std::vector<std::string_view> comments;  ///< Those between the token before and this one.

  bool is(std::initializer_list<std::string_view> any) const { return std::ranges::find(any, text) != any.end(); }
  bool starts_line() const { return indent >= 0; }
};

using Cursor = const Token*;

/// The tokens of any text, of which the last is the `end`. What is no token is a mistake, and stands for the token that
/// it is most like, if any.
std::vector<Token> tokenize(const std::shared_ptr<const SourceFile>& file, std::vector<Diagnostic>& mistakes);

/// The value of `1_000`, or the milliseconds of `15min`.
std::optional<Int> number_of(std::string_view word);

}  // namespace orcheck::frontend
