#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/substitution.hpp"

namespace orcheck::inline solver {

/// One of the values of a sort, which count from 0.
struct Name {
  int sort = 0;
  int value = 0;

  friend auto operator<=>(const Name&, const Name&) = default;
};

/// Values that are only told apart, such as orders.
struct Sort {
  int size = 0;                ///< 0 for any number, which makes the system a first-order one.
  bool permutes_runs = false;  ///< Whether permuting the names turns a run to a target into another.
  std::vector<int> arguments;  ///< The inputs that hold a name, and whose place in a step no permutation changes.
};

/// What a state variable is about. A permutation moves it to the variable of its family with the permuted names.
struct Label {
  int family = -1;
  std::vector<Name> names;

  friend auto operator<=>(const Label&, const Label&) = default;
};

/// Its names in the order of their sorts, in which those of two families can be compared.
std::vector<Name> names_by_sort(const Label& label);

struct StateVariable {
  Term term;
  std::optional<Int> initial;  ///< Absent if any value will do that `System::initially` allows.
  bool ordered = false;        ///< False where its values are only names, so that a bound on it means nothing.
  int sort = -1;               ///< If it holds a name, or something below 0 for none.
  Label label;
  /// In a first-order system `term` may be a function. Its updates then give its value at these generic ids.
  std::vector<Term> indices;
};

struct Update {
  int variable = 0;
  Term value;  ///< Always within the variable's range.
};

/// Where `possible` holds of a state and some inputs, the updates, all at once, give a next state.
struct Transition {
  Term possible = true_term;
  std::vector<Update> updates;
};

/// A transition system. Nothing constrains a run as a whole, so one that gets stuck hides nothing before that.
struct System {
  Terms terms;
  std::vector<StateVariable> state;
  Term initially = true_term;
  /// Chosen afresh in each step. The first is the number of the transition to take.
  std::vector<Term> inputs;
  std::vector<Term> ordered_inputs;  ///< Those that are quantities, and not only names.
  std::vector<Transition> transitions;

  std::vector<Sort> sorts;
  std::map<Label, int> labels;  ///< A variable may have several.
  bool labels_are_complete = true;
  /// What every cone holds, whether or not it matters.
  std::vector<Term> observed;

  Term selector() const { return inputs.front(); }
};

/// Something to reach: a state, or with `on_step` a state and inputs, which count as one more step.
struct Target {
  Term condition = false_term;
  bool on_step = false;
  int transition = -1;  ///< If the condition holds only of steps that take this one.
};

/// A run is fair to this if, again and again, it is not enabled or it is taken.
struct Fairness {
  Term enabled;
  Term taken;                    ///< Of the inputs.
  std::vector<int> transitions;  ///< Those that can make `taken` true.
};

/// In every fair run, `response` holds at or after each `trigger`. A run may stop where nothing fair is enabled.
struct Liveness {
  Term trigger;
  Term response;
  std::vector<Fairness> fairness;
  std::vector<Term> observed;  ///< What a loop must bring back to its value, even if nothing else depends on it.
};

/// The values along a run, in the order of `System::state` and `System::inputs`.
struct Path {
  std::vector<Int> initial;
  std::vector<std::vector<Int>> steps;

  int length() const { return static_cast<int>(steps.size()); }
  friend bool operator==(const Path&, const Path&) = default;
};

/// The part of a system that can influence some conditions, as one next-state function. Transitions that change
/// nothing in it are left out: they only make a run longer.
struct Cone {
  std::vector<int> variables;
  std::vector<Term> next;  ///< For each of `variables`.
  std::vector<int> inputs;
  std::vector<int> transitions;
  Term possible = false_term;
  Term initial = true_term;
  /// The widest range of an integer in it.
  Int widest = 0;
  Int widest_sum = 0;                      ///< The same for sums of several terms.
  bool starts_or_reads_unbounded = false;  ///< Then not even a short run keeps its integers within bounds.

  bool is_finite() const { return widest.is_finite(); }
};

/// For each state variable, the transitions that update it, and the values that they give it.
using Writers = std::vector<std::vector<std::pair<int, Term>>>;
Writers writers_of(const System& system);

/// The input that picks one of many names, and so decides which few variables a step is about; -1 if there is none.
int key_input(const System& system);

Cone cone_of(System& system, std::span<const Term> conditions);
Cone whole_of(System& system);
/// Replaces each state variable of the cone by its next value.
Substitution one_step_on(System& system, const Cone& cone);
/// Replaces each state variable that has one initial value by that.
Substitution at_start(System& system);

}  // namespace orcheck::inline solver
