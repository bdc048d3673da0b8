#include "report/summary.hpp"

#include <map>

#include "model/spelling.hpp"
#include "report/printable.hpp"

namespace orcheck::report {
namespace {

Standing standing_of_verdict(verify::Verdict verdict, const Demands& demands) {
  if (verdict == verify::Verdict::refuted) return Standing::failed;
  return verdict == verify::Verdict::unknown || (demands.proof && verdict == verify::Verdict::bounded)
             ? Standing::undecided
             : Standing::passed;
}

}  // namespace

const char* name_of(verify::Verdict verdict) {
  switch (verdict) {
    case verify::Verdict::proved: return "proved";
    case verify::Verdict::bounded: return "bounded";
    case verify::Verdict::refuted: return "refuted";
    case verify::Verdict::unknown: return "unknown";
  }
  return "";
}

const char* name_of(verify::SetRelation relation) {
  switch (relation) {
    case verify::SetRelation::equivalent: return "equivalent";
    case verify::SetRelation::looser: return "looser";
    case verify::SetRelation::stricter: return "stricter";
    case verify::SetRelation::incomparable: return "incomparable";
  }
  return "";
}

Standing standing_of(const Model& model, const verify::Result& result, const Demands& demands) {
  if (is_known_flaw(model, result)) return Standing::passed;
  if (misses_its_flaw(model, result))
    return result.verdict == verify::Verdict::proved ? Standing::failed : Standing::undecided;
  return standing_of_verdict(result.verdict, demands);
}

Standing standing_of(const verify::SetDifference& set, const Demands& demands) {
  if (set.relation == verify::SetRelation::looser || set.relation == verify::SetRelation::incomparable)
    return Standing::failed;
  return standing_of_verdict(set.certainty, demands);
}

std::string painted(Standing standing, const std::string& text, const Style& style) {
  if (standing == Standing::failed) return style.bad(text);
  return standing == Standing::passed ? style.good(text) : style.open(text);
}

const char* tone_of(Standing standing) {
  return standing == Standing::passed ? "good" : standing == Standing::failed ? "bad" : "open";
}

bool is_known_flaw(const Model& model, const verify::Result& result) {
  return model.goals[result.goal].expected_flaw.file && result.verdict == verify::Verdict::refuted;
}

bool misses_its_flaw(const Model& model, const verify::Result& result) {
  return model.goals[result.goal].expected_flaw.file && result.verdict != verify::Verdict::refuted;
}

std::string label_of(const Model& model, const verify::Result& result) {
  const std::string verdict = name_of(result.verdict);
  if (is_known_flaw(model, result)) return verdict + " as expected";
  return misses_its_flaw(model, result) ? verdict + " but expected to be refuted" : verdict;
}

Location location_of(const Model& model, const verify::Result& result) {
  const Goal& goal = model.goals[result.goal];
  if (misses_its_flaw(model, result)) return goal.expected_flaw;
  return result.story && result.story->location.file ? result.story->location : goal.location;
}

std::vector<VerdictCount> counts_of(const Model& model, const verify::CheckReport& report) {
  constexpr verify::Verdict worst_first[] = {verify::Verdict::refuted, verify::Verdict::unknown,
                                             verify::Verdict::bounded, verify::Verdict::proved};
  constexpr Standing standings[] = {Standing::failed, Standing::undecided, Standing::passed};
  std::vector<VerdictCount> counts;
  for (const Standing standing : standings) {
    for (const verify::Verdict verdict : worst_first) {
      std::map<std::string, int> labels;
      for (const verify::Result& result : report.results) {
        if (result.verdict != verdict || standing_of(model, result, {.proof = true}) != standing) continue;
        ++labels[label_of(model, result)];
      }
      for (const auto& [label, count] : labels) counts.push_back({standing, std::to_string(count) + " " + label});
    }
  }
  if (counts.empty()) counts.push_back({Standing::undecided, "nothing to check"});
  if (!report.warnings.empty())
    counts.push_back({Standing::undecided, counted(std::ssize(report.warnings), "warning")});
  return counts;
}

std::string headline_of(const Model& model, const verify::Result& result) {
  if (result.story) return printable_line(result.story->headline);
  const Goal& goal = model.goals[result.goal];
  const bool reachable = goal.kind == Goal::Kind::reachable;
  if (result.verdict == verify::Verdict::proved) return "it holds in runs of every length";
  if (result.verdict == verify::Verdict::refuted) {
    return reachable ? "no run of any length reaches " + quoted(goal.condition.location) : "it does not hold";
  }
  if (!result.depth || *result.depth < 0) return "nothing has been ruled out";
  const std::string steps = counted(*result.depth, "step");
  return reachable ? "it is not reached in up to " + steps + ", and not ruled out"
                   : "there is no counterexample of up to " + steps;
}

std::vector<const Constant*> covered_constants(const Model& model) {
  std::vector<const Constant*> covered;
  for (const Constant& constant : model.constants) {
    if (constant.sizes_a_type || constant.overridden) covered.push_back(&constant);
  }
  return covered;
}

}  // namespace orcheck::report
