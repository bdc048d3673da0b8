#include "engine/certify/proof.hpp"

#include "support/errors.hpp"

namespace orcheck::engine {

Invariant extended(Invariant base, std::vector<Term> assumed, const System& slice, std::span<const int> numbers,
                   std::span<const Term> lemmas) {
  ORCHECK_ASSERT(numbers.size() == slice.state.size());
  const auto invariant = std::make_shared<InductiveInvariant>(InductiveInvariant{std::move(base), std::move(assumed)});
  Substitution copy(slice.terms, invariant->terms);
  for (std::size_t index = 0; index < numbers.size(); ++index)
    invariant->variables.emplace_back(copy(slice.state[index].term), numbers[index]);
  for (const Term lemma : lemmas) invariant->lemmas.push_back(copy(lemma));
  return invariant;
}

}  // namespace orcheck::engine
