#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/system.hpp"

namespace orcheck::inline solver {

/// A cone of influence as a system of its own, so that work on it costs nothing for the rest.
struct Slice {
  System system;
  std::vector<Term> conditions;  ///< Those that it was cut for, in its own store.
  /// The number in the whole system of each of its variables, inputs and transitions. All keep their order.
  std::vector<int> variables, inputs, transitions;
  std::vector<Term> other_initially;  ///< The conjuncts of the whole system's `initially` that it has left out.

  /// Its own number for one of `transitions`.
  int transition_for(int whole) const;
  /// The path in the whole system. The variables outside the slice start as in `start`.
  Path in_whole(const System& whole, std::vector<Int> start, const Path& path) const;
};

/// What depends on what in a system. It is made once, and then shared by all threads.
class Slicer {
 public:
  explicit Slicer(const System& system);

  /// The state variables that can influence the conditions, ascending.
  std::vector<int> cone(std::span<const Term> conditions) const;
  /// By node: whether one of these terms is in its cone.
  std::vector<bool> influenced_by(std::span<const Term> sources) const;
  /// Whether everything in the condition's cone has a bound.
  bool is_finite(Term condition) const;
  /// The transitions that update some of these variables, ascending.
  std::vector<int> writers(std::span<const int> variables) const;
  /// Without `keeps_idle_steps`, a step that changes nothing in the slice cannot be taken in it.
  Slice slice(std::span<const Term> conditions, bool keeps_idle_steps = false) const;

 private:
  struct Reach;
  Reach reach(std::span<const Term> conditions) const;
  void add_variables(const Reach& reach, Slice& slice, Substitution& import) const;
  void add_transitions(const Reach& reach, Slice& slice, Substitution& import, bool keeps_idle_steps) const;

  const System& system_;
  boost::unordered_flat_map<Term, int> variable_of_;
  Writers writers_;
  std::vector<bool> is_unbounded_;                 ///< By node: whether its cone has something without a bound.
  std::vector<Term> initially_;                    ///< The conjuncts.
  std::vector<std::vector<int>> initially_about_;  ///< By variable.
  std::vector<std::vector<const Label*>> labels_;  ///< By variable.
};

}  // namespace orcheck::inline solver
