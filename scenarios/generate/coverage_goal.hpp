#pragma once

#include "encode/encoding.hpp"

namespace orcheck::scenarios {

/// A kind of earlier step. The operands of its tests are read at the attempt that the run ends in.
struct Letter {
  enum class Role { for_it, against_it, neither, rejected };

  Role role = Role::neither;
  encode::Filter filter;
  std::string name;            ///< Such as `ship_of_other_order`.
  std::string text;            ///< Such as `Ship with other order`.
  Term condition = true_term;  ///< Of that step.
};

/// Something for a run to show in its last step, which is an attempt.
struct CoverageGoal {
  enum class Need { required, extra };
  /// The step before must be of this event, and turn the verdict that the attempt would have got.
  struct Turn {
    int event = 0;
    Term verdict;
  };

  std::string what;
  std::string name;  ///< The end of a scenario's name, after the operation and its verdict.
  Location location;
  Need need = Need::required;  ///< A required one that no run shows is a gap.
  int event = 0;               ///< The operation.
  Term condition = false_term;
  Term decides = true_term;  ///< Asked for too, unless no run has both.

  /// These come before it, in order. No other event of `history.pattern` is in the run, and after the first letter none
  /// of `history.since`.
  std::vector<Letter> word;
  encode::Query history;
  std::optional<Turn> turn;
  Term step_before = true_term;

  bool is_about_one_step() const { return word.empty() && !turn && step_before == true_term; }
};

/// All that the scenarios of a model are to show. Goals with one `what` are ways to show the same.
std::vector<CoverageGoal> coverage_goals_of(const Model& model, encode::Encoding& encoding);

/// What else is known of the attempts for which a history is asked.
struct Surroundings {
  std::vector<std::pair<std::string, Term>> rejections;  ///< The causes for which one can be rejected, by name.
  Term is_only_stale = false_term;
};

/// `base`, after each of the short sequences of events that tell a right answer to its `history` from a wrong one.
void add_histories(const Model& model, Terms& terms, const CoverageGoal& base, const Surroundings& surroundings,
                   std::vector<CoverageGoal>& goals);

}  // namespace orcheck::scenarios
