#include "encode/statements.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

class Executor {
 public:
  Executor(ExpressionEncoder& encoder, const std::vector<Local>& fields, Effects& effects)
      : encoder_(encoder), ctx_(encoder.ctx()), terms_(ctx_.terms), fields_(fields), effects_(effects) {}

  void run(const Block& block, Term reached) {
    for (const Statement& statement : block) {
      if (reached == false_term || effects_.undecided == false_term) return;
      run(statement, reached);
    }
  }

 private:
  void run(const Statement& statement, Term reached) {
    switch (statement.kind) {
      case Statement::Kind::assign: assign(statement, reached); break;
      case Statement::Kind::choose:
        statement.has_condition ? choose_among(statement, reached) : choose_freely(statement.place, reached);
        break;
      case Statement::Kind::let: {
        Symbolic value = encoder_.value(statement.value);
        encoder_.local(statement.local.slot) = std::move(value);
        break;
      }
      case Statement::Kind::branch: {
        const Term condition = encoder_.term(statement.value);
        run(statement.blocks[0], terms_.and_of(reached, condition));
        run(statement.blocks[1], terms_.and_of(reached, !condition));
        break;
      }
      case Statement::Kind::loop:
        encoder_.for_each({&statement.local, 1}, statement.location, [&] { run(statement.blocks[0], reached); });
        break;
      case Statement::Kind::either: {
        const Term which = choice(integer_type({0, std::ssize(statement.blocks) - 1}), reached).scalar;
        for (int index = 0; index < std::ssize(statement.blocks); ++index) {
          run(statement.blocks[index], terms_.and_of(reached, terms_.is(which, index)));
        }
        break;
      }
      case Statement::Kind::accept:
        effects_.acceptances.push_back({.location = statement.location, .reached = decide(reached)});
        effects_.accepts = terms_.or_of(effects_.accepts, effects_.acceptances.back().reached);
        break;
      case Statement::Kind::reject: {
        const Reason& reason = statement.reason;
        effects_.rejections.push_back({decide(reached), statement.location, &reason,
                                       subject_of(encoder_, reason.subject), encoder_.filter(reason.by)});
        break;
      }
    }
  }

  /// When this is the first verdict that is reached.
  Term decide(Term reached) {
    const Term first = terms_.and_of(reached, effects_.undecided);
    effects_.undecided = terms_.and_of(effects_.undecided, !reached);
    return first;
  }

  Symbolic choice(const Type& type, Term reached) {
    return effects_.choices.emplace_back(Choice{reached, ctx_.storage.choice(type)}).value;
  }

  const Type& type_of(const Place& place) const {
    return place.is_result ? fields_[place.index].type : ctx_.model.variables[place.index].type;
  }

  void store(const Place& place, int cell, Term condition, const Symbolic& value) {
    ORCHECK_ASSERT(value.is_set == type_of(place).is_set());
    if (place.is_result) {
      encoder_.local(place.index) = choose(terms_, condition, value, encoder_.local(place.index));
    } else {
      effects_.cells.set(cell, choose(terms_, condition, value, effects_.cells[cell]));
    }
  }

  std::vector<std::pair<int, Term>> cells_of(const Place& place) {
    if (place.is_result) return {{0, true_term}};
    return encoder_.cells_of(ctx_.model.variables[place.index], place.keys);
  }

  void assign(const Statement& statement, Term reached) {
    const Type& type = type_of(statement.place);
    const Symbolic value = encoder_.value(statement.value);
    const Term fitting = fits(terms_, value, type);
    effects_.faulty = terms_.or_of(effects_.faulty, terms_.and_of(reached, !fitting));
    const Symbolic stored = shaped(terms_, value, type);
    const Term happens = terms_.and_of(reached, fitting);
    for (const auto& [cell, chosen] : cells_of(statement.place)) {
      store(statement.place, cell, terms_.and_of(happens, chosen), stored);
    }
  }

  void choose_among(const Statement& statement, Term reached) {
    const Place& place = statement.place;
    const auto cells = cells_of(place);
    const auto passes = [&](const Symbolic& value) {
      const Cells cells_before = effects_.cells;
      const Symbolic result_before = place.is_result ? encoder_.local(place.index) : Symbolic{};
      for (const auto& [cell, chosen] : cells) store(place, cell, chosen, value);
      const Term holds = encoder_.without_probe().term(statement.value);
      effects_.cells = cells_before;
      if (place.is_result) encoder_.local(place.index) = result_before;
      return holds;
    };
    const Term some = encoder_.for_some_value(type_of(place), statement.location, passes);
    const Symbolic value = choice(type_of(place), reached);
    effects_.choices.back().is_open = terms_.implies(some, passes(value));
    effects_.faulty = terms_.or_of(effects_.faulty, terms_.and_of(reached, !some));
    for (const auto& [cell, chosen] : cells) store(place, cell, terms_.all({reached, some, chosen}), value);
  }

  /// Each entry that the keys leave open has a choice of its own, whichever row they select.
  void choose_freely(const Place& place, Term reached) {
    std::size_t open_entries = 1;
    int first_cell = 0;
    if (!place.is_result) {
      const Variable& variable = ctx_.model.variables[place.index];
      first_cell = variable.first_cell;
      for (std::size_t level = place.keys.size(); level < variable.keys.size(); ++level) {
        open_entries *= variable.keys[level].scalar_count().small();
      }
    }
    Symbolics values;
    while (values.size() < open_entries) values.push_back(choice(type_of(place), reached));
    for (const auto& [cell, chosen] : cells_of(place)) {
      store(place, cell, terms_.and_of(reached, chosen), values[(cell - first_cell) % open_entries]);
    }
  }

  ExpressionEncoder& encoder_;
  EncodingContext& ctx_;
  Terms& terms_;
  const std::vector<Local>& fields_;
  Effects& effects_;
};

}  // namespace

void execute(ExpressionEncoder& encoder, const Block& block, Term reached, const std::vector<Local>& fields,
             Effects& effects) {
  Executor(encoder, fields, effects).run(block, reached);
}

void run_handlers(ExpressionEncoder& encoder, const std::vector<Handler>& handlers, const std::vector<Local>& fields,
                  Effects& effects) {
  for (const Handler& handler : handlers) execute(encoder, handler.body, encoder.term(handler.guard), fields, effects);
}

}  // namespace orcheck::encode
