#include "scenarios/random_run.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "interpret/interpreter.hpp"

namespace orcheck::scenarios {
namespace {

/// The same for types whose values are of one sort.
std::string sort_name(const Type& type) {
  return type.is_record() ? type.record->name
                          : fmt::format("{} {} {}", static_cast<int>(type.kind), type.id_type,
                                        type.parts.empty() ? "" : sort_name(type.element()));
}

void add_literals(const Expr& expr, std::set<Int>& literals) {
  if (expr.op == Expr::Op::constant && expr.type.kind == Type::Kind::integer && expr.value.is_finite())
    literals.insert(expr.value);
  if (expr.window > 0) literals.insert(expr.window);
  for_each_child(expr, [&](const Expr& child) { add_literals(child, literals); });
}

void add_literals(const Block& block, std::set<Int>& literals) {
  for (const Statement& statement : block) {
    add_literals(statement.value, literals);
    for (const Block& inner : statement.blocks) add_literals(inner, literals);
  }
}

std::vector<Int> literals_of(const Model& model) {
  std::set<Int> literals{0};
  for (const Definition& definition : model.definitions) add_literals(definition.body, literals);
  for (const Condition& condition : model.initially) add_literals(condition.holds, literals);
  for (const Action& action : model.actions) add_literals(action.guard, literals);
  for (const Authority& authority : model.authorities) {
    if (authority.granted_when) add_literals(*authority.granted_when, literals);
    literals.insert(authority.lifetime);
  }
  for (const Claim& claim : model.claims) literals.insert(claim.lifetime);
  for (const Event& event : model.events) {
    add_literals(event.guard, literals);
    if (event.check) add_literals(event.check->body, literals);
    for (const Handler& handler : event.safeguard_handlers) add_literals(handler.body, literals);
    for (const Clause& clause : event.policy) add_literals(clause.condition, literals);
  }
  return {literals.begin(), literals.end()};
}

/// How many conjuncts and instances of a condition are false.
int failures(const interpret::View& view, interpret::Frame& frame, const Expr& condition) {
  int count = 0;
  if (condition.op == Expr::Op::logical_and) {
    // A later conjunct may rely on an earlier one, so those after the first that fails count as failing.
    for (const Expr& conjunct : condition.args) count += count > 0 ? 1 : failures(view, frame, conjunct);
    return count;
  }
  if (interpret::holds(view, frame, condition)) return 0;
  if (condition.op != Expr::Op::forall || !condition.binder) return 1;
  interpret::any_round(view, frame, *condition.binder, condition.collection(), [&] {
    count += failures(view, frame, condition.args[0]);
    return false;
  });
  return count;
}

int failures(const Model& model, const interpret::State& state) {
  const interpret::View view = interpret::view_of(model, state);
  interpret::Frame frame;
  int count = 0;
  for (const Condition& condition : model.initially) count += failures(view, frame, condition.holds);
  return count;
}

}  // namespace

RandomRuns::RandomRuns(const Model& model, std::uint64_t seed)
    : model_(model), engine_(seed), literals_(literals_of(model)), recent_(model.id_types.size() + 1) {}

Int RandomRuns::any_scalar(const Type& type) {
  constexpr int word_bits = 60;
  const Int count = std::min(
      type.value_count(), type.is_unbounded() ? Int::power_of_two(static_cast<int>(1 + below(24))) : Int::infinity());
  Int position = 0;
  for (int bits = 0; bits < count.bit_width(); bits += word_bits) {
    position = position * Int::power_of_two(word_bits) + static_cast<std::int64_t>(engine_() >> (64 - word_bits));
  }
  return type.scalar_at(position % count);
}

Int RandomRuns::favoured_integer(const Type& type) {
  const std::vector<Int>& used = recent(type);
  const std::size_t source = below(used.empty() ? 2 : 5);
  Int near = 0;
  if (source == 0 && !type.is_unbounded()) near = below(2) == 0 ? type.range.lo : type.range.hi;
  if (source == 1) near = literals_[below(literals_.size())];
  if (source >= 2) near = used[below(used.size())];
  if (source == 4) near -= used[below(used.size())];  // What is left of a budget.
  return below(2) == 0 ? near : near + (below(2) == 0 ? 1 : -1);
}

Int RandomRuns::scalar(const Type& type) {
  if (type.kind == Type::Kind::id && !recent(type).empty() && below(3) > 0) {
    const Int id = recent(type)[below(recent(type).size())];
    if (type.has_scalar(id)) return id;
  }
  if (type.optional && !type.is_nominal() && below(4) == 0) return none_value;
  if (type.kind == Type::Kind::integer && below(4) > 0) {
    const Int integer = favoured_integer(type);
    if (type.has_scalar(integer)) return integer;
  }
  return any_scalar(type);
}

Value RandomRuns::value(const Type& type) {
  if (type.is_scalar()) return {scalar(type)};
  if (type.optional && below(4) == 0) return {none_value};
  std::vector<Value>& used = structures_[sort_name(type)];
  if (!type.is_set() && !used.empty() && below(2) == 0) {
    if (const Value& again = used[below(used.size())]; type.contains(again)) return again;
  }
  if (type.is_string())
    return type.value_at(static_cast<std::int64_t>(below(without_none(type).value_count().small())));
  if (!type.is_set()) {
    Value made{.parts = std::vector<Value>(type.is_list() ? below(type.range.hi.small() + 1) : type.parts.size())};
    for (std::size_t part = 0; part < made.parts.size(); ++part)
      made.parts[part] = value(type.parts[type.is_list() ? 0 : part]);
    return made;
  }
  std::vector<Value> members;
  const std::size_t density = below(4);  // In thirds, so that the empty set and the full one are common.
  for (const Value& member : type.element().values()) {
    if (below(3) < density) members.push_back(member);
  }
  return set_value(std::move(members));
}

std::vector<Value> RandomRuns::values(const std::vector<Local>& locals) {
  std::vector<Value> drawn;
  drawn.reserve(locals.size());
  for (const Local& local : locals) drawn.push_back(value(local.type));
  return drawn;
}

void RandomRuns::remember(const Type& type, const Value& value) {
  constexpr std::size_t kept = 4;
  if (value.is_none()) return;
  for (std::size_t part = 0; part < value.parts.size() && !type.is_set(); ++part)
    remember(type.parts[type.is_list() ? 0 : part], value.parts[part]);
  if (!type.is_scalar() && !type.is_set()) {
    std::vector<Value>& values = structures_[sort_name(type)];
    if (values.size() == kept) values.erase(values.begin());
    values.push_back(value);
  }
  if (type.kind != Type::Kind::id && type.kind != Type::Kind::integer) return;
  std::vector<Int>& used = recent(type);
  if (used.size() == kept) used.erase(used.begin());
  used.push_back(value.scalar);
}

std::optional<std::vector<Value>> RandomRuns::initial(const std::vector<Value>* fallback) {
  interpret::State state;
  std::vector<int> free_cells;
  for (const Variable& variable : model_.variables) {
    for (int i = 0; i < variable.cell_count; ++i) {
      state.cells.push_back(variable.initial ? *variable.initial : value(variable.type));
      if (!variable.initial) free_cells.push_back(variable.first_cell + i);
    }
  }
  int failing = failures(model_, state);
  const auto vary_one_cell = [&](bool may_worsen) {
    const int cell = free_cells[below(free_cells.size())];
    const Type& type = variable_of(model_, cell).type;
    Value former = std::exchange(state.cells[cell], value(type));
    const int now = failures(model_, state);
    if (now <= failing || may_worsen) {
      failing = now;
      remember(type, state.cells[cell]);
    } else {
      state.cells[cell] = std::move(former);
    }
  };
  const std::size_t tries = free_cells.empty() ? 0 : (fallback != nullptr ? 200 : 20'000) + 20 * free_cells.size();
  for (std::size_t i = 1; i <= tries && failing > 0; ++i) vary_one_cell(i % 100 == 0);
  if (failing == 0) return state.cells;
  if (fallback == nullptr) return std::nullopt;
  state.cells = *fallback;
  failing = 0;
  for (std::size_t i = 0; i < 2 * free_cells.size(); ++i) vary_one_cell(false);
  return state.cells;
}

std::optional<std::vector<Value>> RandomRuns::enabled_fields(const interpret::View& view, const Action& action) {
  constexpr int guesses = 4;
  std::vector<Value> fields;
  for (int guess = 0; guess < guesses; ++guess) {
    fields = values(fields_of(model_, action));
    if (interpret::passes_guards(view, action, fields)) return fields;
    if (action.params.empty()) return std::nullopt;
  }
  // The search always finds the same arguments, so each in turn is drawn again and kept if the rest can follow it.
  std::vector<interpret::FixedArgument> fixed;
  std::optional<std::vector<Value>> arguments = interpret::find_arguments(view, action, fixed);
  if (!arguments) return std::nullopt;
  for (int slot = 0; slot < std::ssize(action.params); ++slot) {
    fixed.push_back({slot, value(action.params[slot].type)});
    if (auto other = interpret::find_arguments(view, action, fixed)) arguments = std::move(other);
    fixed.back().value = (*arguments)[slot];
  }
  std::ranges::move(*arguments, fields.begin());
  return fields;
}

std::optional<TakenMove> RandomRuns::move(const interpret::Moment& moment, int action) {
  std::optional<std::vector<Value>> fields = enabled_fields(moment.view, model_.actions[action]);
  return fields ? move_like(moment, {action, std::move(*fields)}) : std::nullopt;
}

std::optional<TakenMove> RandomRuns::move_like(const interpret::Moment& moment, Move move) {
  const Action& declared = model_.actions[move.action];
  if (declared.kind == Action::Kind::attempt && move.context.empty()) move.context = values(model_.context);
  const std::vector<Value> given = std::exchange(move.choices, {});
  const interpret::Choose choose = [&](const Type& type) {
    const std::size_t next = move.choices.size();
    return move.choices.emplace_back(next < given.size() && type.contains(given[next]) ? given[next] : value(type));
  };
  std::optional<interpret::Outcome> outcome =
      interpret::take_step(moment, move.action, move.fields, choose, move.context);
  if (!outcome) return std::nullopt;
  const std::vector<Local>& locals = fields_of(model_, declared);
  for (std::size_t i = 0; i < locals.size(); ++i) remember(locals[i].type, outcome->fields[i]);
  return TakenMove{std::move(move), std::move(*outcome)};
}

std::optional<TakenMove> RandomRuns::move(const interpret::State& state) {
  const interpret::Moment moment(model_, state);
  std::vector<int> untried(model_.actions.size());
  std::iota(untried.begin(), untried.end(), 0);
  while (!untried.empty()) {
    std::swap(untried[below(untried.size())], untried.back());
    if (std::optional<TakenMove> taken = move(moment, untried.back())) return taken;
    untried.pop_back();
  }
  return std::nullopt;
}

Run RandomRuns::run(std::vector<Value> initial, int steps) {
  Run run{std::move(initial)};
  for (interpret::State state{run.initial}; std::ssize(run.moves) < steps;) {
    std::optional<TakenMove> taken = move(state);
    if (!taken) break;
    run.moves.push_back(std::move(taken->move));
    if (taken->outcome.faulty()) break;
    state = std::move(taken->outcome.next);
  }
  return run;
}

}  // namespace orcheck::scenarios
