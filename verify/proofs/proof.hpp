#pragma once

#include <vector>

#include "verify/plan.hpp"
#include "verify/sizes/every_size.hpp"

namespace orcheck::verify {

/// An inductive invariant of a system, and what it rules out.
struct InvariantProof {
  System system;
  std::vector<encode::Wording> vocabulary;  ///< By state variable.
  std::vector<Term> lemmas;
  std::vector<Term> excluded;
  int induction_depth = 0;  ///< Above 0 if some part has a k-induction in the place of lemmas.
};

/// Of the parts of one goal, which are all in the system of the first. The lemmas of `helpers` come too, where they are
/// in that system.
InvariantProof proof_of(const Plan& plan, const std::vector<engine::Certified>& parts,
                        const std::vector<engine::Certified>& helpers = {});

/// Of a question that is ruled out.
InvariantProof proof_of(const EverySize& every_size, int question);

/// The lemmas, each as an expression of the model, or `true` if there are none. A k-induction gets a comment.
std::vector<std::string> invariant_text(const Model& model, InvariantProof proof);

}  // namespace orcheck::verify
