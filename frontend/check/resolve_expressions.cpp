// Operators, and the types that they ask of their operands.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "frontend/syntax/lexer.hpp"
#include "interpret/evaluate.hpp"
#include "support/errors.hpp"
#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

/// Null if there is none in the expression, or in a definition that it calls.
const Local* open_binder(const Model& model, const Expr& expr) {
  if (expr.binder && expr.collection() == nullptr && expr.binder->type.holds(&Type::is_open)) return &*expr.binder;
  const Local* found = expr.op == Expr::Op::call ? open_binder(model, model.definitions[expr.index].body) : nullptr;
  for_each_child(expr, [&](const Expr& child) { found = found != nullptr ? found : open_binder(model, child); });
  return found;
}

}  // namespace

using Op = Expr::Op;

Expr Resolver::expression(const Node& node) {
  const auto level = deeper(1, node.location);
  switch (node.kind) {
    case Syntax::name: return name(node);
    case Syntax::number:
    case Syntax::literal: return literal(node);
    case Syntax::group: return expression(node[0]);
    case Syntax::binder: return binder(node);
    case Syntax::conditional: return conditional(node);
    case Syntax::iff:
    case Syntax::implies:
    case Syntax::disjunction:
    case Syntax::conjunction: return connective(node);
    case Syntax::negation: return negation(node);
    case Syntax::comparison: return comparison(node);
    case Syntax::sum: return sum(node);
    case Syntax::product: return product(node);
    case Syntax::minus: return minus(node);
    case Syntax::prime:
    case Syntax::index: return variable(node);
    case Syntax::application: return application(node);
    case Syntax::set: return set_literal(node);
    case Syntax::query: return query(node);
    case Syntax::field: return field_access(node);
    case Syntax::list: return list_literal(node);
    case Syntax::string: return string_constant(Text(node.text.substr(1, node.text.size() - 2)), node.location);
    case Syntax::named:
      fail(node.location, "only the fields of a record are given by name", "leave out the name and the ':'");
    case Syntax::fallback: fail(node.location, "only 'first' and 'last' take a default after 'else'");
    default: throw InternalFault("the parser gave an expression of an unknown kind");
  }
}

std::vector<Expr> Resolver::expressions(std::span<const Node> nodes) {
  std::vector<Expr> all;
  for (const Node& node : nodes) attempt([&] { all.push_back(expression(node)); });
  if (all.size() < nodes.size()) throw Abandoned{};
  return all;
}

Expr Resolver::condition(const Node& node) {
  Expr expr = expression(node);
  if (!is_boolean(expr.type)) {
    fail(node.location,
         fmt::format("a condition must be bool, but {} is {}", quote(node.location), describe(expr.type)),
         is_integer(expr.type) ? "compare it with something, as in 'n != 0'" : "");
  }
  check_present(expr);
  return expr;
}

Expr Resolver::assumed(const Node& node, bool& sound) {
  Expr expr;
  if (attempt([&] { expr = condition(node); })) {
    frame_.narrowing.assume(expr);
  } else {
    frame_.narrowing.assume_anything();
    expr.location = node.location;
    sound = false;
  }
  return expr;
}

Expr Resolver::assumed(const Node& node) {
  bool sound = true;
  return assumed(node, sound);
}

Expr Resolver::guard(const Node& owner) {
  const Node* node = owner.find(Syntax::guard);
  return node != nullptr ? assumed((*node)[0]) : make_true();
}

Resolver::Folded Resolver::constant(const Node& node, std::string_view what) {
  const Temporarily site(frame_.site, Site{Site::Kind::constant, what});
  const Temporarily first_visible(frame_.first_visible, frame_.locals.size());
  // A constant is worked out even where no run gets, so no guard excuses an argument that does not fit.
  const Temporarily narrowing(frame_.narrowing, Narrowing(model_, definition_types_));
  Expr expr = expression(node);
  std::optional<Value> value = interpret::evaluate_constant(model_, expr);
  if (const Local* open = value ? nullptr : open_binder(model_, expr)) {
    fail(node.location,
         fmt::format("{} must be the same at every size, but it goes through all of {}", what, describe(open->type)),
         "an open id type has no fixed number of values");
  }
  if (!value) fail(node.location, fmt::format("{} takes too long to work out", what));
  return {std::move(expr.type), std::move(*value)};
}

void Resolver::check_integer(const Expr& expr) {
  if (is_integer(expr.type)) return check_present(expr);
  fail(expr.location, fmt::format("expected an integer, but {} is {}", quote(expr.location), describe(expr.type)),
       is_boolean(expr.type)   ? "write 'if c then 1 else 0' to count a condition"
       : expr.type.is_string() ? "strings are never joined or cut: ask about one with 'matches' or 'like'"
                               : "");
}

void Resolver::check_present(const Expr& expr) {
  check_none_fits(expr, without_none(expr.type), "it is used here as a value");
}

void Resolver::check_none_fits(const Expr& value, const Type& target, const std::string& what) {
  if (!has_stray_none(value.type, target)) return;
  const Narrowed type = frame_.narrowing.type_of(value);
  if (!type || !has_stray_none(*type, target)) return;
  fail(value.location,
       fmt::format("{} may {} none, but {}", quote(value.location), type->has_none() ? "be" : "hold", what),
       "put it under 'if x != none', where 'x' is a name, or a path whose keys are names, and none of them is assigned "
       "in between");
}

Type Resolver::united(const Type& so_far, const Expr& next, std::string_view what) {
  std::optional<Type> both = unite(so_far, next.type);
  if (!both) fail(next.location, fmt::format("{} cannot mix {} with {}", what, describe(so_far), describe(next.type)));
  return std::move(*both);
}

Expr Resolver::literal(const Node& node) {
  if (node.text == "none") return make_constant(symbol_type({none_value}), none_value, node.location);
  if (node.kind == Syntax::literal) return make_constant({}, node.text == "true" ? 1 : 0, node.location);
  const Int value = number_of(node.text).value();
  return make_constant(
      is_digit(node.text.back()) || node.text.ends_with('_') ? integer_type({value, value}) : time_type({value, value}),
      value, node.location);
}

Expr Resolver::connective(const Node& node) {
  const bool narrows = node.kind == Syntax::conjunction || node.kind == Syntax::implies;
  const Nested nested(frame_);
  std::vector<Expr> args;
  bool sound = true;
  for (const Node& operand : node.children) {
    if (narrows) {
      args.push_back(assumed(operand, sound));
    } else {
      const bool is_sound = attempt([&] { args.push_back(condition(operand)); });
      sound &= is_sound;
      if (node.kind == Syntax::disjunction)
        is_sound ? frame_.narrowing.assume_not(args.back()) : frame_.narrowing.assume_anything();
    }
  }
  if (!sound) throw Abandoned{};

  Expr expr = node.kind == Syntax::iff ? make_balanced(Op::iff, args) : make_boolean(Op::implies, std::move(args), {});
  if (node.kind == Syntax::conjunction) expr.op = Op::logical_and;
  if (node.kind == Syntax::disjunction) expr.op = Op::logical_or;
  expr.location = node.location;
  return expr;
}

Expr Resolver::negation(const Node& node) {
  return make_boolean(Op::logical_not, operands(condition(node[0])), node.location);
}

Expr Resolver::conditional(const Node& node) {
  const auto chain =
      deeper(static_cast<int>(std::min(node.children.size() / 2, longest_plain_chain)) - 1, node.location);
  std::vector<Arm<Expr>> arms;
  bool sound = true;
  const Nested after_arms(frame_);
  for (std::size_t i = 0; i + 1 < node.children.size(); i += 2) {
    Arm<Expr>& arm = arms.emplace_back();
    arm.location = i == 0 ? node.location : spanning(node[i].location, node.location);
    {
      const Nested nested(frame_);
      arm.condition = assumed(node[i], sound);
      sound &= attempt([&] { arm.body = expression(node[i + 1]); });
    }
    frame_.narrowing.assume_not(arm.condition);
  }
  Expr otherwise = expression(node.last());
  if (!sound) throw Abandoned{};

  Type type = arms[0].body.type;
  for (const Arm<Expr>& arm : arms) type = united(type, arm.body, "the branches of an 'if'");
  united(type, otherwise, "the branches of an 'if'");
  return make_conditional(arms, std::move(otherwise));
}

Expr Resolver::binder(const Node& node) {
  const Node& params = node[0];
  if (params.children.empty()) fail(params.location, fmt::format("'{}' needs a variable, as in '(x: T)'", node.text));
  const auto levels = deeper(static_cast<int>(params.children.size()) - 1, node.location);
  const Nested nested(frame_);
  std::vector<Loop> loops;
  for (const Node& param : params.children) loops.push_back(declare_bound(param));

  const Op op = node.text == "forall" ? Op::forall : node.text == "exists" ? Op::exists : Op::total;
  Expr body = op == Op::total ? expression(node[1]) : condition(node[1]);
  if (op == Op::total) check_integer(body);
  for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
    if (!frame_.locals[loop->variable.slot].has_type) throw Abandoned{};
    body = make_boolean(op, operands(std::move(body)), node.location);
    body.binder = loop->variable;
    if (loop->over) body.args.push_back(std::move(*loop->over));
    if (op == Op::total) body = typed(std::move(body));
  }
  return body;
}

Expr Resolver::minus(const Node& node) {
  Expr expr = expression(node[0]);
  check_integer(expr);
  if (node[0].kind != Syntax::number) return make_operation(Op::negate, operands(std::move(expr)), node.location);
  expr.type.range = {-expr.value, -expr.value};
  return make_constant(expr.type, -expr.value, node.location);
}

/// `left` plus or minus each of `terms`.
Expr Resolver::add_or_subtract(Expr left, bool adds, std::span<Expr> terms, const Location& place) {
  if (left.type.is_list()) return joined_lists(std::move(left), adds, terms, place);
  if (!left.type.is_set()) {
    check_integer(left);
    for (const Expr& term : terms) check_integer(term);
    return make_operation(adds ? Op::add : Op::subtract, operands(std::move(left), make_balanced(Op::add, terms)),
                          place);
  }
  check_present(left);
  const Type element = left.type.element();
  Type all = left.type;
  for (Expr& term : terms) {
    // Literals such as `{a} + {b}` need share no element.
    const bool are_literals = term.type.is_set() && term.type.name.empty() && left.type.name.empty();
    if (!are_literals && !comparable(term.type.is_set() ? term.type.element() : term.type, element)) {
      fail(term.location, fmt::format("{} is {}, so it cannot be {} {}", quote(term.location), describe(term.type),
                                      adds ? "added to" : "taken from", describe(left.type)));
    }
    if (term.type.is_set()) {
      check_present(term);
    } else {
      const Location location = term.location;
      term = make_operation(Op::set_literal, operands(std::move(term)), location);
    }
    all = united(all, term, "a set");
  }
  return make_operation(adds ? Op::set_union : Op::set_difference,
                        operands(std::move(left), make_balanced(Op::set_union, terms)), place);
}

Expr Resolver::sum(const Node& node) {
  const std::size_t count = (node.children.size() + 1) / 2;
  const bool is_long = count > longest_plain_chain;
  const auto chain = deeper(static_cast<int>(std::min(count, longest_plain_chain)) - 2, node.location);
  std::vector<Expr> terms;
  for (std::size_t i = 0; i < count; ++i) attempt([&] { terms.push_back(expression(node[2 * i])); });
  if (terms.size() < count) throw Abandoned{};

  std::vector<bool> adds(count, true);
  for (std::size_t i = 1; i < count; ++i) {
    adds[i] = node[2 * i - 1].text == "+";
    if (adds[i] || !is_long || terms[0].type.is_collection()) continue;
    check_integer(terms[i]);
    terms[i] = make_operation(Op::negate, operands(std::move(terms[i])),
                              spanning(node[2 * i - 1].location, node[2 * i].location));
    adds[i] = true;
  }
  // A long chain takes all the terms up to the next change of sign in one step.
  int steps = 0;
  for (std::size_t first = 1, end = 2; first < count; first = end++) {
    while (is_long && end < count && adds[end] == adds[first]) ++end;
    const auto so_far = deeper(is_long ? ++steps : 0, node.location);
    terms[0] = add_or_subtract(std::move(terms[0]), adds[first], std::span(terms).subspan(first, end - first),
                               spanning(node.location, node[2 * end - 2].location));
  }
  return std::move(terms[0]);
}

Expr Resolver::product(const Node& node) {
  const auto chain = deeper(static_cast<int>(node.children.size() / 2) - 1, node.location);
  Expr left = expression(node[0]);
  for (std::size_t i = 2; i < node.children.size(); i += 2) {
    if (node[i - 1].text == "&") {
      left = intersection(std::move(left), expression(node[i]), node[i - 1].location);
      continue;
    }
    check_integer(left);
    const Op op = node[i - 1].text == "*" ? Op::multiply : node[i - 1].text == "/" ? Op::divide : Op::modulo;
    Expr right = op == Op::multiply ? expression(node[i]) : divisor(node[i]);
    check_integer(right);
    left = make_operation(op, operands(std::move(left), std::move(right)), spanning(node.location, node[i].location));
  }
  return left;
}

Expr Resolver::intersection(Expr left, Expr right, const Location& sign) {
  for (const Expr* side : {&left, &right}) {
    if (is_boolean(side->type)) fail(sign, "'&' intersects sets: write 'and' between conditions");
    if (!side->type.is_set())
      fail(side->location,
           fmt::format("'&' intersects sets, but {} is {}", quote(side->location), describe(side->type)));
    check_present(*side);
  }
  const Location place = spanning(left.location, right.location);
  if (!comparable(left.type, right.type))
    fail(place, fmt::format("{} and {} have nothing in common", describe(left.type), describe(right.type)));
  return make_operation(Op::set_intersection, operands(std::move(left), std::move(right)), place);
}

Expr Resolver::divisor(const Node& node) {
  const Folded folded = constant(node, "a divisor");
  Expr expr = make_literal(folded.type, folded.value, node.location);
  if (folded.value.is_none()) fail(node.location, "a divisor must be a positive constant, but this is none");
  expr.type = without_none(expr.type);
  check_integer(expr);
  if (expr.value <= 0) {
    fail(node.location, fmt::format("a divisor must be a positive constant, but this is {}", expr.value.str()));
  }
  expr.type = expr.type.is_time ? time_type({expr.value, expr.value}) : integer_type({expr.value, expr.value});
  return expr;
}

Expr Resolver::set_literal(const Node& node) {
  std::vector<Expr> elements = expressions(node.children);
  Type type = symbol_type({});
  for (const Expr& element : elements) {
    if (element.type.holds(&Type::is_collection))
      fail(element.location, "the elements of a set must be scalar, or records of scalars, not sets or lists");
    type = united(type, element, "a set");
  }
  return make_operation(Op::set_literal, std::move(elements), node.location);
}

}  // namespace orcheck::frontend
