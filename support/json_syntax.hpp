#pragma once

#include <string_view>
#include <vector>

// Where a JSON value ends, or where and why it goes wrong. The readers that build values do not tell.

namespace orcheck::inline support {

struct JsonSyntaxError {
  enum class Wanted { value, key, colon, comma_or_brace, comma_or_bracket, string_end, escape, character, less_depth };

  const char* at;
  Wanted wanted;
};

/// Gives the end of the value at the start of the text, after which comes a NUL. Where each key and value begins is
/// added to `parts`, if there are any. Throws `JsonSyntaxError`.
const char* skip_json(std::string_view text, int most_levels, std::vector<const char*>* parts = nullptr);

}  // namespace orcheck::inline support
