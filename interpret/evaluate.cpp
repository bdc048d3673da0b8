#include "interpret/evaluate.hpp"

#include <algorithm>
#include <iterator>

#include "interpret/bases.hpp"
#include "interpret/diagnostics.hpp"
#include "interpret/enabled.hpp"
#include "interpret/initial_reads.hpp"
#include "interpret/queries.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

#include "support/task.hpp"

namespace orcheck::interpret {
namespace {

using Op = Expr::Op;

Value truth(bool value) { return {value ? 1 : 0}; }

Value arithmetic(const View& view, Frame& frame, const Expr& expr) {
  const Int left = evaluate(view, frame, expr.args[0]).scalar;
  const Int right = evaluate(view, frame, expr.args[1]).scalar;
  switch (expr.op) {
    case Op::add: return {left + right};
    case Op::subtract: return {left - right};
    case Op::multiply: return {left * right};
    case Op::divide: return {left / right};
    case Op::modulo: return {left % right};
    case Op::min: return {std::min(left, right)};
    default: return {std::max(left, right)};
  }
}

Value set_literal(const View& view, Frame& frame, const Expr& expr) {
  Value set;
  for (const Expr& element : expr.args) set.members.push_back(evaluate(view, frame, element).scalar);
  std::ranges::sort(set.members);
  set.members.erase(std::unique(set.members.begin(), set.members.end()), set.members.end());
  return set;
}

Value set_operation(const View& view, Frame& frame, const Expr& expr) {
  const Value left = evaluate(view, frame, expr.args[0]);
  const Value right = evaluate(view, frame, expr.args[1]);
  Value set;
  if (expr.op == Op::set_union) {
    std::ranges::set_union(left.members, right.members, std::back_inserter(set.members));
  } else {
    std::ranges::set_difference(left.members, right.members, std::back_inserter(set.members));
  }
  return set;
}

Value over_binder(const View& view, Frame& frame, const Expr& expr) {
  const Local& binder = *expr.binder;
  Int total = 0;
  for (Int position = 0, count = binder.type.scalar_count(); position < count; position += 1) {
    this_task::checkpoint();
    set_local(frame, binder.slot, {binder.type.scalar_at(position)});
    const Int term = evaluate(view, frame, expr.args[0]).scalar;
    if (expr.op == Op::forall && term == 0) return truth(false);
    if (expr.op == Op::exists && term != 0) return truth(true);
    total += term;
  }
  return expr.op == Op::total ? Value{total} : truth(expr.op == Op::forall);
}

Value read_cell(const View& view, Frame& frame, const Expr& expr) {
  const std::vector<Value>* cells = expr.op == Op::proposed ? view.proposed : &view.cells;
  if (cells == nullptr) throw InternalFault("a primed variable is read outside an attempt");
  const int cell = cells_under(view.model.variables[expr.index], evaluate_all(view, frame, expr.args)).first;
  InitialReads::note_read(view.model, cell);
  return (*cells)[cell];
}

bool was_rejected(const View& view, ReasonKind kind) {
  if (view.reasons == nullptr) throw InternalFault("'rejected' is asked outside the 'else' of a call");
  return std::ranges::any_of(*view.reasons, [&](const GivenReason& reason) { return reason.kind == kind; });
}

}  // namespace

void set_local(Frame& frame, int slot, Value value) {
  if (slot >= std::ssize(frame)) frame.resize(slot + 1);
  frame[slot] = std::move(value);
}

Value evaluate(const View& view, Frame& frame, const Expr& expr) {
  const auto is_true = [&](const Expr& operand) { return holds(view, frame, operand); };
  const auto arguments = [&] { return evaluate_all(view, frame, expr.args); };
  switch (expr.op) {
    case Op::constant: return {expr.value};
    case Op::local:
      if (expr.index >= std::ssize(frame)) throw InternalFault("a local is read before it is bound");
      return frame[expr.index];
    case Op::variable:
    case Op::proposed: return read_cell(view, frame, expr);
    case Op::context:
      if (view.context == nullptr || expr.index >= std::ssize(*view.context)) {
        throw InternalFault("the context is read where there is none");
      }
      return (*view.context)[expr.index];
    case Op::call: {
      Frame inner = arguments();
      return evaluate(view, inner, view.model.definitions[expr.index].body);
    }

    case Op::logical_not: return truth(!is_true(expr.args[0]));
    case Op::logical_and: return truth(std::ranges::all_of(expr.args, is_true));
    case Op::logical_or: return truth(std::ranges::any_of(expr.args, is_true));
    case Op::implies: return truth(!is_true(expr.args[0]) || is_true(expr.args[1]));
    case Op::iff: return truth(is_true(expr.args[0]) == is_true(expr.args[1]));
    case Op::conditional: return evaluate(view, frame, expr.args[is_true(expr.args[0]) ? 1 : 2]);
    case Op::forall:
    case Op::exists:
    case Op::total: return over_binder(view, frame, expr);
    case Op::compare: {
      const Value left = evaluate(view, frame, expr.args[0]);
      return truth(compare_values(expr.compare, left, evaluate(view, frame, expr.args[1]), expr.args[1].type.is_set));
    }

    case Op::negate: return {-evaluate(view, frame, expr.args[0]).scalar};
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::modulo:
    case Op::min:
    case Op::max: return arithmetic(view, frame, expr);

    case Op::set_literal: return set_literal(view, frame, expr);
    case Op::set_union:
    case Op::set_difference: return set_operation(view, frame, expr);
    case Op::size: return {std::ssize(evaluate(view, frame, expr.args[0]).members)};

    case Op::seen:
    case Op::count:
    case Op::sum:
    case Op::last:
    case Op::just: return answer_query(view, frame, expr);

    case Op::current: return truth(claim_status(view, expr.index, arguments()).current());
    case Op::stale: return truth(claim_status(view, expr.index, arguments()).stale());
    case Op::reliable: return truth(is_reliable(view, expr.index, arguments()));
    case Op::status: return {static_cast<int>(status_in(view, expr.base, atom_of(view.model, expr, arguments())))};
    case Op::diagnosed: {
      const std::optional<int> claim = find_claim(view.model, expr.index, arguments());
      return truth(claim && is_diagnosed(view, *claim, expr.diagnosis));
    }
    case Op::granted: return truth(is_granted(view, expr.index, arguments()));
    case Op::enabled:
      return truth(std::ranges::any_of(
          expr.actions, [&](int action) { return find_arguments(view, view.model.actions[action], {}).has_value(); }));
    case Op::rejected: return truth(was_rejected(view, expr.reason));
  }
  throw InternalFault("an expression of an unknown kind");
}

std::vector<Value> evaluate_all(const View& view, Frame& frame, const std::vector<Expr>& exprs) {
  std::vector<Value> values;
  values.reserve(exprs.size());
  for (const Expr& expr : exprs) values.push_back(evaluate(view, frame, expr));
  return values;
}

bool holds(const View& view, Frame& frame, const Expr& condition) {
  return evaluate(view, frame, condition).scalar != 0;
}

bool compare_values(Compare compare, const Value& left, const Value& right, bool right_is_set) {
  switch (compare) {
    case Compare::equal: return left == right;
    case Compare::not_equal: return left != right;
    case Compare::less: return left.scalar < right.scalar;
    case Compare::greater: return left.scalar > right.scalar;
    case Compare::less_equal:
      return right_is_set ? std::ranges::includes(right.members, left.members) : left.scalar <= right.scalar;
    case Compare::greater_equal:
      return right_is_set ? std::ranges::includes(left.members, right.members) : left.scalar >= right.scalar;
    case Compare::in: return std::ranges::binary_search(right.members, left.scalar);
    case Compare::not_in: return !std::ranges::binary_search(right.members, left.scalar);
  }
  throw InternalFault("a comparison of an unknown kind");
}

}  // namespace orcheck::interpret
