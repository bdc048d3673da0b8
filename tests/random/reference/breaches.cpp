#include "tests/random/reference/breaches.hpp"

#include "interpret/specification.hpp"

namespace orcheck::random {
namespace {

bool spoils_certificate(const Model& model, const interpret::AppliedClause& applied, const interpret::Assessment& all) {
  using enum Clause::Kind;
  const bool actuates = !all.has_clause(actuation_ok) && !all.world_changes.empty();
  switch (applied.clause->kind) {
    case requires_claim:
      return !applied.holds ||
             (!all.has_clause(witnesses_ok) && !model.claims[applied.clause->subject.index].witnessed_by.empty() &&
              !applied.claim.current());
    case needs: return !applied.holds && !all.has_clause(authority_ok);
    case writes: return actuates && !all.outside_writes.empty();
    case permits: return actuates && !applied.holds;
    case allow: return false;
    default: return !applied.holds;
  }
}

}  // namespace

std::set<Breach> breaches_of(const interpret::Moment& before, const Action& action, const interpret::Outcome& outcome) {
  using enum Goal::Kind;
  if (action.kind != Action::Kind::attempt || outcome.broken.empty()) return {};
  const Model& model = before.view.model;
  const Event& operation = model.events[action.event];
  const interpret::Attempt attempt(before.view, action.event, outcome);
  const interpret::Assessment assessment = interpret::assess(attempt);
  std::set<Breach> found;
  const auto add = [&](Goal::Kind obligation, const Location& place) {
    if (outcome.breaks(obligation)) found.insert({obligation, action.event, place.file.get(), place.begin});
  };
  for (const interpret::AppliedClause& applied : assessment.clauses) {
    if (spoils_certificate(model, applied, assessment)) add(accept_soundness, applied.clause->location);
    if (applied.is(Clause::Kind::allow) && !applied.holds) add(enforcement, applied.clause->location);
  }
  if (!assessment.certificate.validity) add(accept_soundness, operation.says.front().location);
  for (const int check : assessment.broken_checks) add(enforcement, model.cat.checks[check].location);
  if (outcome.decision.statement != nullptr) add(reject_soundness, outcome.decision.statement->location);
  for (const Condition& line : operation.ensures) {
    interpret::Frame frame = outcome.fields;
    if (!interpret::holds(attempt.now(), frame, line.holds)) add(conformance, line.location);
  }
  return found;
}

}  // namespace orcheck::random
