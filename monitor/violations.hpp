#pragma once

#include "monitor/relations.hpp"

namespace orcheck::monitor {

/// A way in which an attempt breaks the specification, or may.
struct Violation {
  std::string_view failed;  ///< As in `Breach`.
  const Declaration* clause = nullptr;
  Location location;
  Unknown unknown;  ///< None if it is sure.
  Notes notes;
  Partials arguments;             ///< Of the claim or the authority that it is about.
  const Reason* given = nullptr;  ///< If its location is a `reject`, and no clause.
};

/// What stays the same from run to run.
struct Rules {
  explicit Rules(const Model& judged, bool as_safeguard = false);

  const Model& model;
  bool by_safeguard;  ///< Its verdicts count, and not the specification.
  Relations relations;
  /// By event: whether it has rules, may change the world, and may do so where its `writes` do not allow it.
  std::vector<bool> has_rules;
  std::vector<bool> may_change_world;
  std::vector<bool> may_trespass;
};

/// What the specification or the safeguard has against an attempt, which is not in the history.
std::vector<Violation> violations_of(const Rules& rules, const PartialEvaluator& evaluator, const LoggedStep& attempt,
                                     bool with_notes, std::vector<Violation> of_cat = {});

}  // namespace orcheck::monitor
