#include "report/summary.hpp"

#include "model/words.hpp"

namespace orcheck {

const char* name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::proved: return "proved";
    case Verdict::bounded: return "bounded";
    case Verdict::refuted: return "refuted";
    case Verdict::unknown: return "unknown";
  }
  return "";
}

std::string headline_of(const Model& model, const Result& result) {
  if (result.story) return result.story->headline;
  const Goal& goal = model.goals[result.goal];
  const bool reachable = goal.kind == Goal::Kind::reachable;
  if (result.verdict == Verdict::proved) return "it holds in runs of every length";
  if (result.verdict == Verdict::refuted) {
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

}  // namespace orcheck
