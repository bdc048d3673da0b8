#pragma once

#include <map>

#include "engine/assignment.hpp"
#include "engine/unroller.hpp"
#include "scenarios/generate/coverage_goal.hpp"

namespace orcheck::scenarios {

/// The runs of an encoding from its initial states, as terms, and when one shows a coverage goal.
class Runs {
 public:
  Runs(encode::Encoding& encoding);

  const Cone& cone() const { return cone_; }
  engine::Unroller& unroller() { return unroller_; }
  /// Whether step number `step`, from 0, shows it; with `deciding`, in the way that is asked for first.
  Term shows(const CoverageGoal& goal, int step, bool deciding);
  /// The variables that a run of this length is made of, the most telling first.
  std::vector<Term> choices(int length);
  engine::Assignment assignment_of(const Path& path);
  Path path_of(engine::Assignment& assignment, int length);

 private:
  /// Where the event of a step can come from.
  struct Candidate {
    Term recorded;
    Term rejected;
    encode::SymbolicEvent occurrence;
  };

  const std::vector<Candidate>& candidates(int step);
  Term happens(const encode::Filter& filter, int step, bool rejected = false);
  Term spells(const CoverageGoal& goal, int step);
  Term turns(const CoverageGoal::Turn& turn, int step);

  System& system_;
  const std::vector<encode::CoverageData>& coverage_data_;
  Terms& terms_;
  Cone cone_;
  engine::Unroller unroller_;
  std::map<int, std::vector<Candidate>> candidates_;
  std::map<int, Substitution> one_step_early_;
};

}  // namespace orcheck::scenarios
