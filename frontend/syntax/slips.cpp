#include "frontend/syntax/slips.hpp"

#include <fmt/core.h>

#include "frontend/syntax/stray_text.hpp"
#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

/// The text of the token that stands `distance` places before `token`, if there is one.
std::string_view text_before(Cursor first, Cursor token, int distance) {
  return token - first >= distance ? (token - distance)->text : "";
}

/// The name in the `var` declaration to which this `=` belongs, if it belongs to one.
std::string_view declared_variable(Cursor first, Cursor equals) {
  for (Cursor token = equals; token != first;) {
    if ((--token)->text == "var") return token[1].text;
    if (is_among(token->text, {"=", "{", "}", ";"})) break;
  }
  return "";
}

std::optional<Slip> after_any(Cursor first, Cursor token) {
  if (text_before(first, token, 1) != "any" || text_before(first, token, 2) != "=") return std::nullopt;
  const bool is_condition = is_among(lower_case(token->text), {"when", "where", "with", "such"});
  if (!is_condition && (token->starts_line() || is_among(token->text, {"", "}", ";"}))) return std::nullopt;
  if (const std::string_view name = declared_variable(first, token - 2); !name.empty()) {
    return Slip{
        token,
        is_condition ? "an initial 'any' takes no condition"
                     : "an initial 'any' stands alone: it is any value of the variable's type",
        fmt::format("to narrow it, add 'initially' and a condition on '{}' at the top level, outside all braces",
                    name)};
  }
  if (is_condition) return Slip{token, fmt::format("there is no 'any {}': write 'any when'", token->text), ""};
  return Slip{token, "only 'when' and a condition can follow 'any'",
              "'x = any' chooses from the type of 'x', and 'x = any when x != y' from a part of it"};
}

std::optional<Slip> in_capitals(Cursor token, std::initializer_list<std::string_view> keywords) {
  const std::string word = lower_case(token->text);
  if (word == token->text || !is_among(word, keywords)) return std::nullopt;
  return Slip{token, fmt::format("keywords are in lower case: write '{}'", word), ""};
}

}  // namespace

std::optional<Slip> slip_near(Cursor first, Cursor found) {
  if (found->text == "any" && text_before(first, found, 3) == "let") {
    return Slip{found, "a 'let' cannot choose with 'any'",
                "make it a parameter, as in 'step s(p: T)', or declare a variable and assign 'any' to that"};
  }
  for (const Cursor unit : {found, found - (found == first ? 0 : 1)}) {
    if (unit == first || unit[-1].kind != Token::Kind::number || unit->starts_line() || unit->kind != Token::Kind::name)
      continue;
    const std::string word = lower_case(unit->text);
    const char* meant = is_among(word, {"ms", "milliseconds"})              ? "ms"
                        : is_among(word, {"s", "sec", "second", "seconds"}) ? "s"
                        : is_among(word, {"m", "min", "minute", "minutes"}) ? "min"
                        : is_among(word, {"h", "hour", "hours"})            ? "h"
                        : is_among(word, {"d", "day", "days"})              ? "d"
                                                                            : nullptr;
    if (meant != nullptr)
      return Slip{unit, fmt::format("a duration is written without a space: '{}{}'", unit[-1].text, meant), ""};
  }
  if (found->text == "ask" || (found != first && found[-1].text == "ask" && found[-1].kind == Token::Kind::name &&
                               is_among(text_before(first, found, 2), {"{", "}"}))) {
    return Slip{found->text == "ask" ? found : found - 1, "a check cannot 'ask': it accepts or rejects",
                "reject with 'missing_authority', let an event of the user grant that authority, and name both in an "
                "'ask' line of the 'log' block"};
  }
  if (auto slip = after_any(first, found)) return slip;
  if (auto slip = in_capitals(
          found, {"and", "or", "not", "implies", "iff", "in", "if", "then", "else", "when", "since", "leadsto"})) {
    return slip;
  }
  // A word that was meant as a keyword has passed for a name, and the parser stops only after it.
  if (found == first || found[-1].kind != Token::Kind::name) return std::nullopt;
  if (auto slip = after_any(first, found - 1)) return slip;
  return in_capitals(found - 1, {"not", "if", "else", "when", "any"});
}

bool is_list_word(std::string_view word) {
  return is_among(lower_case(word), {"list", "array", "seq", "sequence", "queue"});
}

std::optional<Slip> after_field(Cursor first, Cursor found) {
  if (text_before(first, found, 2) != "." || found->starts_line()) return std::nullopt;
  if (found->text == "[")
    return Slip{found, std::string("only a map takes a key: ") + no_indexing, instead_of_indexing};
  if (found->text != "(") return std::nullopt;
  return Slip{
      found - 1, fmt::format("there are no methods such as '{}'", found[-1].text),
      "for a string, write 's like \"start**\"' or 's matches \"^start\"'; for a list or a set, 'size(l)' or 'x in l'"};
}

}  // namespace orcheck::frontend
