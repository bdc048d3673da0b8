#include "scenarios/conform/mismatch.hpp"

#include <fmt/core.h>

#include "interpret/execute.hpp"
#include "interpret/explain/evidence.hpp"
#include "interpret/explain/step.hpp"
#include "interpret/explain/words.hpp"
#include "interpret/interpreter.hpp"
#include "interpret/specification.hpp"

namespace orcheck::scenarios {
namespace {

std::string headline_of(const Event& operation, const Answer& answer, const Expectation& expected) {
  if (answer.accept) return fmt::format("the program accepts a call of {} that the model rejects", operation.name);
  if (expected.accept) return fmt::format("the program rejects a call of {} that the model accepts", operation.name);
  return fmt::format("the program rejects a call of {} for a reason that is not true", operation.name);
}

void explain_verdict(const interpret::Attempt& attempt, const interpret::Decision& decision,
                     std::vector<interpret::Remark>& remarks) {
  const Event& operation = attempt.operation();
  const std::string reason = interpret::decision_text(attempt.now(), decision);
  const std::string verdict = decision.accepted ? "accepts it"
                              : reason.empty()  ? "rejects it without a reason"
                                                : "rejects it with `" + reason + "`";
  if (!operation.check) {
    const char* why = attempt.now().model.ideal_safeguard ? "its safeguard is ideal" : "the operation has no `check`";
    remarks.push_back({fmt::format("The model {}: {}.", verdict, why), operation.location});
    return;
  }
  remarks.push_back({fmt::format("The model {}.", verdict),
                     decision.statement != nullptr ? decision.statement->location : operation.check->location});
  std::vector<interpret::Branching> path;
  interpret::run_check(attempt.now(), *operation.check, attempt.fields(), &path);
  if (path.empty() || (decision.accepted && !path.back().taken)) return;
  const Expr& condition = path.back().statement->value;
  const interpret::Evidence evidence = interpret::gather_evidence(attempt.now(), path.back().frame, condition);
  remarks.push_back({interpret::verdict_sentence("Its check comes to that where ", evidence), condition.location});
}

/// What the policy makes of the call, where that bears out the model's verdict.
std::vector<interpret::Remark> policy_remarks(const Model& model, const Run& run, const interpret::State& before,
                                              const interpret::Outcome& outcome,
                                              const interpret::Assessment& assessment) {
  const bool accepted = outcome.decision.accepted;
  const bool certified = assessment.certificate.complete();
  if (accepted ? !certified : certified && assessment.allowed) return {};
  interpret::Story story{run};
  const Goal::Kind against_accepting = certified ? Goal::Kind::enforcement : Goal::Kind::accept_soundness;
  interpret::explain_step(model, accepted ? Goal::Kind::completeness : against_accepting, before, outcome, story);
  // Each of those explanations has one remark on the safeguard, which does not apply here.
  std::vector<interpret::Remark>& remarks = story.remarks;
  if (accepted) {
    remarks.erase(remarks.begin());
    constexpr std::string_view contrast = "Yet the";
    if (remarks.front().text.starts_with(contrast)) remarks.front().text.replace(0, contrast.size(), "The");
  } else if (!model.events[model.actions[run.moves.back().action].event].check) {
    remarks.pop_back();
  }
  return remarks;
}

std::string true_reasons_text(const Model& model, const interpret::Assessment& assessment) {
  std::vector<std::string> reasons;
  for (const interpret::GivenReason& reason : assessment.true_reasons) {
    std::string text = "`" + interpret::reason_text(model, reason) + "`";
    if (std::ranges::count(reasons, text) == 0) reasons.push_back(std::move(text));
  }
  if (reasons.empty()) return "No reason to reject it is true.";
  return fmt::format("The true {} {}.", reasons.size() == 1 ? "reason is" : "reasons are", listed(reasons));
}

}  // namespace

Mismatch tell_mismatch(const Model& model, const Run& run, const Answer& answer, const Expectation& expected) {
  interpret::Story story = interpret::narrate(model, run);
  interpret::State before{run.initial};
  for (std::size_t i = 0; i + 1 < run.moves.size(); ++i)
    before = interpret::take_move(model, before, run.moves[i]).value().next;
  const interpret::Outcome outcome = interpret::take_move(model, before, run.moves.back()).value();
  const interpret::Attempt attempt(interpret::view_of(model, before), model.actions[run.moves.back().action].event,
                                   outcome);
  const interpret::Assessment assessment = interpret::assess(attempt);

  story.headline = headline_of(attempt.operation(), answer, expected);
  story.remarks.push_back(
      {fmt::format("At step {} the program answers {}.", run.moves.size(), excerpt(answer_line(answer)))});
  explain_verdict(attempt, outcome.decision, story.remarks);
  story.location = story.remarks[1].location;
  for (interpret::Remark& remark : policy_remarks(model, run, before, outcome, assessment)) {
    story.remarks.push_back(std::move(remark));
  }
  if (!expected.accept) story.remarks.push_back({true_reasons_text(model, assessment)});
  return {std::move(story), answer, expected};
}

}  // namespace orcheck::scenarios
