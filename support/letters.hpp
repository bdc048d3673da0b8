#pragma once

#include <string>
#include <string_view>
#include <vector>

// The letters and words of a name, in ASCII whatever the locale is.

namespace orcheck::inline support {

inline bool is_digit(char c) { return '0' <= c && c <= '9'; }
inline bool is_upper(char c) { return 'A' <= c && c <= 'Z'; }
inline bool is_letter(char c) { return is_upper(c) || ('a' <= c && c <= 'z'); }
inline bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
inline bool is_word_part(char c) { return is_letter_or_digit(c) || c == '_'; }
inline bool is_space(char c) { return c == ' ' || ('\t' <= c && c <= '\r'); }
inline bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }
inline bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }
inline char lowered(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

std::string_view trimmed(std::string_view text);
bool is_among(std::string_view text, std::initializer_list<std::string_view> choices);
bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts);

/// In lower case: `getOrder-ID` has `get`, `order` and `id`.
std::vector<std::string> words_of(std::string_view name);
/// `CheckReady` as `check_ready`, and `a <= b` as `a_b`.
std::string snake_case(std::string_view text);

}  // namespace orcheck::inline support
