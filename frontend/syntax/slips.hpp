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

bool is_list_word(std::string_view word);
constexpr const char* no_lists = "there are no lists";
constexpr const char* instead_of_lists =
    "use 'set[T]' with '{}' or '{a, b}', or 'map[K, V]'; for what has happened, ask 'seen', 'count' or 'last'";

}  // namespace orcheck::frontend
