#include "interpret/diagnostics.hpp"

#include <algorithm>

#include "interpret/bases.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

bool follows(const View& view, int claim, const std::vector<int>& from) {
  std::vector<Literal> assumed;
  for (const int each : from) assumed.push_back({each});
  return consequences(view, assumed).has({claim});
}

bool hinges_on(const View& view, int claim, int hypothesis, std::vector<int> others) {
  std::erase(others, hypothesis);
  if (follows(view, claim, others)) return false;
  others.push_back(hypothesis);
  return follows(view, claim, others);
}

std::vector<int> reliable_claims(const View& view) {
  std::vector<int> reliable;
  for (int claim = 0; claim < std::ssize(view.model.knowledge.claims); ++claim) {
    if (is_reliable(view, claim)) reliable.push_back(claim);
  }
  return reliable;
}

}  // namespace

bool is_diagnosed(const View& view, int claim, Diagnosis diagnosis) {
  if (view.attempt == nullptr) throw InternalFault("'diagnosed' is asked outside an attempt");
  const int item = view.attempt->denotation().item();
  if (item < 0 || view.model.knowledge.claims[claim].item != item) return false;

  using enum Status;
  const bool used = is_used(view, claim);
  const Status universal = status_in(view, Base::universal, claim);
  const Status source = status_in(view, Base::source, item);
  switch (diagnosis) {
    case Diagnosis::refuted_assertion: return used && universal == negative;
    case Diagnosis::unsupported_assertion: return used && universal == neither;
    case Diagnosis::extrapolation: return used && universal == both && (source == both || source == neither);
    case Diagnosis::source_universal_mismatch: return used && universal == both && source == positive;
    case Diagnosis::refuted_source_contradictory_claim: return used && universal == both && source == negative;
    case Diagnosis::spurious_support: return used && universal == positive && source != positive;
    case Diagnosis::source_support_gap:
      return used && universal == positive && source == positive && !item_supports(view, claim);
    case Diagnosis::refuted_source: return used && universal == negative && source == positive;
    case Diagnosis::stale_source:
      return used && universal != positive && source == positive &&
             std::ranges::binary_search(view.memory.once_sourced, claim);
    case Diagnosis::added_hypothesis:
      return used && !is_supported(view, claim) && find_added_hypothesis(view, claim).has_value();
    case Diagnosis::unsupported_use:
      return status_in(view, Base::effective, item) != positive &&
             find_unsupported_use(*view.attempt, claim).has_value();
  }
  throw InternalFault("a diagnostic of an unknown kind");
}

std::vector<Diagnosed> diagnostics_of(const View& view) {
  std::vector<Diagnosed> found;
  const int item = view.attempt->denotation().item();
  if (item < 0) return found;
  for (const int claim : view.model.knowledge.items[item].claims) {
    for (int kind = 0; kind <= static_cast<int>(Diagnosis::unsupported_use); ++kind) {
      const auto diagnosis = static_cast<Diagnosis>(kind);
      if (is_diagnosed(view, claim, diagnosis)) found.push_back({claim, diagnosis});
    }
  }
  return found;
}

bool is_valid(const Attempt& attempt) {
  if (attempt.denotation().item() < 0) return attempt.denotation().defined;
  return !find_context(attempt.now(), [](const View& view) { return !diagnostics_of(view).empty(); });
}

std::optional<AddedHypothesis> find_added_hypothesis(const View& view, int claim) {
  const Knowledge& knowledge = view.model.knowledge;
  for (const Derivation& derivation : knowledge.items[knowledge.claims[claim].item].derivations) {
    if (derivation.conclusion != claim) continue;
    for (const int hypothesis : derivation.hypotheses) {
      if (!is_reliable(view, hypothesis) && hinges_on(view, claim, hypothesis, derivation.hypotheses) &&
          hinges_on(view, claim, hypothesis, reliable_claims(view))) {
        return AddedHypothesis{&derivation, hypothesis};
      }
    }
  }
  return std::nullopt;
}

std::optional<std::vector<Value>> find_unsupported_use(const Attempt& attempt, int claim) {
  return find_context(attempt.after(),
                      [&](const View& view) { return is_used(view, claim) && !is_supported(view, claim); });
}

}  // namespace orcheck::interpret
