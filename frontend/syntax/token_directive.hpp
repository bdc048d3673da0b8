#pragma once

#include <boost/spirit/home/x3/auxiliary/eps.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive/with.hpp>
#include <boost/spirit/home/x3/nonterminal/rule.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <optional>

#include "frontend/syntax/lexer.hpp"

// What the Spirit X3 grammars of models and of `cat` share. Both read tokens, and neither has attributes: nodes go
// onto a stack in the parser's state, which keeps the templates few and small.

namespace orcheck::frontend::parsers {

/// Under which a grammar's state is found in the context.
struct StateTag;

namespace x3 = boost::spirit::x3;

/// One token: of this kind, or else with this text.
struct TokenParser : x3::parser<TokenParser> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  constexpr explicit TokenParser(std::string_view wanted) : text(wanted) {}
  constexpr explicit TokenParser(Token::Kind wanted) : kind(wanted) {}

  template <class... Unused>
  bool parse(Cursor& next, const Unused&...) const {
    if (kind ? next->kind != *kind : next->text != text) return false;
    ++next;
    return true;
  }

  std::string_view text;
  std::optional<Token::Kind> kind;
};

constexpr TokenParser operator""_t(const char* text, std::size_t length) { return TokenParser({text, length}); }

/// A reference to a call that parses, so that the actions below need not be templates.
class Subparser {
 public:
  template <class Call>
  explicit Subparser(const Call& call)
      : call_(&call), run_([](const void* erased) { return (*static_cast<const Call*>(erased))(); }) {}
  bool operator()() const { return run_(call_); }

 private:
  const void* call_;
  bool (*run_)(const void*);
};

/// Leaves it to `action(state, next, parse_subject)` when to run the subject, and what to make of it.
template <class Subject, class Action>
struct Directive : x3::unary_parser<Subject, Directive<Subject, Action>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  constexpr Directive(const Subject& inner, Action around)
      : x3::unary_parser<Subject, Directive>(inner), action(around) {}

  template <class Context, class... Unused>
  bool parse(Cursor& next, const Cursor& end, const Context& context, const Unused&...) const {
    const auto parse_subject = [&] { return this->subject.parse(next, end, context, x3::unused, x3::unused); };
    return action(x3::get<StateTag>(context), next, Subparser(parse_subject));
  }

  Action action;
};

struct Expect {
  std::string_view what;
  bool operator()(auto& state, Cursor& next, Subparser subject) const {
    if (!subject()) state.fail_expecting(what, next);
    return true;
  }
};

struct Forbid {
  const char* message;
  const char* hint;
  bool operator()(auto& state, Cursor& next, Subparser subject) const {
    if (const Cursor first = next; subject()) state.fail(first, message, hint);
    return true;
  }
};

/// There is no going back: it is an error if the subject does not match.
constexpr auto must(std::string_view what, const auto& subject) { return Directive(subject, Expect{what}); }
/// It is an error if the subject matches.
constexpr auto forbid(const auto& subject, const char* message, const char* hint) {
  return Directive(subject, Forbid{message, hint});
}

}  // namespace orcheck::frontend::parsers

/// Declares the rules, which `BOOST_SPIRIT_DEFINE` then ties to their definitions.
#define ORCHECK_RULES(...) BOOST_PP_SEQ_FOR_EACH(ORCHECK_RULE, _, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
#define ORCHECK_RULE(r, data, name) constexpr x3::rule<struct BOOST_PP_CAT(name, _id)> name = BOOST_PP_STRINGIZE(name);
