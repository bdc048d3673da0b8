#include "verify/decide.hpp"

#include <fmt/format.h>

#include "support/patience.hpp"
#include "verify/plan.hpp"
#include "verify/statistics.hpp"
#include "verify/undecided.hpp"

namespace orcheck::verify {
namespace {

constexpr std::int64_t many_values = 1 << 10;

std::string progress_line(const std::vector<engine::SearchResult>& search_results) {
  int decided = 0;
  int depth = INT32_MAX;
  for (const engine::SearchResult& found : search_results) {
    decided += found.status == engine::SearchResult::Status::open ? 0 : 1;
    if (found.status == engine::SearchResult::Status::open) depth = std::min(depth, found.clear_depth);
  }
  const std::string count = fmt::format("{} of {} decided", decided, search_results.size());
  if (depth == INT32_MAX) return count + ", looking for shorter traces";
  return depth < 0 ? count : fmt::format("{}, the rest searched to depth {}", count, depth);
}

bool is_interrupted(const CheckOptions& options) { return options.interrupt != nullptr && *options.interrupt; }

std::vector<engine::Request> requests_for(const std::vector<const Goal*>& goals) {
  std::vector<engine::Request> requests(goals.size());
  for (std::size_t question = 0; question < goals.size(); ++question) {
    for (int other = 0; goals[question]->kind == Goal::Kind::completeness && other < std::ssize(goals); ++other) {
      if (std::ranges::count(premises_of_theorem_7, goals[other]->kind) > 0)
        requests[question].premises.push_back(other);
    }
  }
  return requests;
}

std::string why_undecided(const Goal& goal, const engine::SearchResult& found, const CheckOptions& options,
                          const Deadline& deadline) {
  if (found.was_cut_short) return found.out_of_memory ? "Memory ran out." : cutoff_of(options, deadline);
  switch (options.search.engine) {
    case engine::EngineChoice::bmc: return "BMC alone proves nothing.";
    case engine::EngineChoice::k_induction: return "k-induction found no proof within the depth.";
    default:
      return goal.kind == Goal::Kind::progress ? "Neither a proof nor a loop that repeats exactly was found."
                                               : "No proof was found.";
  }
}

Result result_of(const Goal& goal, const engine::SearchResult& found, const CheckOptions& options) {
  const bool wants_path = goal.kind == Goal::Kind::reachable;
  Result result{.engine = name_of(found.method), .solver = name_of(found.solver)};
  switch (found.status) {
    case engine::SearchResult::Status::unreachable:
      result.verdict = wants_path ? Verdict::refuted : Verdict::proved;
      break;
    case engine::SearchResult::Status::reachable:
      result.verdict = wants_path ? Verdict::proved : Verdict::refuted;
      result.depth = found.path.length();
      result.shortest = found.shortest;
      break;
    case engine::SearchResult::Status::open:
      // A longer run may well refute what a search that was cut short has not.
      result.verdict = !wants_path && !found.was_cut_short && found.clear_depth >= options.search.depth
                           ? Verdict::bounded
                           : Verdict::unknown;
      result.depth = found.clear_depth;
      result.engine = options.search.engine == engine::EngineChoice::ic3 ? "ic3" : "bmc";
      result.solver =
          name_of(options.search.backend == Backend::automatic ? linked_backends().front() : options.search.backend);
      break;
  }
  return result;
}

/// How many combinations of values the interpreter may go through.
Int binder_values(const Expr& expr) {
  Int inner = 1;
  for (const Expr& arg : expr.args) inner = std::max(inner, binder_values(arg));
  return expr.binder ? inner * expr.binder->type.scalar_count() : inner;
}

/// Replays the paths among the findings. One that there is no time or memory for counts as not found.
class Teller {
 public:
  Teller(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
         const Deadline& deadline)
      : model_(model), goals_(goals), options_(options), deadline_(deadline), told_(goals.size()) {}

  std::vector<Result> results(const std::optional<Plan>& plan,
                              const std::vector<engine::SearchResult>& search_results) {
    const Patience patience(deadline_.grace());
    std::vector<Result> all(goals_.size());
    // A replay that takes all the time that is left must not keep the others from theirs.
    std::multimap<Int, int> quickest_first;
    for (int question = 0; question < std::ssize(goals_); ++question)
      quickest_first.emplace(binder_values(goals_[question]->condition), question);
    for (const auto& [values, question] : quickest_first) {
      std::optional<Result>& told = told_[question];
      all[question] = told ? *told : result(plan, question, search_results[question]);
      if (!told && all[question].story && deadline_.token().stop_requested()) told = all[question];
    }
    return all;
  }

 private:
  Result result(const std::optional<Plan>& plan, int question, engine::SearchResult found) const {
    const Goal& goal = *goals_[question];
    const bool has_path = found.status == engine::SearchResult::Status::reachable;
    std::optional<interpret::Story> story;
    try {
      if (has_path) story = interpret::tell(model_, goal, plan->run_of(question, found));
    } catch (const Cancelled&) {
      found.status = engine::SearchResult::Status::open;
      found.was_cut_short = true;
    } catch (const std::bad_alloc&) {
      ++memory_shortages();
      found.status = engine::SearchResult::Status::open;
      found.was_cut_short = found.out_of_memory = true;
    }
    Result result = result_of(goal, found, options_);
    result.story = std::move(story);
    if (found.status != engine::SearchResult::Status::open) return result;
    std::vector<std::string> sentences{why_undecided(goal, found, options_, deadline_)};
    if (has_path) {
      sentences.emplace_back("A trace was found, and counts only once it has been replayed.");
      if (binder_values(goal.condition) > many_values)
        sentences.emplace_back("The replay tries each value of a `forall` or `exists`.");
    }
    if (plan && !found.open_parts.empty()) {
      const std::string obstacle = obstacle_text(*plan, question, found);
      if (!obstacle.empty() && result.verdict == Verdict::bounded) sentences.clear();
      sentences.push_back(obstacle);
      result.open = open_cases(model_, *plan, question, found);
      if (options_.search.engine != engine::EngineChoice::bmc)
        sentences.push_back(open_cases_text(result.open, static_cast<int>(plan->parts(question).size())));
      if (found.was_cut_short && !found.out_of_memory && obstacle.empty() && !is_interrupted(options_))
        sentences.push_back(advice_text(model_, *plan, question, found));
    }
    std::erase(sentences, "");
    result.limitation = fmt::format("{}", fmt::join(sentences, " "));
    return result;
  }

  const Model& model_;
  const std::vector<const Goal*>& goals_;
  const CheckOptions& options_;
  const Deadline& deadline_;
  std::vector<std::optional<Result>> told_;  ///< After the stop, there is no time to replay a path twice.
};

}  // namespace

std::vector<int> goals_named(const Model& model, const std::vector<std::string>& only) {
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

std::vector<const Goal*> pointers_to(const std::vector<Goal>& goals) {
  std::vector<const Goal*> pointers;
  pointers.reserve(goals.size());
  for (const Goal& goal : goals) pointers.push_back(&goal);
  return pointers;
}

std::string cutoff_of(const CheckOptions& options, const Deadline& deadline) {
  if (deadline.was_short_of_memory()) return "Memory ran out.";
  if (!deadline.token().stop_requested()) return "";
  return is_interrupted(options) ? "The check was interrupted." : "Time ran out.";
}

Result not_looked_at(const CheckOptions& options) { return result_of({}, {}, options); }

std::vector<Result> decide(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                           const Deadline& deadline, const Interim<Statistics>& measured,
                           const Interim<std::vector<Result>>& interim) {
  const std::stop_token stop = deadline.token();
  Scheduler& scheduler = deadline.scheduler();
  Pace pace(scheduler, stop);
  pace.begin("encoding");

  Teller teller(model, goals, options, deadline);
  std::optional<Plan> plan;
  std::vector<engine::SearchResult> search_results(goals.size(), {.was_cut_short = true});
  bool has_lost_symmetry = false;
  const auto note_lost_symmetry = [&](const std::vector<engine::SearchResult>& so_far) {
    if (measured && plan && std::ranges::any_of(so_far, &engine::SearchResult::met_large_orbit) &&
        !std::exchange(has_lost_symmetry, true))
      measured(measure(model, *plan, true));
  };
  try {
    plan.emplace(model, goals, options.search, pace);
    if (measured) measured(measure(model, *plan, false));
    pace.idle([&] {
      search_results = engine::search(plan->problems(), requests_for(goals), options.search, scheduler, stop,
                                      [&](const std::vector<engine::SearchResult>& so_far) {
                                        if (options.on_progress) options.on_progress(progress_line(so_far));
                                        note_lost_symmetry(so_far);
                                        if (interim && stop.stop_requested()) interim(teller.results(plan, so_far));
                                      });
    });
  } catch (const Cancelled&) {
    // The findings so far stand.
  } catch (const InputError&) {
    throw;
  } catch (...) {
    if (!caught_lack_of_memory()) throw;
    ++memory_shortages();
    plan.reset();
    search_results.assign(goals.size(), {.was_cut_short = true, .out_of_memory = true});
  }

  pace.begin("replay");
  note_lost_symmetry(search_results);
  std::vector<Result> results = teller.results(plan, search_results);
  if (interim) interim(results);
  return results;
}

}  // namespace orcheck::verify
