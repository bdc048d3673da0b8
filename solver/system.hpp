#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/substitution.hpp"

namespace orcheck {

struct StateVariable {
  Term term;
  std::optional<Int> initial;  ///< Absent if any value will do that `System::initially` allows.
  bool ordered = true;         ///< False where its values are only names, so that a bound on it means nothing.
};

struct Update {
  int variable = 0;
  Term value;  ///< Always within the variable's range.
};

/// Where `possible` holds of a state and some inputs, the updates, all at once, give a next state.
struct Transition {
  Term possible = always;
  std::vector<Update> updates;
};

/// A transition system. Nothing constrains a run as a whole, so one that gets stuck hides nothing before that.
struct System {
  Terms terms;
  std::vector<StateVariable> state;
  Term initially = always;
  /// Chosen afresh in each step. The first is the number of the transition to take.
  std::vector<Term> inputs;
  std::vector<Transition> transitions;

  Term selector() const { return inputs.front(); }
};

/// Something to reach: a state, or with `on_step` a state and inputs, which count as one more step.
struct Target {
  Term condition = never;
  bool on_step = false;
};

/// A run is fair to this if, again and again, it is not enabled or it is taken.
struct Fairness {
  Term enabled;
  Term taken;  ///< Of the inputs.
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
};

/// The part of a system that can influence some conditions, as one next-state function. Transitions that change
/// nothing in it are left out: they only make a run longer.
struct Cone {
  std::vector<int> variables;
  std::vector<Term> next;  ///< For each of `variables`.
  std::vector<int> inputs;
  std::vector<int> transitions;
  Term possible = never;
  Term initial = always;
  /// The widest range of an integer in it.
  Int widest = 0;

  bool is_finite() const { return widest.is_finite(); }
};

Cone cone_of(System& system, std::span<const Term> conditions);
Cone whole_of(System& system);
/// Replaces each state variable of the cone by its next value.
Substitution one_step_on(System& system, const Cone& cone);
/// Replaces each state variable that has one initial value by that.
Substitution at_start(System& system);

}  // namespace orcheck
