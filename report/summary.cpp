#include "report/summary.hpp"

#include <map>

#include "model/sizes.hpp"
#include "model/spelling.hpp"
#include "report/printable.hpp"

namespace orcheck::report {
namespace {

using verify::Result, verify::SetRelation, verify::Verdict;

Standing standing_of_verdict(Verdict verdict, const Demands& demands) {
  if (verdict == Verdict::refuted) return Standing::failed;
  return verdict == Verdict::unknown || (demands.proof && verdict == Verdict::bounded) ? Standing::undecided
                                                                                       : Standing::passed;
}

}  // namespace

const char* name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::proved: return "proved";
    case Verdict::bounded: return "bounded";
    case Verdict::refuted: return "refuted";
    case Verdict::unknown: return "unknown";
  }
  return "";
}

const char* name_of(SetRelation relation) {
  switch (relation) {
    case SetRelation::equivalent: return "equivalent";
    case SetRelation::looser: return "looser";
    case SetRelation::stricter: return "stricter";
    case SetRelation::incomparable: return "incomparable";
  }
  return "";
}

Standing standing_of(const Result& result, const Demands& demands) {
  if (result.expected && is_known_flaw(result)) return standing_of_verdict(result.expected->elsewhere, demands);
  if (result.expected) return result.expected->there == Verdict::proved ? Standing::failed : Standing::undecided;
  return standing_of_verdict(result.verdict, demands);
}

Standing standing_of(const verify::SetDifference& set, const Demands& demands) {
  if (set.relation == SetRelation::looser || set.relation == SetRelation::incomparable) return Standing::failed;
  return standing_of_verdict(set.certainty, demands);
}

std::string painted(Standing standing, const std::string& text, const Style& style) {
  if (standing == Standing::failed) return style.bad(text);
  return standing == Standing::passed ? style.good(text) : style.open(text);
}

const char* tone_of(Standing standing) {
  return standing == Standing::passed ? "good" : standing == Standing::failed ? "bad" : "open";
}

bool is_known_flaw(const Result& result) { return result.expected && result.expected->there == Verdict::refuted; }

bool misses_its_flaw(const Result& result) { return result.expected && result.expected->there != Verdict::refuted; }

std::string label_of(const Result& result) {
  std::string verdict = name_of(result.verdict);
  if (!result.expected) return verdict;
  if (misses_its_flaw(result))
    return verdict + (result.verdict == Verdict::refuted ? " but not as expected" : " but expected to be refuted");
  const Verdict elsewhere = result.expected->elsewhere;
  return verdict + " as expected" +
         (elsewhere == Verdict::proved ? "" : std::string(" and otherwise ") + name_of(elsewhere));
}

Location location_of(const Model& model, const Result& result) {
  const Goal& goal = model.goals[result.goal];
  if (result.expected && misses_its_flaw(result)) return result.expected->location;
  return result.story && result.story->location.file ? result.story->location : goal.location;
}

std::vector<VerdictCount> counts_of(const verify::CheckReport& report) {
  constexpr Verdict worst_first[] = {Verdict::refuted, Verdict::unknown, Verdict::bounded, Verdict::proved};
  constexpr Standing standings[] = {Standing::failed, Standing::undecided, Standing::passed};
  std::vector<VerdictCount> counts;
  for (const Standing standing : standings) {
    for (const Verdict verdict : worst_first) {
      std::map<std::string, int> labels;
      for (const Result& result : report.results) {
        if (result.verdict != verdict || standing_of(result, {.proof = true}) != standing) continue;
        ++labels[label_of(result)];
      }
      for (const auto& [label, count] : labels) counts.push_back({standing, std::to_string(count) + " " + label});
    }
  }
  if (counts.empty()) counts.push_back({Standing::undecided, "nothing to check"});
  if (!report.warnings.empty())
    counts.push_back({Standing::undecided, counted(std::ssize(report.warnings), "warning")});
  return counts;
}

std::string headline_of(const Model& model, const Result& result) {
  if (result.story) return printable_line(result.story->headline);
  const Goal& goal = model.goals[result.goal];
  const bool reachable = goal.kind == Goal::Kind::reachable;
  if (result.verdict == Verdict::proved)
    return is_open(model) ? "it holds for " + proof_scope(model, false) : "it holds in runs of every length";
  if (result.verdict == Verdict::refuted) {
    return reachable ? fmt::format("no run of any length{} reaches {}",
                                   !declared_open_types(model).empty() ? ", with any number of ids," : "",
                                   quoted(goal.condition.location))
                     : "it does not hold";
  }
  if (!result.depth || *result.depth < 0) return "nothing has been ruled out";
  const std::string steps =
      counted(*result.depth, "step") + (result.sizes.empty() ? "" : ", with " + sizes_text(result.sizes));
  return reachable ? "it is not reached in up to " + steps + ", and not ruled out"
                   : "there is no counterexample of up to " + steps;
}

std::string proof_scope(const Model& model, bool names_constants) {
  std::string text;
  for (const Constant* constant : names_constants ? covered_constants(model) : std::vector<const Constant*>())
    text += fmt::format("{} = {}, ", constant->name, value_text(model, constant->type, constant->value));
  if (const Sizes sizes = sizes_of(model); !sizes.empty()) text += sizes_text(sizes) + ", ";
  if (!declared_open_types(model).empty())
    text += fmt::format("any number of {}, ", listed(declared_open_types(model)));
  if (has_strings(model)) text += "all strings, ";
  return text + "runs of every length";
}

std::vector<const Constant*> covered_constants(const Model& model) {
  std::vector<const Constant*> covered;
  for (const Constant& constant : model.constants) {
    if (constant.sizes_a_type || constant.overridden) covered.push_back(&constant);
  }
  return covered;
}

}  // namespace orcheck::report
