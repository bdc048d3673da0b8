#include "tests/random/mix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tests/random/constructs.hpp"

namespace orcheck::random {
namespace {

constexpr int deep_steps = 3;

double ratio(double part, int whole) { return part / std::max(whole, 1); }

}  // namespace

void Mix::Tally::add(const Goal& goal, verify::Verdict verdict, int depth) {
  ++results;
  if (verdict == verify::Verdict::proved) ++proved;
  if (verdict != verify::Verdict::refuted) return;
  ++refuted;
  if (goal.kind == Goal::Kind::reachable) return;
  ++with_trace;
  if (depth >= deep_steps) ++deep;
}

void Mix::add_constructs(const Model& model, const RandomModel& source, const Reference& reference) {
  for (const auto& [label, present] : constructs_of(model, source, reference)) constructs_[label] += present ? 1 : 0;
}

void Mix::add_reference(const Model& model, const Reference& reference, double seconds) {
  ++models_;
  if (reference.exhaustive) {
    ++exhaustive_;
  } else {
    depth_of_others_ += reference.depth;
  }
  Tally& tally = tallies_["(reference search)"];
  ++tally.models;
  tally.seconds += seconds;
  if (!reference.has_initial_state) {
    ++without_initial_state_;
    return;
  }
  for (std::size_t index = 0; index < model.goals.size(); ++index) {
    const Goal& goal = model.goals[index];
    const Finding& finding = reference.findings[index];
    const verify::Verdict verdict =
        finding.found == (goal.kind == Goal::Kind::reachable) ? verify::Verdict::proved : verify::Verdict::refuted;
    tally.add(goal, finding.found || reference.exhaustive ? verdict : verify::Verdict::unknown,
              finding.depth.value_or(0));
  }
}

void Mix::add_results(const std::string& checker, const Model& model, const Comparison& comparison, double seconds) {
  Tally& tally = tallies_[checker];
  ++tally.models;
  tally.seconds += seconds;
  for (const verify::Result& result : comparison.results) {
    tally.add(model.goals[result.goal], result.verdict, result.depth.value_or(0));
  }
  for (const TheoremUse& use : comparison.theorems) ++theorem_uses_[use.number];
}

std::optional<double> Mix::percent_decided(const std::string& checker) const {
  const auto tally = tallies_.find(checker);
  if (tally == tallies_.end()) return std::nullopt;
  return 100 * ratio(tally->second.proved + tally->second.refuted, tally->second.results);
}

void Mix::print() const {
  if (!constructs_.empty()) fmt::print("| Construct | Models |\n|---|---:|\n");
  for (const auto& [label, models] : constructs_) fmt::print("| {} | {} |\n", label, models);

  fmt::print(
      "\n| Checker | Models | Results | Proved | Refuted | Counterexamples of {}+ steps | Undecided | ms a model |\n",
      deep_steps);
  fmt::print("|---|---:|---:|---:|---:|---:|---:|---:|\n");
  for (const auto& [checker, tally] : tallies_) {
    fmt::print("| {} | {} | {} | {:.0f}% | {:.0f}% | {:.0f}% | {} | {:.1f} |\n", checker, tally.models, tally.results,
               100 * ratio(tally.proved, tally.results), 100 * ratio(tally.refuted, tally.results),
               100 * ratio(tally.deep, tally.with_trace), tally.results - tally.proved - tally.refuted,
               1000 * ratio(tally.seconds, tally.models));
  }
  fmt::print(
      "\nThe reference search was exhaustive on {:.0f}% of {} models, and reached a mean depth of {:.1f} on the rest.\n"
      "{} models have no initial state.\n",
      100 * ratio(exhaustive_, models_), models_, ratio(depth_of_others_, models_ - exhaustive_),
      without_initial_state_);
  for (const auto& [number, uses] : theorem_uses_) fmt::print("Theorem {} applied to {} checks.\n", number, uses);
}

}  // namespace orcheck::random
