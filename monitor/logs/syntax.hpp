#pragma once

#include <string>
#include <string_view>
#include "support/json_syntax.hpp"

// What is wrong with text that is not JSON, in the words of someone who has saved a log.

namespace orcheck::monitor::logs {

constexpr int deepest_nesting = 500;

using Wanted = JsonSyntaxError::Wanted;

struct Cause {
  std::string message;
  std::string hint;
};

inline bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\t'; }
inline bool is_opener(char byte) { return byte == '{' || byte == '['; }

/// As `skip_json`, at this depth in a log, and with its UTF-8 checked.
const char* skip_value(std::string_view text, int depth);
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
