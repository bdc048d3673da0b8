#include "scenarios/tally.hpp"

namespace orcheck::scenarios {
namespace {

bool fails(const Model& model, const interpret::AppliedClause& applied, const interpret::Assessment& assessment) {
  if (applied.is(Clause::Kind::writes)) return !assessment.outside_writes.empty();
  if (applied.is(Clause::Kind::permits) && assessment.world_changes.empty()) return false;
  const bool needs_witness =
      applied.is(Clause::Kind::requires_claim) && !model.claims[applied.clause->subject.index].witnessed_by.empty();
  return !applied.holds || (needs_witness && !applied.claim.current());
}

}  // namespace

std::vector<Location> points_reached(const Model& model, const Event& operation, const interpret::Decision& decision,
                                     const interpret::Assessment& assessment) {
  std::vector<Location> reached;
  if (decision.statement != nullptr) reached.push_back(decision.statement->location);
  if (decision.accepted && !operation.check) reached.emplace_back();
  for (const interpret::AppliedClause& applied : assessment.clauses) {
    if (fails(model, applied, assessment)) reached.push_back(applied.clause->location);
  }
  if (!assessment.certificate.validity && !operation.says.empty()) reached.push_back(operation.says.front().location);
  for (const int check : assessment.broken_checks) reached.push_back(model.cat.checks[check].location);
  return reached;
}

Tally::Tally(const Model& model) {
  using Kind = TestPoint::Kind;
  for (int index = 0; index < std::ssize(model.events); ++index) {
    const Event& event = model.events[index];
    if (!event.is_operation()) continue;
    verdicts.emplace(index, Verdicts{});
    if (!event.check) unreached.push_back({Kind::accept, index});
    for (const Statement* accept : verdicts_of(event, Statement::Kind::accept))
      unreached.push_back({Kind::accept, index, accept->location});
    for (const Statement* reject : verdicts_of(event, Statement::Kind::reject))
      unreached.push_back({Kind::reject, index, reject->location});
    for (const Clause& clause : event.policy) unreached.push_back({Kind::clause, index, clause.location});
    if (!event.says.empty()) unreached.push_back({Kind::clause, index, event.says.front().location});
  }
  for (const CatCheck& check : model.cat.checks) unreached.push_back({Kind::clause, -1, check.location});
}

void Tally::add(int operation, bool accepted, const std::vector<Location>& reached) {
  ++(accepted ? verdicts[operation].accepted : verdicts[operation].rejected);
  std::erase_if(unreached, [&](const TestPoint& point) {
    return (point.operation == operation || point.operation < 0) && std::ranges::count(reached, point.location) > 0;
  });
}

}  // namespace orcheck::scenarios
