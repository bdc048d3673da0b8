#pragma once

#include "encode/encoding.hpp"

namespace orcheck::scenarios {

/// A kind of earlier step. The operands of its tests are read at the attempt that the run ends in.
struct Letter {
  enum class Role { for_it, against_it, neither, not_for_it, rejected };

  Role role = Role::neither;
  encode::Filter filter;
  std::string name;             ///< Such as `ship_of_other_order`.
  std::string text;             ///< Such as `Ship with other order`.
  Term condition = true_term;   ///< Of that step.
  std::optional<Interval> age;  ///< How long before the attempt it must be.
};

/// Something for a run to show in its last step or, for a property, in its last state.
struct CoverageGoal {
  /// An `extra` one is looked for only among short runs. Only a `required` one that no run shows is a gap.
  enum class Need { required, wanted, extra };
  /// The step before must be of this event, and turn the verdict that the attempt would have got.
  struct Turn {
    int event = 0;
    Term verdict;
  };

  std::string what;
  std::string name;  ///< The end of a scenario's name, after the operation and its verdict.
  Location location;
  Need need = Need::required;
  int action = -1;  ///< That of the last step; -1 for a property.
  Term condition = false_term;
  Term decides = true_term;  ///< Asked for too, unless no run has both.

  /// These come before it, in order. No other event of `history.pattern` is in the run, and after the first letter none
  /// of `history.since`.
  std::vector<Letter> word;
  encode::Query history;
  std::optional<Turn> turn;
  Term step_before = true_term;

  bool is_about_one_step() const { return word.empty() && !turn && step_before == true_term; }
  /// Replaces each of its terms.
  void map_terms(const std::function<Term(Term)>& image);
};

/// The coverage goals of one operation, event, step or property. Those with one `what` are ways to show the same.
using CoverageGoals = std::vector<CoverageGoal>;

/// All that the scenarios of a model are to show. `properties` are those that it was encoded with.
std::vector<CoverageGoals> coverage_goals_of(const Model& model, const std::vector<const Goal*>& properties,
                                             encode::Encoding& encoding);

/// What else is known of the attempts for which a history is asked.
struct Surroundings {
  int operation = 0;
  std::vector<int> events;  ///< Those that write what its verdict reads, ascending.
  /// Whether an earlier operation, or another query, has had the longer sequences of the same events.
  bool is_repeat = false;
  std::vector<std::pair<std::string, Term>> rejections;  ///< The causes for which one can be rejected, by name.
  Term is_only_stale = false_term;
};

/// `base`, after each of the short sequences of events that tell a right answer to its `history` from a wrong one.
void add_histories(const Model& model, Terms& terms, const CoverageGoal& base, const Surroundings& surroundings,
                   CoverageGoals& goals);

}  // namespace orcheck::scenarios
