// The rounds of `for x` commute if each has its own part of whatever the loop writes: the entries of a map under the
// key `x`, always in the same position, or the member `x` of a set or of the sets in a map. They are also independent
// if they only fold values into a place that nothing else in the loop reads (a reduction).
//
// An id type whose loops all commute is a scalarset (Ip and Dill, 1996): permuting its values maps runs to runs.

#include "encode/order_dependence.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "model/compare/equality.hpp"

namespace orcheck::encode {
namespace {

using Op = Expr::Op;

template <class Visit>
void for_statements(const Block& block, const Visit& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for (const Block& inner : statement.blocks) for_statements(inner, visit);
  }
}

LoopTarget target_of(const Statement& statement) { return {statement.place.is_result, statement.place.index}; }

/// Whether the rounds of a loop share one target in one way.
class SharingTest {
 public:
  SharingTest(const Model& model, const Statement& loop, LoopTarget target, Sharing sharing)
      : model_(model), loop_(loop), target_(target), sharing_(sharing) {}

  bool passes() const {
    bool fine = true;
    for_statements(loop_.blocks[0], [&](const Statement& statement) {
      fine = fine && all_read_own_part(statement.place.keys) &&
             (statement.stores() && target_of(statement) == target_ ? is_own_store(statement)
                                                                    : reads_own_part(statement.value, true));
    });
    return fine;
  }

 private:
  using Kind = Sharing::Kind;

  bool is_round(const Expr& expr) const { return expr.op == Op::local && expr.index == loop_.local.slot; }
  bool is_target(const Expr& expr) const {
    return expr.op == (target_.is_result ? Op::local : Op::variable) && expr.index == target_.index;
  }

  bool is_own_store(const Statement& statement) const {
    const std::vector<Expr>& keys = statement.place.keys;
    const Expr& value = statement.value;
    if (sharing_.kind == Kind::own_key)
      return sharing_.key < std::ssize(keys) && is_round(keys[sharing_.key]) && reads_own_part(value, true);
    if (!statement.place.path.empty()) return false;
    if (sharing_.kind == Kind::overwrites) return reads_own_part(value, true);

    if (statement.kind != Statement::Kind::assign || value.args.size() < 2 || !is_target(value.args[0]) ||
        !same(value.args[0].args, keys) || !all_read_own_part(std::span(value.args).subspan(1)))
      return false;
    if (value.args[0].type.optional || !value.order.empty()) return false;
    const Expr& operand = value.args[1];
    switch (sharing_.kind) {
      case Kind::own_member:
        return (value.op == Op::set_union || value.op == Op::set_difference) && operand.op == Op::set_literal &&
               operand.args.size() == 1 && is_round(operand.args[0]);
      case Kind::adds: return value.op == Op::add && operand.type.range.lo >= 0;
      case Kind::subtracts: return value.op == Op::subtract && operand.type.range.lo >= 0;
      case Kind::joins: return value.op == Op::set_union || value.op == Op::logical_or;
      case Kind::meets: return value.op == Op::set_difference || value.op == Op::logical_and;
      case Kind::maximises: return value.op == Op::max;
      case Kind::minimises:
      case Kind::own_key:
      case Kind::overwrites: break;
    }
    return value.op == Op::min;
  }

  bool all_read_own_part(std::span<const Expr> exprs) const {
    return std::ranges::all_of(exprs, [this](const Expr& expr) { return reads_own_part(expr, true); });
  }

  /// Inside a definition, slots mean something else, so there no variable that is written may be read at all.
  bool reads_own_part(const Expr& expr, bool in_frame) const {
    if (target_.is_result && !in_frame) return true;
    // These read the world through the specification.
    if ((expr.op == Op::reliable || expr.op == Op::granted || expr.op == Op::status) && !target_.is_result &&
        model_.variables[target_.index].owner == Owner::world)
      return false;
    if (expr.op == Op::call && !reads_own_part(model_.definitions[expr.index].body, false)) return false;
    if (is_target(expr) && !(in_frame && sharing_.kind == Kind::own_key && is_round(expr.args[sharing_.key])))
      return false;
    if (expr.op == Op::compare && (expr.compare == Compare::in || expr.compare == Compare::not_in) && in_frame &&
        sharing_.kind == Kind::own_member && is_round(expr.args[0]) && is_target(expr.args[1]))
      return all_read_own_part(expr.args[1].args);
    bool fine = true;
    for_each_child(expr, [&](const Expr& child) { fine = fine && reads_own_part(child, in_frame); });
    return fine;
  }

  const Model& model_;
  const Statement& loop_;
  LoopTarget target_;
  Sharing sharing_;
};

void set_apart(const Type& type, std::vector<bool>& interchangeable) {
  if (type.id_type >= 0) interchangeable[type.id_type] = false;
  for (const Type& part : type.parts) set_apart(part, interchangeable);
}

bool commutes(const Model& model, const Statement& loop) {
  const auto sharing = has_verdict(loop) ? std::nullopt : sharing_in(model, loop);
  return sharing && std::ranges::all_of(
                        *sharing, [](const auto& entry) { return entry.second.kind <= Sharing::Kind::own_member; });
}

}  // namespace

bool has_verdict(const Statement& loop) {
  bool found = false;
  for_statements(loop.blocks[0], [&](const Statement& statement) {
    found = found || statement.kind == Statement::Kind::accept || statement.kind == Statement::Kind::reject;
  });
  return found;
}

std::vector<LoopTarget> targets_of(const Statement& loop) {
  std::set<LoopTarget> targets;
  for_statements(loop.blocks[0], [&](const Statement& statement) {
    if (statement.stores()) targets.insert(target_of(statement));
  });
  return {targets.begin(), targets.end()};
}

std::optional<std::map<LoopTarget, Sharing>> sharing_in(const Model& model, const Statement& loop) {
  using enum Sharing::Kind;
  std::map<LoopTarget, Sharing> found;
  for (const LoopTarget target : targets_of(loop)) {
    std::vector<Sharing> ways;
    for (int key = 0; !target.is_result && key < std::ssize(model.variables[target.index].keys); ++key)
      ways.push_back({own_key, key});
    ways.insert(ways.end(),
                {{own_member}, {adds}, {subtracts}, {joins}, {meets}, {maximises}, {minimises}, {overwrites}});
    const auto way =
        std::ranges::find_if(ways, [&](Sharing each) { return SharingTest(model, loop, target, each).passes(); });
    if (way == ways.end()) return std::nullopt;
    found[target] = *way;
  }
  return found;
}

std::vector<bool> interchangeable_ids(const Model& model) {
  std::vector<bool> interchangeable(model.id_types.size(), true);
  const auto inspect = [&](const Block& block) {
    for_statements(block, [&](const Statement& statement) {
      const bool has_own_order = statement.has_collection && statement.value.type.is_list();
      if (statement.kind == Statement::Kind::loop && !has_own_order && !commutes(model, statement))
        set_apart(statement.local.type, interchangeable);
    });
  };
  for (const Action& action : model.actions) {
    inspect(action.body);
    inspect(action.otherwise);
  }
  for (const Event& event : model.events) {
    inspect(event.body);
    if (event.check) inspect(event.check->body);
    for (const Handler& handler : event.safeguard_handlers) inspect(handler.body);
    for (const Handler& handler : event.orchestrator_handlers) inspect(handler.body);
  }
  return interchangeable;
}

}  // namespace orcheck::encode
