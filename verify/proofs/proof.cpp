#include "verify/proofs/proof.hpp"

#include <fmt/core.h>

#include <set>

#include "solver/walk.hpp"

namespace orcheck::verify {
namespace {

/// The variables that a check of `progress` adds come after the model's.
void name_the_rest(InvariantProof& proof) {
  const std::size_t named = proof.vocabulary.size();
  for (const StateVariable& variable : std::span(proof.system.state).subspan(named)) {
    const Terms& terms = proof.system.terms;
    proof.vocabulary.push_back(
        {fmt::format("<what progress keeps track of, part {}>", proof.vocabulary.size() - named + 1),
         terms.is_bool(variable.term) ? Type{} : integer_type(terms.range(variable.term))});
  }
}

}  // namespace

InvariantProof proof_of(const Plan& plan, const std::vector<engine::Certified>& parts,
                        const std::vector<engine::Certified>& helpers) {
  const int problem = parts.front().problem;
  InvariantProof proof{plan.system_of(problem), plan.vocabulary_of(problem)};
  name_the_rest(proof);
  std::set<engine::Invariant> read;
  std::set<Term> known{true_term};
  const auto add_lemma = [&](Term whole) {
    std::ranges::copy_if(conjuncts_of(proof.system.terms, whole), std::back_inserter(proof.lemmas),
                         [&](Term lemma) { return known.insert(lemma).second; });
  };
  const auto add = [&](const engine::Certified& part) {
    if (const auto* depth = std::get_if<engine::InductionDepth>(&part.proof)) {
      proof.induction_depth = std::max({proof.induction_depth, depth->k, 1});
      return;
    }
    for (auto invariant = std::get<engine::Invariant>(part.proof); invariant && read.insert(invariant).second;
         invariant = invariant->base) {
      Substitution copy(invariant->terms, proof.system.terms);
      for (const auto& [term, number] : invariant->variables) copy.bind(term, proof.system.state[number].term);
      for (const Term lemma : invariant->lemmas) add_lemma(copy(lemma));
      std::ranges::for_each(invariant->assumed, add_lemma);
    }
  };
  for (const engine::Certified& part : parts) {
    add(part);
    proof.excluded.push_back(part.condition);
  }
  for (const engine::Certified& helper : helpers) {
    if (&plan.system_of(helper.problem) == &plan.system_of(problem)) add(helper);
  }
  return proof;
}

InvariantProof proof_of(const EverySize& every_size, int question) {
  engine::ParameterisedProver& prover = every_size.prover(question);
  InvariantProof proof{prover.system(), every_size.encoding().vocabulary, prover.lemmas()};
  name_the_rest(proof);
  for (std::size_t index = 0; index < prover.properties().size(); ++index) {
    const engine::Property& property = prover.properties()[index];
    if (property.question == question && prover.is_excluded(index)) proof.excluded.push_back(property.target.condition);
  }
  return proof;
}

}  // namespace orcheck::verify
