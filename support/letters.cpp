#include "support/letters.hpp"

#include <fmt/format.h>

namespace orcheck::inline support {

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  for (const char c : name) {
    if (is_letter_or_digit(c)) {
      if (!is_letter_or_digit(before) || (is_upper(c) && !is_upper(before))) words.emplace_back();
      words.back() += lowered(c);
    }
    before = c;
  }
  return words;
}

std::string snake_case(std::string_view text) { return fmt::to_string(fmt::join(words_of(text), "_")); }

}  // namespace orcheck::inline support
