#pragma once

#include "model/model.hpp"

// The operations and clauses at which an obligation can fail.

namespace orcheck::inline model {

struct NamedSite {
  GoalSite site;
  std::string operation;  ///< For `ranges`, it may be a step or an event.
  /// The label of the clause, or else its claim or authority, or else its first word. Empty for the whole operation.
  std::string clause;

  /// As an `expect` line has it: `Send.MaySend`.
  std::string name() const;
};

/// Where it is declared, or else where its event is.
const Location& location_of(const Model& model, const Action& action);

/// Of a listed obligation about steps.
std::vector<NamedSite> sites_of(const Model& model, Goal::Kind obligation);

Goal narrowed(Goal obligation, const GoalSite& site);
/// The obligation, narrowed to each of these in turn.
std::vector<Goal> narrowed(const Goal& obligation, const std::vector<NamedSite>& sites);

/// The statements of this kind in an operation's check.
std::vector<const Statement*> verdicts_of(const Event& operation, Statement::Kind kind);

}  // namespace orcheck::inline model
