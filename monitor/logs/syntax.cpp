#include "monitor/logs/syntax.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#include <fmt/core.h>
#include <boost/locale/utf.hpp>

namespace orcheck::monitor::logs {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

const char* skip_blanks(const char* at) {
  while (is_blank(*at)) ++at;
  return at;
}

/// Up to a quote, a backslash, a control character or a byte beyond ASCII, eight bytes at a time.
const char* skip_plain(const char* at) {
  constexpr std::uint64_t each = 0x0101010101010101;
  static_assert(std::endian::native == std::endian::little);
  for (;; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    const std::uint64_t borrows = ((word ^ each * '"') - each) | ((word ^ each * '\\') - each) | (word - each * ' ');
    if (const std::uint64_t special = (borrows | word) & each * 0x80) return at + std::countr_zero(special) / 8;
  }
}

const char* skip_escape(const char* at) {
  switch (at[1]) {
    case '"':
    case '\\':
    case '/':
    case 'b':
    case 'f':
    case 'n':
    case 'r':
    case 't': return at + 2;
    default: break;
  }
  const char* end = at + 1;
  if (*end == 'u') end = std::find_if_not(at + 2, at + 6, [](unsigned char byte) { return std::isxdigit(byte); });
  if (end == at + 6) return end;
  throw *end == '\0' || *end == '\n' ? SyntaxError{end, Wanted::string_end} : SyntaxError{at, Wanted::escape};
}

const char* skip_character(const char* at) {
  namespace utf = boost::locale::utf;
  const char* end = at;
  if (utf::utf_traits<char>::decode(end, at + 4) != utf::illegal) return end;
  const bool cut = end[-1] == '\0' || end[-1] == '\n';
  throw cut ? SyntaxError{end - 1, Wanted::string_end} : SyntaxError{at, Wanted::character};
}

const char* skip_string(const char* at) {
  for (at = skip_plain(at + 1); *at != '"'; at = skip_plain(at)) {
    if (static_cast<unsigned char>(*at) < ' ') throw SyntaxError{at, Wanted::string_end};
    at = *at == '\\' ? skip_escape(at) : skip_character(at);
  }
  return at + 1;
}

const char* skip_number(const char* start) {
  const char* at = start + (*start == '-');
  const auto digits = [&] {
    if (!is_digit(*at)) throw SyntaxError{*at == '\0' ? at : start, Wanted::value};
    while (is_digit(*at)) ++at;
  };
  if (*at == '0' && is_digit(at[1])) throw SyntaxError{start, Wanted::value};
  digits();
  if (*at == '.') {
    ++at;
    digits();
  }
  if (*at == 'e' || *at == 'E') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    digits();
  }
  return at;
}

const char* skip_word(const char* start, std::string_view word) {
  const auto [missing, at] = std::mismatch(word.begin(), word.end(), start);
  if (missing != word.end()) throw SyntaxError{*at == '\0' ? at : start, Wanted::value};
  return at;
}

const char* skip_key(const char* at) {
  if (*at != '"') throw SyntaxError{at, Wanted::key};
  at = skip_blanks(skip_string(at));
  if (*at != ':') throw SyntaxError{at, Wanted::colon};
  return skip_blanks(at + 1);
}

const char* skip_container(const char* at, int depth) {
  if (depth >= deepest_nesting) throw SyntaxError{at, Wanted::less_depth};
  const bool keyed = *at == '{';
  const char closer = keyed ? '}' : ']';
  at = skip_blanks(at + 1);
  if (*at == closer) return at + 1;
  for (;; at = skip_blanks(at + 1)) {
    at = skip_blanks(skip_value(keyed ? skip_key(at) : at, depth + 1));
    if (*at == closer) return at + 1;
    if (*at != ',') throw SyntaxError{at, keyed ? Wanted::comma_or_brace : Wanted::comma_or_bracket};
  }
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

std::string shown(std::string_view rest) {
  const auto first = static_cast<unsigned char>(rest[0]);
  if (first < ' ' || first > '~') return fmt::format("the byte 0x{:02X}", first);
  std::size_t size = 1;
  while (std::isalnum(first) && size < std::min<std::size_t>(rest.size(), 20) &&
         std::isalnum(static_cast<unsigned char>(rest[size]))) {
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
    default: return "a JSON value";
  }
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

const char* skip_value(const char* text, int depth) {
  switch (*text) {
    case '"': return skip_string(text);
    case '{':
    case '[': return skip_container(text, depth);
    case 't': return skip_word(text, "true");
    case 'f': return skip_word(text, "false");
    case 'n': return skip_word(text, "null");
    default: return skip_number(text);
  }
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
    default: break;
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
