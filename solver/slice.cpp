// Cone-of-influence reduction (Clarke, Grumberg and Peled, 1999). A slice keeps the variables that a condition reads,
// the transitions that write them with all that those read, and so on. Nothing else can change whether the condition is
// reached.

#include "solver/slice.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "solver/evaluator.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {
namespace {

int position_in(const std::vector<int>& ascending, int wanted) {
  return static_cast<int>(std::ranges::lower_bound(ascending, wanted) - ascending.begin());
}

/// Gives a variable its initial value where `initially` plainly leaves it only one, so that unrolling can fold it.
void fix_initial_values(System& system) {
  Terms& terms = system.terms;
  boost::unordered_flat_map<Term, Int> fixed;
  for (const Term conjunct : conjuncts_of(terms, system.initially)) {
    const Node& node = terms[conjunct];
    if (node.op == Node::Op::variable) fixed.emplace(conjunct.positive(), conjunct.negated() ? 0 : 1);
    if (node.op == Node::Op::equal && !conjunct.negated() && terms.is_constant(node.args[1]))
      fixed.emplace(node.args[0], terms.value(node.args[1]));
  }
  for (StateVariable& variable : system.state) {
    if (!variable.initial && fixed.contains(variable.term)) variable.initial = fixed.at(variable.term);
  }
  system.initially = at_start(system)(system.initially);
}

}  // namespace

struct Slicer::Reach {
  Sweep sweep;
  std::vector<int> variables;
  std::set<int> writers;
  std::set<int> initially;
  std::vector<Term> selections;  ///< The comparisons of the selector with a constant.
  bool reads_selector_otherwise = false;
};

Slicer::Slicer(const System& system)
    : system_(system),
      writers_(writers_of(system)),
      initially_(conjuncts_of(system.terms, system.initially)),
      initially_about_(system.state.size()),
      labels_(system.state.size()) {
  for (int index = 0; index < std::ssize(system.state); ++index) variable_of_[system.state[index].term] = index;
  for (int index = 0; index < std::ssize(initially_); ++index) {
    for (const Term variable : variables_in(system.terms, initially_[index])) {
      if (variable_of_.contains(variable)) initially_about_[variable_of_.at(variable)].push_back(index);
    }
  }
  for (const auto& [label, variable] : system.labels) labels_[variable].push_back(&label);
  std::vector<Term> unbounded;
  for (Term term; term.node() < system.terms.size(); term.code += 2) {
    if (!system.terms.range(term).is_finite()) unbounded.push_back(term);
  }
  is_unbounded_ = influenced_by(unbounded);
}

std::vector<bool> Slicer::influenced_by(std::span<const Term> sources) const {
  const Terms& terms = system_.terms;
  std::vector<bool> influenced(terms.size());
  for (const Term source : sources) influenced[source.node()] = true;
  const auto is_influenced = [&](Term term) -> bool { return influenced[term.node()]; };
  const auto is_fed = [&](int variable) {
    const auto feeds = [&](const std::pair<int, Term>& writer) {
      return is_influenced(writer.second) || is_influenced(system_.transitions[writer.first].possible);
    };
    return std::ranges::any_of(writers_[variable], feeds) ||
           std::ranges::any_of(initially_about_[variable], [&](int index) { return is_influenced(initially_[index]); });
  };
  for (bool grew = !sources.empty(); std::exchange(grew, false);) {
    for (Term term; term.node() < terms.size(); term.code += 2) {
      if (is_influenced(term)) continue;
      const bool is_state = terms[term].op == Node::Op::variable && variable_of_.contains(term);
      if (is_state ? is_fed(variable_of_.at(term)) : std::ranges::any_of(terms[term].args, is_influenced))
        grew = influenced[term.node()] = true;
    }
  }
  return influenced;
}

bool Slicer::is_finite(Term condition) const { return !is_unbounded_[condition.node()]; }

Slicer::Reach Slicer::reach(std::span<const Term> conditions) const {
  const Terms& terms = system_.terms;
  Reach reach{Sweep(terms)};
  std::vector<Term> pending(conditions.begin(), conditions.end());
  pending.insert(pending.end(), system_.observed.begin(), system_.observed.end());
  const auto visit = [&](Term term) {
    const Node& node = terms[term];
    if (std::ranges::count(node.args, system_.selector()) > 0) {
      const bool selects = node.op == Node::Op::equal && terms.is_constant(node.args[1]);
      if (selects) reach.selections.push_back(term);
      reach.reads_selector_otherwise = reach.reads_selector_otherwise || !selects;
    }
    const auto found = node.op == Node::Op::variable ? variable_of_.find(term) : variable_of_.end();
    if (found == variable_of_.end()) return;
    reach.variables.push_back(found->second);
    for (const auto& [transition, value] : writers_[found->second]) {
      pending.push_back(value);
      if (reach.writers.insert(transition).second) pending.push_back(system_.transitions[transition].possible);
    }
    for (const int conjunct : initially_about_[found->second]) {
      if (reach.initially.insert(conjunct).second) pending.push_back(initially_[conjunct]);
    }
  };
  while (!pending.empty()) {
    const Term root = pending.back();
    pending.pop_back();
    reach.sweep.from(root, visit);
  }
  std::ranges::sort(reach.variables);
  return reach;
}

std::vector<int> Slicer::cone(std::span<const Term> conditions) const { return reach(conditions).variables; }

std::vector<int> Slicer::writers(std::span<const int> variables) const {
  std::set<int> found;
  for (const int variable : variables) {
    for (const auto& writer : writers_[variable]) found.insert(writer.first);
  }
  return {found.begin(), found.end()};
}

void Slicer::add_variables(const Reach& reach, Slice& slice, Substitution& import) const {
  System& own = slice.system;
  slice.variables = reach.variables;
  for (const int index : reach.variables) {
    for (const Label* label : labels_[index]) own.labels.emplace(*label, std::ssize(own.state));
    own.state.push_back(system_.state[index]);
    own.state.back().term = import(own.state.back().term);
  }
  for (int index = 1; index < std::ssize(system_.inputs); ++index) {
    if (!reach.sweep.reached(system_.inputs[index])) continue;
    slice.inputs.push_back(index);
    own.inputs.push_back(import(system_.inputs[index]));
  }
  for (const Term input : system_.ordered_inputs) {
    if (reach.sweep.reached(input)) own.ordered_inputs.push_back(import(input));
  }
  own.sorts = system_.sorts;
  for (Sort& sort : own.sorts) {
    std::erase_if(sort.arguments, [&](int input) { return !reach.sweep.reached(system_.inputs[input]); });
    for (int& input : sort.arguments) input = position_in(slice.inputs, input);
  }
  own.labels_are_complete = system_.labels_are_complete;
}

void Slicer::add_transitions(const Reach& reach, Slice& slice, Substitution& import, bool keeps_idle_steps) const {
  System& own = slice.system;
  for (const int transition : slice.transitions) {
    const bool matters = reach.writers.contains(transition);
    own.transitions.push_back({matters ? import(system_.transitions[transition].possible) : truth(keeps_idle_steps)});
  }
  for (int variable = 0; variable < std::ssize(slice.variables); ++variable) {
    for (const auto& [transition, value] : writers_[slice.variables[variable]])
      own.transitions[slice.transition_for(transition)].updates.push_back({variable, import(value)});
  }
}

Slice Slicer::slice(std::span<const Term> conditions, bool keeps_idle_steps) const {
  const Terms& terms = system_.terms;
  const Reach found = reach(conditions);
  const auto selected = [&](Term selection) { return static_cast<int>(terms.value(terms[selection].args[1]).small()); };
  std::set<int> transitions = found.writers;
  for (const Term selection : found.selections) transitions.insert(selected(selection));
  // The conditions cannot tell the other transitions apart, so the first of them stands for all.
  for (int other = 0; other < std::ssize(system_.transitions); ++other) {
    if (transitions.insert(other).second && !found.reads_selector_otherwise) break;
  }

  Slice slice{.inputs = {0}, .transitions = {transitions.begin(), transitions.end()}};
  System& own = slice.system;
  own.inputs.push_back(own.terms.fresh_int({0, std::ssize(transitions) - 1}));
  Substitution import(terms, own.terms);
  import.bind(system_.selector(), own.selector());
  for (const Term selection : found.selections)
    import.bind(selection, own.terms.is(own.selector(), slice.transition_for(selected(selection))));
  add_variables(found, slice, import);
  add_transitions(found, slice, import, keeps_idle_steps);

  std::vector<Term> initially;
  for (int conjunct = 0; conjunct < std::ssize(initially_); ++conjunct) {
    if (found.initially.contains(conjunct)) {
      initially.push_back(import(initially_[conjunct]));
    } else {
      slice.other_initially.push_back(initially_[conjunct]);
    }
  }
  own.initially = own.terms.all(initially);
  fix_initial_values(own);
  for (const Term condition : conditions) slice.conditions.push_back(import(condition));
  for (const Term observed : system_.observed) own.observed.push_back(import(observed));
  return slice;
}

int Slice::transition_for(int whole) const { return position_in(transitions, whole); }

Path Slice::in_whole(const System& whole, std::vector<Int> start, const Path& path) const {
  Path result{std::move(start)};
  for (std::size_t index = 0; index < variables.size(); ++index) result.initial[variables[index]] = path.initial[index];
  std::vector<Int> unused;
  for (const Term input : whole.inputs) unused.push_back(default_value(whole.terms[input]));
  for (const std::vector<Int>& step : path.steps) {
    std::vector<Int>& values = result.steps.emplace_back(unused);
    for (std::size_t index = 0; index < inputs.size(); ++index) values[inputs[index]] = step[index];
    values.front() = transitions[step.front().small()];
  }
  return result;
}

}  // namespace orcheck::inline solver
