#pragma once

#include <set>

#include "scenarios/generate/coverage_goal.hpp"
#include "solver/slice.hpp"

namespace orcheck::scenarios {

/// Where the event of a step can come from.
struct EventSource {
  int action = 0;
  Term taken;
  Term recorded;
  Term rejected;
  encode::SymbolicEvent occurrence;

  void map_terms(const std::function<Term(Term)>& image);
};

/// The coverage goals of one operation, in a slice of their own. A path of the slice ends in the step that they are
/// about. For a property it too has a last step, which means nothing.
struct GoalCone {
  GoalCone(const encode::Encoding& encoding, const Slicer& slicer, CoverageGoals whole_goals);

  bool is_of_states() const { return goals.front().action < 0; }
  /// What the goal asks of the last step alone; with `deciding`, in the way that is asked for first.
  Term last_step(int goal, bool deciding);
  bool is_bounded(Term term) const;

  /// The variables outside the cone start as in `start`.
  Path in_whole(const System& whole, std::vector<Int> start, Path path) const;
  /// The steps of a path of the whole system that are in the cone, and for each its number in that path.
  std::pair<Path, std::vector<int>> from_whole(const Path& path) const;

  CoverageGoals goals;
  std::vector<EventSource> sources;
  std::set<Int> last_actions;
  Slice slice;
  Cone cone;
  std::vector<int> bounded;  ///< The state variables that the goals read, like the next.
  std::vector<int> unbounded;
};

}  // namespace orcheck::scenarios
