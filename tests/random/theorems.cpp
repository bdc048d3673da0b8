#include "tests/random/theorems.hpp"

#include <algorithm>

namespace orcheck::random {
namespace {

using Kind = Goal::Kind;

bool lists(const std::vector<Goal>& goals, Kind kind) { return std::ranges::count(goals, kind, &Goal::kind) > 0; }

/// An obligation that is not listed has nothing to break it.
bool are_proved(const Model& model, const verify::CheckReport& report, std::initializer_list<Kind> premises) {
  return std::ranges::all_of(report.results, [&](const verify::Result& result) {
    return result.verdict == verify::Verdict::proved ||
           std::ranges::count(premises, model.goals[result.goal].kind) == 0;
  });
}

bool has_premises_of_7(const Model& model, const verify::CheckReport& report) {
  return are_proved(model, report,
                    {Kind::accept_soundness, Kind::reject_soundness, Kind::totality, Kind::diagnostic_coherence});
}

bool can_give_unmet(const Model& model) { return lists(model.side_goals, Kind::completeness); }

}  // namespace

std::vector<TheoremUse> theorems_that_apply(const Model& model, const Reference& reference,
                                            const verify::CheckReport& report) {
  std::vector<TheoremUse> uses;
  for (const verify::Result& result : report.results) {
    const Goal& goal = model.goals[result.goal];
    const bool is_refuted = result.verdict == verify::Verdict::refuted || reference.findings[result.goal].found;
    if (goal.name == "theorem_1") uses.push_back({1, is_refuted});
    if (goal.name == "theorem_2") uses.push_back({2, is_refuted});
    if (goal.kind == Kind::enforcement && lists(model.goals, Kind::accept_soundness) &&
        are_proved(model, report, {Kind::accept_soundness, Kind::acceptance_adequacy})) {
      uses.push_back({3, is_refuted});
    }
  }
  if (!lists(model.goals, Kind::reject_soundness)) return uses;
  if (are_proved(model, report, {Kind::reject_soundness, Kind::diagnostic_coherence})) {
    uses.push_back({6, reference.blames_certified});
  }
  if (has_premises_of_7(model, report) && !can_give_unmet(model)) uses.push_back({7, reference.misjudges});
  return uses;
}

std::string judge_bottom_line(const Model& model, const Reference& reference, const verify::CheckReport& report) {
  const bool has_premises = has_premises_of_7(model, report);
  if (!report.accepts_exactly_certified) {
    const bool is_owed = has_premises && !can_give_unmet(model) && lists(model.goals, Kind::totality) &&
                         lists(model.goals, Kind::accept_soundness);
    return is_owed ? "it is absent, although its premises are proved" : "";
  }
  if (!has_premises) return "it is given, although a premise is not proved";
  if (*report.accepts_exactly_certified) return reference.misjudges ? "it is true, but an attempt is misjudged" : "";
  if (!can_give_unmet(model)) return "it is false of a safeguard that never gives unmet";
  return reference.exhaustive && !reference.misjudges ? "it is false, but no attempt is misjudged" : "";
}

}  // namespace orcheck::random
