#include "scenarios/conform/free_choice.hpp"
#include "interpret/interpreter.hpp"
#include "model/compare/footprint.hpp"

#include <algorithm>
#include <set>

namespace orcheck::scenarios {
namespace {

/// The variables that a `check` reads, and those that are read by a handler that writes one of these.
class DecidingVariables {
 public:
  explicit DecidingVariables(const Model& model) : model_(model) {
    for (const Event& event : model.events) {
      if (event.check) add_reads(event.check->body);
    }
    for (std::size_t known = 0; known != variables_.size();) {
      known = variables_.size();
      for (const Event& event : model.events) {
        for (const Handler& handler : event.safeguard_handlers) add_reads(handler);
      }
    }
  }

  bool has(int variable) const { return variables_.contains(variable); }

  const Statement* first_choice(const Block& block) const {
    for (const Statement& statement : block) {
      const bool chooses = statement.kind == Statement::Kind::choose || statement.kind == Statement::Kind::either;
      if (chooses && writes_one(statement)) return &statement;
      for (const Block& inner : statement.blocks) {
        if (const Statement* choice = first_choice(inner)) return choice;
      }
    }
    return nullptr;
  }

 private:
  bool writes_one(const Block& block) const {
    return std::ranges::any_of(block, [&](const Statement& statement) { return writes_one(statement); });
  }

  bool writes_one(const Statement& statement) const {
    return statement.stores()
               ? has(statement.place.index)
               : std::ranges::any_of(statement.blocks, [&](const Block& inner) { return writes_one(inner); });
  }

  void add_reads(const Handler& handler) {
    if (!writes_one(handler.body)) return;
    add_reads(handler.guard);
    add_reads(handler.body);
  }

  void add_reads(const Block& block) {
    for (const Statement& statement : block) {
      add_reads(statement.value);
      for (const Expr& key : statement.place.keys) add_reads(key);
      for (const Expr& argument : statement.reason.subject.args) add_reads(argument);
      for (const Block& inner : statement.blocks) add_reads(inner);
    }
  }

  void add_reads(const Expr& expr) {
    if (expr.op == Expr::Op::variable || expr.op == Expr::Op::proposed) variables_.insert(expr.index);
    if (expr.op == Expr::Op::call && definitions_.insert(expr.index).second) {
      add_reads(model_.definitions[expr.index].body);
    }
    for_each_child(expr, [this](const Expr& child) { add_reads(child); });
  }

  const Model& model_;
  std::set<int> variables_;
  std::set<int> definitions_;
};

bool starts_freely(const Variable& variable) { return variable.owner == Owner::safeguard && !variable.initial; }

/// Up to the first step that cannot be taken.
std::vector<bool> verdicts_of(const Model& model, const Run& run) {
  std::vector<bool> verdicts;
  interpret::State state{run.initial};
  for (const Move& move : run.moves) {
    std::optional<interpret::Outcome> outcome = interpret::take_move(model, state, move);
    if (!outcome) break;
    verdicts.push_back(outcome->decision.accepted);
    state = std::move(outcome->next);
  }
  return verdicts;
}

[[noreturn]] void refuse(const Location& place) {
  throw InputError(place, "the safeguard chooses freely here, so an attempt has no single verdict to compare with",
                   "give it a fixed value, or let the world choose and the safeguard read that");
}

}  // namespace

void require_single_verdicts(const Model& model) {
  const DecidingVariables deciding(model);
  Footprint constrained(model);
  for (const Condition& condition : model.initially) constrained.add(condition.holds);
  for (int index = 0; index < std::ssize(model.variables); ++index) {
    const Variable& variable = model.variables[index];
    if (starts_freely(variable) && deciding.has(index) && constrained.reads.contains(variable.name))
      refuse(variable.location);
  }
  for (const Event& event : model.events) {
    for (const Handler& handler : event.safeguard_handlers) {
      if (const Statement* choice = deciding.first_choice(handler.body)) refuse(choice->location);
    }
  }
}

void require_single_verdicts(const Model& model, const Run& run) {
  for (const Variable& variable : model.variables) {
    if (!starts_freely(variable)) continue;
    const Int count = variable.type.value_count();
    for (const Int position : {Int(0), count.is_finite() ? count - 1 : 1}) {
      Run other = run;
      std::fill_n(other.initial.begin() + variable.first_cell, variable.cell_count, variable.type.value_at(position));
      if (verdicts_of(model, other) != verdicts_of(model, run)) refuse(variable.location);
    }
  }
}

}  // namespace orcheck::scenarios
