#include "monitor/partial_evaluator.hpp"

#include <fmt/format.h>

#include "interpret/evaluate.hpp"
#include "model/spelling.hpp"
#include "monitor/beliefs.hpp"
#include "monitor/rounds.hpp"
#include "monitor/variables.hpp"
#include "monitor/words.hpp"
#include "support/errors.hpp"

namespace orcheck::monitor {
namespace {

using Op = Expr::Op;

/// An `and` or an `or`, part by part. Where one part settles it, only that part's notes are kept.
class Junction {
 public:
  Junction(const PartialEvaluator& evaluator, bool is_and)
      : outer_(evaluator.notes), inner_(evaluator), is_and_(is_and) {
    if (outer_ != nullptr) inner_.notes = &part_;
  }

  const PartialEvaluator& evaluator() const { return inner_; }

  /// Says whether to go on.
  bool add(Truth part) {
    constexpr std::size_t most_facts = 8;
    const Truth conjunct = is_and_ ? part : !part;
    if (outer_ != nullptr) {
      if (conjunct.is_false() || (conjunct.unknown && all_.is_true())) kept_ = {};
      if (conjunct.is_false() || (all_.is_true() && kept_.facts.size() < most_facts)) append(kept_, part_);
      part_ = {};
    }
    all_ = all_ & conjunct;
    return !all_.is_false();
  }

  Partial result() {
    if (outer_ != nullptr) append(*outer_, kept_);
    return Partial(is_and_ ? all_ : !all_);
  }

 private:
  static void append(Notes& notes, const Notes& more) {
    notes.facts.insert(notes.facts.end(), more.facts.begin(), more.facts.end());
    notes.steps.insert(notes.steps.end(), more.steps.begin(), more.steps.end());
    notes.events.insert(notes.events.end(), more.events.begin(), more.events.end());
  }

  Notes* outer_;
  PartialEvaluator inner_;
  bool is_and_;
  Truth all_ = true;
  Notes part_;
  Notes kept_;
};

Partial junction(const PartialEvaluator& evaluator, Partials& frame, const Expr& expr) {
  Junction parts(evaluator, expr.op == Op::logical_and);
  for (const Expr& arg : expr.args) {
    const Truth part = parts.evaluator().holds(frame, arg);
    if (!parts.add(expr.op == Op::implies && &arg == &expr.args.front() ? !part : part)) break;
  }
  return parts.result();
}

Partial binder(const PartialEvaluator& evaluator, Partials& frame, const Expr& expr) {
  const Local& bound = *expr.binder;
  if (expr.op == Op::total) {
    Interval total{0, 0};
    Unknown unknown;
    evaluator.for_each(frame, bound, expr.collection(), [&](Truth is_there) {
      const Partial term = evaluator.quiet().value(frame, expr.args[0]);
      total = total + term.range() * Interval{is_there.unknown ? 0 : 1, is_there.unknown ? Int::infinity() : 1};
      if (is_there.unknown && !unknown) unknown = is_there.unknown;
      if (term.unknown) unknown = term.unknown;
      return true;
    });
    Partial result(unknown, total);
    if (evaluator.notes != nullptr)
      evaluator.note(quoted(expr.location) + " is " + partial_text(evaluator, expr.type, result));
    return result;
  }
  Junction parts(evaluator, expr.op == Op::forall);
  parts.evaluator().for_each(frame, bound, expr.collection(), [&](Truth is_there) {
    const Truth holds = parts.evaluator().holds(frame, expr.args[0]);
    return parts.add(expr.op == Op::forall ? holds | !is_there : holds & is_there);
  });
  return parts.result();
}

Partial conditional(const PartialEvaluator& evaluator, Partials& frame, const Expr& expr) {
  const Truth condition = evaluator.holds(frame, expr.args[0]);
  if (!condition.unknown) return evaluator.value(frame, expr.args[condition.value ? 1 : 2]);
  const Partial then = evaluator.quiet().value(frame, expr.args[1]);
  const Partial otherwise = evaluator.quiet().value(frame, expr.args[2]);
  return either_of(expr.type, then, otherwise, condition.unknown);
}

Partial of_structures(const Expr& operation, const Partials& args) {
  const bool has_first = operation.op == Op::first && !args[0].unknown && !args[0].value.parts.empty();
  if (const Unknown unknown = first_unknown(args); unknown && !has_first) return Partial(unknown);
  return Partial(interpret::of_structures(operation, values_of(args)));
}

/// `min` or `max` of symbols.
Partial extreme(const Expr& expr, const Partial& left, const Partial& right) {
  const Truth is_lower = compare_partials(Compare::less, left, right, expr.type, expr.order);
  return is_lower.unknown ? Partial(is_lower.unknown) : is_lower.value == (expr.op == Op::min) ? left : right;
}

bool is_of_safeguard(const PartialEvaluator& evaluator, const Expr& expr) {
  return evaluator.safeguard != nullptr && (expr.op == Op::variable || expr.op == Op::proposed) &&
         evaluator.model.variables[expr.index].owner == Owner::safeguard;
}

Partial noted(const PartialEvaluator& evaluator, const Expr& expr, Partial value) {
  if (evaluator.notes != nullptr && expr.location.file)
    evaluator.note(fmt::format("{} is {}", expr.location.text(), partial_text(evaluator, expr.type, value)));
  return value;
}

}  // namespace

Partial PartialEvaluator::value(Partials& frame, const Expr& expr) const {
  const auto arg = [&](int index) { return value(frame, expr.args[index]); };
  const auto of_two = [&](auto operation) {
    const Partial left = arg(0);
    const Partial right = arg(1);
    return Partial(left.unknown ? left.unknown : right.unknown, operation(left.range(), right.range()));
  };
  switch (expr.op) {
    case Op::constant: return Partial(expr.constant());
    case Op::local: return noted(*this, expr, frame[expr.index]);
    case Op::variable:
    case Op::proposed: {
      if (expr.index == model.clock) return noted(*this, expr, history.now());
      if (is_of_safeguard(*this, expr))
        return noted(*this, expr, safeguard->read(expr.index, arguments(frame, expr.args)));
      const bool is_number = expr.type.kind == Type::Kind::integer && !expr.type.optional;
      const Unknown unseen{Unknown::Cause::world, expr.index};
      return noted(*this, expr, Partial(unseen, is_number ? expr.type.range : Interval::everything()));
    }
    case Op::context:
      return context != nullptr ? Partial((*context)[expr.index])
                                : Partial(Unknown{Unknown::Cause::context, expr.index});
    case Op::call: {
      Partials inner = arguments(frame, expr.args);
      return value(inner, model.definitions[expr.index].body);
    }
    case Op::logical_not: return Partial(!holds(frame, expr.args[0]));
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies: return junction(*this, frame, expr);
    case Op::conditional: return conditional(*this, frame, expr);
    case Op::forall:
    case Op::exists:
    case Op::total: return binder(*this, frame, expr);
    case Op::iff:
    case Op::compare: {
      const Partial left = arg(0);
      const Compare compare = expr.op == Op::iff ? Compare::equal : expr.compare;
      // A set of the safeguard is not copied for this, as it may grow with the run.
      if (const Expr& set = expr.args[1]; is_membership(compare) && set.type.is_set() && is_of_safeguard(*this, set)) {
        Partials keys = arguments(frame, set.args);
        keys.push_back(left);
        const Truth is_in = safeguard->read(set.index, keys).truth();
        return noted(*this, expr, Partial(compare == Compare::in ? is_in : !is_in));
      }
      return Partial(compare_partials(compare, left, arg(1), expr.args[1].type, expr.order));
    }
    case Op::negate: {
      const Partial operand = arg(0);
      return Partial(operand.unknown, Interval{0, 0} - operand.range());
    }
    case Op::add: return of_two(std::plus());
    case Op::subtract: return of_two(std::minus());
    case Op::multiply: return of_two(std::multiplies());
    case Op::divide: return of_two([](Interval a, Interval b) { return a / b.lo; });
    case Op::modulo: return of_two([](Interval a, Interval b) { return a % b.lo; });
    case Op::min:
      if (!expr.order.empty()) return extreme(expr, arg(0), arg(1));
      return of_two([](Interval a, Interval b) { return Interval{std::min(a.lo, b.lo), std::min(a.hi, b.hi)}; });
    case Op::max:
      if (!expr.order.empty()) return extreme(expr, arg(0), arg(1));
      return of_two([](Interval a, Interval b) { return Interval{std::max(a.lo, b.lo), std::max(a.hi, b.hi)}; });
    case Op::set_literal:
    case Op::set_union:
    case Op::set_difference:
    case Op::set_intersection:
    case Op::record:
    case Op::list_literal:
    case Op::concatenation:
    case Op::first:
    case Op::rest:
    case Op::size: {
      Partials args;
      for (const Expr& one : expr.args) args.push_back(value(frame, one));
      return of_structures(expr, args);
    }
    case Op::field: return noted(*this, expr, of_structures(expr, arguments(frame, expr.args)));
    case Op::seen:
    case Op::count:
    case Op::sum:
    case Op::last:
    case Op::just: return query(frame, expr);
    case Op::current: return Partial(claim(expr.index, arguments(frame, expr.args)).now);
    case Op::stale: {
      const Witnessing witnessing = claim(expr.index, arguments(frame, expr.args));
      return Partial(witnessing.ever & !witnessing.now);
    }
    case Op::reliable: return Partial(reliable(expr.index, arguments(frame, expr.args)));
    case Op::granted: return Partial(granted(expr.index, arguments(frame, expr.args)));
    case Op::status:
    case Op::diagnosed: return noted(*this, expr, beliefs->answer(quiet(), expr, arguments(frame, expr.args)));
    case Op::enabled:
    case Op::rejected: break;
  }
  throw InternalFault("a specification asks what only an orchestrator or a property can");
}

Partials PartialEvaluator::arguments(Partials& frame, const std::vector<Expr>& exprs) const {
  const PartialEvaluator silent = quiet();
  Partials values;
  values.reserve(exprs.size());
  for (const Expr& expr : exprs) values.push_back(silent.value(frame, expr));
  return values;
}

void PartialEvaluator::for_each(Partials& frame, const Local& variable, const Expr* collection,
                                const std::function<bool(Truth)>& visit) const {
  const auto goes_on = [&](Partial element, Truth is_there) {
    bind_local(frame, variable, std::move(element));
    return visit(is_there);
  };
  if (collection != nullptr) {
    const Partial elements = quiet().value(frame, *collection);
    // One element of which nothing is known stands for any number of them.
    if (elements.unknown) return void(goes_on(Partial(elements.unknown), Truth(elements.unknown)));
    for (const Value& element : ordered_members(collection->type, elements.value)) {
      if (!goes_on(Partial(element), true)) break;
    }
    return;
  }
  const int outer = other_ids;
  const Type type = with_ids_of_run(variable.type);
  for (Int position = 0, count = type.value_count(); position < count; position += 1) {
    const Value value = type.value_at(position);
    Truth is_there = true;
    for_each_scalar(type, value, [&](const Type& part, Int id) {
      if (part.kind == Type::Kind::id && id >= id_counts[part.id_type])
        is_there = Truth(Unknown{Unknown::Cause::other_ids, part.id_type});
    });
    if (!goes_on(Partial(value), is_there)) break;
  }
  other_ids = outer;
}

Type PartialEvaluator::with_ids_of_run(Type type) const {
  if (type.kind == Type::Kind::id)
    type.range.hi = id_counts[type.id_type] + (model.id_types[type.id_type].was_open ? ++other_ids : 0) - 1;
  for (Type& part : type.parts) part = with_ids_of_run(std::move(part));
  return type;
}

void PartialEvaluator::for_all(Partials& frame, std::span<const Loop> loops, const std::function<void(Truth)>& visit,
                               Truth is_there) const {
  if (loops.empty()) return visit(is_there);
  for_each(frame, loops.front().variable, loops.front().collection(), [&](Truth is_this_there) {
    for_all(frame, loops.subspan(1), visit, is_there & is_this_there);
    return true;
  });
}

Unknown PartialEvaluator::outgrown() const {
  for (int type = 0; type < std::ssize(id_counts); ++type) {
    if (id_counts[type] > model.id_types[type].size) return {Unknown::Cause::many_ids, type};
  }
  return {};
}

Unknown PartialEvaluator::outnumbered(const Type& type) const {
  if (type.kind == Type::Kind::id && !model.id_types[type.id_type].was_open &&
      history.id_total(type.id_type) > id_counts[type.id_type])
    return {Unknown::Cause::many_ids, type.id_type};
  for (const Type& part : type.parts) {
    if (const Unknown unknown = outnumbered(part)) return unknown;
  }
  return {};
}

void PartialEvaluator::note(std::string fact, std::initializer_list<Position> steps) const {
  notes->facts.push_back(std::move(fact));
  std::ranges::copy_if(steps, std::back_inserter(notes->steps), [](Position step) { return step >= 0; });
}

}  // namespace orcheck::monitor
