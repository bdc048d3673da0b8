#include "tests/random/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "support/errors.hpp"
#include "tests/random/gates.hpp"

namespace orcheck::random {
namespace {

constexpr int always_shortest = 8;

/// The judges give what is wrong, or nothing.
std::string judge_trace(const Goal& goal, const verify::Result& result, const Reference& reference,
                        bool owes_shortest) {
  const Finding& finding = reference.findings[result.goal];
  const int length = static_cast<int>(result.story->steps.size());
  if (result.depth != length) return fmt::format("its depth is not the {} steps of its trace", length);
  if (!finding.found && reference.exhaustive) return "it has a trace, but an exhaustive search finds none";
  if (result.shortest && finding.depth && *finding.depth < length) {
    return fmt::format("its trace of {} steps is called shortest, but there is one of {}", length, *finding.depth);
  }
  if (goal.kind == Goal::Kind::progress) return "";
  if (finding.found ? length < *finding.depth : length <= reference.depth) {
    return fmt::format("it has a trace of {} steps, but the search finds none so short", length);
  }
  if (owes_shortest && !result.shortest && finding.depth.value_or(length) <= always_shortest) {
    return fmt::format("auto does not call its trace of {} steps shortest", length);
  }
  return "";
}

std::string judge(const Goal& goal, const verify::Result& result, const Reference& reference, bool owes_shortest) {
  const Finding& finding = reference.findings[result.goal];
  const bool is_reachable = goal.kind == Goal::Kind::reachable;
  if (result.verdict == (is_reachable ? verify::Verdict::proved : verify::Verdict::refuted)) {
    return result.story ? judge_trace(goal, result, reference, owes_shortest) : "it has no trace";
  }
  if (is_reachable && result.verdict == verify::Verdict::bounded) return "a reachable is never bounded";
  if (result.verdict == verify::Verdict::bounded || result.verdict == verify::Verdict::unknown) {
    if (!finding.depth || result.depth.value_or(-1) < *finding.depth) return "";
    return fmt::format("traces of up to {} steps are ruled out, but there is one of {}", *result.depth, *finding.depth);
  }
  if (!finding.found) return "";
  return fmt::format("every trace is ruled out, but there is one {}",
                     finding.depth ? fmt::format("of {} steps", *finding.depth) : "that loops");
}

/// The search is owed to find the flag if it fires within `owed_depth` steps.
std::string judge_flag(const Goal& flag, const Finding& finding, const Reference& reference,
                       const verify::CheckReport& report, int owed_depth) {
  const auto warning = std::ranges::find_if(report.warnings, [&](const verify::Warning& given) {
    return given.code == "flag" && given.message.find(flag.name) != std::string::npos;
  });
  if (warning == report.warnings.end()) {
    if (!finding.found || *finding.depth > owed_depth) return "";
    return fmt::format("there is no warning, but it fires after {} steps", *finding.depth);
  }
  if (!warning->story) return "its warning has no trace";
  const int length = static_cast<int>(warning->story->steps.size());
  if (finding.found ? length < *finding.depth : reference.exhaustive || length <= reference.depth) {
    return fmt::format("its warning has a trace of {} steps, but the search finds none so short", length);
  }
  return "";
}

}  // namespace

std::vector<std::string> contradictions(const Model& model, const std::vector<verify::Result>& a,
                                        const std::vector<verify::Result>& b) {
  std::vector<std::string> found;
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    for (const auto& [one, other] : {std::pair(&a[index], &b[index]), std::pair(&b[index], &a[index])}) {
      if (!one->story) continue;
      const int length = static_cast<int>(one->story->steps.size());
      const int clear = other->story ? (other->shortest ? *other->depth - 1 : -1) : other->depth.value_or(INT32_MAX);
      if (length <= clear)
        found.push_back(fmt::format("{}: one check has a trace of {} steps, which another rules out",
                                    model.goals[one->goal].name, length));
    }
  }
  return found;
}

Comparison compare(const Model& model, const Reference& reference, const verify::CheckOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  verify::CheckReport report;
  try {
    report = verify::check(model, options);
  } catch (const InputError& error) {
    const bool says_no_start = std::string_view(error.what()).find("initial state") != std::string_view::npos;
    if (says_no_start && !reference.has_initial_state) return {};
    return {{}, {fmt::format("the model is refused: {}", error.what())}};
  } catch (const InternalFault& fault) {
    return {{}, {fmt::format("internal fault: {}", fault.what())}};
  }
  const bool timed_out =
      std::chrono::steady_clock::now() - start >= std::chrono::duration<double>(options.timeout_seconds);

  if (!reference.has_initial_state && !timed_out) return {{}, {"the model has no initial state, but is not refused"}};
  if (report.results.size() != model.goals.size()) return {{}, {"there is not one result for each goal"}};
  const bool owes_shortest = options.search.engine == engine::EngineChoice::automatic && !timed_out;
  Comparison comparison{report.results, {}, theorems_that_apply(model, reference, report)};
  const auto note = [&](const std::string& subject, const std::string& problem) {
    if (!problem.empty()) comparison.disagreements.push_back(fmt::format("{}: {}", subject, problem));
  };
  for (const verify::Result& result : report.results) {
    const Goal& goal = model.goals[result.goal];
    note(goal.name, judge(goal, result, reference, owes_shortest));
  }
  auto finding = reference.findings.begin() + std::ssize(model.goals);
  for (const Goal& goal : model.side_goals) {
    const int owed_depth = timed_out ? -1 : options.search.depth;
    if (goal.kind == Goal::Kind::flag) note(goal.name, judge_flag(goal, *finding, reference, report, owed_depth));
    ++finding;
  }
  for (const TheoremUse& use : comparison.theorems) {
    if (use.is_refuted) note(fmt::format("Theorem {}", use.number), "its premises are proved, and it is refuted");
  }
  for (const std::string& problem : report.cutoff.empty() ? judge_warnings(model, reference, report) : Problems())
    note("a warning", problem);
  note("accepts_exactly_certified", judge_bottom_line(model, reference, report));
  return comparison;
}

}  // namespace orcheck::random
