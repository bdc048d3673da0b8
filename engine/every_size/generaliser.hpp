#pragma once

#include <set>
#include <vector>

#include "engine/certify/proof.hpp"
#include "solver/grounding.hpp"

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

}  // namespace orcheck::engine
