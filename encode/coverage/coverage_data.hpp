#pragma once

#include "encode/actions.hpp"
#include "encode/coverage/mcdc.hpp"

namespace orcheck::encode {

/// One instance of a clause of a policy.
struct ClauseInstance {
  Location location;
  Term applies = true_term;
  Term fails = false_term;
  bool is_for_certificate = true;   ///< Otherwise it says what is allowed.
  bool replaces_part = false;       ///< Such a clause mostly fails with those that it replaces.
  std::string subject;              ///< The claim or authority, if events decide it.
  Query history;                    ///< Those events.
  Term is_only_stale = false_term;  ///< The claim is still true, so no other reason may be given for it.
};

/// What the safeguard's handlers do about an event or a rejection.
struct Reaction {
  int event = 0;
  Term happens = false_term;
  std::vector<Atom> atoms;   ///< Their outcome is its variables.
  std::vector<Term> before;  ///< By part of that outcome: the variable, before the step.
};

/// Why an action goes as it does, for choosing the runs that show it.
struct CoverageData {
  Term taken = false_term;  ///< With guards that pass, and no fault.
  Recording recording;
  Term accepted = true_term;
  std::vector<Site> verdicts;  ///< Each `accept` and `reject`.
  std::vector<ClauseInstance> clauses;
  std::vector<Atom> deciding;  ///< In the policy and the check. Their outcome is the verdict or the certificate.
  std::vector<Reaction> reactions;
  std::vector<Atom> guarding;                           ///< In the guards, which are their outcome.
  std::vector<std::pair<std::string, Term>> diagnoses;  ///< By name, whether each holds for some claim.
};

CoverageData coverage_of(EncodingContext& ctx, const Cells& cells, const Action& action, const EncodedAction& encoded);

/// The atoms of a property's condition. Those of an invariant decide only where it holds.
std::vector<Atom> atoms_of(EncodingContext& ctx, const Cells& cells, const Goal& property);

}  // namespace orcheck::encode
