// Comparisons, and the orders of enums.
#include <fmt/format.h>
#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"

namespace orcheck::frontend {

Compare compare_named(std::string_view sign) {
  static const std::map<std::string_view, Compare> signs{
      {"==", Compare::equal},        {"!=", Compare::not_equal},     {"<", Compare::less}, {"<=", Compare::less_equal},
      {">", Compare::greater},       {">=", Compare::greater_equal}, {"in", Compare::in},  {"not", Compare::not_in},
      {"matches", Compare::matches}, {"like", Compare::like}};
  return signs.at(sign);
}

Expr Resolver::right_side(const Node& node, Compare compare) {
  return is_pattern_test(compare) ? text_pattern(node, compare) : expression(node);
}

Expr Resolver::comparison(const Node& node) {
  const Compare compare = compare_named(node[1].text);
  std::vector<Expr> sides;
  attempt([&] { sides.push_back(expression(node[0])); });
  attempt([&] { sides.push_back(right_side(node[2], compare)); });
  if (sides.size() < 2) throw Abandoned{};
  Expr expr = make_boolean(Expr::Op::compare, std::move(sides), node.location);
  expr.compare = compare;
  expr.order = check_comparison(expr.args[0], compare, expr.args[1], node.location, false);
  return expr;
}

Order Resolver::order_of(const Expr& left, const Expr& right, const Location& place) {
  const Global* order = nullptr;
  for (const Expr* side : {&left, &right}) {
    // A constant has the type of every enum that lists it.
    const std::vector<Int> symbols = side->op == Expr::Op::constant ? std::vector{side->value} : side->type.symbols;
    for (const Int symbol : symbols) {
      if (symbol == none_value) continue;
      const Global* own = symbols_[symbol.small()]->ordered_by;
      if (own == nullptr) {
        fail(place,
             fmt::format("only integers and the symbols of an ordered enum are ordered, and {} is {}",
                         quote(side->location), describe(side->type)),
             "an ordered enum is written 'enum Level { low < mid < high }'");
      }
      if (order == nullptr) order = own;
      if (order != own) fail(place, fmt::format("'{}' and '{}' are different orders", order->name, own->name));
    }
  }
  if (order == nullptr) fail(place, "none has no place in an order");
  return order->shape.cell.symbols;
}

Order Resolver::check_comparison(const Expr& left, Compare compare, const Expr& right, const Location& place,
                                 bool is_test) {
  const Type& a = left.type;
  const Type& b = right.type;
  if (is_membership(compare)) {
    if (!b.is_collection()) {
      fail(right.location,
           fmt::format("'in' needs a set or a list on its right, but {} is {}", quote(right.location), describe(b)),
           b.is_string() ? "'matches' asks whether a pattern occurs in a string" : "");
    }
    check_present(right);
    if (comparable(a, b.element())) return {};
    fail(place, fmt::format("{} is {}, so it cannot be in {}", quote(left.location), describe(a), describe(b)),
         a.is_set() ? "'<=' asks whether one set is included in another" : "");
  }
  if (is_pattern_test(compare) && !a.is_string())
    fail(left.location,
         fmt::format("only a string can fit a pattern, and {} is {}", quote(left.location), describe(a)));
  const bool orders_symbols = is_ordering(compare) && a.kind == Type::Kind::symbol && b.kind == Type::Kind::symbol;
  if (!orders_symbols && !comparable(a, b)) {
    const Expr& other = is_only_none(a) ? right : left;
    const bool with_none = (is_only_none(a) || is_only_none(b)) && !other.type.is_collection();
    fail(place, fmt::format("cannot compare {} with {}", describe(a), describe(b)),
         with_none ? fmt::format("{} is never none", quote(other.location)) : "");
  }
  if (compare == Compare::equal || compare == Compare::not_equal) return {};
  Order order = orders_symbols ? order_of(left, right, place) : Order{};
  if (is_ordering(compare) && !orders_symbols && !is_integer(a) && !a.is_set()) {
    fail(place, fmt::format("only integers and the symbols of an ordered enum are ordered, and {} is {}",
                            quote(left.location), describe(a)));
  }
  if (a.is_set() && (compare == Compare::less || compare == Compare::greater)) {
    fail(place, "sets cannot be compared with '<' or '>'", "'<=' and '>=' ask whether one is included in the other");
  }
  if (!is_test) check_present(left);
  check_present(right);
  return order;
}

/// `min` or `max`.
Expr Resolver::extreme(const Node& node) {
  Expr expr{.op = node.text == "min" ? Expr::Op::min : Expr::Op::max,
            .location = node.location,
            .args = expressions(node.from(1))};
  if (std::ranges::all_of(expr.args, [](const Expr& arg) { return arg.type.kind == Type::Kind::symbol; }))
    expr.order = order_of(expr.args[0], expr.args[1], node.location);
  for (Expr& arg : expr.args) {
    expr.order.empty() ? check_integer(arg) : check_present(arg);
    if (!expr.order.empty() && arg.op == Expr::Op::constant) arg.type = symbol_type({arg.value});
  }
  return typed(std::move(expr));
}

}  // namespace orcheck::frontend
