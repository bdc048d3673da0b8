#include "solver/system.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/walk.hpp"

namespace orcheck::inline solver {

Writers writers_of(const System& system) {
  Writers writers(system.state.size());
  for (int index = 0; index < std::ssize(system.transitions); ++index) {
    for (const Update& update : system.transitions[index].updates) {
      writers[update.variable].emplace_back(index, update.value);
    }
  }
  return writers;
}

namespace {

Term next_value(System& system, Term now, const std::vector<std::pair<int, Term>>& writers) {
  Terms& terms = system.terms;
  // Transitions that store the same value share a branch.
  std::vector<std::pair<Term, std::vector<Term>>> branches;
  for (const auto& [transition, value] : writers) {
    auto branch = std::ranges::find(branches, value, &std::pair<Term, std::vector<Term>>::first);
    if (branch == branches.end()) branch = branches.insert(branch, {value, {}});
    branch->second.push_back(terms.is(system.selector(), transition));
  }
  Term next = now;
  for (const auto& [value, takers] : branches) next = terms.ite(terms.any(takers), value, next);
  return next;
}

}  // namespace

std::vector<Name> names_by_sort(const Label& label) {
  std::vector<Name> names = label.names;
  std::ranges::stable_sort(names, {}, &Name::sort);
  return names;
}

int key_input(const System& system) {
  int input = -1;
  int most_names = 3;
  for (const Sort& sort : system.sorts) {
    if (sort.size <= most_names || sort.arguments.empty()) continue;
    input = sort.arguments.front();
    most_names = sort.size;
  }
  return input;
}

Cone cone_of(System& system, std::span<const Term> conditions) {
  Terms& terms = system.terms;
  const Writers writers = writers_of(system);
  boost::unordered_flat_map<Term, int> variable_of;
  for (int index = 0; index < std::ssize(system.state); ++index) variable_of[system.state[index].term] = index;

  Cone cone;
  Sweep sweep(terms);
  std::vector<bool> relevant(system.transitions.size());
  std::vector<Term> pending(conditions.begin(), conditions.end());
  pending.insert(pending.end(), {system.initially, system.selector()});
  pending.insert(pending.end(), system.observed.begin(), system.observed.end());
  while (!pending.empty()) {
    const Term root = pending.back();
    pending.pop_back();
    sweep.from(root, [&](Term term) {
      cone.widest = std::max(cone.widest, terms.range(term).size());
      if (terms[term].op == Node::Op::sum && terms[term].args.size() > 1)
        cone.widest_sum = std::max(cone.widest_sum, terms.range(term).size());
      const auto found = terms[term].op == Node::Op::variable ? variable_of.find(term) : variable_of.end();
      if (found == variable_of.end()) return;
      for (const auto& [transition, value] : writers[found->second]) {
        pending.push_back(value);
        if (!relevant[transition]) pending.push_back(system.transitions[transition].possible);
        relevant[transition] = true;
      }
    });
  }

  std::vector<Term> initial{system.initially};
  for (int index = 0; index < std::ssize(system.state); ++index) {
    const StateVariable& variable = system.state[index];
    if (!sweep.reached(variable.term)) continue;
    cone.variables.push_back(index);
    cone.next.push_back(next_value(system, variable.term, writers[index]));
    if (variable.initial) initial.push_back(terms.is(variable.term, *variable.initial));
    cone.starts_or_reads_unbounded |= !variable.initial && !terms.range(variable.term).is_finite();
  }
  cone.initial = terms.all(initial);
  for (int index = 0; index < std::ssize(system.inputs); ++index) {
    if (!sweep.reached(system.inputs[index])) continue;
    cone.inputs.push_back(index);
    cone.starts_or_reads_unbounded |= !terms.range(system.inputs[index]).is_finite();
  }
  std::vector<Term> ways;
  for (int index = 0; index < std::ssize(system.transitions); ++index) {
    const Term possible = relevant[index] ? system.transitions[index].possible : false_term;
    if (possible != false_term) cone.transitions.push_back(index);
    ways.push_back(terms.implies(terms.is(system.selector(), index), possible));
  }
  cone.possible = cone.transitions.empty() ? false_term : terms.all(ways);
  return cone;
}

Substitution one_step_on(System& system, const Cone& cone) {
  Substitution next(system.terms);
  for (std::size_t index = 0; index < cone.variables.size(); ++index) {
    next.bind(system.state[cone.variables[index]].term, cone.next[index]);
  }
  return next;
}

Substitution at_start(System& system) {
  Substitution start(system.terms);
  for (const StateVariable& variable : system.state) {
    if (variable.initial) start.bind(variable.term, system.terms.constant_like(variable.term, *variable.initial));
  }
  return start;
}

Cone whole_of(System& system) {
  std::vector<Term> everything;
  for (const StateVariable& variable : system.state) everything.push_back(variable.term);
  return cone_of(system, everything);
}

}  // namespace orcheck::inline solver
