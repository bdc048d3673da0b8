#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frontend/syntax/lexer.hpp"

// Habits from other languages that the parser stumbles over, and what to write instead.

namespace orcheck::frontend {

struct Slip {
  Cursor at;
  std::string message;
  std::string hint;
};

/// The parser cannot go on at `found`. `first` is the first token of the file.
std::optional<Slip> slip_near(Cursor first, Cursor found);

/// A bracket right after a field.
std::optional<Slip> after_field(Cursor first, Cursor found);

bool is_list_word(std::string_view word);
constexpr const char* no_indexing = "a list takes no index, so that reading never fails";
constexpr const char* instead_of_indexing =
    "use 'first(l else d)' and 'rest(l)', or go through it with 'forall (x in l)' or 'for x in l'";

}  // namespace orcheck::frontend
