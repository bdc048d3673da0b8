#include "interpret/execute.hpp"

#include <span>

#include "interpret/initial_reads.hpp"
#include "interpret/search.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

const std::vector<Local> no_fields;

void store(Executor& executor, const Statement& statement, Frame& frame) {
  const Place& place = statement.place;
  const View view = executor.view();
  const std::vector<Value> keys = evaluate_all(view, frame, place.keys);
  const Value value = statement.kind == Statement::Kind::assign ? evaluate(view, frame, statement.value) : Value{};

  std::span<Value> targets;
  if (place.is_result) {
    if (executor.fields == nullptr) throw InternalFault("a result is assigned outside its operation");

    targets = std::span(frame).subspan(place.index, 1);
  } else {
    const Variable& variable = executor.model.variables[place.index];
    const CellRange range = cells_under(variable, keys);

    targets = std::span(executor.cells).subspan(range.first, range.count);
    // Whether an operation changes the world depends on the values that it overwrites.
    for (int cell = range.first; executor.fields != nullptr && range.contains(cell); ++cell)
      InitialReads::note_read(executor.model, cell);
  }

  const Type& type = type_of(executor.model, place, executor.fields != nullptr ? *executor.fields : no_fields);
  const auto part_of = [&](Value& whole) -> Value& {
    Value* const part = place_at(whole, place.path);
    ORCHECK_ASSERT(part != nullptr);
    return *part;
  };
  if (statement.has_condition) {
    // Binders may grow the frame, and so move a result.
    const auto target = [&]() -> Value& { return part_of(place.is_result ? frame[place.index] : targets.front()); };
    const auto fits = [&](const Value& candidate) {
      target() = candidate;
      return holds(executor.view(), frame, statement.value);
    };
    const Value before = target();
    if (fits(executor.choose(type)) ||
        any_value(type, fits,
                  type.holds(&Type::is_unbounded) ? landmarks(view, frame, statement.value) : std::vector<Int>()))
      return;
    target() = before;
    if (!executor.fault) executor.fault = Fault{&statement, keys};
  } else if (statement.kind == Statement::Kind::choose) {
    for (Value& target : targets) part_of(target) = executor.choose(type);
  } else if (type.contains(value)) {
    for (Value& target : targets) part_of(target) = value;
  } else if (!executor.fault) {
    executor.fault = Fault{&statement, keys, value};
  }
}

const Block& chosen_block(const Choose& choose, const Statement& either) {
  const Type indices{.kind = Type::Kind::integer, .range = {0, std::ssize(either.blocks) - 1}};
  return either.blocks[choose(indices).scalar.small()];
}

/// The `accept` or `reject` that the block reaches, or null.
const Statement* reach_verdict(const View& view, const Block& block, Frame& frame, std::vector<Branching>* path) {
  for (const Statement& statement : block) {
    const Statement* verdict = nullptr;
    switch (statement.kind) {
      case Statement::Kind::accept:
      case Statement::Kind::reject: return &statement;
      case Statement::Kind::let: set_local(frame, statement.local.slot, evaluate(view, frame, statement.value)); break;
      case Statement::Kind::branch: {
        const bool taken = holds(view, frame, statement.value);
        if (path != nullptr) path->push_back({&statement, frame, taken});
        verdict = reach_verdict(view, statement.blocks[taken ? 0 : 1], frame, path);
        break;
      }
      case Statement::Kind::loop:
        any_round(view, frame, statement.local, statement.collection(), [&] {
          verdict = reach_verdict(view, statement.blocks[0], frame, path);
          return verdict != nullptr;
        });
        break;
      case Statement::Kind::assign:
      case Statement::Kind::choose:
      case Statement::Kind::either: throw InternalFault("a check assigns or chooses");
    }
    if (verdict != nullptr) return verdict;
  }
  return nullptr;
}

}  // namespace

void Executor::run(const Block& block, Frame& frame) {
  for (const Statement& statement : block) {
    switch (statement.kind) {
      case Statement::Kind::assign:
      case Statement::Kind::choose: store(*this, statement, frame); break;
      case Statement::Kind::let:
        set_local(frame, statement.local.slot, evaluate(view(), frame, statement.value));
        break;
      case Statement::Kind::branch: run(statement.blocks[holds(view(), frame, statement.value) ? 0 : 1], frame); break;
      case Statement::Kind::loop:
        any_round(view(), frame, statement.local, statement.collection(), [&] {
          run(statement.blocks[0], frame);
          return false;
        });
        break;
      case Statement::Kind::either: run(chosen_block(choose, statement), frame); break;
      case Statement::Kind::accept:
      case Statement::Kind::reject: throw InternalFault("a verdict stands outside a check");
    }
  }
}

Decision run_check(const View& view, const Check& check, Frame frame, std::vector<Branching>* path) {
  Decision decision;
  decision.statement = reach_verdict(view, check.body, frame, path);
  decision.accepted = decision.statement != nullptr && decision.statement->kind == Statement::Kind::accept;
  if (decision.statement != nullptr && !decision.accepted) {
    const Reason& reason = decision.statement->reason;
    decision.reasons.push_back({reason.kind, reason.subject.index, evaluate_all(view, frame, reason.subject.args),
                                reason.clause, reason.diagnosis});
  }
  decision.frame = std::move(frame);
  return decision;
}

void run_handlers(Executor& executor, const std::vector<Handler>& handlers, const std::vector<Value>& fields) {
  for (const Handler& handler : handlers) {
    Frame frame = fields;
    if (holds(executor.view(), frame, handler.guard)) executor.run(handler.body, frame);
  }
}

Decision decide(const View& view, const Event& operation, const Frame& fields, const Assessment& assessment) {
  if (operation.check) return run_check(view, *operation.check, fields);
  if (view.model.ideal_safeguard && !assessment.certificate.complete()) return {false, assessment.true_reasons};
  return {};
}

void record(Executor& executor, State& state, int event, std::vector<Value> fields) {
  const Event& declared = executor.model.events[event];
  fields.resize(declared.fields.size());
  state.trace.record({event, fields, state.depth, time_in(executor.model, state.cells)});
  run_handlers(executor, declared.safeguard_handlers, fields);
}

}  // namespace orcheck::interpret
