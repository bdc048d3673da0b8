#include "encode/claims.hpp"

#include "encode/bases.hpp"

namespace orcheck::encode {
namespace {

Query seen(const ExpressionEncoder& encoder, const Subject& subject, const Pattern& pattern, const Pattern& since,
           const Location& where, Int window = 0) {
  ExpressionEncoder inside = encoder.inside(subject.args);
  return {.pattern = inside.filter(pattern),
          .since = inside.filter(since),
          .location = where,
          .window = window,
          .now = encoder.now()};
}

const Claim& declared(const ExpressionEncoder& encoder, const Subject& claim) {
  return encoder.ctx().model.claims[claim.index];
}

}  // namespace

Term same_subject(Terms& terms, const Subject& a, const Subject& b) {
  return a.index == b.index ? all_equal(terms, a.args, b.args) : false_term;
}

Term is_witnessed(const ExpressionEncoder& encoder, const Subject& claim) {
  const Claim& about = declared(encoder, claim);
  return encoder.ask(seen(encoder, claim, about.witnessed_by, {}, about.location)).found;
}

Query history_of_claim(const ExpressionEncoder& encoder, const Subject& claim) {
  const Claim& about = declared(encoder, claim);
  return seen(encoder, claim, about.witnessed_by, about.invalidated_by, about.location, about.lifetime);
}

Query history_of_authority(const ExpressionEncoder& encoder, const Subject& authority) {
  const Authority& about = encoder.ctx().model.authorities[authority.index];
  return seen(encoder, authority, about.granted_by, about.revoked_by, about.location, about.lifetime);
}

Term is_current(const ExpressionEncoder& encoder, const Subject& claim) {
  return encoder.ask(history_of_claim(encoder, claim)).found;
}

Term is_stale(const ExpressionEncoder& encoder, const Subject& claim) {
  const Term witnessed = is_witnessed(encoder, claim);
  return encoder.ctx().terms.and_of(witnessed, !is_current(encoder, claim));
}

Term is_invalidated_by(const ExpressionEncoder& encoder, const Subject& claim, const Filter& cause) {
  const Claim& about = declared(encoder, claim);
  ExpressionEncoder inside = encoder.inside(claim.args);
  Query query{Query::Kind::seen, {}, inside.filter(about.witnessed_by), true, about.location};
  for (const BoundMatch& invalidation : inside.filter(about.invalidated_by)) {
    for (BoundMatch both : cause) {
      if (both.event != invalidation.event) continue;
      both.tests.insert(both.tests.end(), invalidation.tests.begin(), invalidation.tests.end());
      query.pattern.push_back(std::move(both));
    }
  }
  const Term witnessed = is_witnessed(encoder, claim);
  return encoder.ctx().terms.and_of(witnessed, encoder.ask(query).found);
}

Term is_reliable(const ExpressionEncoder& encoder, const Subject& claim) {
  const Claim& about = declared(encoder, claim);
  if (!about.instances.empty()) {
    if (const std::optional<Term> reliable = guessed_knowledge(encoder, claim.args)) return *reliable;
    Terms& terms = encoder.ctx().terms;
    Bases bases(encoder);
    std::vector<Term> ways;
    for (const auto& [instance, meant] : instances_of(encoder, claim))
      ways.push_back(terms.and_of(meant, bases.is_reliable(instance)));
    return terms.any(ways);
  }
  const Term holds = about.holds_when ? encoder.inside(claim.args).term(*about.holds_when) : true_term;
  return encoder.ctx().terms.and_of(holds, is_witnessed(encoder, claim));
}

Term is_granted(const ExpressionEncoder& encoder, const Subject& authority) {
  const Authority& about = encoder.ctx().model.authorities[authority.index];
  if (about.granted_when) return encoder.inside(authority.args).term(*about.granted_when);
  return encoder.ask(history_of_authority(encoder, authority)).found;
}

}  // namespace orcheck::encode
