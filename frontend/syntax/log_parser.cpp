// The grammar of a `log` block. Its expressions are about JSON, and share only their look with the model's.

#include "frontend/syntax/parse_state.hpp"

#include "frontend/syntax/token_parsers.hpp"

namespace orcheck::frontend {
namespace parsers::log {
namespace {

using S = Syntax;

ORCHECK_RULES(log_value, log_negation, log_operand)

constexpr TokenParser name_token(Token::Kind::name);
constexpr auto name = node(S::name, name_token);
constexpr auto string = node(S::string, TokenParser(Token::Kind::string));
constexpr auto number = node(S::number, TokenParser(Token::Kind::number));
constexpr auto a_value = must("an expression", log_value);
constexpr auto an_operand = must("an expression", log_operand);
constexpr auto a_negation = must("an expression", nested(log_negation));

constexpr auto argument = node(S::named, &(name_token >> ":"_t) >> name >> ":"_t >> a_value) | a_value;
constexpr auto primary = string | number | node(S::minus, "-"_t >> must("a number", number)) |
                         node(S::literal, "true"_t | "false"_t | "none"_t) |
                         node(S::group, "("_t >> a_value >> must(")"_t)) | node(S::set, listed("{", a_value, "}")) |
                         node(S::application, name >> listed("(", argument, ")")) | name;
constexpr auto key =
    ("."_t >> must("a key", node(S::name, name_token | TokenParser(Token::Kind::reserved)))) |
    ("["_t >> must("a key in quotes, a position or '*'", string | number | node(S::sign, "*"_t)) >> must("]"_t));
constexpr auto path = chain(S::index, primary >> *key);
constexpr auto log_operand_def = chain(S::fallback, path >> *("else"_t >> must("an expression", path)));

constexpr auto comparator =
    node(S::sign, "=="_t | "!="_t | "<"_t | "<="_t | ">"_t | ">="_t | "in"_t | ("not"_t >> "in"_t) | "matches"_t);
constexpr auto log_negation_def =
    node(S::negation, "not"_t >> a_negation) | chain(S::comparison, log_operand >> -(comparator >> an_operand));
constexpr auto conjunction = chain(S::conjunction, log_negation >> *("and"_t >> a_negation));
constexpr auto log_value_def =
    whole_expression(nested(chain(S::disjunction, conjunction >> *("or"_t >> must("an expression", conjunction)))));

BOOST_SPIRIT_DEFINE(log_value, log_negation, log_operand)

const Contents in_log{"in a 'log' block", {"call", "user", "failed", "succeeded", "ignore", "ask"}};

constexpr auto tools = must("a tool's name in quotes", string) % ","_t;
constexpr auto guard = node(S::guard, "when"_t >> a_value);
constexpr auto loop = node(S::loop, "for"_t >> must("a name", name) >> must("in"_t) >> an_operand);
constexpr auto field = node(S::test, must("a field's name", name) >> must("':' and a value", ":"_t) >> a_value);
constexpr auto event = node(S::match, must("an event's name", name) >> -listed("(", field, ")"));
constexpr auto operand = node(S::test, must("a field's name", name) >> -(":"_t >> a_value));
constexpr auto yes = node(S::match, must("an event's name", name) >> -listed("(", operand, ")"));
constexpr auto line =
    node(S::clause, ((("call"_t >> tools) | "user"_t) >> *loop >> -guard >> must("is"_t) >> event) |
                        (("failed"_t | "succeeded"_t) >> (guard | (tools >> must("'when'", guard)))) |
                        ("ignore"_t >> tools) | ("ask"_t >> must("an authority's name", name) >> must("is"_t) >> yes));
constexpr auto block = node(S::log, "log"_t >> must("'{'", braces(in_log, line)));

}  // namespace
}  // namespace parsers::log

bool parse_log_block(ParseState& state, Cursor& next) {
  namespace x3 = boost::spirit::x3;
  return x3::parse(next, state.end(), x3::with<parsers::StateTag>(state)[parsers::log::block]);
}

}  // namespace orcheck::frontend
