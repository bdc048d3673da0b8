#include "support/letters.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace orcheck::inline support {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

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
