#include "interpret/evaluate.hpp"

#include <algorithm>
#include <iterator>

#include "interpret/bases.hpp"
#include "interpret/diagnostics.hpp"
#include "interpret/initial_reads.hpp"
#include "interpret/interpreter.hpp"
#include "interpret/queries.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

#include <map>
#include "support/task.hpp"

namespace orcheck::interpret {
struct ConstantFolding {
  int steps_left = 20'000'000;
  std::map<std::pair<int, Frame>, Value> calls;
};

namespace {

using Op = Expr::Op;

Value truth(bool value) { return {value ? 1 : 0}; }

struct NotConstant {};

/// What fills the slots that a binder skips.
Value unbound() { return {Int::infinity()}; }

Value call(const View& view, int definition, Frame arguments) {
  const Expr& body = view.model.definitions[definition].body;
  if (view.folding == nullptr) return evaluate(view, arguments, body);
  // Definitions that each call the one before twice would otherwise take exponential time.
  std::pair key(definition, arguments);
  if (const auto known = view.folding->calls.find(key); known != view.folding->calls.end()) return known->second;
  const Value result = evaluate(view, arguments, body);
  return view.folding->calls[std::move(key)] = result;
}

Value over_binder(const View& view, Frame& frame, const Expr& expr) {
  Int total = 0;
  const bool is_settled = any_round(view, frame, *expr.binder, expr.collection(), [&] {
    const Int term = evaluate(view, frame, expr.args[0]).scalar;
    total += term;
    return expr.op == Op::forall ? term == 0 : expr.op == Op::exists && term != 0;
  });
  return expr.op == Op::total ? Value{total} : truth(is_settled == (expr.op == Op::exists));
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
  if (slot >= std::ssize(frame)) frame.resize(slot + 1, unbound());
  frame[slot] = std::move(value);
}

Value evaluate(const View& view, Frame& frame, const Expr& expr) {
  const auto is_true = [&](const Expr& operand) { return holds(view, frame, operand); };
  const auto arguments = [&] { return evaluate_all(view, frame, expr.args); };
  const auto of_two = [&](auto operation) {
    const Int left = evaluate(view, frame, expr.args[0]).scalar;
    return Value{operation(left, evaluate(view, frame, expr.args[1]).scalar)};
  };
  if (view.folding != nullptr) {
    const bool is_unbound = expr.op == Op::local && (expr.index >= std::ssize(frame) || frame[expr.index] == unbound());
    if (--view.folding->steps_left < 0 || is_unbound || reads_run(expr.op)) throw NotConstant{};
  }
  switch (expr.op) {
    case Op::constant: return expr.constant();
    case Op::local: ORCHECK_ASSERT(expr.index < std::ssize(frame)); return frame[expr.index];
    case Op::variable:
    case Op::proposed: return read_cell(view, frame, expr);
    case Op::context:
      if (view.context == nullptr || expr.index >= std::ssize(*view.context)) {
        throw InternalFault("the context is read where there is none");
      }
      return (*view.context)[expr.index];
    case Op::call: return call(view, expr.index, arguments());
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
      return truth(
          compare_values(expr.compare, left, evaluate(view, frame, expr.args[1]), expr.args[1].type, expr.order));
    }

    case Op::negate: return {-evaluate(view, frame, expr.args[0]).scalar};
    case Op::add: return of_two(std::plus());
    case Op::subtract: return of_two(std::minus());
    case Op::multiply: return of_two(std::multiplies());
    case Op::divide: return of_two(std::divides());
    case Op::modulo: return of_two(std::modulus());
    case Op::min:
    case Op::max: {
      const std::vector<Value> both = arguments();
      return both[compare_values(Compare::less, both[0], both[1], expr.type, expr.order) == (expr.op == Op::min) ? 0
                                                                                                                 : 1];
    }
    case Op::set_literal:
    case Op::set_union:
    case Op::set_difference:
    case Op::set_intersection:
    case Op::record:
    case Op::field:
    case Op::list_literal:
    case Op::concatenation:
    case Op::first:
    case Op::rest:
    case Op::size: return of_structures(expr, arguments());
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

std::optional<Value> evaluate_constant(const Model& model, const Expr& expr, std::span<const Value> frame) {
  const State none;
  ConstantFolding folding;
  View view = view_of(model, none);
  view.folding = &folding;
  try {
    Frame locals(frame.begin(), frame.end());
    return evaluate(view, locals, expr);
  } catch (const NotConstant&) {
    return std::nullopt;
  }
}

bool any_round(const View& view, Frame& frame, const Local& variable, const Expr* collection,
               const std::function<bool()>& wanted) {
  const auto is_wanted = [&](Value value) {
    this_task::checkpoint();
    set_local(frame, variable.slot, std::move(value));
    return wanted();
  };
  if (collection != nullptr) {
    std::vector<Value> elements = evaluate(view, frame, *collection).parts;
    if (collection->type.is_set()) std::ranges::stable_sort(elements, std::bind_front(&Type::precedes, &variable.type));
    return std::ranges::any_of(elements, is_wanted);
  }
  const Int count = variable.type.value_count();
  if (!count.is_finite() && view.folding != nullptr) throw NotConstant{};
  ORCHECK_ASSERT(count.is_finite());
  for (Int position = 0; position < count; position += 1) {
    if (is_wanted(variable.type.value_at(position))) return true;
  }
  return false;
}

void for_each_round(const View& view, Frame& frame, std::span<const Loop> loops, const std::function<void()>& visit) {
  if (loops.empty()) return visit();
  any_round(view, frame, loops.front().variable, loops.front().collection(), [&] {
    for_each_round(view, frame, loops.subspan(1), visit);
    return false;
  });
}

Value of_structures(const Expr& operation, std::vector<Value> arguments) {
  if (operation.op == Op::set_literal) return set_value(std::move(arguments));
  if (operation.op == Op::record || operation.op == Op::list_literal) return {.parts = std::move(arguments)};
  const std::vector<Value>& left = arguments.front().parts;
  const std::vector<Value>& right = arguments.back().parts;
  Value made;
  const auto into = std::back_inserter(made.parts);
  switch (operation.op) {
    case Op::field: return part_at(arguments.front(), {&operation.index, 1});
    case Op::first: return left.empty() ? arguments.back() : left.front();
    case Op::size: return {std::ssize(left)};
    case Op::rest: std::copy(left.begin() + (left.empty() ? 0 : 1), left.end(), into); break;
    case Op::concatenation: std::ranges::copy(right, std::ranges::copy(left, into).out); break;
    case Op::set_union: std::ranges::set_union(left, right, into); break;
    case Op::set_difference: std::ranges::set_difference(left, right, into); break;
    case Op::set_intersection: std::ranges::set_intersection(left, right, into); break;
    default: throw InternalFault("this is no operation on sets, lists or records");
  }
  return made;
}

}  // namespace orcheck::interpret
