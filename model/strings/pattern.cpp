// Reads patterns for the search. The interpreter gives their text to RE2, so the two readings share nothing.
#include "model/strings/pattern.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <locale>
#include <map>
#include <optional>

namespace orcheck::inline model {
namespace {

using boost::locale::conv::utf_to_utf;
using RegexKind = Regex::Kind;

constexpr int deepest_group = 100;
constexpr int most_repeats = 1000;
constexpr const char* what_patterns_have =
    "a pattern has characters, '.', classes, \\d \\w \\s \\D \\W \\S, ^ $ \\b, groups, '|', * + ? {m,n}, and (?i) at "
    "its start";

Characters complement(Characters characters) {
  std::ranges::sort(characters);
  Characters others;
  char32_t next = 0;
  for (const auto& [first, last] : characters) {
    if (first > next) others.emplace_back(next, first - 1);
    next = std::max<char32_t>(next, last + 1);
  }
  if (next <= last_character) others.emplace_back(next, last_character);
  return others;
}

/// The sets of characters that are one under Unicode's simple case folding.
const std::map<char32_t, std::u32string>& case_orbits() {
  static const auto orbits = [] {
    constexpr wchar_t last_cased = 0x1E943;
    const std::locale unicode("C.UTF-8");
    std::map<char32_t, std::u32string> found;
    for (wchar_t character = 0; character <= last_cased; ++character) {
      // The dotted and the dotless i fold only in Turkish.
      if (character == L'İ' || character == L'ı') continue;
      const wchar_t folded = std::tolower(std::toupper(character, unicode), unicode);
      if (folded != character) found.try_emplace(folded, 1, folded).first->second.push_back(character);
    }
    return found;
  }();
  return orbits;
}

Regex one_of(Characters characters) { return {.kind = RegexKind::character, .characters = std::move(characters)}; }

Regex repeated(Regex part, int least, int most) {
  return {.kind = RegexKind::repeat, .parts = {std::move(part)}, .least = least, .most = most};
}

Regex glob_regex(std::u32string_view glob) {
  Regex whole{.parts = {{RegexKind::start}}};
  const Regex in_name = one_of(complement({{'/', '/'}}));
  while (!glob.empty()) {
    const bool crosses = glob.starts_with(U"**");
    whole.parts.push_back(crosses          ? repeated(one_of(complement({})), 0, -1)
                          : glob[0] == '*' ? repeated(in_name, 0, -1)
                          : glob[0] == '?' ? in_name
                                           : one_of({{glob[0], glob[0]}}));
    glob.remove_prefix(crosses ? 2 : 1);
  }
  whole.parts.push_back({RegexKind::end});
  return whole;
}

class RegexReader {
 public:
  explicit RegexReader(std::u32string_view text) : rest_(text), folds_(skip(U"(?i)")) {}

  Regex whole() {
    Regex regex = choice(0);
    if (!rest_.empty()) throw BadPattern{"in this pattern, a ')' closes nothing", "write '\\)' for the character"};
    return regex;
  }

 private:
  [[noreturn]] static void refuse(std::u32string_view construct) {
    throw BadPattern{fmt::format("a pattern cannot have '{}'", utf_to_utf<char>(std::u32string(construct))),
                     what_patterns_have};
  }

  bool skip(std::u32string_view text) {
    const bool is_there = rest_.starts_with(text);
    if (is_there) rest_.remove_prefix(text.size());
    return is_there;
  }

  char32_t take(const char* unfinished) {
    if (rest_.empty()) throw BadPattern{fmt::format("this pattern ends in {}", unfinished)};
    return std::exchange(rest_, rest_.substr(1)).front();
  }

  std::u32string_view since(std::u32string_view start) const { return start.substr(0, start.size() - rest_.size()); }

  /// Folding comes before negation, so `(?i)[^k]` leaves out `K` too.
  Characters cased(Characters characters, bool is_negated = false) const {
    if (folds_) {
      for (const auto& [folded, orbit] : case_orbits()) {
        if (std::ranges::none_of(orbit, [&](char32_t one) { return has_character(characters, one); })) continue;
        for (const char32_t one : orbit) {
          if (!has_character(characters, one)) characters.emplace_back(one, one);
        }
      }
    }
    return is_negated ? complement(std::move(characters)) : characters;
  }

  Regex choice(int depth) {
    if (depth > deepest_group)
      throw BadPattern{fmt::format("the groups of this pattern are nested too deeply: the limit is {}", deepest_group)};
    Regex all{.kind = RegexKind::choice, .parts = {{}}};
    while (!rest_.empty() && rest_.front() != ')') {
      if (skip(U"|")) {
        all.parts.emplace_back();
      } else {
        all.parts.back().parts.push_back(with_repeat(atom(depth)));
      }
    }
    return all;
  }

  std::optional<int> number(int base, std::size_t most_digits) {
    std::optional<int> value;
    for (; most_digits > 0 && !rest_.empty(); --most_digits, rest_.remove_prefix(1)) {
      const char32_t digit = rest_.front() >= 'A' && rest_.front() <= 'F' ? rest_.front() - 'A' + 'a' : rest_.front();
      const std::size_t worth = std::u32string_view(U"0123456789abcdef").substr(0, base).find(digit);
      if (worth == std::u32string_view::npos) break;
      value = value.value_or(0) * base + static_cast<int>(worth);
    }
    return value;
  }

  /// As in RE2, a number with a leading zero or very many digits is none.
  std::optional<int> count() { return skip(U"0") ? 0 : number(10, 9); }

  /// A brace that starts no count is a plain character.
  std::optional<std::pair<int, int>> repeat() {
    if (skip(U"*")) return std::pair(0, -1);
    if (skip(U"+")) return std::pair(1, -1);
    if (skip(U"?")) return std::pair(0, 1);
    const std::u32string_view start = rest_;
    if (const std::optional<int> least = skip(U"{") ? count() : std::nullopt) {
      const int most = skip(U",") ? count().value_or(-1) : *least;
      if (skip(U"}")) {
        if (std::max(*least, most) > most_repeats || (most >= 0 && most < *least)) refuse(since(start));
        return std::pair(*least, most);
      }
    }
    rest_ = start;
    return std::nullopt;
  }

  Regex with_repeat(Regex part) {
    const std::u32string_view start = rest_;
    const auto times = repeat();
    if (times && repeat()) refuse(since(start));
    return times ? repeated(std::move(part), times->first, times->second) : part;
  }

  Regex atom(int depth) {
    if (const std::u32string_view start = rest_; repeat()) {
      throw BadPattern{
          fmt::format("in this pattern, '{}' repeats nothing", utf_to_utf<char>(std::u32string(since(start)))),
          "write '.*' for any text, or use 'like' for a pattern such as \"*.txt\""};
    }
    if (skip(U"^")) return {RegexKind::start};
    if (skip(U"$")) return {RegexKind::end};
    if (skip(U"\\b")) return {RegexKind::word_boundary};
    if (skip(U".")) return one_of(complement({{'\n', '\n'}}));
    if (skip(U"[")) return one_of(bracketed());
    if (rest_.starts_with(U"(?") && !rest_.starts_with(U"(?:"))
      refuse(rest_.substr(0, rest_.find_first_of(U")<=!:", 2) + 1));
    if (skip(U"(?:") || skip(U"(")) {
      Regex group = choice(depth + 1);
      take("a group: a ')' is missing");
      return group;
    }
    if (std::optional<Characters> named = shorthand()) return one_of(std::move(*named));
    const char32_t plain = character();
    return one_of(cased({{plain, plain}}));
  }

  std::optional<Characters> shorthand() {
    for (const bool is_negated : {false, true}) {
      if (skip(is_negated ? U"\\D" : U"\\d")) return cased({{'0', '9'}}, is_negated);
      if (skip(is_negated ? U"\\W" : U"\\w")) return cased(word_characters(), is_negated);
      if (skip(is_negated ? U"\\S" : U"\\s")) return cased({{'\t', '\n'}, {'\f', '\r'}, {' ', ' '}}, is_negated);
    }
    return std::nullopt;
  }

  std::optional<Characters> posix_class() {
    static const std::map<std::u32string_view, Characters> named{
        {U"alnum", {{'0', '9'}, {'A', 'Z'}, {'a', 'z'}}},
        {U"alpha", {{'A', 'Z'}, {'a', 'z'}}},
        {U"ascii", {{0, 0x7F}}},
        {U"blank", {{'\t', '\t'}, {' ', ' '}}},
        {U"cntrl", {{0, 0x1F}, {0x7F, 0x7F}}},
        {U"digit", {{'0', '9'}}},
        {U"graph", {{'!', '~'}}},
        {U"lower", {{'a', 'z'}}},
        {U"print", {{' ', '~'}}},
        {U"punct", {{'!', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}}},
        {U"space", {{'\t', '\r'}, {' ', ' '}}},
        {U"upper", {{'A', 'Z'}}},
        {U"word", word_characters()},
        {U"xdigit", {{'0', '9'}, {'A', 'F'}, {'a', 'f'}}}};
    const std::size_t close = rest_.starts_with(U"[:") ? rest_.find(U":]", 2) : std::u32string_view::npos;
    if (close == std::u32string_view::npos) return std::nullopt;
    const bool is_negated = rest_[2] == '^';
    const auto found = named.find(rest_.substr(0, close).substr(is_negated ? 3 : 2));
    if (found == named.end()) refuse(rest_.substr(0, close + 2));
    rest_.remove_prefix(close + 2);
    return cased(found->second, is_negated);
  }

  Characters bracketed() {
    const bool is_negated = skip(U"^");
    Characters all;
    for (bool is_first = true; is_first || !skip(U"]"); is_first = false) {
      std::optional<Characters> part = posix_class();
      if (!part) part = shorthand();
      if (!part) {
        const std::u32string_view start = rest_;
        const char32_t first = character();
        const char32_t last = !rest_.starts_with(U"-]") && skip(U"-") ? character() : first;
        if (last < first) refuse(since(start));
        part = cased({{first, last}});
      }
      all.insert(all.end(), part->begin(), part->end());
    }
    return is_negated ? complement(std::move(all)) : all;
  }

  char32_t character() {
    const std::u32string_view start = rest_;
    if (const char32_t plain = take("a class: a ']' is missing"); plain != '\\') return plain;
    const bool is_octal = rest_.starts_with('0') || (rest_.size() > 1 && std::max(rest_[0], rest_[1]) <= '7' &&
                                                     std::min(rest_[0], rest_[1]) >= '0');
    if (is_octal) return number(8, 3).value_or(0);
    const char32_t sign = take("a backslash");
    if (const std::size_t control = std::u32string_view(U"aftnrv").find(sign); control != std::u32string_view::npos)
      return U"\a\f\t\n\r\v"[control];
    if (sign == 'x') {
      const bool is_braced = skip(U"{");
      const std::optional<int> code = number(16, is_braced ? 7 : 2);
      const bool is_whole = is_braced ? skip(U"}") : since(start).size() == 4;
      if (code && is_whole && static_cast<char32_t>(*code) <= last_character) return *code;
    } else if (sign < 0x80 && (sign == '_' || !has_character(word_characters(), sign))) {
      return sign;
    }
    refuse(since(start));
  }

  std::u32string_view rest_;
  bool folds_;
};

}  // namespace

bool has_character(const Characters& characters, char32_t character) {
  return std::ranges::any_of(characters,
                             [&](const auto& range) { return range.first <= character && character <= range.second; });
}

const Characters& word_characters() {
  static const Characters all{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
  return all;
}

Regex regex_of(const TextPattern& pattern) {
  const std::u32string text = utf_to_utf<char32_t>(pattern.text);
  return pattern.is_glob ? glob_regex(text) : RegexReader(text).whole();
}

}  // namespace orcheck::inline model
