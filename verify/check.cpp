#include "verify/check.hpp"

#include <fmt/format.h>

#include "verify/deadline.hpp"
#include "verify/plan.hpp"

namespace orcheck {
namespace {

std::vector<int> chosen_goals(const Model& model, const std::vector<std::string>& only) {
  std::vector<int> goals;
  std::vector<std::string> names;
  for (int index = 0; index < std::ssize(model.goals); ++index) {
    names.push_back(model.goals[index].name);
    if (only.empty() || std::ranges::find(only, names.back()) != only.end()) goals.push_back(index);
  }
  for (const std::string& name : only) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw InputError({}, fmt::format("{} has no obligation or property named '{}'", model.path, name),
                     fmt::format("it has: {}", fmt::join(names, ", ")));
  }
  return goals;
}

std::string progress_line(const std::vector<Finding>& findings) {
  int decided = 0;
  int depth = INT32_MAX;
  for (const Finding& finding : findings) {
    decided += finding.status == Finding::Status::open ? 0 : 1;
    if (finding.status == Finding::Status::open) depth = std::min(depth, finding.clear_depth);
  }
  const std::string count = fmt::format("{} of {} decided", decided, findings.size());
  if (depth == INT32_MAX) return count + ", looking for shorter traces";
  return depth < 0 ? count : fmt::format("{}, the rest searched to depth {}", count, depth);
}

std::string why_undecided(const Finding& finding, const CheckOptions& options, bool stopped) {
  if (finding.out_of_memory) return "Memory ran out.";
  if (stopped)
    return options.interrupt != nullptr && *options.interrupt ? "The check was interrupted." : "Time ran out.";
  switch (options.search.engine) {
    case Engine::bmc: return "BMC alone proves nothing.";
    case Engine::k_induction: return "k-induction found no proof within the depth.";
    default: return "No proof was found.";
  }
}

Result result_of(const Model& model, int goal_index, const Finding& finding, const CheckOptions& options) {
  const bool wants_path = model.goals[goal_index].kind == Goal::Kind::reachable;
  Result result{.goal = goal_index, .engine = finding.engine, .solver = name_of(finding.solver)};
  switch (finding.status) {
    case Finding::Status::unreachable: result.verdict = wants_path ? Verdict::refuted : Verdict::proved; break;
    case Finding::Status::reachable:
      result.verdict = wants_path ? Verdict::proved : Verdict::refuted;
      result.depth = finding.path.length();
      result.shortest = finding.shortest;
      break;
    case Finding::Status::open:
      result.verdict = !wants_path && finding.clear_depth >= options.search.depth ? Verdict::bounded : Verdict::unknown;
      result.depth = finding.clear_depth;
      result.engine = options.search.engine == Engine::ic3 ? "ic3" : "bmc";
      result.solver =
          name_of(options.search.backend == Backend::automatic ? linked_backends().front() : options.search.backend);
      break;
  }
  return result;
}

}  // namespace

CheckReport check(const Model& model, const CheckOptions& options) {
  const std::vector<int> goals = chosen_goals(model, options.only);
  const Deadline deadline(options.timeout_seconds, options.interrupt);
  Turns alone(1);
  Pace pace(alone, deadline.token());

  std::optional<Plan> plan;
  std::vector<Finding> findings(goals.size());
  try {
    plan.emplace(model, goals, options.search, pace);
    findings = search(plan->problems(), static_cast<int>(goals.size()), options.search, deadline.token(),
                      [&](const std::vector<Finding>& so_far) {
                        if (options.on_progress) options.on_progress(progress_line(so_far));
                      });
  } catch (const Stopped&) {
    // Every finding is still open.
  } catch (const std::bad_alloc&) {
    plan.reset();
    for (Finding& finding : findings) finding.out_of_memory = true;
  }

  CheckReport report;
  for (int question = 0; question < std::ssize(goals); ++question) {
    const Finding& finding = findings[question];
    Result& result = report.results.emplace_back(result_of(model, goals[question], finding, options));
    if (finding.status == Finding::Status::reachable) {
      result.story = tell(model, model.goals[result.goal], plan->run_of(question, finding));
    } else if (finding.status == Finding::Status::open) {
      const std::string obstacle = plan ? plan->obstacle(question) : "";
      const std::string cause = why_undecided(finding, options, deadline.token().stop_requested());
      result.limitation = obstacle.empty()                     ? cause
                          : result.verdict == Verdict::bounded ? obstacle
                                                               : cause + " " + obstacle;
    }
  }
  return report;
}

}  // namespace orcheck
