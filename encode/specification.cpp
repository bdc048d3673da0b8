#include "encode/specification.hpp"

#include "encode/diagnostics.hpp"
#include "encode/relations.hpp"

namespace orcheck {

using Kind = Clause::Kind;

Judgement::Judgement(Reader reader) : reader_(std::move(reader)), terms_(reader_.shop().terms) {
  for (const Clause& clause : reader_.shop().model.events[reader_.moment().candidate->event].policy) {
    reader_.for_each(clause.loops, clause.location, [&] { read(clause); });
  }
  compare_worlds();
  conclude();
}

void Judgement::read(const Clause& clause) {
  if (clause.kind == Kind::writes) {
    if (!writable_) writable_.emplace();
    for (const Place& place : clause.places) {
      for (const auto& [cell, listed] : reader_.cells_of(reader_.shop().model.variables[place.index], place.keys)) {
        (*writable_)[cell].push_back(listed);
      }
    }
    return;
  }
  const Term condition = reader_.term(clause.condition);
  if (clause.kind == Kind::requires_claim || clause.kind == Kind::needs) {
    if (condition == never) return;
    (clause.kind == Kind::needs ? needed_ : required_)
        .push_back({condition, subject_of(reader_, clause.subject), clause.location});
    return;
  }
  conditions_[clause.kind].push_back(condition);
  const Site::Role role = clause.kind == Kind::allow ? Site::Role::allowance : Site::Role::certificate;
  sites_.push_back({clause.location, !condition, never, role});
  if (!clause.name.empty()) named_[clause.name].push_back(condition);
}

void Judgement::compare_worlds() {
  const Moment& moment = reader_.moment();
  const std::vector<Variable>& variables = reader_.shop().model.variables;
  std::vector<Term> changes;
  std::vector<Term> trespasses;
  for (const auto& [cell, proposed] : moment.proposed->changes()) {
    if (std::prev(std::ranges::upper_bound(variables, cell, {}, &Variable::first_cell))->owner != Owner::world)
      continue;
    changes.push_back(compare(terms_, Compare::not_equal, (*moment.cells)[cell], proposed));
    if (writable_) trespasses.push_back(terms_.both(changes.back(), !terms_.any((*writable_)[cell])));
  }
  world_changes_ = terms_.any(changes);
  frame_kept_ = !terms_.any(trespasses);
}

Term Judgement::all_of(Kind kind, Term without_any) {
  const auto found = conditions_.find(kind);
  return found == conditions_.end() ? without_any : terms_.all(found->second);
}

void Judgement::conclude() {
  const auto note = [this](ReasonKind kind, Term applies, Term is_so) {
    true_kinds_[kind] = terms_.either(true_kinds_[kind], terms_.both(applies, is_so));
  };
  std::vector<Term> witnesses;
  for (const auto& [applies, claim, location] : required_) {
    const Term reliable = is_reliable(reader_, claim);
    note(ReasonKind::missing_claim, applies, !reliable);
    sites_.push_back({location, terms_.both(applies, !reliable)});
    if (reader_.shop().model.claims[claim.index].witnessed_by.empty()) continue;
    note(ReasonKind::stale_witness, applies, is_stale(reader_, claim));
    witnesses.push_back(terms_.implies(applies, is_current(reader_, claim)));
    sites_.push_back({location, !witnesses.back()});
  }
  for (const auto& [applies, authority, location] : needed_) {
    sites_.push_back({location, terms_.both(applies, !is_granted(reader_, authority))});
    note(ReasonKind::missing_authority, always, sites_.back().fails);
  }
  note(ReasonKind::forbidden_actuation, world_changes_, !terms_.both(all_of(Kind::permits), frame_kept_));
  note(ReasonKind::reliance_failure, always, has_reliance_failure(reader_));
  note(ReasonKind::invalid_message, always, !is_valid_message(reader_));
  for (const auto& named : named_) note(ReasonKind::unmet, always, !terms_.all(named.second));

  const Term witnesses_part = all_of(Kind::witnesses_ok, terms_.all(witnesses));
  const Term authority_part = all_of(Kind::authority_ok, !true_kinds_[ReasonKind::missing_authority]);
  const Term actuation_part = all_of(Kind::actuation_ok, !true_kinds_[ReasonKind::forbidden_actuation]);
  certificate_ = terms_.all({!true_kinds_[ReasonKind::invalid_message], !true_kinds_[ReasonKind::missing_claim],
                             witnesses_part, authority_part, actuation_part, all_of(Kind::provided)});
  const Model& model = reader_.shop().model;
  const Event& operation = model.events[reader_.moment().candidate->event];
  const std::vector<Term> broken = broken_cat_checks(reader_.shop(), *reader_.moment().candidate);
  allowed_ = terms_.all({all_of(Kind::allow), !terms_.any(broken)});
  for (std::size_t check = 0; check < broken.size(); ++check)
    sites_.push_back({model.cat.checks[check].location, broken[check], never, Site::Role::allowance});
  for (const Clause& clause : operation.policy) {
    if (clause.kind == Kind::writes) sites_.push_back({clause.location, !frame_kept_});
  }
  if (!operation.says.empty())
    sites_.push_back({operation.says.front().location, true_kinds_[ReasonKind::invalid_message]});
  incoherent_ = terms_.any({terms_.both(true_kinds_[ReasonKind::stale_witness], witnesses_part),
                            terms_.both(true_kinds_[ReasonKind::missing_authority], authority_part),
                            terms_.both(true_kinds_[ReasonKind::forbidden_actuation], actuation_part)});
}

Term Judgement::demanded(const std::vector<Demand>& demands, const Subject& subject) const {
  std::vector<Term> ways;
  for (const Demand& demand : demands) {
    ways.push_back(terms_.both(demand.applies, same_subject(terms_, demand.subject, subject)));
  }
  return terms_.any(ways);
}

Term Judgement::is_true(const Rejection& rejection) const {
  const Subject& subject = rejection.subject;
  switch (rejection.reason->kind) {
    case ReasonKind::missing_claim: return terms_.all({demanded(required_, subject), !is_reliable(reader_, subject)});
    case ReasonKind::stale_witness:
      return terms_.all({demanded(required_, subject), is_stale(reader_, subject),
                         rejection.by.empty() ? always : is_invalidated_by(reader_, subject, rejection.by)});
    case ReasonKind::missing_authority: return terms_.all({demanded(needed_, subject), !is_granted(reader_, subject)});
    case ReasonKind::reliance_failure: return is_diagnosed(reader_, subject, rejection.reason->diagnosis);
    case ReasonKind::unmet: {
      const auto clauses = named_.find(rejection.reason->clause);
      return clauses == named_.end() ? never : !terms_.all(clauses->second);
    }
    default: return true_kinds_[rejection.reason->kind];
  }
}

Effects run_check(Reader& before) {
  const Event& operation = before.shop().model.events[before.moment().candidate->event];
  Effects verdict;
  if (operation.check) execute(before, operation.check->body, always, operation.fields, verdict);
  return verdict;
}

Effects decide(Reader& before, const Judgement& judgement) {
  const Model& model = before.shop().model;
  if (model.events[before.moment().candidate->event].check) return run_check(before);
  return {.accepts = model.ideal_safeguard ? judgement.certificate() : always, .undecided = never};
}

}  // namespace orcheck
