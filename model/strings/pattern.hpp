#pragma once

#include <compare>
#include <string>
#include <utility>
#include <vector>

namespace orcheck::inline model {

/// What follows `matches` or `like`.
struct TextPattern {
  std::string text;
  bool is_glob = false;

  friend auto operator<=>(const TextPattern&, const TextPattern&) = default;
};

/// A pattern that is outside the language or its limits. The reader adds the place.
struct BadPattern {
  std::string message;
  std::string hint;
};

constexpr char32_t last_character = 0x10FFFF;

/// Ranges of code points, each with both its ends. They may overlap.
using Characters = std::vector<std::pair<char32_t, char32_t>>;

bool has_character(const Characters& characters, char32_t character);
const Characters& word_characters();

struct Regex {
  enum class Kind { sequence, choice, repeat, character, start, end, word_boundary };

  Kind kind = Kind::sequence;
  std::vector<Regex> parts;
  Characters characters;
  int least = 0;
  int most = -1;  ///< Of a repeat; -1 for any number.
};

/// What must occur in a string that fits the pattern. Throws `BadPattern`.
Regex regex_of(const TextPattern& pattern);

}  // namespace orcheck::inline model
