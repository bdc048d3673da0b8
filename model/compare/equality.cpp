#include "model/compare/equality.hpp"

#include <tuple>

namespace orcheck::inline model {

namespace {

bool have_same_order(const Type& a, const Type& b) {
  return a.symbols == b.symbols && std::ranges::equal(a.parts, b.parts, have_same_order);
}

}  // namespace

bool includes(const Type& whole, const Type& part) {
  if (!have_same_shape(whole, part)) return false;
  if ((part.optional && !whole.optional) || !std::ranges::equal(whole.parts, part.parts, includes)) return false;
  if (whole.kind != Type::Kind::symbol) return whole.range.lo <= part.range.lo && part.range.hi <= whole.range.hi;
  return std::ranges::all_of(part.symbols, [&](Int symbol) { return whole.has_scalar(symbol); });
}

/// A `for` goes through the symbols in their order.
bool same(const Local& a, const Local& b) {
  return a.slot == b.slot && same(a.type, b.type) && have_same_order(a.type, b.type);
}

bool same(const Loop& a, const Loop& b) { return same(a.variable, b.variable) && same(a.over, b.over); }

bool same(const Expr& a, const Expr& b) {
  const auto own = [](const Expr& expr) {
    return std::tie(expr.op, expr.type.kind, expr.value, expr.index, expr.compare, expr.reason, expr.base, expr.is_item,
                    expr.diagnosis, expr.actions, expr.text, expr.order, expr.window);
  };
  // A field goes by its position, which means the same only in records of one shape.
  const bool has_fields = a.op == Expr::Op::field || a.op == Expr::Op::record;
  const auto record = [](const Expr& expr) -> const Type& {
    return expr.op == Expr::Op::field ? expr.args[0].type : expr.type;
  };
  return own(a) == own(b) && (!has_fields || have_same_shape(record(a), record(b))) && same(a.binder, b.binder) &&
         same(a.args, b.args) && same(a.pattern, b.pattern) && same(a.since, b.since);
}

bool same(const Test& a, const Test& b) {
  return a.field == b.field && a.path == b.path && a.order == b.order && a.compare == b.compare &&
         same(a.operand, b.operand);
}

bool same(const Match& a, const Match& b) {
  return a.event == b.event && a.value_field == b.value_field && a.value_path == b.value_path && same(a.tests, b.tests);
}

bool same(const Ref& a, const Ref& b) { return a.index == b.index && a.is_item == b.is_item && same(a.args, b.args); }

bool same(const Place& a, const Place& b) {
  return a.is_result == b.is_result && a.path == b.path && a.index == b.index && same(a.keys, b.keys);
}

bool same(const Statement& a, const Statement& b) {
  return a.kind == b.kind && a.has_condition == b.has_condition && a.has_collection == b.has_collection &&
         a.reason.kind == b.reason.kind && same(a.place, b.place) && same(a.value, b.value) && same(a.local, b.local) &&
         same(a.blocks, b.blocks);
}

bool same(const Handler& a, const Handler& b) { return same(a.guard, b.guard) && same(a.body, b.body); }

bool same(const Behaviour& a, const Behaviour& b) {
  return a.event == b.event && same(a.fields, b.fields) && same(a.guards, b.guards) && same(a.body, b.body) &&
         same(a.reaction, b.reaction) && same(a.otherwise, b.otherwise);
}

bool same(const Clause& a, const Clause& b) {
  return a.kind == b.kind && a.name.empty() == b.name.empty() && same(a.loops, b.loops) &&
         same(a.condition, b.condition) && same(a.subject, b.subject) && same(a.places, b.places);
}

bool same(const Saying& a, const Saying& b) {
  return same(a.loops, b.loops) && same(a.guard, b.guard) && same(a.item, b.item);
}

bool same(const Definition& a, const Definition& b) { return same(a.params, b.params) && same(a.body, b.body); }

bool same(const Claim& a, const Claim& b) {
  return same(a.params, b.params) && same(a.holds_when, b.holds_when) && same(a.witnessed_by, b.witnessed_by) &&
         same(a.invalidated_by, b.invalidated_by) && a.instances == b.instances && a.lifetime == b.lifetime;
}

bool same(const Authority& a, const Authority& b) {
  return same(a.params, b.params) && same(a.granted_when, b.granted_when) && same(a.granted_by, b.granted_by) &&
         same(a.revoked_by, b.revoked_by) && a.lifetime == b.lifetime;
}

bool same(const Variable& a, const Variable& b) {
  return a.owner == b.owner && a.initial == b.initial && same(a.type, b.type) && same(a.keys, b.keys);
}

}  // namespace orcheck::inline model
