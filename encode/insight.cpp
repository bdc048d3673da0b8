#include "encode/insight.hpp"

#include <utility>

#include "encode/diagnostics.hpp"
#include "encode/specification.hpp"
#include "model/words.hpp"

namespace orcheck {
namespace {

using Kind = Clause::Kind;

void add_demands(const Reader& reader, const Judgement& judgement, std::vector<ClauseInstance>& clauses) {
  const Model& model = reader.shop().model;
  Terms& terms = reader.shop().terms;
  for (const auto& [applies, claim, location] : judgement.required()) {
    const Claim& declared = model.claims[claim.index];
    const Term reliable = is_reliable(reader, claim);
    const Term current = declared.witnessed_by.empty() ? always : is_current(reader, claim);
    clauses.push_back({location, applies, terms.both(applies, !terms.both(reliable, current)), true, false,
                       declared.name, history_of_claim(reader, claim), terms.both(reliable, !current)});
  }
  for (const auto& [applies, authority, location] : judgement.needed()) {
    clauses.push_back({location, applies, terms.both(applies, !is_granted(reader, authority)), true, false,
                       model.authorities[authority.index].name, history_of_authority(reader, authority)});
  }
}

std::vector<ClauseInstance> clauses_of(const Reader& reader, const Event& operation, const Judgement& judgement) {
  const Model& model = reader.shop().model;
  Terms& terms = reader.shop().terms;
  std::vector<ClauseInstance> clauses;
  add_demands(reader, judgement, clauses);
  bool has_writes = false;
  for (const Site& site : judgement.sites()) {
    const auto clause = std::ranges::find(operation.policy, site.location, &Clause::location);
    const bool is_cat = std::ranges::count(model.cat.checks, site.location, &CatCheck::location) > 0;
    const Kind kind = clause != operation.policy.end() ? clause->kind : is_cat ? Kind::allow : Kind::provided;
    // Several `writes` lines are one clause.
    if (kind == Kind::requires_claim || kind == Kind::needs) continue;
    if (kind == Kind::writes && std::exchange(has_writes, true)) continue;
    const Term applies = kind == Kind::permits ? judgement.world_changes() : always;
    clauses.push_back({site.location, applies, terms.both(applies, site.fails), kind != Kind::allow,
                       kind == Kind::witnesses_ok || kind == Kind::authority_ok || kind == Kind::actuation_ok});
  }
  return clauses;
}

std::vector<std::pair<std::string, Term>> diagnoses_of(const Reader& reader) {
  const Model& model = reader.shop().model;
  std::vector<std::pair<std::string, Term>> diagnoses;
  for (int number = 0; number <= static_cast<int>(Diagnosis::unsupported_use); ++number) {
    const auto diagnosis = static_cast<Diagnosis>(number);
    std::vector<Term> ways;
    for (const ClaimInstance& claim : model.knowledge.claims) {
      Subject subject{claim.claim};
      for (const Local& param : model.claims[claim.claim].params)
        subject.args.push_back(constant(reader.shop().terms, param.type, claim.args[param.slot]));
      ways.push_back(is_diagnosed(reader, subject, diagnosis));
    }
    diagnoses.emplace_back(name_of(diagnosis), reader.shop().terms.any(ways));
  }
  return diagnoses;
}

void look_into_attempt(Workshop& shop, const Cells& cells, const EncodedAction& encoded, Insight& insight) {
  const Happening& happening = encoded.recording.happening;
  const Event& operation = shop.model.events[happening.event];
  Moment moment{.cells = &cells, .proposed = &encoded.proposed, .candidate = &happening, .context = &encoded.context};
  Reader plain(shop, moment, happening.fields);
  const Judgement judgement(plain);
  const Effects verdict = decide(plain, judgement);
  insight.accepted = verdict.accepts;
  insight.verdicts = verdict.acceptances;
  for (const Rejection& rejection : verdict.rejections)
    insight.verdicts.push_back({.location = rejection.location, .reached = rejection.given});
  insight.clauses = clauses_of(plain, operation, judgement);
  if (!operation.says.empty()) insight.diagnoses = diagnoses_of(plain);

  Probe probe(shop.terms);
  moment.probe = &probe;
  Reader probed(shop, moment, happening.fields);
  const Judgement probed_judgement(probed);
  insight.deciding = probe.atoms({decide(probed, probed_judgement).accepts, probed_judgement.certificate()});
}

std::vector<Atom> atoms_of_handlers(Workshop& shop, const EncodedAction& encoded) {
  const Happening& happening = encoded.recording.happening;
  const Event& event = shop.model.events[happening.event];
  Probe probe(shop.terms);
  Effects effects{encoded.proposed};
  Reader reader(shop, {.cells = &effects.cells, .appended = &happening, .probe = &probe}, happening.fields);
  run_handlers(reader, event.safeguard_handlers, event.fields, effects);
  return probe.atoms(terms_of(effects.cells.all()));
}

}  // namespace

Insight look_into(Workshop& shop, const Cells& cells, const Action& action, const EncodedAction& encoded) {
  Insight insight{shop.terms.both(encoded.guard, !encoded.effects.faulty), encoded.recording};
  if (insight.taken == never || action.event < 0) return insight;
  if (action.kind == Action::Kind::attempt) look_into_attempt(shop, cells, encoded, insight);
  insight.reacting = atoms_of_handlers(shop, encoded);
  return insight;
}

}  // namespace orcheck
