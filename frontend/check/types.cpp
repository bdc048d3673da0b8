#include "frontend/check/types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/spelling.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {
namespace {

constexpr std::size_t most_symbols_shown = 6;

bool is_declared(const Type& type) { return !type.name.empty(); }
bool has_no_scalars(const Type& type) { return type.kind == Type::Kind::symbol && type.symbols.empty(); }
bool same_kind(const Type& a, const Type& b) { return a.kind == b.kind && a.id_type == b.id_type; }

std::string describe_range(const Interval& range) {
  if (range.is_finite()) return fmt::format("{}..{}", range.lo.str(), range.hi.str());
  if (range.lo.is_finite()) return fmt::format("an integer from {} upwards", range.lo.str());
  return range.hi.is_finite() ? fmt::format("an integer up to {}", range.hi.str()) : "an integer of any size";
}

std::string describe_symbols(const Model& model, const Type& type) {
  if (type.symbols.size() == 1) return fmt::format("'{}'", value_text(model, type, {type.symbols[0]}));
  std::string text;
  for (std::size_t i = 0; i < std::min(type.symbols.size(), most_symbols_shown); ++i) {
    text += (i == 0 ? "" : ", ") + value_text(model, type, {type.symbols[i]});
  }
  return fmt::format("one of {{{}{}}}", text, type.symbols.size() > most_symbols_shown ? ", ..." : "");
}

}  // namespace

Type symbol_type(std::vector<Int> symbols) { return {.kind = Type::Kind::symbol, .symbols = std::move(symbols)}; }

Type with_none(Type type) {
  if (has_none(type)) return type;
  if (type.kind == Type::Kind::id) type.range.lo = none_value;
  if (type.kind == Type::Kind::symbol) type.symbols.emplace_back(none_value);
  type.name.clear();
  return type;
}

bool is_only_none(const Type& type) {
  return type.kind == Type::Kind::symbol && type.symbols.size() == 1 && has_none(type);
}

bool comparable(const Type& a, const Type& b) {
  if (a.is_set() != b.is_set()) return false;
  if (a.is_set()) {
    const bool are_declared_integers =
        is_declared(a) && is_declared(b) && is_integer(a.element()) && is_integer(b.element());
    return are_declared_integers ? !meet(a.element().range, b.element().range).empty()
                                 : comparable(a.element(), b.element());
  }
  if (has_no_scalars(a) || has_no_scalars(b)) return true;
  const bool both_declared = is_declared(a) && is_declared(b);
  if (!same_kind(a, b)) return !both_declared && ((is_only_none(a) && has_none(b)) || (is_only_none(b) && has_none(a)));
  if (a.kind != Type::Kind::symbol || a.symbols == b.symbols) return true;
  return std::ranges::any_of(
      a.symbols, [&](Int symbol) { return (symbol != none_value || !both_declared) && b.has_scalar(symbol); });
}

bool fits(const Type& type, const Type& target) {
  if (type.is_set() != target.is_set()) return false;
  if (type.is_set()) return fits(type.element(), target.element());
  if (has_no_scalars(type)) return true;
  if (!same_kind(type, target)) return is_only_none(type) && has_none(target);
  if (type.kind != Type::Kind::symbol) return target.range.contains(type.range);
  return type.symbols == target.symbols ||
         std::ranges::all_of(type.symbols, [&](Int symbol) { return target.has_scalar(symbol); });
}

std::optional<Type> unite(const Type& a, const Type& b) {
  if (a.is_set() != b.is_set()) return std::nullopt;
  if (fits(b, a)) return a;
  if (fits(a, b)) return b;
  if (a.is_set()) {
    const std::optional<Type> element = unite(a.element(), b.element());
    return element ? std::optional(set_of(*element)) : std::nullopt;
  }
  if (is_only_none(a) && is_nominal(b)) return with_none(b);
  if (is_only_none(b) && is_nominal(a)) return with_none(a);
  if (!same_kind(a, b)) return std::nullopt;

  Type both = a;
  both.name.clear();
  both.range = hull(a.range, b.range);
  for (const Int symbol : b.symbols) {
    if (!a.has_scalar(symbol)) both.symbols.push_back(symbol);
  }
  return both;
}

Type result_type(const Expr& operation, std::span<const Type> operands) {
  using Op = Expr::Op;
  const auto range = [&](std::size_t index) { return operands[index].range; };
  switch (operation.op) {
    case Op::negate: return integer_type(Interval{0, 0} - range(0));
    case Op::add: return integer_type(range(0) + range(1));
    case Op::subtract: return integer_type(range(0) - range(1));
    case Op::multiply: return integer_type(range(0) * range(1));
    case Op::divide: return integer_type(range(0) / operation.args[1].value);
    case Op::modulo: return integer_type(range(0) % operation.args[1].value);
    case Op::min: return integer_type({std::min(range(0).lo, range(1).lo), std::min(range(0).hi, range(1).hi)});
    case Op::max: return integer_type({std::max(range(0).lo, range(1).lo), std::max(range(0).hi, range(1).hi)});
    case Op::total: {
      const Type& over = operation.binder->type;
      return integer_type(range(0) * Interval{sampled(over).scalar_count(), over.scalar_count()});
    }
    case Op::size: return integer_type({0, operands[0].element().value_count()});
    case Op::set_literal: {
      Type elements = symbol_type({});
      for (const Type& operand : operands) elements = unite(elements, operand).value();
      elements.name.clear();
      return set_of(std::move(elements));
    }
    case Op::set_union: return unite(operands[0], operands[1]).value();
    case Op::set_difference: return operands[0];
    case Op::conditional: return unite(operands[1], operands[2]).value();
    default: throw InternalFault("this operation's type does not follow from its operands");
  }
}

std::string describe(const Model& model, const Type& type) {
  if (has_no_scalars(type.is_set() ? type.element() : type)) return "the empty set";
  if (type.is_set()) return is_declared(type) ? type.name : "a set of " + describe(model, type.element());
  if (type.kind == Type::Kind::integer) {
    const std::string range = describe_range(type.range);
    if (!is_declared(type)) return type.range.size() == 1 ? "the integer " + type.range.lo.str() : range;
    return type.name == range ? range : fmt::format("{} ({})", type.name, range);
  }
  if (is_declared(type)) return type.name;
  if (type.kind == Type::Kind::id) return model.id_types[type.id_type].name + (has_none(type) ? "?" : "");
  return type.kind == Type::Kind::boolean ? "bool" : describe_symbols(model, type);
}

}  // namespace orcheck::frontend
