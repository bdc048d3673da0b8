#include "monitor/logs/syntax.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>

#include <fmt/core.h>
#include <simdjson.h>
#include <boost/locale/utf.hpp>
#include "support/letters.hpp"

namespace orcheck::monitor::logs {
namespace {

void require_utf8(const char* at, const char* end) {
  namespace utf = boost::locale::utf;
  if (simdjson::validate_utf8(at, end - at)) return;
  for (const char* next = at; utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, end));) at = next;
  // A character that is cut off with its line is only a part of that damage.
  const char* next = at;
  const bool is_cut = (*end == '\0' || *end == '\n') && utf::utf_traits<char>::decode(next, end) == utf::incomplete;
  if (!is_cut) throw JsonSyntaxError{at, Wanted::character};
}

std::string shown(std::string_view rest) {
  const auto first = static_cast<unsigned char>(rest[0]);
  if (first < ' ' || first > '~') return fmt::format("the byte 0x{:02X}", first);
  std::size_t size = 1;
  while (is_letter_or_digit(rest[0]) && size < std::min<std::size_t>(rest.size(), 20) &&
         is_letter_or_digit(rest[size])) {
    ++size;
  }
  return fmt::format("'{}'", rest.substr(0, size));
}

std::string_view wanted_text(Wanted wanted) {
  switch (wanted) {
    case Wanted::key: return "a key in double quotes";
    case Wanted::colon: return "':'";
    case Wanted::comma_or_brace: return "',' or '}'";
    case Wanted::comma_or_bracket: return "',' or ']'";
    case Wanted::value:
    case Wanted::string_end:
    case Wanted::escape:
    case Wanted::character:
    case Wanted::less_depth: break;
  }
  return "a JSON value";
}

/// Which half of a surrogate pair the escape at the start of `text` is: 1, 2, or 0 for none.
int surrogate_half(std::string_view text) {
  unsigned unit = 0;
  if (text.starts_with("\\u")) std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  return unit < 0xD800 || unit > 0xDFFF ? 0 : unit < 0xDC00 ? 1 : 2;
}

template <class Number>
bool fits(std::string_view text) {
  Number number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
}

bool is_tame(std::string_view number) {
  if (number.find_first_of(".eE") != std::string_view::npos) return fits<double>(number);
  return fits<std::int64_t>(number) || fits<std::uint64_t>(number);
}

}  // namespace

const char* skip_value(std::string_view text, int depth) {
  const char* end = nullptr;
  try {
    end = skip_json(text, deepest_nesting - depth);
  } catch (const JsonSyntaxError& error) {
    require_utf8(text.data(), error.at);
    throw;
  }
  require_utf8(text.data(), end);
  return end;
}

Cause cut_off() { return {"this record is cut off", "was the log still being written, or only partly copied?"}; }
bool is_fence(std::string_view rest) { return starts_with_any(rest, {"```", "~~~"}); }
bool is_merge_marker(std::string_view rest) {
  return starts_with_any(rest, {"<<<<<<<", "=======", ">>>>>>>", "|||||||"});
}

std::string_view unpacker(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return "gzip";
  if (start.starts_with("\x28\xB5\x2F\xFD")) return "zstd";
  if (start.starts_with("\xFD\x37zXZ")) return "xz";
  return start.starts_with("BZh") ? "bzip2" : "";
}

Cause explain(std::string_view rest, Wanted wanted) {
  if (rest.empty()) return cut_off();
  if (rest[0] == '\0') return {"a NUL byte is not JSON", "a log is text in UTF-8 or UTF-16"};
  switch (wanted) {
    case Wanted::string_end:
      if (rest[0] == '\n') return {"this record is cut off inside a string", "a line break in a string is written \\n"};
      return {fmt::format("a string holds a control character, {}", shown(rest)), "write it as an escape, such as \\t"};
    case Wanted::escape: return {"this is not an escape of JSON", "a backslash itself is written \\\\"};
    case Wanted::character: return {fmt::format("{} is not valid UTF-8", shown(rest)), "save the log as UTF-8"};
    case Wanted::less_depth: return {fmt::format("this is nested more than {} levels deep", deepest_nesting)};
    case Wanted::value:
    case Wanted::key:
    case Wanted::colon:
    case Wanted::comma_or_brace:
    case Wanted::comma_or_bracket: break;
  }
  if (is_fence(rest)) return {"a Markdown fence is not JSON", "remove this line"};
  if (is_merge_marker(rest)) return {"a merge conflict marker is not JSON", "resolve the conflict"};
  if (starts_with_any(rest, {"“", "”", "‘", "’"})) return {"a curly quote is not JSON", "use straight double quotes"};
  if (starts_with_any(rest, {"//", "/*", "#"})) return {"JSON has no comments"};
  if (starts_with_any(rest, {"NaN", "Infinity", "-Infinity"})) {
    return {"NaN and Infinity are not JSON", "Python writes them unless json.dump has allow_nan=False; write null"};
  }
  Cause cause{fmt::format("expected {}, but found {}", wanted_text(wanted), shown(rest))};
  if (starts_with_any(rest, {"'", "True", "False", "None"})) {
    cause.hint = "this looks like Python's own notation; write the log with json.dump";
  } else if ((wanted == Wanted::key && rest[0] == '}') || (wanted == Wanted::value && rest[0] == ']')) {
    cause.hint = "JSON allows no comma after the last item";
  }
  return cause;
}

std::string tamed(std::string_view json) {
  std::string result;
  bool in_string = false;
  for (std::size_t size = 0; !json.empty(); json.remove_prefix(size)) {
    size = 1;
    if (const int half = surrogate_half(json)) {
      const bool paired = half == 1 && surrogate_half(json.substr(6)) == 2;
      size = paired ? 12 : 6;
      result += paired ? json.substr(0, size) : "\\uFFFD";
    } else if (!in_string && (is_digit(json[0]) || json[0] == '-')) {
      const std::string_view number = json.substr(0, json.find_first_not_of("0123456789+-.eE"));
      size = number.size();
      result += is_tame(number) ? std::string(number) : fmt::format("\"{}\"", number);
    } else {
      if (json[0] == '\\') size = 2;
      if (json[0] == '"') in_string = !in_string;
      result += json.substr(0, size);
    }
  }
  return result;
}

}  // namespace orcheck::monitor::logs
