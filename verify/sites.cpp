#include "verify/sites.hpp"
#include "support/errors.hpp"

namespace orcheck::verify {
namespace {

void add_rejects(const Block& block, std::vector<Location>& found) {
  for (const Statement& statement : block) {
    if (statement.kind == Statement::Kind::reject) found.push_back(statement.location);
    for (const Block& inner : statement.blocks) add_rejects(inner, found);
  }
}

/// A location without a file stands for the operation as a whole.
std::vector<Location> sites_of(const Model& model, const Event& operation, Goal::Kind obligation) {
  using enum Goal::Kind;
  std::vector<Location> sites;
  const auto add_clauses = [&](bool allow) {
    for (const Clause& clause : operation.policy) {
      if ((clause.kind == Clause::Kind::allow) == allow) sites.push_back(clause.location);
    }
  };
  switch (obligation) {
    case acceptance_adequacy:
    case enforcement:
      add_clauses(true);
      for (const CatCheck& check : model.cat.checks) sites.push_back(check.location);
      break;
    case accept_soundness:
      add_clauses(false);
      if (!operation.says.empty()) sites.push_back(operation.says.front().location);
      break;
    case reject_soundness: return rejects_of(operation);
    case interface:
      for (const Condition& condition : operation.records) sites.push_back(condition.location);
      sites.push_back(operation.location);
      break;
    case conformance:
      for (const Condition& condition : operation.ensures) sites.push_back(condition.location);
      break;
    case totality:
    case diagnostic_coherence:
    case denotation:
    case ranges: sites.emplace_back(); break;
    default: throw InternalFault("only a listed obligation about steps is narrowed");
  }
  return sites;
}

}  // namespace

std::vector<Location> rejects_of(const Event& operation) {
  std::vector<Location> found;
  if (operation.check) add_rejects(operation.check->body, found);
  return found;
}

std::vector<Goal> narrowed(const Model& model, const Goal& obligation) {
  std::vector<Goal> goals;
  const auto add = [&](const Location& subject, const Location& site) {
    Goal& goal = goals.emplace_back(obligation);
    goal.subject = subject;
    goal.site = site;
  };
  if (obligation.kind == Goal::Kind::ranges) {
    for (const Action& action : model.actions) add(action.location, {});
    return goals;
  }
  for (const Event& event : model.events) {
    if (!event.is_operation()) continue;
    for (const Location& site : sites_of(model, event, obligation.kind)) add(event.location, site);
  }
  return goals;
}

}  // namespace orcheck::verify
