#include "engine/every_size/templates.hpp"

#include <algorithm>

#include "engine/certify/sums.hpp"
#include "solver/elimination.hpp"
#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

constexpr int few_inputs = 16;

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

/// That some inputs meet the condition. Nothing if one of them is a function, or has too many values.
std::optional<Term> for_some_inputs(System& system, Term condition) {
  for (const Term variable : variables_in(system.terms, condition)) {
    if (std::ranges::count(system.inputs, variable) == 0) continue;
    const bool is_wide = !system.terms.is_id(variable) && system.terms.range(variable).size() > few_inputs;
    const std::optional<Term> without = is_wide || !system.terms[variable].numbers.empty()
                                            ? std::nullopt
                                            : eliminate(system.terms, variable, condition);
    if (!without) return std::nullopt;
    condition = *without;
  }
  return condition;
}

}  // namespace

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

std::vector<Term> halves_of_equations(Terms& terms, std::span<const Term> lemmas) {
  std::vector<Term> halves;
  for (Term body : lemmas) {
    std::vector<Term> ids;
    while (terms[body].op == Node::Op::forall && !body.negated())
      body = terms.body_at(body, ids.emplace_back(terms.fresh_generic(static_cast<int>(terms[body].value.small()))));
    const Node& node = terms[body];
    for (const int side : {0, 1}) {
      if (node.op == Node::Op::iff) {
        const std::array sides{node.args[0], node.args[1].negated_if(body.negated())};
        halves.push_back(terms.forall(ids, terms.implies(sides.at(side), sides.at(1 - side))));
      } else if (node.op == Node::Op::equal && !body.negated() &&
                 std::ranges::none_of(node.args, [&](Term arg) { return terms.is_id(arg); })) {
        halves.push_back(terms.forall(ids, terms.at_most(node.args[side], node.args[1 - side])));
      }
    }
  }
  return halves;
}

std::vector<Term> guards_that_last(System& system) {
  Terms& terms = system.terms;
  std::vector<Term> guesses;
  const Writers writers = writers_of(system);
  for (std::size_t number = 0; number < writers.size(); ++number) {
    const StateVariable& variable = system.state[number];
    if (!terms.is_bool(variable.term) || variable.initial != Int(0)) continue;
    Substitution unset(terms);
    unset.bind(variable.term, false_term);
    std::vector<std::pair<int, Term>> setters;
    for (const auto& [transition, value] : writers[number]) {
      if (unset(value) != false_term) setters.emplace_back(transition, unset(value));
    }
    if (setters.size() != 1) continue;
    for (const Term guard : conjuncts_of(terms, system.transitions[setters[0].first].possible)) {
      if (const std::optional<Term> cause = for_some_inputs(system, terms.and_of(guard, setters[0].second)))
        guesses.push_back(
            terms.forall(variable.indices, terms.implies(terms.apply(variable.term, variable.indices), *cause)));
    }
  }
  return guesses;
}

}  // namespace orcheck::engine
