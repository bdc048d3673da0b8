// The grammar of `cat`. Statements have no terminator: each starts with a keyword or `~`, which ends the one before.

#include "frontend/cat/parser.hpp"

#include <fmt/core.h>

#include "frontend/cat/lexer.hpp"
#include "frontend/syntax/token_directive.hpp"

namespace orcheck::frontend {
namespace parsers::cat {
namespace {

using S = CatSyntax;

constexpr int deepest_nesting = 200;

struct State {
  std::shared_ptr<const SourceFile> file;
  Diagnostics& diagnostics;
  std::vector<Token> tokens;
  std::vector<CatTree> stack;  ///< Finished nodes wait here until their parent is finished.
  int depth = 0;

  std::size_t offset(const char* text) const { return text - file->text.data(); }
  Location locate(Cursor first, Cursor last) const {
    return {file, offset(first->text.data()), offset(last->text.data()) + last->text.size()};
  }

  [[noreturn]] void fail(Cursor at, std::string message, std::string hint = "") const {
    diagnostics.fail(locate(at, at), std::move(message), std::move(hint));
  }
  [[noreturn]] void fail_expecting(std::string_view what, Cursor found) const {
    if (found->kind == Token::Kind::end) {
      fail(found - 1, fmt::format("expected {}, but the file ends", what));
    }
    const std::string text = found->kind == Token::Kind::string ? "a string" : one_of({found->text});
    fail(found, fmt::format("expected {}, but found {}", what, text),
         found->kind == Token::Kind::name ? did_you_mean(found->text, cat_statement_words()) : "");
  }
};

struct Reduce {
  S kind;
  std::size_t fewest_children = 0;  ///< With fewer, the one child stands for itself.
  bool operator()(State& state, Cursor& next, Subparser subject) const {
    const Cursor first = next;
    const std::size_t height = state.stack.size();
    const bool matched = subject();
    if (matched && state.stack.size() - height < fewest_children) return true;
    std::vector<CatTree> children(std::move_iterator(state.stack.begin() + static_cast<std::ptrdiff_t>(height)),
                                  std::move_iterator(state.stack.end()));
    state.stack.resize(height);
    if (matched)
      state.stack.push_back(
          {kind, first->text, state.locate(first, std::max(first + 1, next) - 1), std::move(children)});
    return matched;
  }
};

struct Nest {
  bool operator()(State& state, Cursor& next, Subparser subject) const {
    if (++state.depth > deepest_nesting) {
      state.fail(next, fmt::format("this is nested too deeply: the limit is {} levels", deepest_nesting));
    }
    const bool matched = subject();
    --state.depth;
    return matched;
  }
};

constexpr auto node(S kind, const auto& subject) { return Directive(subject, Reduce{kind}); }
constexpr auto chain(S kind, const auto& subject) { return Directive(subject, Reduce{kind, 2}); }
/// Every cycle in the grammar passes through this.
constexpr auto nested(const auto& subject) { return Directive(subject, Nest{}); }
constexpr auto operand(const auto& subject) { return must("a set or a relation", subject); }
constexpr auto joined(S kind, TokenParser sign, const auto& subject) {
  return chain(kind, subject >> *(sign >> operand(subject)));
}

#define CAT_RULES expression, sequence, intersection, term, factor, application, simple, params, bindings, statements
ORCHECK_RULES(CAT_RULES)

constexpr TokenParser name_token(Token::Kind::name);
constexpr TokenParser string_token(Token::Kind::string);
constexpr auto name = node(S::name, name_token);
constexpr auto a_name = must("a name", name);
constexpr auto an_expression = operand(expression);
constexpr auto test = "empty"_t | "irreflexive"_t | "acyclic"_t;

// Expressions, loosest first.

constexpr auto expression_def = nested(joined(S::alternatives, "|"_t, sequence));
constexpr auto sequence_def = joined(S::sequence, ";"_t, joined(S::difference, "\\"_t, intersection));
constexpr auto intersection_def = joined(S::intersection, "&"_t, term);

constexpr auto tilde = "~"_t >> !test;
constexpr auto operand_start = name_token | "("_t | "["_t | "{"_t | "0"_t | "_"_t | "begin"_t | tilde;
constexpr auto inverse = node(S::sign, "^"_t >> must("'-1'", "-1"_t));
constexpr auto closure = node(S::sign, "+"_t | "?"_t | ("*"_t >> !operand_start));
constexpr auto ungrouped =
    forbid("*"_t | "+"_t | "?"_t, "products, closures and '~' do not group with each other: add parentheses",
           "write '(~r)+' or '~(r+)', and '(~A) * B' or '~(A * B)'");
constexpr auto term_def = node(S::let_in, bindings >> must("'in'", "in"_t) >> an_expression) |
                          (&tilde >> factor >> ungrouped) |
                          chain(S::product, chain(S::postfix, application >> *(closure | inverse)) >>
                                                -("*"_t >> operand(factor) >> ungrouped));
constexpr auto factor_def =
    node(S::complement, tilde >> operand(nested(factor))) | chain(S::postfix, application >> *inverse);

constexpr auto application_def = chain(S::application, +simple);
constexpr auto empty_set = "{"_t >> forbid(operand_start, "a set with listed members is not part of orcheck's cat",
                                           "'|' unites sets of events") >>
                           must("'}'", "}"_t);
constexpr auto simple_def = name | node(S::literal, "0"_t | "_"_t | empty_set) |
                            node(S::tuple, ("("_t >> (")"_t | (an_expression % ","_t >> must("')'", ")"_t)))) |
                                               ("begin"_t >> an_expression >> must("'end'", "end"_t))) |
                            node(S::identity, "["_t >> an_expression >> must("']'", "]"_t));

// Statements.

constexpr auto param = name | node(S::literal, "_"_t);
constexpr auto params_def =
    node(S::params, param | ("("_t >> (")"_t | (must("a name", param) % ","_t >> must("')'", ")"_t)))));
constexpr auto binding = node(S::binding, a_name >> -params >> must("'='", "="_t) >> an_expression);
constexpr auto bindings_def = node(S::bindings, "let"_t >> -node(S::sign, "rec"_t) >> binding % "and"_t);

constexpr auto label = "as"_t >> must("a name", node(S::label, name_token));
constexpr auto a_test = must("'empty', 'irreflexive' or 'acyclic'", node(S::sign, test));
constexpr auto check = node(S::check, &("flag"_t | "~"_t | test) >> -node(S::sign, "flag"_t) >> -node(S::sign, "~"_t) >>
                                          a_test >> an_expression >> -label);
constexpr auto procedure =
    node(S::procedure, "procedure"_t >> forbid("rec"_t, "a recursive procedure is not part of orcheck's cat", "") >>
                           a_name >> must("'(' and the parameters", params) >> must("'='", "="_t) >> statements >>
                           must("a statement or 'end'", "end"_t));
constexpr auto statement_start =
    "let"_t | "flag"_t | "~"_t | test | "include"_t | "procedure"_t | "call"_t | "show"_t | "unshow"_t;
constexpr auto statement_end = statement_start | "end"_t | TokenParser(Token::Kind::end);
constexpr auto show = node(S::show, "show"_t >> &(name_token >> (","_t | statement_end)) >> a_name % ","_t) |
                      node(S::show_as, "show"_t >> an_expression >> must("'as' and a name", label)) |
                      node(S::unshow, "unshow"_t >> a_name % ","_t);
constexpr auto statements_def = nested(node(
    S::statements, *((bindings >> -"in"_t) | check | procedure | show |
                     node(S::include, "include"_t >> must("a file name in quotes", node(S::string, string_token))) |
                     node(S::call, "call"_t >> a_name >> must("'(' and the arguments", simple) >> -label))));

constexpr auto title = string_token | (name_token >> -(name_token | string_token));
constexpr auto whole_file = -title >> statements >>
                            must("a statement such as 'let' or 'empty'", &TokenParser(Token::Kind::end));

BOOST_SPIRIT_DEFINE(CAT_RULES)

}  // namespace
}  // namespace parsers::cat

const std::vector<std::string_view>& cat_statement_words() {
  static const std::vector<std::string_view> words{"let",     "flag",      "empty", "irreflexive", "acyclic",
                                                   "include", "procedure", "call",  "show",        "unshow"};
  return words;
}

CatTree parse_cat(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics) {
  namespace x3 = boost::spirit::x3;
  parsers::cat::State state{file, diagnostics, tokenize_cat(file, diagnostics)};
  Cursor next = state.tokens.data();
  const Cursor end = &state.tokens.back();
  x3::parse(next, end, x3::with<parsers::StateTag>(state)[parsers::cat::whole_file]);
  return std::move(state.stack.back());
}

}  // namespace orcheck::frontend
