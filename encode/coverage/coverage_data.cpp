#include "encode/coverage/coverage_data.hpp"

#include <utility>

#include "encode/diagnostics.hpp"
#include "encode/specification.hpp"
#include "model/spelling.hpp"

namespace orcheck::encode {
namespace {

using Kind = Clause::Kind;

void add_demands(const ExpressionEncoder& encoder, const Judgement& judgement, std::vector<ClauseInstance>& clauses) {
  const Model& model = encoder.ctx().model;
  Terms& terms = encoder.ctx().terms;
  for (const auto& [applies, claim, location, rounds] : judgement.required()) {
    const Claim& declared = model.claims[claim.index];
    const Term reliable = is_reliable(encoder, claim);
    const Term current = declared.witnessed_by.empty() ? true_term : is_current(encoder, claim);
    clauses.push_back({location, applies, terms.and_of(applies, !terms.and_of(reliable, current)), true, false,
                       declared.name, history_of_claim(encoder, claim), terms.and_of(reliable, !current)});
  }
  for (const auto& [applies, authority, location, rounds] : judgement.needed()) {
    clauses.push_back({location, applies, terms.and_of(applies, !is_granted(encoder, authority)), true, false,
                       model.authorities[authority.index].name, history_of_authority(encoder, authority)});
  }
}

std::vector<ClauseInstance> clauses_of(const ExpressionEncoder& encoder, const Event& operation,
                                       const Judgement& judgement) {
  const Model& model = encoder.ctx().model;
  Terms& terms = encoder.ctx().terms;
  std::vector<ClauseInstance> clauses;
  add_demands(encoder, judgement, clauses);
  bool has_writes = false;
  for (const Site& site : judgement.sites()) {
    const auto clause = std::ranges::find(operation.policy, site.location, &Clause::location);
    const bool is_cat = std::ranges::count(model.cat.checks, site.location, &CatCheck::location) > 0;
    const Kind kind = clause != operation.policy.end() ? clause->kind : is_cat ? Kind::allow : Kind::provided;
    // Several `writes` lines are one clause.
    if (kind == Kind::requires_claim || kind == Kind::needs) continue;
    if (kind == Kind::writes && std::exchange(has_writes, true)) continue;
    const Term applies = kind == Kind::permits ? judgement.world_changes() : true_term;
    clauses.push_back({site.location, applies, terms.and_of(applies, site.fails), kind != Kind::allow,
                       kind == Kind::witnesses_ok || kind == Kind::authority_ok || kind == Kind::actuation_ok});
  }
  return clauses;
}

std::vector<std::pair<std::string, Term>> diagnoses_of(const ExpressionEncoder& encoder) {
  const Model& model = encoder.ctx().model;
  std::vector<std::pair<std::string, Term>> diagnoses;
  for (int number = 0; number <= static_cast<int>(Diagnosis::unsupported_use); ++number) {
    const auto diagnosis = static_cast<Diagnosis>(number);
    std::vector<Term> ways;
    for (const ClaimInstance& claim : model.knowledge.claims) {
      Subject subject{claim.claim};
      for (const Local& param : model.claims[claim.claim].params)
        subject.args.push_back(constant(encoder.ctx().terms, param.type, claim.args[param.slot]));
      ways.push_back(is_diagnosed(encoder, subject, diagnosis));
    }
    diagnoses.emplace_back(name_of(diagnosis), encoder.ctx().terms.any(ways));
  }
  return diagnoses;
}

void add_attempt(EncodingContext& ctx, const Cells& cells, const EncodedAction& encoded, CoverageData& coverage) {
  const SymbolicEvent& occurrence = encoded.recording.occurrence;
  const Event& operation = ctx.model.events[occurrence.event];
  Moment moment{.cells = &cells, .proposed = &encoded.proposed, .candidate = &occurrence, .context = &encoded.context};
  ExpressionEncoder plain(ctx, moment, occurrence.fields);
  const Judgement judgement(plain);
  const Effects verdict = decide(plain, judgement);
  coverage.accepted = verdict.accepts;
  coverage.verdicts = verdict.acceptances;
  for (const Rejection& rejection : verdict.rejections)
    coverage.verdicts.push_back({.location = rejection.location, .reached = rejection.given});
  coverage.clauses = clauses_of(plain, operation, judgement);
  if (!operation.says.empty()) coverage.diagnoses = diagnoses_of(plain);

  McdcProbe probe(ctx.terms);
  moment.probe = &probe;
  ExpressionEncoder probed(ctx, moment, occurrence.fields);
  const Judgement probed_judgement(probed);
  coverage.deciding = probe.atoms({decide(probed, probed_judgement).accepts, probed_judgement.certificate()});
}

Reaction reaction_to(EncodingContext& ctx, const Recording& recording, const Cells& cells,
                     const Cells& found_by_handlers) {
  const SymbolicEvent& occurrence = recording.occurrence;
  const Event& event = ctx.model.events[occurrence.event];
  McdcProbe probe(ctx.terms);
  Effects effects{found_by_handlers};
  ExpressionEncoder encoder(ctx, {.cells = &effects.cells, .appended = &occurrence, .probe = &probe},
                            occurrence.fields);
  run_handlers(encoder, event.safeguard_handlers, event.fields, effects);
  Symbolics before;
  Symbolics after;
  for (const auto& [cell, value] : effects.cells.changes()) {
    before.push_back(cells[cell]);
    after.push_back(shaped(ctx.terms, value, variable_of(ctx.model, cell).type));
  }
  return {occurrence.event, recording.happens, probe.atoms(terms_of(after)), terms_of(before)};
}

}  // namespace

CoverageData coverage_of(EncodingContext& ctx, const Cells& cells, const Action& action, const EncodedAction& encoded) {
  CoverageData coverage{ctx.terms.and_of(encoded.guard, !encoded.effects.faulty), encoded.recording};
  if (coverage.taken == false_term) return coverage;
  McdcProbe probe(ctx.terms);
  coverage.guarding =
      probe.atoms({ExpressionEncoder(ctx, {.cells = &cells, .probe = &probe}, encoded.fields).guards(action)});
  if (action.kind == Action::Kind::attempt) add_attempt(ctx, cells, encoded, coverage);
  if (action.event >= 0) coverage.reactions.push_back(reaction_to(ctx, encoded.recording, cells, encoded.proposed));
  if (encoded.rejection.happens != false_term)
    coverage.reactions.push_back(reaction_to(ctx, encoded.rejection, cells, cells));
  return coverage;
}

std::vector<Atom> atoms_of(EncodingContext& ctx, const Cells& cells, const Goal& property) {
  McdcProbe probe(ctx.terms);
  ExpressionEncoder encoder(ctx, {.cells = &cells, .probe = &probe});
  // The first value of each parameter stands for the others.
  for (const Local& param : property.params)
    encoder.local(param.slot) = constant(ctx.terms, param.type, param.type.value_at(0));
  std::vector<Atom> atoms = probe.atoms({encoder.term(property.condition), encoder.term(property.response)});
  const Term holds =
      property.kind == Goal::Kind::invariant ? encoder.without_probe().term(property.condition) : true_term;
  for (Atom& atom : atoms) atom.decides = ctx.terms.and_of(atom.decides, holds);
  return atoms;
}

}  // namespace orcheck::encode
