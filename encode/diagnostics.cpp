#include "encode/diagnostics.hpp"

#include <deque>

#include "encode/bases.hpp"

namespace orcheck {
namespace {

/// Calls `visit` with a reader at the moment, under each context.
void for_contexts(const Reader& reader, Moment moment, const std::function<void(const Reader&)>& visit) {
  const std::vector<Local>& context = reader.shop().model.context;
  Reader picker = reader.inside({});
  picker.for_each(context, reader.shop().model.events[reader.moment().candidate->event].location, [&] {
    Symbolics values;
    for (const Local& entry : context) values.push_back(picker.local(entry.slot));
    moment.context = &values;
    visit(Reader(reader.shop(), moment));
  });
}

class Diagnostician {
 public:
  explicit Diagnostician(const Reader& reader)
      : reader_(reader),
        terms_(reader.shop().terms),
        knowledge_(reader.shop().model.knowledge),
        now_(reader),
        message_(denotation_of(reader, *reader.moment().candidate)) {}

  Term diagnosed(int claim, Diagnosis diagnosis) {
    const auto says = message_.items.find(knowledge_.claims[claim].item);
    if (says == message_.items.end()) return never;
    if (diagnosis == Diagnosis::unsupported_use)
      return terms_.both(says->second, unsupported_use(says->first, {claim}));
    return terms_.all({says->second, now_.is_used(claim), of_use(claim, diagnosis)});
  }

  /// A use has a diagnostic exactly when the claim is not supported (Theorems 1 and 2).
  Term any_failure() {
    std::vector<Term> failures;
    for (const auto& [item, says] : message_.items) {
      const std::vector<int>& claims = knowledge_.items[item].claims;
      failures.push_back(terms_.both(says, unsupported_use(item, claims)));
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
        return terms_.all({!so(positive), source(positive), reader_.shop().recollection.was_sourced(claim)});
      default: return terms_.all({!now_.is_supported(claim), added_hypothesis(claim)});
    }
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
      for (const int hypothesis : derivation.hypotheses) assumed[{hypothesis}] = always;
      for (const int hypothesis : derivation.hypotheses) {
        Literals fewer = assumed;
        fewer[{hypothesis}] = never;
        Literals more = *reliable;
        more[{hypothesis}] = always;
        ways.push_back(terms_.all({!(*reliable)[{hypothesis}], follows(claim, assumed), !follows(claim, fewer),
                                   follows(claim, more), !follows(claim, *reliable)}));
      }
    }
    return terms_.any(ways);
  }

  /// Handlers do not count in "the state that accepting would give", since no base can read what they write.
  Term unsupported_use(int item, const std::vector<int>& claims) {
    if (afterwards_.empty()) {
      const Moment accepted{.cells = reader_.moment().proposed, .appended = reader_.moment().candidate};
      for_contexts(reader_, accepted, [&](const Reader& later) {
        Moment moment = later.moment();
        moment.context = &contexts_.emplace_back(*moment.context);
        afterwards_.emplace_back(Reader(reader_.shop(), moment));
      });
    }
    std::vector<Term> ways;
    for (Bases& later : afterwards_) {
      for (const int claim : claims) ways.push_back(terms_.all({later.is_used(claim), !later.is_supported(claim)}));
    }
    return terms_.all({!now_.has_status(Base::effective, item, Status::positive), terms_.any(ways)});
  }

  const Reader& reader_;
  Terms& terms_;
  const Knowledge& knowledge_;
  Bases now_;
  Denotation message_;
  std::deque<Symbolics> contexts_;
  std::deque<Bases> afterwards_;
};

}  // namespace

Term is_diagnosed(const Reader& reader, const Subject& claim, Diagnosis diagnosis) {
  Terms& terms = reader.shop().terms;
  Diagnostician diagnostician(reader);
  std::vector<Term> ways;
  for (const auto& [instance, meant] : instances_of(reader, claim)) {
    ways.push_back(terms.both(meant, diagnostician.diagnosed(instance, diagnosis)));
  }
  return terms.any(ways);
}

Term has_reliance_failure(const Reader& reader) { return Diagnostician(reader).any_failure(); }

Term is_valid_message(const Reader& reader) {
  if (reader.shop().model.events[reader.moment().candidate->event].says.empty()) return always;
  std::vector<Term> parts{denotation_of(reader, *reader.moment().candidate).defined};
  for_contexts(reader, reader.moment(), [&](const Reader& other) { parts.push_back(!has_reliance_failure(other)); });
  return reader.shop().terms.all(parts);
}

}  // namespace orcheck
