// The grammar of a model. Each choice is made on the next few tokens, and `must` commits to it, so parsing takes
// linear time. Most keywords can also be names: where either could stand, a predicate looks at the token after it.

#include "frontend/syntax/parser.hpp"

#include "frontend/syntax/parse_state.hpp"
#include "frontend/syntax/slips.hpp"
#include "frontend/syntax/token_parsers.hpp"

namespace orcheck::frontend {
namespace parsers {
namespace {

using S = Syntax;

#define MODEL_RULES                                                                                                  \
  expression, implication, negation, comparator, sum, unary, primary, query, reference, match, pattern, type, param, \
      bound_variable, params, guard, place, reason, block, fair, variable, step, event, operation, call, handler,    \
      clauses, meanings, knowledge, spec_member, section, declaration
ORCHECK_RULES(MODEL_RULES)

constexpr TokenParser name_token(Token::Kind::name);
constexpr TokenParser string_token(Token::Kind::string);
constexpr auto name = node(S::name, name_token);
constexpr auto a_name = must("a name", name);
constexpr auto a_file = must("a file name in quotes", node(S::string, string_token));
constexpr auto an_expression = must("an expression", expression);
constexpr auto a_type = must("a type", type);
constexpr auto a_pattern = must("an event's name", pattern);
constexpr auto a_match = must("an event's name", match);
constexpr auto a_reference = must("a name", reference);
constexpr auto a_block = must("'{'", block);
constexpr auto names = node(S::names, a_name % ","_t);
constexpr auto nothing = "nothing"_t >> !("("_t | "["_t | ","_t);
constexpr auto label = node(S::label, name_token >> ":"_t);

constexpr auto operand(const auto& subject) { return must("an expression", subject); }

// Expressions, loosest first.

constexpr auto expression_def =
    whole_expression(nested(chain(S::iff, implication >> *("iff"_t >> operand(implication)))));
constexpr auto conjunction = chain(S::conjunction, negation >> *("and"_t >> operand(negation)));
constexpr auto disjunction = chain(S::disjunction, conjunction >> *("or"_t >> operand(conjunction)));
constexpr auto implication_def = chain(S::implies, disjunction >> -("implies"_t >> operand(nested(implication))));

constexpr auto comparator_def =
    node(S::sign, "=="_t | "!="_t | "<"_t | "<="_t | ">"_t | ">="_t | "in"_t | ("not"_t >> "in"_t) |
                      (("matches"_t | "like"_t) >> &(string_token | name_token)));
constexpr auto no_second_comparison =
    forbid(comparator, "comparisons do not chain: join them with 'and'", "write 'a <= b and b <= c' for 'a <= b <= c'");
constexpr auto comparison = chain(S::comparison, sum >> -(comparator >> operand(sum) >> no_second_comparison));
constexpr auto negation_def = node(S::negation, "not"_t >> operand(nested(negation))) | comparison;

constexpr auto product = chain(S::product, unary >> *(node(S::sign, "*"_t | "/"_t | "%"_t | "&"_t) >> operand(unary)));
constexpr auto sum_def = chain(S::sum, product >> *(node(S::sign, "+"_t | "-"_t) >> operand(product)));

constexpr auto keys = *("["_t >> an_expression >> must("]"_t));
constexpr auto indexed = chain(S::index, (node(S::prime, name >> "'"_t) | primary) >> keys);
constexpr auto no_late_prime =
    forbid("'"_t, "a prime can only follow the name of a variable", "write m'[k] for an entry of a map");
constexpr auto fields = *("."_t >> a_name);
constexpr Directive no_late_bracket(x3::eps, [](ParseState& state, Cursor& next, Subparser) {
  if (const std::optional<Slip> slip = after_field(state.begin(), next))
    state.fail(slip->at, slip->message, slip->hint);
  return true;
});
constexpr auto unary_def = node(S::minus, "-"_t >> operand(nested(unary))) |
                           (chain(S::field, indexed >> fields) >> no_late_prime >> no_late_bracket);

constexpr auto bound_variable_def =
    node(S::element, &(name_token >> "in"_t) >> name >> "in"_t >> an_expression) | param;
constexpr auto a_variable = must("a name", bound_variable);
constexpr auto binder =
    node(S::binder, ("forall"_t | "exists"_t | ("total"_t >> &"("_t)) >>
                        must("'(' and the variables, as in '(x: T)'", node(S::params, listed("(", a_variable, ")"))) >>
                        an_expression);
constexpr auto arm = "if"_t >> an_expression >> must("then"_t) >> an_expression >> must("else"_t);
constexpr auto argument = (node(S::named, &(name_token >> ":"_t) >> name >> ":"_t >> an_expression) | an_expression) >>
                          -node(S::fallback, "else"_t >> an_expression);
constexpr auto reference_def = node(S::application, name >> listed("(", argument, ")")) | name;
constexpr auto primary_def =
    node(S::number, TokenParser(Token::Kind::number)) | node(S::literal, "true"_t | "false"_t | "none"_t) |
    node(S::group, "("_t >> an_expression >> must(")"_t)) | node(S::set, listed("{", an_expression, "}")) |
    node(S::list, listed("[", an_expression, "]")) | node(S::string, string_token) |
    node(S::conditional, +arm >> an_expression) | binder | query | reference;

// Queries and patterns.

constexpr auto window = a_pattern >> -node(S::since, "since"_t >> a_pattern) >>
                        -node(S::within, "within"_t >> an_expression);
constexpr auto no_window = forbid("within"_t, "'just' takes no 'within'", "write 'just(P) and seen(P within d)'");
constexpr auto field_of = must("a field's name", name) >> fields >> must("of"_t);
constexpr auto fallback =
    node(S::fallback, must("'else' and a value for when nothing matches", "else"_t) >> an_expression);
constexpr auto query_def =
    node(S::query, ((("seen"_t | "count"_t) >> "("_t >> window) | ("just"_t >> "("_t >> a_pattern >> no_window) |
                    ("sum"_t >> "("_t >> field_of >> window) | ("last"_t >> "("_t >> field_of >> window >> fallback)) >>
                       must(")"_t));

constexpr auto no_bare_comparison = forbid(comparator | "="_t, "a test that compares a field starts with a dot",
                                           "write '.amount >= 2', or 'amount: 2' for equality");
constexpr auto test =
    node(S::test, ("."_t >> a_name >> fields >> must("a comparison such as '=='", comparator) >> operand(sum)) |
                      (name >> no_bare_comparison >> -(":"_t >> an_expression)));
constexpr Directive rejected(x3::eps, [](ParseState& /*state*/, Cursor& next, Subparser) {
  if (starts_rejection(next)) ++next;
  return true;
});
constexpr auto match_def =
    node(S::match, &name_token >> rejected >> name >> -listed("(", must("a field's name", test), ")"));
constexpr auto pattern_def = node(S::pattern, match >> *("|"_t >> a_match));

// Types. A name is parsed as an expression, since only a later `..` tells it from the start of a range.

constexpr auto type_def = nested(node(S::set_type, "set"_t >> "["_t >> a_type >> -","_t >> must("]"_t)) |
                                 node(S::map_type,
                                      "map"_t >> "["_t >> a_type >> must(","_t) >> a_type >> -","_t >> must("]"_t)) |
                                 node(S::id_type, "id"_t >> "["_t >> an_expression >> must("]"_t)) |
                                 node(S::list_type, "list"_t >> "["_t >> a_type >>
                                                        must("',' and the most elements that it can have", ","_t) >>
                                                        an_expression >> -","_t >> must("]"_t)) |
                                 chain(S::optional_type, chain(S::range, expression >> -(".."_t >> an_expression)) >>
                                                             -node(S::sign, "?"_t))) >>
                          forbid("?"_t, "'?' cannot follow a set, a list, a map or another '?'",
                                 "a set or a list can be empty instead");
constexpr auto param_def = node(S::param, name >> must("':' and a type", ":"_t) >> a_type);
constexpr auto params_def = node(S::params, listed("(", must("a name", param), ")"));
constexpr auto guard_def = node(S::guard, "when"_t >> an_expression);
constexpr auto for_each = "for"_t >> a_variable;

// Statements.

const Contents statements{"among statements", {"let", "if", "for", "either", "accept", "reject"}, "a statement"};
const Contents reasons{"after 'reject'",
                       {"missing_claim", "stale_witness", "missing_authority", "forbidden_actuation",
                        "reliance_failure", "invalid_message", "unmet"}};

constexpr auto assigns = "="_t | "+="_t | "-="_t;
constexpr auto any = node(S::any, "any"_t);
constexpr auto place_def = chain(S::field, chain(S::index, name >> keys) >> fields) >> no_late_bracket;
constexpr auto assignment =
    node(S::assignment, !(name_token >> (name_token | "{"_t | "}"_t | ";"_t)) >> place >>
                            forbid("'"_t, "a primed name cannot be assigned", "leave out the prime") >>
                            must("'=', '+=' or '-='", (node(S::sign, "="_t) >> ((any >> -guard) | an_expression)) |
                                                          (node(S::sign, assigns) >> an_expression)));
constexpr auto branch =
    node(S::branch, "if"_t >> an_expression >> a_block >> *("else"_t >> "if"_t >> an_expression >> a_block) >>
                        -("else"_t >> a_block));
constexpr auto reason_def =
    node(S::reason, (("missing_claim"_t | "missing_authority"_t) >> a_reference) |
                        ("stale_witness"_t >> a_reference >> -("by"_t >> !(assigns | "["_t) >> a_pattern)) |
                        ("reliance_failure"_t >> a_reference >> must("as"_t) >> a_name) | ("unmet"_t >> a_name) |
                        "forbidden_actuation"_t | "invalid_message"_t);
constexpr auto verdict = node(S::accept, "accept"_t >> !(assigns | "["_t)) |
                         node(S::reject, "reject"_t >> !(assigns | "["_t) >> must(reasons, reason));
constexpr auto block_def =
    node(S::block, braces(statements, node(S::let, "let"_t >> a_name >> must("="_t) >> an_expression) | branch |
                                          node(S::loop, for_each >> a_block) |
                                          node(S::either, "either"_t >> a_block >> must("or"_t) >> a_block % "or"_t) |
                                          verdict | assignment));

// The members of the world, the components, the orchestrator and the safeguard.

constexpr auto fair_def = node(S::fair, "fair"_t >> -(!("("_t >> ")"_t) >> listed("(", a_name, ")")));
constexpr auto variable_def = node(S::variable, "var"_t >> a_name >> must("':' and a type", ":"_t) >> a_type >>
                                                    must("'=' and an initial value", "="_t) >> (any | an_expression));
constexpr auto step_def = node(S::step, -fair >> "step"_t >> a_name >> -params >> -guard >> a_block);
constexpr auto event_def = node(S::event, -fair >> "event"_t >> a_name >> -params >> -guard >> -block);
constexpr auto contract = node(S::clause, ("records"_t | "ensures"_t) >> -label >> an_expression);
constexpr auto operation_def =
    node(S::operation, name_token >> a_name >> -params >>
                           -node(S::results, "->"_t >> must("'(' and the results, as in '(ok: bool)'", params)) >>
                           -guard >> *(contract >> -";"_t) >> -block);
constexpr auto call_def =
    node(S::call, -fair >> "call"_t >> a_match % ","_t >> -guard >> -block >> -node(S::otherwise, "else"_t >> a_block));
constexpr auto handler_def = node(S::handler, "on"_t >> a_match % ","_t >> a_block);
constexpr auto check = node(S::check, "check"_t >> names >> a_block);

constexpr auto stray_fair(std::string_view expected) { return fair >> must(expected, x3::eps(false)); }
constexpr auto body(const Contents& contents, const auto& item) { return must("'{'", braces(contents, item)); }

// The specification.

const Contents in_claim{"in a claim", {"holds", "witnessed", "invalidated", "expires", "ignored"}};
const Contents in_policy{"in a policy",
                         {"requires", "needs", "says", "writes", "allow", "permits", "provided", "witnesses_ok",
                          "authority_ok", "actuation_ok", "for"},
                         "a clause such as 'requires', 'needs' or 'allow'"};
const Contents in_item{"in an item", {"means", "asserts", "supports", "derives", "for"}};
const Contents in_base{"in a knowledge base", {"fact", "rule", "for"}};

constexpr auto by_pattern = must("by"_t) >> a_pattern;
constexpr auto expiry = "expires"_t >> must("after"_t) >> an_expression;
constexpr auto claim_line = node(S::clause, ("holds"_t >> must("'when'", guard)) | "ignored"_t | expiry |
                                                (("witnessed"_t | "invalidated"_t) >> by_pattern));
constexpr auto granted_when = node(S::clause, "granted"_t >> guard) >> -";"_t;
constexpr auto granted_by = node(S::clause, must("granted"_t) >> must("'by' or 'when'", "by"_t) >> a_pattern) >>
                            -";"_t >> -(node(S::clause, "revoked"_t >> by_pattern) >> -";"_t);
constexpr auto authority =
    node(S::authority, "authority"_t >> a_name >> -params >> must("{"_t) >> (granted_when | granted_by) >>
                           -(node(S::clause, expiry) >> -";"_t) >> must("}"_t));

constexpr auto clause = node(
    S::clause, (("requires"_t | "needs"_t) >> a_reference >> -guard) | ("says"_t >> (nothing | a_reference) >> -guard) |
                   ("writes"_t >> (nothing | must("'nothing' or a variable's name", place) % ","_t)) |
                   (("allow"_t | "permits"_t) >> -label >> an_expression) |
                   ("provided"_t >> must("a name and ':' for the condition", label) >> an_expression) |
                   (("witnesses_ok"_t | "authority_ok"_t | "actuation_ok"_t) >> an_expression));
constexpr auto clauses_def = body(in_policy, clause | node(S::loop, for_each >> clauses));

constexpr auto meaning = node(S::clause, ("means"_t >> a_reference % ","_t) |
                                             (("asserts"_t | "supports"_t) >> (nothing | (a_reference >> -guard))) |
                                             ("derives"_t >> a_reference >> must("from"_t) >> a_reference % ","_t));
constexpr auto meanings_def = body(in_item, meaning | node(S::loop, for_each >> meanings));

constexpr auto literal = node(S::negation, "not"_t >> a_reference) | a_reference;
constexpr auto fact_or_rule =
    node(S::clause, (("fact"_t >> literal) | ("rule"_t >> literal % ","_t >> must("->"_t) >> literal)) >> -guard);
constexpr auto knowledge_def = body(in_base, fact_or_rule | node(S::loop, for_each >> knowledge));

constexpr auto spec_member_def =
    node(S::claim, "claim"_t >> a_name >> -params >> -braces(in_claim, claim_line)) | authority |
    node(S::policy, "policy"_t >> names >> clauses) | node(S::item, "item"_t >> a_name >> -params >> meanings) |
    node(S::context, "context"_t >> must("'('", params)) |
    node(S::base, ("universal"_t | "source"_t | "effective"_t) >> knowledge) | node(S::cat, "cat"_t >> a_file) |
    node(S::relation, "relation"_t >> a_name >> must("'('", params) >> must("="_t) >> an_expression);

// Declarations.

const Contents in_world{"in a 'world' block", {"var", "step", "event", "fair"}};
const Contents in_user{"in a 'user' block", {"event", "fair"}};
const Contents in_service{"in a service", {"var", "read", "write"}};
const Contents in_inference{"in a 'neural' or 'symbolic' block", {"infer"}};
const Contents in_orchestrator{"in the orchestrator", {"var", "step", "call", "on", "fair"}};
const Contents in_safeguard{"in the safeguard", {"var", "on", "check"}};
const Contents in_spec{
    "in a 'spec' block",
    {"claim", "authority", "policy", "item", "context", "universal", "source", "effective", "cat", "relation"},
    "a declaration such as 'claim', 'authority' or 'policy'"};

constexpr auto section_def = node(
    S::section,
    ("world"_t >> body(in_world, variable | step | event | stray_fair("'step' or 'event'"))) |
        ("user"_t >> body(in_user, event | stray_fair("'event'"))) |
        ("service"_t >> a_name >> body(in_service, variable | (&("read"_t | "write"_t) >> operation))) |
        (("neural"_t | "symbolic"_t) >> a_name >> body(in_inference, &"infer"_t >> operation)) |
        ("orchestrator"_t >> body(in_orchestrator, variable | step | call | handler | stray_fair("'step' or 'call'"))) |
        ("safeguard"_t >> must("'ideal' or '{'", braces(in_safeguard, variable | handler | check))) |
        ("spec"_t >> body(in_spec, spec_member)));

constexpr auto symbol = must("a name", name | node(S::name, "none"_t));
constexpr auto ordered_symbols = &("{"_t >> name_token >> "<"_t) >> "{"_t >> a_name % node(S::sign, "<"_t) >>
                                 must("'<' or '}'", "}"_t);
constexpr auto property =
    node(S::property,
         (("invariant"_t | "reachable"_t) >> a_name >> must(":"_t) >> an_expression) |
             ("progress"_t >> a_name >> -params >> must(":"_t) >> an_expression >> must("leadsto"_t) >> an_expression));
constexpr auto site = node(S::site, name >> -("."_t >> must("a clause's name", name | node(S::string, string_token))));
constexpr auto expectation = node(S::expectation, "expect"_t >> must("refuted"_t) >> names >>
                                                      -("at"_t >> must("an operation's name", site) % ","_t) >> -guard);
constexpr Directive log_block(x3::eps,
                              [](ParseState& state, Cursor& next, Subparser) { return parse_log_block(state, next); });
constexpr auto setting = must("a constant's name", node(S::setting, name >> must("="_t) >> an_expression));
constexpr auto declaration_def =
    node(S::import, "import"_t >> a_file >> -("with"_t >> setting % ","_t)) |
    node(S::constant, "const"_t >> a_name >> must("="_t) >> an_expression) |
    node(S::type, "type"_t >> a_name >> must("="_t) >> a_type) |
    node(S::enumeration, "enum"_t >> a_name >> must("'{'", ordered_symbols | listed("{", symbol, "}"))) |
    node(S::record,
         "record"_t >> a_name >> must("{"_t) >> *(param >> -(","_t | ";"_t)) >> must("a field, or '}'", "}"_t)) |
    node(S::definition, "def"_t >> a_name >> -params >> must("="_t) >> an_expression) |
    node(S::events, "events"_t >> a_name >> must("="_t) >> a_pattern) |
    node(S::initially, "initially"_t >> an_expression) | node(S::ideal, "safeguard"_t >> "ideal"_t) | section |
    property | expectation | log_block;

BOOST_SPIRIT_DEFINE(MODEL_RULES)

}  // namespace
}  // namespace parsers

SyntaxTree parse(const std::shared_ptr<const SourceFile>& file) {
  namespace x3 = boost::spirit::x3;
  SyntaxTree tree{file};
  tree.tokens = tokenize(file, tree.mistakes);
  ParseState state(tree);
  Cursor next = state.begin();
  x3::parse(next, state.end(), x3::with<parsers::StateTag>(state)[parsers::whole_file(parsers::declaration)]);
  return tree;
}

}  // namespace orcheck::frontend
