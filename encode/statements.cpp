#include "encode/statements.hpp"

#include "encode/executor.hpp"
#include "encode/structures.hpp"
#include "model/cells.hpp"
#include "model/compare/equality.hpp"

namespace orcheck::encode {

void Executor::run(const Block& block, Term reached) {
  for (const Statement& statement : block) {
    if (reached == false_term || effects_.undecided == false_term) return;
    run(statement, reached);
  }
}

void Executor::run(const Statement& statement, Term reached) {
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
    case Statement::Kind::loop: run_loop(statement, reached); break;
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
      effects_.rejections.push_back({decide(reached), statement.location, &reason, subject_of(encoder_, reason.subject),
                                     encoder_.filter(reason.by)});
      break;
    }
  }
}

void Executor::run_loop(const Statement& loop, Term reached) {
  const Type& type = loop.local.type;
  if (!loop.has_collection && !type.holds(&Type::is_open))
    return encoder_.for_each({&loop.local, 1}, loop.location, [&] { run(loop.blocks[0], reached); });
  const Symbolic all = loop.has_collection
                           ? encoder_.value(loop.value)
                           : set_of_all(terms_, set_of(type), [](const Symbolic&) { return true_term; });
  std::vector<Element> rounds = elements_of(terms_, all, type);
  if (all.is_set() && type.holds(&Type::is_open)) return run_open_loop(loop, rounds, reached);
  if (all.is_set()) sort_elements(terms_, rounds, type);
  for (const Element& round : rounds) {
    encoder_.local(loop.local.slot) = round.value;
    run(loop.blocks[0], terms_.and_of(reached, round.is_there));
  }
}

/// When this is the first verdict that is reached.
Term Executor::decide(Term reached) {
  const Term first = terms_.and_of(reached, effects_.undecided);
  effects_.undecided = terms_.and_of(effects_.undecided, !reached);
  return first;
}

Symbolic Executor::choice(const Type& type, Term reached, const Indices& indices) {
  return effects_.choices.emplace_back(Choice{reached, ctx_.storage.choice(type, with_rounds(indices))}).value;
}

const Type& Executor::type_of(LoopTarget target) const {
  return target.is_result ? fields_[target.index].type : ctx_.model.variables[target.index].type;
}

const Symbolic& Executor::value_of(const Entry& entry) {
  return entry.target.is_result ? encoder_.local(entry.target.index) : effects_.cells[entry.cell];
}

void Executor::set(const Entry& entry, Symbolic value) {
  if (entry.target.is_result) {
    encoder_.local(entry.target.index) = std::move(value);
  } else {
    effects_.cells.set(entry.cell, std::move(value));
  }
}

void Executor::store(const Entry& entry, Term condition, const Symbolic& value, const FieldPath& path) {
  Symbolic whole = value_of(entry);
  Symbolic& part = place_at(whole, path);
  part = choose(terms_, condition, value, part);
  set(entry, std::move(whole));
  if (rounds_.empty()) return;
  Term& writes = writes_.try_emplace(entry, false_term).first->second;
  writes = terms_.or_of(writes, condition);
}

std::vector<std::pair<Executor::Entry, Term>> Executor::entries_of(const Place& place) {
  const LoopTarget target{place.is_result, place.index};
  if (place.is_result) return {{{target}, true_term}};
  std::vector<std::pair<Entry, Term>> entries;
  for (const auto& [cell, chosen] : encoder_.cells_of(ctx_.model.variables[place.index], place.keys))
    entries.emplace_back(Entry{target, cell}, chosen);
  return entries;
}

Indices Executor::indices_of(const Entry& entry) {
  if (entry.target.is_result) return {};
  const Variable& variable = ctx_.model.variables[entry.target.index];
  return encode::indices_of(terms_, variable, entry.cell - variable.first_cell);
}

void Executor::assign(const Statement& statement, Term reached) {
  const Type& type = model::type_of(ctx_.model, statement.place, fields_);
  const Symbolic value = encoder_.value(statement.value);
  const Term fitting = model::includes(type, statement.value.type) ? true_term : fits(terms_, value, type);
  effects_.faulty = terms_.or_of(effects_.faulty, terms_.and_of(reached, !fitting));
  const Symbolic stored = shaped(terms_, value, type);
  const Term happens = terms_.and_of(reached, fitting);
  for (const auto& [entry, chosen] : entries_of(statement.place))
    store(entry, terms_.and_of(happens, chosen), stored, statement.place.path);
}

void Executor::choose_among(const Statement& statement, Term reached) {
  const Place& place = statement.place;
  const Type& type = model::type_of(ctx_.model, place, fields_);
  const auto entries = entries_of(place);
  const auto passes = [&](const Symbolic& value) {
    const Cells cells_before = effects_.cells;
    const Symbolic result_before = place.is_result ? encoder_.local(place.index) : Symbolic{};
    for (const auto& [entry, chosen] : entries) {
      Symbolic whole = value_of(entry);
      place_at(whole, place.path) = choose(terms_, chosen, value, place_at(whole, place.path));
      set(entry, std::move(whole));
    }
    const Term holds = encoder_.without_probe().term(statement.value);
    effects_.cells = cells_before;
    if (place.is_result) encoder_.local(place.index) = result_before;
    return holds;
  };
  const Term some = encoder_.for_some_value(type, statement.location, passes);
  const Symbolic value = choice(type, reached);
  effects_.choices.back().is_open = terms_.implies(some, passes(value));
  effects_.faulty = terms_.or_of(effects_.faulty, terms_.and_of(reached, !some));
  for (const auto& [entry, chosen] : entries) store(entry, terms_.all({reached, some, chosen}), value, place.path);
}

/// Each entry that the keys leave open has a choice of its own, whichever row they select.
void Executor::choose_freely(const Place& place, Term reached) {
  const Type& type = model::type_of(ctx_.model, place, fields_);
  if (place.is_result) return store({{true, place.index}}, reached, choice(type, reached), place.path);
  const Variable& variable = ctx_.model.variables[place.index];
  int open_entries = 1;
  for (const Type& key : std::span(variable.keys).subspan(place.keys.size())) open_entries *= key_count(key);
  Symbolics values;
  for (int cell = 0; cell < open_entries; ++cell) {
    Indices indices = encode::indices_of(terms_, variable, cell);
    std::erase_if(indices, [&](Term index) { return level_of(terms_, index) < std::ssize(place.keys); });
    values.push_back(choice(type, reached, indices));
  }
  for (const auto& [entry, chosen] : entries_of(place))
    store(entry, terms_.and_of(reached, chosen), values[(entry.cell - variable.first_cell) % open_entries], place.path);
}

void execute(ExpressionEncoder& encoder, const Block& block, Term reached, const std::vector<Local>& fields,
             Effects& effects) {
  Executor(encoder, fields, effects).run(block, reached);
}

void run_handlers(ExpressionEncoder& encoder, const std::vector<Handler>& handlers, const std::vector<Local>& fields,
                  Effects& effects) {
  for (const Handler& handler : handlers) execute(encoder, handler.body, encoder.term(handler.guard), fields, effects);
}

}  // namespace orcheck::encode
