#include "scenarios/conform/cut_down.hpp"

#include <algorithm>

#include "interpret/interpreter.hpp"

namespace orcheck::scenarios {
namespace {

Value simplest(const Type& type) {
  if (!type.is_scalar()) return type.value_at(0);
  return {type.kind == Type::Kind::integer ? type.range.clamp(0) : type.scalar_at(0)};
}

/// Values to try instead of this one, the simplest first.
std::vector<Value> simpler(const Type& type, const Value& value) {
  const Value least = simplest(type);
  if (value == least) return {};
  std::vector<Value> values{least};
  for (std::size_t part = 0; part < value.parts.size(); ++part) {
    if (type.is_collection()) {
      std::vector<Value>& fewer = values.emplace_back(value).parts;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(part));
    }
    if (type.is_set()) continue;
    for (Value& other : simpler(type.parts[type.is_list() ? 0 : part], value.parts[part]))
      values.emplace_back(value).parts[part] = std::move(other);
  }
  if (type.kind == Type::Kind::integer && !value.is_none()) {
    const Int sign = value.scalar > least.scalar ? 1 : -1;
    for (Int gap = (value.scalar - least.scalar) * sign / 2; gap > 0; gap = gap / 2) {
      values.push_back({value.scalar - gap * sign});
    }
  } else if (type.kind == Type::Kind::id && value.scalar > 1) {
    values.push_back({1});
  }
  return values;
}

/// Keeps the moves that can still be taken, with the choices that they now come to.
void mend(const Model& model, Run& run) {
  interpret::State state{run.initial};
  std::vector<Move> kept;
  for (Move& move : run.moves) {
    std::vector<Value> choices;
    const interpret::Choose choose = [&](const Type& type) {
      const Value* former = choices.size() < move.choices.size() ? &move.choices[choices.size()] : nullptr;
      return choices.emplace_back(former != nullptr && type.contains(*former) ? *former : simplest(type));
    };
    std::optional<interpret::Outcome> outcome =
        interpret::take_step(model, state, move.action, move.fields, choose, move.context);
    if (!outcome || outcome->faulty()) continue;
    move.choices = std::move(choices);
    kept.push_back(std::move(move));
    state = std::move(outcome->next);
  }
  run.moves = std::move(kept);
}

class Cutter {
 public:
  Cutter(const Model& model, Run run, const Shows& shows) : model_(model), shows_(shows), run_(std::move(run)) {}

  Run cut() {
    // Two wide integers that bound each other could go on giving way by one.
    constexpr int most_rounds = 20;
    drop_steps();
    for (int round = 0; round < most_rounds && simplify_values(); ++round) drop_steps();
    return run_;
  }

 private:
  template <class Edit>
  bool adopt(const Edit& edit) {
    Run candidate = run_;
    edit(candidate);
    if (!interpret::is_initial(model_, candidate.initial)) return false;
    mend(model_, candidate);
    if (candidate.initial == run_.initial && candidate.moves == run_.moves) return false;
    const std::optional<int> length = shows_(candidate);
    if (!length) return false;
    candidate.moves.resize(*length);
    run_ = std::move(candidate);
    return true;
  }

  bool drop_stretches(std::ptrdiff_t length) {
    bool dropped = false;
    for (std::ptrdiff_t first = 0; first + length <= std::ssize(run_.moves);) {
      const bool drops =
          adopt([&](Run& run) { run.moves.erase(run.moves.begin() + first, run.moves.begin() + first + length); });
      dropped |= drops;
      if (!drops) first += length > 2 ? length : 1;
    }
    return dropped;
  }

  void drop_steps() {
    for (std::ptrdiff_t length = std::ssize(run_.moves) / 2; length > 2; length /= 2) drop_stretches(length);
    while (drop_stretches(1) || drop_stretches(2)) continue;
  }

  /// `put` writes a value into a run.
  template <class Put>
  bool simplify(const Type& type, const Value& value, const Put& put) {
    return std::ranges::any_of(simpler(type, value),
                               [&](const Value& other) { return adopt([&](Run& run) { put(run, other); }); });
  }

  /// Steps that are about the same thing only change together.
  void replace_everywhere(Run& run, const Type& type, const Value& from, const Value& to) const {
    for (Move& move : run.moves) {
      for (std::size_t i = 0; i < move.fields.size(); ++i) {
        const Type& other = fields_of(model_, model_.actions[move.action])[i].type;
        if (have_same_shape(other, type) && move.fields[i] == from && other.contains(to)) move.fields[i] = to;
      }
    }
  }

  /// Stops at the first success, since the run may then have other steps.
  bool simplify_move(std::size_t step) {
    const Move move = run_.moves[step];
    for (std::size_t i = 0; i < move.fields.size(); ++i) {
      const Type& type = fields_of(model_, model_.actions[move.action])[i].type;
      const Value& value = move.fields[i];
      if (simplify(type, value, [&](Run& run, const Value& to) { replace_everywhere(run, type, value, to); }) ||
          simplify(type, value, [&](Run& run, const Value& to) { run.moves[step].fields[i] = to; })) {
        return true;
      }
    }
    for (std::size_t i = 0; i < move.context.size(); ++i) {
      const auto put = [&](Run& run, const Value& to) { run.moves[step].context[i] = to; };
      if (simplify(model_.context[i].type, move.context[i], put)) return true;
    }
    return !move.choices.empty() && adopt([&](Run& run) { run.moves[step].choices.clear(); });
  }

  bool simplify_start(const Variable& variable) {
    const int first = variable.first_cell;
    bool changed = adopt(
        [&](Run& run) { std::fill_n(run.initial.begin() + first, variable.cell_count, simplest(variable.type)); });
    for (int cell = first; cell < first + variable.cell_count; ++cell) {
      changed |=
          simplify(variable.type, run_.initial[cell], [&](Run& run, const Value& to) { run.initial[cell] = to; });
    }
    return changed;
  }

  bool simplify_values() {
    bool changed = false;
    for (const Variable& variable : model_.variables) {
      if (!variable.initial) changed |= simplify_start(variable);
    }
    for (std::size_t step = 0; step < run_.moves.size(); ++step) changed |= simplify_move(step);
    return changed;
  }

  const Model& model_;
  const Shows& shows_;
  Run run_;
};

}  // namespace

Run cut_down(const Model& model, Run run, const Shows& shows) { return Cutter(model, std::move(run), shows).cut(); }

}  // namespace orcheck::scenarios
