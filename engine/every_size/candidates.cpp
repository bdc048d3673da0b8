// Invisible invariants (Pnueli, Ruah and Zuck, 2001; Goel and Sakallah, 2021): what holds of some ids in a small
// instance often holds of any ids in every instance.

#include "engine/every_size/candidates.hpp"

#include <algorithm>

#include "engine/certify/sums.hpp"
#include "solver/substitution.hpp"
#include "solver/walk.hpp"
#include "support/task.hpp"

namespace orcheck::engine {
namespace {

bool is_about_state(const System& system, Term term, std::span<const Term> beside = {}) {
  return std::ranges::all_of(variables_in(system.terms, term), [&](Term variable) {
    return std::ranges::count(beside, variable) > 0 ||
           std::ranges::count(system.state, variable, &StateVariable::term) > 0;
  });
}

/// Whether a transition updates the variable together with one that the term reads.
bool moves_with(const System& system, int variable, Term term) {
  const std::vector<Term> read = variables_in(system.terms, term);
  return std::ranges::any_of(system.transitions, [&](const Transition& transition) {
    return std::ranges::count(transition.updates, variable, &Update::variable) > 0 &&
           std::ranges::any_of(transition.updates, [&](const Update& update) {
             return std::ranges::binary_search(read, system.state[update.variable].term);
           });
  });
}

}  // namespace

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

std::vector<Term> conjuncts_on_state(const System& system, Term condition) {
  std::vector<Term> conjuncts = conjuncts_of(system.terms, condition);
  std::erase_if(conjuncts, [&](Term conjunct) { return !is_about_state(system, conjunct); });
  return conjuncts;
}

std::vector<Term> guesses_about_totals(System& system, std::span<const Term> conditions) {
  Terms& terms = system.terms;
  SumTheory sums(terms);
  for (const Term condition : conditions) sums.abstracted(condition);
  for (const Transition& transition : system.transitions) {
    sums.abstracted(transition.possible);
    for (const Update& update : transition.updates) sums.abstracted(update.value);
  }
  for (const StateVariable& variable : system.state) {
    if (!terms.is_bool(variable.term) || variable.indices.empty()) continue;
    sums.abstracted(
        terms.total(variable.indices.back(), terms.indicator(terms.apply(variable.term, variable.indices))));
  }

  std::vector<Term> guesses;
  for (const auto& [total, shape] : sums.shapes()) {
    if (!is_about_state(system, total, shape.parameters)) continue;
    for (int number = 0; number < std::ssize(system.state); ++number) {
      const StateVariable& variable = system.state[number];
      if (!variable.ordered || terms[variable.term].numbers != terms[shape.function].numbers ||
          !moves_with(system, number, total))
        continue;
      const Term value = terms.apply(variable.term, variable.indices);
      const Term sum = replaced(terms, total, shape.parameters, variable.indices);
      // It may count up from where it starts, or down.
      const Term start = terms.number(variable.initial.value_or(0));
      for (const Term count : {value, terms.subtract(start, value)}) {
        guesses.push_back(terms.forall(variable.indices, terms.at_most(count, sum)));
        guesses.push_back(terms.forall(variable.indices, terms.at_most(sum, count)));
      }
    }
  }
  return guesses;
}

}  // namespace orcheck::engine
