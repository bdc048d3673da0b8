#pragma once

#include <set>
#include <vector>

#include "engine/certify/proof.hpp"
#include "solver/grounding.hpp"

// Guesses at the lemmas of a first-order system. None needs to be true.

namespace orcheck::engine {

/// Reads the lemmas of an instance as being about any ids that differ where theirs do.
class Generaliser {
 public:
  explicit Generaliser(System& first_order) : system_(first_order), terms_(first_order.terms) {}

  void add(const Grounding& instance, const Invariant& invariant);
  const std::vector<Term>& candidates() const { return candidates_; }

 private:
  std::optional<Term> lifted(const Grounding& instance, const InductiveInvariant& invariant, Term lemma);
  void add_once(Term body);

  System& system_;
  Terms& terms_;
  std::set<Invariant> read_;
  std::set<Term> bodies_;  ///< Those of the candidates, with their ids in every order.
  std::vector<Term> candidates_;
};

/// The conjuncts of a condition that are about the state alone.
std::vector<Term> conjuncts_on_state(const System& system, Term condition);

/// That a number in the state follows a total that the system or one of the conditions has, or the size of a set.
std::vector<Term> guesses_about_totals(System& system, std::span<const Term> conditions);

}  // namespace orcheck::engine
