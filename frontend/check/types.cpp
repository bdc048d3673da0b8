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
bool same_kind(const Type& a, const Type& b) {
  return a.kind == b.kind && a.id_type == b.id_type && a.record == b.record;
}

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

bool is_key(const Type& type) { return !type.holds(&Type::is_collection) && !type.holds(&Type::is_unbounded); }

bool has_stray_none(const Type& type, const Type& target) {
  if (type.has_none() && !target.has_none()) return true;
  return same_kind(type, target) && !std::ranges::equal(type.parts, target.parts, std::not_fn(has_stray_none));
}

bool is_only_none(const Type& type) {
  return type.kind == Type::Kind::symbol && type.symbols.size() == 1 && type.has_none();
}

bool comparable(const Type& a, const Type& b) {
  if (a.is_list() && b.is_list()) return comparable(a.element(), b.element());
  if (a.is_set() && b.is_set()) {
    const bool are_declared_integers =
        is_declared(a) && is_declared(b) && is_integer(a.element()) && is_integer(b.element());
    return are_declared_integers ? !meet(a.element().range, b.element().range).empty()
                                 : comparable(a.element(), b.element());
  }
  if (has_no_scalars(a) || has_no_scalars(b)) return true;
  const bool both_declared = is_declared(a) && is_declared(b);
  if (!same_kind(a, b))
    return !both_declared && ((is_only_none(a) && b.has_none()) || (is_only_none(b) && a.has_none()));
  if (a.kind != Type::Kind::symbol || a.symbols == b.symbols) return true;
  return std::ranges::any_of(
      a.symbols, [&](Int symbol) { return (symbol != none_value || !both_declared) && b.has_scalar(symbol); });
}

bool fits(const Type& type, const Type& target) {
  if (has_no_scalars(type)) return true;
  if (!same_kind(type, target)) return is_only_none(type) && target.has_none();
  if ((type.optional && !target.optional) || !std::ranges::equal(type.parts, target.parts, fits)) return false;
  if (type.kind != Type::Kind::symbol) return target.range.contains(type.range);
  return type.symbols == target.symbols ||
         std::ranges::all_of(type.symbols, [&](Int symbol) { return target.has_scalar(symbol); });
}

std::optional<Type> unite(const Type& a, const Type& b) {
  if (fits(b, a)) return a;
  if (fits(a, b)) return b;
  if (is_only_none(a)) return with_none(b);
  if (is_only_none(b)) return with_none(a);
  if (!same_kind(a, b)) return std::nullopt;
  Type both = a;
  both.name.clear();
  both.range = hull(a.range, b.range);
  both.optional |= b.optional;
  both.is_time |= b.is_time;
  for (const Int symbol : b.symbols) {
    if (!a.has_scalar(symbol)) both.symbols.push_back(symbol);
  }
  for (std::size_t index = 0; index < both.parts.size(); ++index) {
    std::optional<Type> part = unite(a.parts[index], b.parts[index]);
    if (!part) return std::nullopt;
    both.parts[index] = std::move(*part);
  }
  return both.is_set() && !both.optional ? set_of(both.element()) : both;
}

Type result_type(const Expr& operation, std::span<const Type> operands) {
  using Op = Expr::Op;
  const auto range = [&](std::size_t index) { return operands[index].range; };
  const auto number = [&](Interval values) {
    return std::ranges::any_of(operands, &Type::is_time) ? time_type(values) : integer_type(values);
  };
  const auto sizes = [](const Type& over) {
    return over.is_list() ? over.range : Interval{0, over.element().value_count()};
  };
  const auto elements = [&] {
    Type all = symbol_type({});
    for (const Type& operand : operands) all = unite(all, operand).value();
    return all;
  };
  if (!operation.order.empty()) return without_none(unite(operands[0], operands[1]).value());
  switch (operation.op) {
    case Op::negate: return number(Interval{0, 0} - range(0));
    case Op::add: return number(range(0) + range(1));
    case Op::subtract: return number(range(0) - range(1));
    case Op::multiply: return number(range(0) * range(1));
    case Op::divide:
      return operands[1].is_time ? integer_type(range(0) / operation.args[1].value)
                                 : number(range(0) / operation.args[1].value);
    case Op::modulo: return number(range(0) % operation.args[1].value);
    case Op::min: return number({std::min(range(0).lo, range(1).lo), std::min(range(0).hi, range(1).hi)});
    case Op::max: return number({std::max(range(0).lo, range(1).lo), std::max(range(0).hi, range(1).hi)});
    case Op::total: {
      const Type& over = operation.binder->type;
      return number(range(0) * (operands.size() > 1 ? sizes(operands[1])
                                                    : Interval{sampled(over).value_count(), over.value_count()}));
    }
    case Op::size: return integer_type(sizes(operands[0]));
    case Op::set_literal: {
      Type all = elements();
      all.name.clear();
      return set_of(std::move(all));
    }
    case Op::set_union: return without_none(unite(operands[0], operands[1]).value());
    case Op::set_difference:
    case Op::set_intersection: return without_none(operands[0]);
    case Op::conditional: return unite(operands[1], operands[2]).value();
    case Op::record: {
      Type built = operation.type;
      for (std::size_t field = 0; field < operands.size(); ++field)
        built.parts[field] = unite(built.record->declared[field], operands[field]).value();
      if (!std::ranges::equal(built.parts, built.record->declared, fits)) built.name.clear();
      return built;
    }
    case Op::field: return is_only_none(operands[0]) ? operands[0] : part_type(operands[0], {&operation.index, 1});
    case Op::list_literal: return list_of(elements(), {std::ssize(operands), std::ssize(operands)});
    case Op::concatenation:
      return list_of(unite(operands[0].element(), operands[1].element()).value(), range(0) + range(1));
    case Op::first: return unite(operands[0].element(), operands[1]).value();
    case Op::rest:
      return list_of(operands[0].element(), {std::max(range(0).lo - 1, Int(0)), std::max(range(0).hi - 1, Int(0))});
    default: throw InternalFault("this operation's type does not follow from its operands");
  }
}

std::string describe(const Model& model, const Type& type) {
  if (has_no_scalars(type.is_collection() ? type.element() : type))
    return type.is_list() ? "the empty list" : "the empty set";
  if (type.is_set() && !is_declared(type)) return "a set of " + describe(model, type.element());
  if (type.is_list() && !is_declared(type))
    return fmt::format("a list of up to {} of {}", type.range.hi.str(), describe(model, type.element()));
  const char* or_none = type.optional ? " or none" : "";
  if (type.kind == Type::Kind::integer && !(type.is_unbounded() && is_declared(type))) {
    const std::string range = describe_range(type.range);
    if (!is_declared(type)) return (type.range.size() == 1 ? "the integer " + type.range.lo.str() : range) + or_none;
    return type.name.starts_with(range) ? type.name : fmt::format("{} ({})", type.name, range);
  }
  if (is_declared(type)) return type.name;
  if (type.kind == Type::Kind::symbol) return describe_symbols(model, type);
  if (!type.is_record()) return type_text(model, type);
  for (std::size_t field = 0; field < type.parts.size(); ++field) {
    if (fits(type.parts[field], type.record->declared[field])) continue;
    return fmt::format("{} with {} as its '{}'", type.record->name, describe(model, type.parts[field]),
                       type.record->fields[field]);
  }
  return type_text(model, type);
}

}  // namespace orcheck::frontend
