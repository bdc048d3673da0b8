#include "report/meanings.hpp"

#include <map>

namespace orcheck::report {

Meaning meaning_of(const std::string& name) {
  constexpr const char* follow = "Follow the run to its last step, and mend the clause or the check that it names.";
  constexpr const char* untested = "A pass says nothing of this part. Mend the model, or take the part out.";
  constexpr const char* review = "If the change is meant, a reviewer should say so; otherwise undo it.";
  static const std::map<std::string, Meaning> meanings{
      {"acceptance_adequacy", {"A call that has its certificate is allowed.", follow}},
      {"accept_soundness", {"The safeguard accepts only calls that have their certificate.", follow}},
      {"reject_soundness", {"The reason for a rejection is true.", follow}},
      {"totality", {"Every check ends in a verdict.", follow}},
      {"diagnostic_coherence", {"A true reason blames a part of the certificate that fails.", follow}},
      {"enforcement", {"The safeguard accepts only calls that are allowed.", follow}},
      {"interface", {"A read leaves the world alone, and a call records what it promises to.", follow}},
      {"conformance", {"An accepted call does what it ensures.", follow}},
      {"denotation", {"Every message says at most one item.", follow}},
      {"abstraction", {"A source concludes only what follows from its facts.", follow}},
      {"ranges", {"No value leaves its type.", "Widen the type, or guard the assignment."}},
      {"accepted", {"The safeguard accepts no call that it did not accept before.", review}},
      {"certified", {"No call has a certificate that had none before.", review}},
      {"allowed", {"No call is allowed that was not allowed before.", review}},
      {"rewritten", {"A property or a contract may say less than before.", review}},
      {"other_runs", {"The world, the services or the orchestrator behave otherwise.", review}},
      {"looser_if_attempted", {"A rule is looser for calls that the orchestrator does not make.", review}},
      {"other_reading", {"A tool, a turn or a yes is read otherwise.", review}},
      {"new_known_flaw", {"An expect line excuses a flaw that was not excused before.", review}},
      {"hidden_flaws", {"One expect line covers several flaws.", "Name each known flaw after the word at."}},
      {"never_enabled", {"A step, an event or a call never happens.", untested}},
      {"never_accepted", {"An operation is attempted, and never accepted.", untested}},
      {"never_witnessed", {"A claim is never witnessed, or an authority never granted.", untested}},
      {"dead_reject", {"A reject is never reached.", untested}},
      {"vacuous", {"The premise of a property is never true.", untested}},
      {"empty_model", {"The model has nothing to check.", untested}},
      {"unguarded_write", {"A write has neither a policy nor a check.", "Give it a policy."}},
      {"flag", {"A flag of a cat file can fire.", "Follow the run to see how."}},
      {"not_checked", {"The model could not be checked.", "Mend what the message names, and check again."}},
  };
  const auto found = meanings.find(name);
  if (found != meanings.end()) return found->second;
  return {"The model's own property or contract " + name + " holds.",
          "Follow the run, and mend the model or the property."};
}

}  // namespace orcheck::report
