#pragma once

#include <string>
#include <string_view>

// Where a JSON value ends, or where and why it goes wrong. simdjson tells neither of a part of a stream.

namespace orcheck::monitor::logs {

constexpr int deepest_nesting = 500;

enum class Wanted { value, key, colon, comma_or_brace, comma_or_bracket, string_end, escape, character, less_depth };

struct SyntaxError {
  const char* at;
  Wanted wanted;
};

struct Cause {
  std::string message;
  std::string hint;
};

inline bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\t'; }
inline bool is_opener(char byte) { return byte == '{' || byte == '['; }

/// Gives the end of the value that starts at `text`, which ends in `Input::padding` NULs. Throws `SyntaxError`.
const char* skip_value(const char* text, int depth);

/// `rest` is the text from the place of the error on.
Cause explain(std::string_view rest, Wanted wanted);
Cause cut_off();
bool is_fence(std::string_view rest);
bool is_merge_marker(std::string_view rest);
/// The program that unpacks a file with this start, or nothing.
std::string_view unpacker(std::string_view start);

/// Valid JSON as simdjson takes it: a lone surrogate becomes U+FFFD, and a number too large for it a string.
std::string tamed(std::string_view json);

}  // namespace orcheck::monitor::logs
