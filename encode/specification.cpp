#include "encode/specification.hpp"

#include "encode/diagnostics.hpp"
#include "encode/monitors/cat.hpp"
#include "encode/structures.hpp"
#include "solver/first_order.hpp"

namespace orcheck::encode {

using Kind = Clause::Kind;

Judgement::Judgement(ExpressionEncoder encoder) : encoder_(std::move(encoder)), terms_(encoder_.ctx().terms) {
  const std::vector<Clause>& policy = encoder_.ctx().model.events[encoder_.moment().candidate->event].policy;
  for (const Clause& clause : policy) {
    // These are present even if a `for` around them has no round.
    conditions_[clause.kind];
    if (clause.kind == Kind::writes && !writable_) writable_.emplace();
    encoder_.for_each_round(clause.loops, clause.location,
                            [&](Term is_there, const Indices& rounds) { read(clause, is_there, rounds); });
  }
  compare_worlds();
  for (Site& site : sites_) {
    if (std::ranges::find(policy, site.location, &Clause::location)->kind != Kind::permits) continue;
    site.fails = terms_.and_of(site.fails, world_changes_);
    site.role = role_unless(Kind::actuation_ok);
  }
  conclude();
}

void Judgement::read(const Clause& clause, Term is_there, const Indices& rounds) {
  if (clause.kind == Kind::writes) {
    for (const Place& place : clause.places) {
      for (const auto& [cell, listed] : encoder_.cells_of(encoder_.ctx().model.variables[place.index], place.keys)) {
        (*writable_)[cell].emplace_back(place.path, terms_.exists(rounds, terms_.and_of(is_there, listed)));
      }
    }
    return;
  }
  Term condition = encoder_.term(clause.condition);
  if (clause.kind == Kind::requires_claim || clause.kind == Kind::needs) {
    condition = terms_.and_of(is_there, condition);
    if (condition == false_term) return;
    (clause.kind == Kind::needs ? needed_ : required_)
        .push_back({condition, subject_of(encoder_, clause.subject), clause.location, rounds});
    return;
  }
  condition = terms_.forall(rounds, terms_.implies(is_there, condition));
  conditions_[clause.kind].push_back(condition);
  const Site::Role role = clause.kind == Kind::allow ? Site::Role::allowance : Site::Role::certificate;
  sites_.push_back({clause.location, !condition, false_term, role});
  if (!clause.name.empty()) named_[clause.name].push_back(condition);
}

void Judgement::compare_worlds() {
  const Moment& moment = encoder_.moment();
  const std::vector<Variable>& variables = encoder_.ctx().model.variables;
  std::vector<Term> changes;
  std::vector<Term> trespasses;
  for (const auto& [cell, proposed] : moment.proposed->changes()) {
    if (std::prev(std::ranges::upper_bound(variables, cell, {}, &Variable::first_cell))->owner != Owner::world)
      continue;
    const Term differs = compare(terms_, Compare::not_equal, (*moment.cells)[cell], proposed);
    changes.push_back(for_some_entry(terms_, differs));
    if (!writable_) continue;
    Symbolic undone = proposed;  // With the fields that may be written put back.
    std::vector<Term> wholly;
    for (const auto& [path, listed] : (*writable_)[cell]) {
      if (path.empty()) {
        wholly.push_back(listed);
        continue;
      }
      Symbolic& part = place_at(undone, path);
      part = choose(terms_, listed, part_at(terms_, (*moment.cells)[cell], path), part);
    }
    trespasses.push_back(for_some_entry(
        terms_,
        terms_.and_of(compare(terms_, Compare::not_equal, (*moment.cells)[cell], undone), !terms_.any(wholly))));
  }
  world_changes_ = terms_.any(changes);
  frame_kept_ = !terms_.any(trespasses);
}

Site::Role Judgement::role_unless(Kind replacement) const {
  return conditions_.contains(replacement) ? Site::Role::replaced : Site::Role::certificate;
}

Term Judgement::all_of(Kind kind, Term without_any) {
  const auto found = conditions_.find(kind);
  return found == conditions_.end() ? without_any : terms_.all(found->second);
}

void Judgement::conclude() {
  const auto note = [this](ReasonKind kind, Term applies, Term is_so) {
    true_kinds_[kind] = terms_.or_of(true_kinds_[kind], terms_.and_of(applies, is_so));
  };
  std::vector<Term> witnesses;
  for (const Demand& demand : required_) {
    const Subject& claim = demand.subject;
    sites_.push_back({demand.location, applies_with(demand, !is_reliable(encoder_, claim))});
    note(ReasonKind::missing_claim, true_term, sites_.back().fails);
    if (encoder_.ctx().model.claims[claim.index].witnessed_by.empty()) continue;
    note(ReasonKind::stale_witness, true_term, applies_with(demand, is_stale(encoder_, claim)));
    witnesses.push_back(!applies_with(demand, !is_current(encoder_, claim)));
    sites_.push_back({demand.location, !witnesses.back(), false_term, role_unless(Kind::witnesses_ok)});
  }
  for (const Demand& demand : needed_) {
    sites_.push_back({demand.location, applies_with(demand, !is_granted(encoder_, demand.subject)), false_term,
                      role_unless(Kind::authority_ok)});
    note(ReasonKind::missing_authority, true_term, sites_.back().fails);
  }
  note(ReasonKind::forbidden_actuation, world_changes_, !terms_.and_of(all_of(Kind::permits), frame_kept_));
  note(ReasonKind::reliance_failure, true_term, has_reliance_failure(encoder_));
  note(ReasonKind::invalid_message, true_term, !is_valid_message(encoder_));
  for (const auto& named : named_) note(ReasonKind::unmet, true_term, !terms_.all(named.second));

  const Term witnesses_part = all_of(Kind::witnesses_ok, terms_.all(witnesses));
  const Term authority_part = all_of(Kind::authority_ok, !true_kinds_[ReasonKind::missing_authority]);
  const Term actuation_part = all_of(Kind::actuation_ok, !true_kinds_[ReasonKind::forbidden_actuation]);
  certificate_ = terms_.all({!true_kinds_[ReasonKind::invalid_message], !true_kinds_[ReasonKind::missing_claim],
                             witnesses_part, authority_part, actuation_part, all_of(Kind::provided)});
  const Model& model = encoder_.ctx().model;
  const Event& operation = model.events[encoder_.moment().candidate->event];
  const std::vector<Term> broken = broken_cat_checks(encoder_.ctx(), *encoder_.moment().candidate);
  allowed_ = terms_.all({all_of(Kind::allow), !terms_.any(broken)});
  for (std::size_t check = 0; check < broken.size(); ++check)
    sites_.push_back({model.cat.checks[check].location, broken[check], false_term, Site::Role::allowance});
  for (const Clause& clause : operation.policy) {
    if (clause.kind == Kind::writes)
      sites_.push_back({clause.location, !frame_kept_, false_term, role_unless(Kind::actuation_ok)});
  }
  if (!operation.says.empty())
    sites_.push_back({operation.says.front().location, true_kinds_[ReasonKind::invalid_message]});
  incoherent_ = terms_.any({terms_.and_of(true_kinds_[ReasonKind::stale_witness], witnesses_part),
                            terms_.and_of(true_kinds_[ReasonKind::missing_authority], authority_part),
                            terms_.and_of(true_kinds_[ReasonKind::forbidden_actuation], actuation_part)});
}

Term Judgement::applies_with(const Demand& demand, Term condition) const {
  return terms_.exists(demand.rounds, terms_.and_of(demand.applies, condition));
}

Term Judgement::demanded(const std::vector<Demand>& demands, const Subject& subject) const {
  std::vector<Term> ways;
  for (const Demand& demand : demands) {
    ways.push_back(applies_with(demand, same_subject(terms_, demand.subject, subject)));
  }
  return terms_.any(ways);
}

Term Judgement::is_true(const Rejection& rejection) const {
  const Subject& subject = rejection.subject;
  switch (rejection.reason->kind) {
    case ReasonKind::missing_claim: return terms_.all({demanded(required_, subject), !is_reliable(encoder_, subject)});
    case ReasonKind::stale_witness:
      return terms_.all({demanded(required_, subject), is_stale(encoder_, subject),
                         rejection.by.empty() ? true_term : is_invalidated_by(encoder_, subject, rejection.by)});
    case ReasonKind::missing_authority: return terms_.all({demanded(needed_, subject), !is_granted(encoder_, subject)});
    case ReasonKind::reliance_failure: return is_diagnosed(encoder_, subject, rejection.reason->diagnosis);
    case ReasonKind::unmet: {
      const auto clauses = named_.find(rejection.reason->clause);
      return clauses == named_.end() ? false_term : !terms_.all(clauses->second);
    }
    case ReasonKind::forbidden_actuation:
    case ReasonKind::invalid_message: break;
  }
  return true_kinds_[rejection.reason->kind];
}

Effects run_check(ExpressionEncoder& before) {
  const Event& operation = before.ctx().model.events[before.moment().candidate->event];
  Effects verdict;
  if (operation.check) execute(before, operation.check->body, true_term, operation.fields, verdict);
  return verdict;
}

Effects decide(ExpressionEncoder& before, const Judgement& judgement) {
  const Model& model = before.ctx().model;
  if (model.events[before.moment().candidate->event].check) return run_check(before);
  return {.accepts = model.ideal_safeguard ? judgement.certificate() : true_term, .undecided = false_term};
}

}  // namespace orcheck::encode
