#include "interpret/specification.hpp"

#include <algorithm>

#include "interpret/bases.hpp"
#include "interpret/cat_values.hpp"
#include "interpret/diagnostics.hpp"
#include "interpret/queries.hpp"

namespace orcheck::interpret {
namespace {

void apply_clause(const View& view, const Clause& clause, Frame& frame, std::vector<AppliedClause>& applied) {
  AppliedClause instance{&clause, frame};
  if (clause.kind == Clause::Kind::requires_claim || clause.kind == Clause::Kind::needs) {
    if (!holds(view, frame, clause.condition)) return;
    instance.arguments = evaluate_all(view, frame, clause.subject.args);
    if (clause.kind == Clause::Kind::needs) {
      instance.holds = is_granted(view, clause.subject.index, instance.arguments);
    } else {
      instance.claim = claim_status(view, clause.subject.index, instance.arguments);
      instance.holds = is_reliable(view, clause.subject.index, instance.arguments);
    }
  } else if (clause.kind != Clause::Kind::writes) {
    instance.holds = holds(view, frame, clause.condition);
  }
  applied.push_back(std::move(instance));
}

std::vector<int> world_changes(const View& view) {
  std::vector<int> changed;
  for (const Variable& variable : view.model.variables) {
    if (variable.owner != Owner::world) continue;
    for (int cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      if (view.cells[cell] != (*view.proposed)[cell]) changed.push_back(cell);
    }
  }
  return changed;
}

std::vector<int> outside_writes(const View& view, const Assessment& assessment) {
  if (!assessment.has_clause(Clause::Kind::writes)) return {};
  std::map<int, Value> undone;  // Each proposed value, with what may be written put back.
  for (const int cell : assessment.world_changes) undone.emplace(cell, (*view.proposed)[cell]);
  for (const AppliedClause& applied : assessment.clauses) {
    for (const Place& place : applied.clause->places) {
      Frame frame = applied.frame;
      const CellRange listed = cells_under(view.model.variables[place.index], evaluate_all(view, frame, place.keys));
      for (auto& [cell, value] : undone) {
        Value* const part = listed.contains(cell) ? place_at(value, place.path) : nullptr;
        if (part != nullptr) *part = part_at(view.cells[cell], place.path);
      }
    }
  }
  std::vector<int> outside;
  for (const auto& [cell, value] : undone) {
    if (value != view.cells[cell]) outside.push_back(cell);
  }
  return outside;
}

bool all_hold(const Assessment& assessment, Clause::Kind kind) {
  return std::ranges::all_of(assessment.clauses,
                             [&](const AppliedClause& applied) { return !applied.is(kind) || applied.holds; });
}

bool actuation_is_forbidden(const Assessment& assessment) {
  return !assessment.world_changes.empty() &&
         (!all_hold(assessment, Clause::Kind::permits) || !assessment.outside_writes.empty());
}

Certificate certificate_of(const Attempt& attempt, const Assessment& assessment) {
  const Model& model = attempt.now().model;
  Certificate parts{.validity = is_valid(attempt),
                    .authority = all_hold(assessment, Clause::Kind::needs),
                    .actuation = !actuation_is_forbidden(assessment),
                    .conditions = all_hold(assessment, Clause::Kind::provided)};
  for (const AppliedClause& applied : assessment.clauses) {
    if (!applied.is(Clause::Kind::requires_claim)) continue;
    const bool needs_witness = !model.claims[applied.clause->subject.index].witnessed_by.empty();
    if (!applied.holds) parts.claims = false;
    if (needs_witness && !applied.claim.current()) parts.witnesses = false;
  }
  if (assessment.has_clause(Clause::Kind::witnesses_ok))
    parts.witnesses = all_hold(assessment, Clause::Kind::witnesses_ok);
  if (assessment.has_clause(Clause::Kind::authority_ok))
    parts.authority = all_hold(assessment, Clause::Kind::authority_ok);
  if (assessment.has_clause(Clause::Kind::actuation_ok))
    parts.actuation = all_hold(assessment, Clause::Kind::actuation_ok);
  return parts;
}

std::vector<GivenReason> true_reasons(const View& view, const Assessment& assessment) {
  std::vector<GivenReason> reasons;
  for (const AppliedClause& applied : assessment.clauses) {
    const Clause& clause = *applied.clause;
    const auto blame = [&](ReasonKind kind) { reasons.push_back({kind, clause.subject.index, applied.arguments}); };
    if (applied.is(Clause::Kind::requires_claim) && !applied.holds) blame(ReasonKind::missing_claim);
    if (applied.is(Clause::Kind::requires_claim) && applied.claim.stale()) blame(ReasonKind::stale_witness);
    if (applied.is(Clause::Kind::needs) && !applied.holds) blame(ReasonKind::missing_authority);
    const bool can_be_unmet =
        applied.is(Clause::Kind::provided) || applied.is(Clause::Kind::allow) || applied.is(Clause::Kind::permits);
    if (can_be_unmet && !applied.holds && !clause.name.empty()) {
      reasons.push_back({.kind = ReasonKind::unmet, .clause = clause.name});
    }
  }
  if (actuation_is_forbidden(assessment)) reasons.push_back({ReasonKind::forbidden_actuation});
  for (const Diagnosed& found : diagnostics_of(view)) {
    const ClaimInstance& claim = view.model.knowledge.claims[found.claim];
    reasons.push_back({ReasonKind::reliance_failure, claim.claim, claim.args, "", found.diagnosis});
  }
  if (!assessment.certificate.validity) reasons.push_back({ReasonKind::invalid_message});
  std::ranges::stable_sort(reasons, {}, &GivenReason::kind);
  return reasons;
}

bool same_reason(const GivenReason& a, const GivenReason& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == ReasonKind::unmet) return a.clause == b.clause;
  if (a.kind == ReasonKind::forbidden_actuation || a.kind == ReasonKind::invalid_message) return true;
  if (a.kind == ReasonKind::reliance_failure && a.diagnosis != b.diagnosis) return false;
  return a.subject == b.subject && a.arguments == b.arguments;
}

}  // namespace

ClaimStatus claim_status(const View& view, int claim, Frame arguments) {
  const Claim& declared = view.model.claims[claim];
  const BoundPattern witnessed_by = bind_pattern(view, arguments, declared.witnessed_by);
  const BoundPattern invalidated_by = bind_pattern(view, arguments, declared.invalidated_by);
  ClaimStatus status;
  const RecordedEvent* invalidation = nullptr;
  for (const RecordedEvent& recorded : view.trace) {
    if (invalidated_by.matching(recorded)) invalidation = &recorded;
    if (witnessed_by.matching(recorded)) {
      status.witness = &recorded;
      status.invalidation = invalidation;
      status.has_expired = bind_boundary(view, arguments, {}, declared.lifetime).cuts_at(recorded);
      break;
    }
  }
  return status;
}

bool is_reliable(const View& view, int claim, Frame arguments) {
  if (const std::optional<int> instance = find_claim(view.model, claim, arguments)) return is_reliable(view, *instance);
  const Claim& declared = view.model.claims[claim];
  return latest_match(view.trace, bind_pattern(view, arguments, declared.witnessed_by)) != nullptr &&
         (!declared.holds_when || holds(view, arguments, *declared.holds_when));
}

bool is_granted(const View& view, int authority, Frame arguments) {
  const Authority& declared = view.model.authorities[authority];
  if (declared.granted_when) return holds(view, arguments, *declared.granted_when);
  const BoundPattern granted_by = bind_pattern(view, arguments, declared.granted_by);
  return latest_match(view.trace, granted_by, bind_boundary(view, arguments, declared.revoked_by, declared.lifetime)) !=
         nullptr;
}

bool Assessment::has_clause(Clause::Kind kind) const { return std::ranges::count(*policy, kind, &Clause::kind) > 0; }

bool Assessment::has_true_reason(ReasonKind kind) const {
  return std::ranges::find(true_reasons, kind, &GivenReason::kind) != true_reasons.end();
}

bool Assessment::is_incoherent(ReasonKind kind) const {
  return has_true_reason(kind) && ((kind == ReasonKind::stale_witness && certificate.witnesses) ||
                                   (kind == ReasonKind::missing_authority && certificate.authority) ||
                                   (kind == ReasonKind::forbidden_actuation && certificate.actuation));
}

Assessment assess(const Attempt& attempt) {
  const View& view = attempt.now();
  Assessment assessment{&attempt.operation().policy};
  for (const Clause& clause : attempt.operation().policy) {
    Frame frame = attempt.fields();
    for_each_round(view, frame, clause.loops, [&] { apply_clause(view, clause, frame, assessment.clauses); });
  }
  assessment.world_changes = world_changes(view);
  assessment.outside_writes = outside_writes(view, assessment);
  assessment.certificate = certificate_of(attempt, assessment);
  assessment.broken_checks = broken_checks(attempt);
  assessment.allowed = all_hold(assessment, Clause::Kind::allow) && assessment.broken_checks.empty();
  assessment.true_reasons = true_reasons(view, assessment);
  return assessment;
}

bool reason_is_true(const View& view, const Assessment& assessment, const Decision& decision) {
  const GivenReason& given = decision.reasons.front();
  const auto is_given = [&](const GivenReason& reason) { return same_reason(reason, given); };
  if (std::ranges::none_of(assessment.true_reasons, is_given)) return false;
  const Pattern& by = decision.statement->reason.by;
  if (by.empty()) return true;

  Frame check_frame = decision.frame;
  Frame claim_frame = given.arguments;
  const Claim& claim = view.model.claims[given.subject];
  const BoundPattern blamed = bind_pattern(view, check_frame, by);
  const BoundPattern invalidated_by = bind_pattern(view, claim_frame, claim.invalidated_by);
  const BoundPattern witnessed_by = bind_pattern(view, claim_frame, claim.witnessed_by);
  // The claim is stale, so there is a witness further back.
  for (const RecordedEvent& recorded : view.trace) {
    if (blamed.matching(recorded) && invalidated_by.matching(recorded)) return true;
    if (witnessed_by.matching(recorded)) break;
  }
  return false;
}

}  // namespace orcheck::interpret
