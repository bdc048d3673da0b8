#include "encode/diagnostics.hpp"

#include <deque>

#include "encode/bases.hpp"

namespace orcheck::encode {
namespace {

/// Calls `visit` with an encoder at the moment, under each context.
void for_contexts(const ExpressionEncoder& encoder, Moment moment,
                  const std::function<void(const ExpressionEncoder&)>& visit) {
  const std::vector<Local>& context = encoder.ctx().model.context;
  ExpressionEncoder picker = encoder.inside({});
  picker.for_each(context, encoder.ctx().model.events[encoder.moment().candidate->event].location, [&] {
    Symbolics values;
    for (const Local& entry : context) values.push_back(picker.local(entry.slot));
    moment.context = &values;
    visit(ExpressionEncoder(encoder.ctx(), moment));
  });
}

class Diagnostician {
 public:
  explicit Diagnostician(const ExpressionEncoder& encoder)
      : encoder_(encoder),
        terms_(encoder.ctx().terms),
        knowledge_(encoder.ctx().model.knowledge),
        now_(encoder),
        message_(denotation_of(encoder, *encoder.moment().candidate)) {}

  Term diagnosed(int claim, Diagnosis diagnosis) {
    const auto says = message_.items.find(knowledge_.claims[claim].item);
    if (says == message_.items.end()) return false_term;
    if (diagnosis == Diagnosis::unsupported_use)
      return terms_.and_of(says->second, unsupported_use(says->first, {claim}));
    return terms_.all({says->second, now_.is_used(claim), of_use(claim, diagnosis)});
  }

  /// A use has a diagnostic exactly when the claim is not supported (Alglave and Cousot, Theorems 1 and 2).
  Term any_failure() {
    std::vector<Term> failures;
    for (const auto& [item, says] : message_.items) {
      const std::vector<int>& claims = knowledge_.items[item].claims;
      failures.push_back(terms_.and_of(says, unsupported_use(item, claims)));
      for (const int claim : claims)
        failures.push_back(terms_.all({says, now_.is_used(claim), !now_.is_supported(claim)}));
    }
    return terms_.any(failures);
  }

 private:
  Term of_use(int claim, Diagnosis diagnosis) {
    const auto so = [&](Status status) { return now_.has_status(Base::universal, claim, status); };
    const auto source = [&](Status status) {
      return now_.has_status(Base::source, knowledge_.claims[claim].item, status);
    };
    using enum Status;
    switch (diagnosis) {
      case Diagnosis::refuted_assertion: return so(negative);
      case Diagnosis::unsupported_assertion: return so(neither);
      case Diagnosis::extrapolation: return terms_.all({so(both), !source(positive), !source(negative)});
      case Diagnosis::source_universal_mismatch: return terms_.all({so(both), source(positive)});
      case Diagnosis::refuted_source_contradictory_claim: return terms_.all({so(both), source(negative)});
      case Diagnosis::spurious_support: return terms_.all({so(positive), !source(positive)});
      case Diagnosis::source_support_gap:
        return terms_.all({so(positive), source(positive), !now_.item_supports(claim)});
      case Diagnosis::refuted_source: return terms_.all({so(negative), source(positive)});
      case Diagnosis::stale_source:
        return terms_.all({!so(positive), source(positive), encoder_.ctx().knowledge_monitors.was_sourced(claim)});
      case Diagnosis::added_hypothesis:
      case Diagnosis::unsupported_use: break;
    }
    return terms_.all({!now_.is_supported(claim), added_hypothesis(claim)});
  }

  Term follows(int claim, const Literals& premises) { return now_.closed(Base::universal, premises)[{claim}]; }

  Term added_hypothesis(int claim) {
    std::optional<Literals> reliable;
    std::vector<Term> ways;
    for (const Derivation& derivation : knowledge_.items[knowledge_.claims[claim].item].derivations) {
      if (derivation.conclusion != claim) continue;
      if (!reliable) {
        reliable.emplace(knowledge_.claims.size());
        for (int other = 0; other < std::ssize(knowledge_.claims); ++other)
          (*reliable)[{other}] = now_.is_reliable(other);
      }
      Literals assumed(knowledge_.claims.size());
      for (const int hypothesis : derivation.hypotheses) assumed[{hypothesis}] = true_term;
      for (const int hypothesis : derivation.hypotheses) {
        Literals fewer = assumed;
        fewer[{hypothesis}] = false_term;
        Literals more = *reliable;
        more[{hypothesis}] = true_term;
        ways.push_back(terms_.all({!(*reliable)[{hypothesis}], follows(claim, assumed), !follows(claim, fewer),
                                   follows(claim, more), !follows(claim, *reliable)}));
      }
    }
    return terms_.any(ways);
  }

  /// Handlers do not count in "the state that accepting would give", since no base can read what they write.
  Term unsupported_use(int item, const std::vector<int>& claims) {
    if (afterwards_.empty()) {
      const Moment accepted{.cells = encoder_.moment().proposed, .appended = encoder_.moment().candidate};
      for_contexts(encoder_, accepted, [&](const ExpressionEncoder& later) {
        Moment moment = later.moment();
        moment.context = &contexts_.emplace_back(*moment.context);
        afterwards_.emplace_back(ExpressionEncoder(encoder_.ctx(), moment));
      });
    }
    std::vector<Term> ways;
    for (Bases& later : afterwards_) {
      for (const int claim : claims) ways.push_back(terms_.all({later.is_used(claim), !later.is_supported(claim)}));
    }
    return terms_.all({!now_.has_status(Base::effective, item, Status::positive), terms_.any(ways)});
  }

  const ExpressionEncoder& encoder_;
  Terms& terms_;
  const Knowledge& knowledge_;
  Bases now_;
  Denotation message_;
  std::deque<Symbolics> contexts_;
  std::deque<Bases> afterwards_;
};

}  // namespace

Term is_diagnosed(const ExpressionEncoder& encoder, const Subject& claim, Diagnosis diagnosis) {
  if (const std::optional<Term> diagnosed = guessed_knowledge(encoder, claim.args)) return *diagnosed;
  Terms& terms = encoder.ctx().terms;
  Diagnostician diagnostician(encoder);
  std::vector<Term> ways;
  for (const auto& [instance, meant] : instances_of(encoder, claim)) {
    ways.push_back(terms.and_of(meant, diagnostician.diagnosed(instance, diagnosis)));
  }
  return terms.any(ways);
}

Term has_reliance_failure(const ExpressionEncoder& encoder) {
  if (encoder.ctx().model.events[encoder.moment().candidate->event].says.empty()) return false_term;
  const std::optional<Term> fails = guessed_knowledge(encoder);
  return fails ? *fails : Diagnostician(encoder).any_failure();
}

Term is_valid_message(const ExpressionEncoder& encoder) {
  if (encoder.ctx().model.events[encoder.moment().candidate->event].says.empty()) return true_term;
  if (const std::optional<Term> valid = guessed_knowledge(encoder)) return *valid;
  std::vector<Term> parts{denotation_of(encoder, *encoder.moment().candidate).defined};
  for_contexts(encoder, encoder.moment(),
               [&](const ExpressionEncoder& other) { parts.push_back(!has_reliance_failure(other)); });
  return encoder.ctx().terms.all(parts);
}

}  // namespace orcheck::encode
