// Invisible invariants (Pnueli, Ruah and Zuck, 2001; Goel and Sakallah, 2021): what holds of some ids in a small
// instance often holds of any ids in every instance.

#include "engine/every_size/generaliser.hpp"

#include <algorithm>

#include "solver/first_order.hpp"
#include "solver/substitution.hpp"
#include "solver/walk.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

std::optional<Term> Generaliser::lifted(const Grounding& instance, const InductiveInvariant& invariant, Term lemma) {
  const Terms& ground = invariant.terms;
  std::map<Term, Term> entries;
  Substitution lift(ground, terms_);
  for (const Term variable : variables_in(ground, lemma)) {
    const auto& [number, ids] =
        instance.origins[std::ranges::find(invariant.variables, variable, &std::pair<Term, int>::first)->second];
    const StateVariable& whole = system_.state[number];
    std::vector<Term> args;
    for (const Term index : whole.indices) args.push_back(terms_.index(terms_[index].sort, ids[args.size()]));
    lift.bind(variable, entries[variable] = terms_.apply(whole.term, args));
  }

  // An id can be lifted only where it is compared with another.
  const auto is_id = [&](Term part) { return entries.contains(part) && terms_.is_id(entries.at(part)); };
  bool is_plain = true;
  std::set<Term> seen;
  walk(
      ground, lemma, [&](Term part) { return seen.contains(part); },
      [&](Term part) {
        seen.insert(part);
        const Node& node = ground[part];
        if (std::ranges::none_of(node.args, is_id)) return;
        if (node.op == Node::Op::equal && ground.is_constant(node.args[1])) {
          const Term held = entries.at(node.args[0]);
          const auto id = static_cast<int>(ground.value(node.args[1]).small());
          lift.bind(part, terms_.equal(held, id < 0 ? terms_.number(id) : terms_.index(terms_[held].sort, id)));
        } else {
          is_plain = is_plain && node.op == Node::Op::equal && std::ranges::all_of(node.args, is_id) &&
                     terms_[entries.at(node.args[0])].sort == terms_[entries.at(node.args[1])].sort;
        }
      });
  return is_plain ? std::optional(lift(lemma)) : std::nullopt;
}

void Generaliser::add_once(Term body) {
  std::vector<Term> named = generics_in(terms_, body);
  std::ranges::stable_sort(named, {}, [this](Term id) { return terms_[id].sort; });
  std::vector<Term> ids;
  std::map<int, int> counts;
  for (const Term id : named) ids.push_back(terms_.index(terms_[id].sort, counts[terms_[id].sort]++));
  body = replaced(terms_, body, named, ids);
  if (bodies_.contains(body)) return;

  std::vector<Term> order = ids;
  const std::function<void(std::size_t)> note_orders = [&](std::size_t position) {
    if (position == order.size()) bodies_.insert(replaced(terms_, body, ids, order));
    for (std::size_t other = position; other < order.size() && terms_[order[other]].sort == terms_[ids[position]].sort;
         ++other) {
      std::swap(order[position], order[other]);
      note_orders(position + 1);
      std::swap(order[position], order[other]);
    }
  };
  note_orders(0);

  std::vector<Term> ways{body};
  for (const Term id : ids) {
    for (const Term other : ids) {
      if (id < other && terms_[id].sort == terms_[other].sort) ways.push_back(terms_.equal(id, other));
    }
  }
  candidates_.push_back(terms_.forall(ids, terms_.any(ways)));
}

void Generaliser::add(const Grounding& instance, const Invariant& invariant) {
  for (Invariant part = invariant; part && read_.insert(part).second; part = part->base) {
    for (const Term lemma : part->lemmas) {
      this_task::checkpoint();
      if (const std::optional<Term> body = lifted(instance, *part, lemma)) add_once(*body);
    }
  }
}

}  // namespace orcheck::engine
