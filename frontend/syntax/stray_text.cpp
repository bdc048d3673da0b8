#include "frontend/syntax/stray_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

struct LookAlike {
  std::string_view text;
  std::string_view name;
  std::string_view plain;
};

constexpr LookAlike look_alikes[] = {
    {"\u00A0", "a no-break space (U+00A0)", " "},
    {"\u202F", "a narrow no-break space (U+202F)", " "},
    {"\u2002", "a wide space (U+2002)", " "},
    {"\u2003", "a wide space (U+2003)", " "},
    {"\u2009", "a thin space (U+2009)", " "},
    {"\u3000", "a wide space (U+3000)", " "},
    {"\u00AD", "a soft hyphen (U+00AD)", ""},
    {"\u200B", "a zero-width space (U+200B)", ""},
    {"\u2060", "a word joiner (U+2060)", ""},
    {"\uFEFF", "a byte-order mark (U+FEFF)", ""},
    {"“", "a curly quote", "\""},
    {"”", "a curly quote", "\""},
    {"„", "a curly quote", "\""},
    {"‘", "a curly quote", "'"},
    {"’", "a curly quote", "'"},
    {"′", "a typographic prime", "'"},
    {"−", "a Unicode minus", "-"},
    {"–", "a dash", "-"},
    {"—", "a dash", "-"},
    {"…", "an ellipsis", ".."},
};

/// A sign of mathematics, and how each language spells it, if at all.
struct Sign {
  std::string_view text;
  std::string_view in_model;
  std::string_view in_cat = {};
};

constexpr Sign signs[] = {
    {"≤", "<="},       {"≥", ">="},      {"≠", "!="},      {"∧", "and", "&"}, {"∨", "or", "|"},
    {"¬", "not", "~"}, {"⇒", "implies"}, {"⇔", "iff"},     {"↔", "iff"},      {"∀", "forall"},
    {"∃", "exists"},   {"∈", "in"},      {"∉", "not in"},  {"×", "*", "*"},   {"∪", "+", "|"},
    {"∩", "", "&"},    {"∅", "{}", "0"}, {"∖", "-", "\\"}, {"→", "->"},       {"⁻¹", "", "^-1"},
};

template <class Table>
auto entry_at(const Table& table, std::string_view rest) {
  const auto found = std::ranges::find_if(table, [&](const auto& entry) { return rest.starts_with(entry.text); });
  return found == std::end(table) ? nullptr : found;
}

std::string cure_for(const LookAlike& found, Notation notation) {
  if (found.plain.empty()) return "it is invisible: delete it";
  if (found.plain == " ") return "replace it with a plain space";
  if (found.plain == "\"" || (found.plain == "'" && notation == Notation::json)) return "write a straight quote: \"";
  return found.plain == "'" ? "write a straight quote: ' for a prime, or \" around a file's name"
                            : fmt::format("write '{}'", found.plain);
}

}  // namespace

std::optional<Stray> stray_at(std::string_view rest, Notation notation) {
  const auto whole_line = [&](const char* message, const char* hint) {
    return Stray{std::min(rest.find('\n'), rest.size()), message, hint};
  };
  // In cat, `~` is an operator.
  if (rest.starts_with("```") || (rest.starts_with("~~~") && notation != Notation::cat)) {
    return whole_line("a Markdown fence cannot appear here", "remove this line");
  }
  for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>", "|||||||"}) {
    if (rest.starts_with(marker)) return whole_line("this is a merge conflict marker", "resolve the conflict");
  }
  if (rest.empty() || !is_beyond_ascii(rest[0])) return std::nullopt;
  if (const LookAlike* found = entry_at(look_alikes, rest)) {
    return Stray{found->text.size(), fmt::format("{} cannot appear here", found->name), cure_for(*found, notation)};
  }
  const Sign* sign = entry_at(signs, rest);
  if (sign == nullptr || notation == Notation::json) return std::nullopt;
  const std::string_view spelling = notation == Notation::cat ? sign->in_cat : sign->in_model;
  if (spelling.empty()) return std::nullopt;
  return Stray{sign->text.size(), fmt::format("there is no '{}': write '{}'", sign->text, spelling),
               spelling == "->" ? "between conditions, write 'implies'" : ""};
}

std::string plain_value(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const LookAlike* found = entry_at(look_alikes, text);
    plain += found != nullptr ? found->plain : text.substr(0, 1);
    text.remove_prefix(found != nullptr ? found->text.size() : 1);
  }
  constexpr std::string_view around = " \t\r\n\"'";
  plain.erase(plain.find_last_not_of(around) + 1);
  return plain.erase(0, plain.find_first_not_of(around));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = lowered(letter);
  return lower;
}

}  // namespace orcheck::frontend
