// A `for` over an open type, or a set of its ids. Its body is encoded once, for a generic id, and the rounds are then
// put together as their sharing allows. Where the order of the ids matters, any id that could be the first or the last
// is taken to be so, and where rounds depend on each other their effect is guessed. Both only add runs, so proofs still
// count.

#include <utility>

#include "encode/executor.hpp"
#include "model/compare/equality.hpp"
#include "solver/first_order.hpp"

namespace orcheck::encode {
namespace {

Type ids_of(const Terms& terms, Term id) {
  return {.kind = Type::Kind::id, .range = terms.range(id), .id_type = terms[id].sort};
}

Symbolic with_id(Terms& terms, const Symbolic& value, Term generic, Term id) {
  return mapped(value, [&](Term term) { return replaced(terms, term, {&generic, 1}, {&id, 1}); });
}

}  // namespace

Indices Executor::with_rounds(const Indices& indices) const {
  Indices all = rounds_;
  all.insert(all.end(), indices.begin(), indices.end());
  return all;
}

void Executor::run_open_loop(const Statement& loop, const std::vector<Element>& rounds, Term reached) {
  if (has_verdict(loop)) return find_verdict(loop, rounds, reached);
  const auto sharing = loop.local.type.is_scalar() ? sharing_in(ctx_.model, loop) : std::nullopt;
  if (!sharing) return guess_effects(loop, reached);
  const auto is_there = [&](const Symbolic& value) {
    std::vector<Term> ways;
    for (const Element& round : rounds) {
      const Unifier found = round.generics.empty()
                                ? Unifier{.holds = compare(terms_, Compare::equal, round.value, value)}
                                : unify(terms_, round.value, value);
      ways.push_back(terms_.and_of(found.holds, found(terms_, round.is_there)));
    }
    return terms_.and_of(reached, terms_.any(ways));
  };
  const Symbolic id = encoder_.local(loop.local.slot) = Symbolic::name(terms_.fresh_generic(loop.local.type.id_type));
  run_all_rounds(loop, id.scalar, is_there(id), *sharing);
  const Symbolic none = encoder_.local(loop.local.slot) = Symbolic::name(terms_.number(none_code));
  run(loop.blocks[0], is_there(none));
}

void Executor::find_verdict(const Statement& loop, const std::vector<Element>& rounds, Term reached) {
  std::vector<Term> decides;
  std::vector<Term> ways;
  for (const Element& each : rounds) {
    encoder_.local(loop.local.slot) = each.value;
    Effects round;
    Executor inner(encoder_, fields_, round);
    inner.only_asks_if_decided_ = true;
    inner.run(loop.blocks[0], true_term);
    ways.push_back(terms_.exists(each.generics, decides.emplace_back(terms_.and_of(each.is_there, !round.undecided))));
  }
  const Term some = terms_.any(ways);
  const Term undecided = terms_.and_of(effects_.undecided, !terms_.and_of(reached, some));
  if (!only_asks_if_decided_ && some != false_term) {
    std::vector<Term> inputs;
    const Symbolic first = encoder_.local(loop.local.slot) = ctx_.storage.private_input(loop.local.type, inputs);
    for (std::size_t index = 0; index < rounds.size(); ++index) {
      const Element& each = rounds[index];
      const Unifier found = each.generics.empty() ? Unifier{.holds = compare(terms_, Compare::equal, each.value, first)}
                                                  : unify(terms_, each.value, first);
      ways[index] = terms_.and_of(found.holds, found(terms_, decides[index]));
    }
    // In code that is not reached, an element may lie outside its type.
    ctx_.witnesses.push_back(terms_.implies(terms_.all({reached, effects_.undecided, some}), terms_.any(ways)));
    run(loop.blocks[0], terms_.and_of(reached, some));
  }
  effects_.undecided = undecided;
}

void Executor::run_all_rounds(const Statement& loop, Term id, Term reached,
                              const std::map<LoopTarget, Sharing>& sharing) {
  std::map<Entry, Symbolic> before;
  for (const auto& [target, way] : sharing) {
    for (const auto& [entry, chosen] : entries_of({target.is_result, target.index})) before[entry] = value_of(entry);
  }
  const Term faulty_before = std::exchange(effects_.faulty, false_term);
  const std::size_t choices_before = effects_.choices.size();
  std::map<Entry, Term> writes = std::exchange(writes_, {});

  rounds_.push_back(id);
  run(loop.blocks[0], reached);
  rounds_.pop_back();

  std::swap(writes, writes_);
  const Term faulty = terms_.exists({&id, 1}, effects_.faulty);
  effects_.faulty = terms_.or_of(faulty_before, faulty);
  for (Choice& choice : std::span(effects_.choices).subspan(choices_before))
    choice.is_open = terms_.forall({&id, 1}, terms_.implies(std::exchange(choice.reached, true_term), choice.is_open));
  for (const auto& [entry, written] : writes) {
    set(entry,
        after_all_rounds(entry, sharing.at(entry.target), {id, faulty, written, before.at(entry), value_of(entry)}));
    Term& in_outer_round = writes_.try_emplace(entry, false_term).first->second;
    in_outer_round = terms_.or_of(in_outer_round, terms_.exists({&id, 1}, written));
  }
}

Symbolic Executor::after_all_rounds(const Entry& entry, Sharing sharing, const Round& round) {
  using enum Sharing::Kind;
  const Type& type = type_of(entry.target);
  const int sort = terms_[round.id].sort;
  const Term after = round.after.scalar;
  switch (sharing.kind) {
    case own_key: return with_id(terms_, round.after, round.id, terms_.index(sort, sharing.key));
    case own_member: return with_id(terms_, round.after, round.id, terms_.member(sort));
    case maximises: return in_best_round(entry, round, after);
    case minimises: return in_best_round(entry, round, terms_.subtract(terms_.number(0), after));
    case overwrites: return in_best_round(entry, round, terms_.indicator(round.writes));
    case joins:
    case meets: {
      const auto folded = [&](Term holds) {
        return sharing.kind == joins ? terms_.exists({&round.id, 1}, holds) : terms_.forall({&round.id, 1}, holds);
      };
      if (!type.is_set()) return Symbolic::of(folded(after));
      return set_of_all(terms_, type,
                        [&](const Symbolic& member) { return folded(contains(terms_, round.after, member)); });
    }
    case adds:
    case subtracts: break;
  }
  // The entry moves one way, so it leaves its range at some point just if it ends outside it.
  const Term sum = terms_.add(round.before.scalar, terms_.total(round.id, terms_.subtract(after, round.before.scalar)));
  const Term overflows = !terms_.within(sum, type.range);
  effects_.faulty = terms_.or_of(effects_.faulty, for_some_entry(terms_, overflows));
  std::vector<Term> inputs;
  return choose(terms_, terms_.or_of(round.faulty, overflows),
                ctx_.storage.private_input(type, inputs, with_rounds(indices_of(entry))),
                shaped(terms_, Symbolic::of(sum), type));
}

/// What a round with the greatest `merit` leaves in the entry.
Symbolic Executor::in_best_round(const Entry& entry, const Round& round, Term merit) {
  std::vector<Term> inputs;
  Indices indices = with_rounds(indices_of(entry));
  const Term best = ctx_.storage.private_input(ids_of(terms_, round.id), inputs, indices).scalar;
  indices.push_back(round.id);
  ctx_.witnesses.push_back(
      terms_.forall(indices, terms_.at_most(merit, replaced(terms_, merit, {&round.id, 1}, {&best, 1}))));
  return with_id(terms_, round.after, round.id, best);
}

/// Judged by the static types alone.
bool Executor::may_fault(const Block& block) const {
  return std::ranges::any_of(block, [this](const Statement& statement) {
    if (statement.kind == Statement::Kind::assign)
      return !model::includes(model::type_of(ctx_.model, statement.place, fields_), statement.value.type);
    return statement.has_condition ||
           std::ranges::any_of(statement.blocks, [this](const Block& inner) { return may_fault(inner); });
  });
}

void Executor::guess_effects(const Statement& loop, Term reached) {
  const auto guess = [&](const Type& type, const Indices& indices) {
    return ctx_.monitors.guess(type, loop.location, "a `for` whose rounds may depend on each other",
                               with_rounds(indices));
  };
  for (const LoopTarget target : targets_of(loop)) {
    for (const auto& [entry, chosen] : entries_of({target.is_result, target.index}))
      store(entry, reached, guess(type_of(target), indices_of(entry)));
  }
  if (may_fault(loop.blocks[0]))
    effects_.faulty = terms_.or_of(effects_.faulty, terms_.and_of(reached, guess(Type{}, {}).scalar));
}

}  // namespace orcheck::encode
