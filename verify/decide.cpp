#include "verify/decide.hpp"

#include <fmt/format.h>

#include "frontend/instance.hpp"
#include "model/sizes.hpp"
#include "verify/plan.hpp"
#include "verify/proofs/proof.hpp"
#include "verify/sizes/climb.hpp"
#include "verify/statistics.hpp"
#include "verify/undecided.hpp"

namespace orcheck::verify {
namespace {

using engine::EngineChoice, engine::SearchResult;

constexpr std::int64_t many_values = 1 << 10;

std::string progress_line(const std::vector<SearchResult>& answers) {
  int decided = 0;
  int depth = INT32_MAX;
  for (const SearchResult& found : answers) {
    decided += found.status == SearchResult::Status::open ? 0 : 1;
    if (found.status == SearchResult::Status::open) depth = std::min(depth, found.clear_depth);
  }
  const std::string count = fmt::format("{} of {} decided", decided, answers.size());
  if (depth == INT32_MAX) return count + ", looking for shorter traces";
  return depth < 0 ? count : fmt::format("{}, the rest searched to depth {}", count, depth);
}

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

std::string why_undecided(const Goal& goal, const SearchResult& found, const CheckOptions& options,
                          Cancellation& cancellation) {
  if (found.was_cut_short) return sentence_for(cancellation.cause());
  switch (options.search.engine) {
    case EngineChoice::bmc: return "BMC alone proves nothing.";
    case EngineChoice::k_induction: return "k-induction found no proof within the depth.";
    case EngineChoice::automatic:
    case EngineChoice::ic3: break;
  }
  return goal.kind == Goal::Kind::progress ? "Neither a proof nor a loop that repeats exactly was found."
                                           : "No proof was found.";
}

Result result_of(const Goal& goal, const SearchResult& found, const CheckOptions& options) {
  const bool wants_path = goal.kind == Goal::Kind::reachable;
  Result result{.engine = name_of(found.method), .solver = name_of(found.solver)};
  switch (found.status) {
    case SearchResult::Status::unreachable: result.verdict = wants_path ? Verdict::refuted : Verdict::proved; break;
    case SearchResult::Status::reachable:
      result.verdict = wants_path ? Verdict::proved : Verdict::refuted;
      result.depth = found.path.length();
      result.shortest = found.shortest;
      break;
    case SearchResult::Status::open:
      // A longer run may well refute what a search that was cut short has not.
      result.verdict = !wants_path && !found.was_cut_short && found.clear_depth >= options.search.depth
                           ? Verdict::bounded
                           : Verdict::unknown;
      result.depth = found.clear_depth;
      result.engine = options.search.engine == EngineChoice::ic3 ? "ic3" : "bmc";
      result.solver =
          name_of(options.search.backend == Backend::automatic ? linked_backends().front() : options.search.backend);
      break;
  }
  return result;
}

/// How many combinations of values the interpreter may go through.
Int binder_values(const Expr& expr) {
  Int inner = 1;
  for_each_child(expr, [&](const Expr& child) { inner = std::max(inner, binder_values(child)); });
  return expr.binder && expr.collection() == nullptr ? inner * expr.binder->type.value_count() : inner;
}

/// Replays the paths among the results. One that there is no time or memory for counts as not found.
class Replayer {
 public:
  Replayer(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
           Cancellation& cancellation)
      : model_(model), goals_(goals), options_(options), cancellation_(cancellation), told_(goals.size()) {}

  /// Unless the search `is_over`, what may still change or is slow to replay is left as not looked at.
  std::vector<Result> results(const std::optional<Plan>& plan, const std::vector<SearchResult>& answers, bool is_over) {
    const Task replaying(cancellation_.grace());
    std::vector<Result> all(goals_.size(), not_looked_at(options_));
    // A replay that takes all the time that is left must not keep the others from theirs.
    std::multimap<Int, int> quickest_first;
    for (int question = 0; question < std::ssize(goals_); ++question)
      quickest_first.emplace(binder_values(goals_[question]->condition), question);
    for (const auto& [values, question] : quickest_first) {
      const SearchResult& found = answers[question];
      if (!is_over && (found.was_cut_short || found.status == SearchResult::Status::open || values > many_values))
        continue;
      all[question] = result(plan, question, found);
    }
    return all;
  }

 private:
  Result result(const std::optional<Plan>& plan, int question, SearchResult found) {
    const Goal& goal = *goals_[question];
    const bool has_path = found.status == SearchResult::Status::reachable;
    auto& [path, story] = told_[question];
    if (has_path && (!story || path != found.path)) {
      cancellation_.attempt([&, &path = path, &story = story] {
        story = interpret::tell(model_, goal, plan->run_of(question, found));
        path = found.path;
      });
      // An earlier story stands if there is no time to replay a shorter one.
      if (path != found.path) std::tie(found.path, found.shortest) = std::pair(path, false);
      if (!story) std::tie(found.status, found.was_cut_short) = std::pair(SearchResult::Status::open, true);
    }
    Result result = result_of(goal, found, options_);
    result.story = story;
    if (found.status != SearchResult::Status::open) return result;
    std::vector<std::string> sentences{why_undecided(goal, found, options_, cancellation_)};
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
      if (options_.search.engine != EngineChoice::bmc)
        sentences.push_back(open_cases_text(result.open, static_cast<int>(plan->parts(question).size())));
      if (found.was_cut_short && obstacle.empty() && cancellation_.cause() == Cutoff::time)
        sentences.push_back(advice_text(model_, *plan, question, found));
    }
    std::erase(sentences, "");
    result.limitation = fmt::format("{}", fmt::join(sentences, " "));
    return result;
  }

  const Model& model_;
  const std::vector<const Goal*>& goals_;
  const CheckOptions& options_;
  Cancellation& cancellation_;
  std::vector<std::pair<Path, std::optional<interpret::Story>>> told_;  ///< No path is replayed twice.
};

/// A window that is guessed shows a run only within the depth. While no time passes it is an ordinary count, so a limit
/// of hundreds can still be seen to be passed.
void add_runs_without_waits(const Model& model, const std::vector<const Goal*>& goals, CheckOptions options,
                            Cancellation& cancellation, std::vector<Result>& results) {
  std::vector<const Goal*> open;
  std::vector<Result*> places;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const Verdict verdict = results[index].verdict;
    if (verdict == Verdict::proved || verdict == Verdict::refuted || goals[index]->kind == Goal::Kind::progress)
      continue;
    open.push_back(goals[index]);
    places.push_back(&results[index]);
  }
  if (open.empty()) return;
  options.search.stops_time = true;
  options.tells_proofs = false;
  Cancellation part(cancellation, cancellation.seconds_left() / 2);
  std::vector<Result> found = decide(model, open, options, part);
  for (std::size_t index = 0; index < open.size(); ++index) {
    if (found[index].story) (*places[index] = std::move(found[index])).shortest = false;
  }
}

/// The statistics are those of the usual instance.
std::vector<Result> decide_at_every_size(const Model& model, const std::vector<const Goal*>& goals,
                                         const CheckOptions& options, Cancellation& cancellation,
                                         const Interim<Statistics>& measured,
                                         const Interim<std::vector<Result>>& interim) {
  cancellation.attempt([&] {
    if (!measured) return;
    const Task task(cancellation);
    Model instance = frontend::instance_of(model, uniform_sizes(model, usual_size));
    instance.initially.clear();
    measured(measure(instance, Plan(instance, pointers_to(instance.goals), options.search), false));
  });
  const auto search = [](const std::shared_ptr<const Model>& instance, const std::vector<const Goal*>& own,
                         const CheckOptions& own_options, Cancellation& stage) {
    std::vector<Result> results = decide(*instance, own, own_options, stage);
    for (Result& result : results) {
      if (result.story) result.story->instance = instance;
    }
    return results;
  };
  return climb(model, goals, options, cancellation, search, interim);
}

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

std::string limitation_with_sizes(const Result& result) {
  if (result.story || result.sizes.empty()) return result.limitation;
  return fmt::format("It was searched with {}. {}", sizes_text(result.sizes), result.limitation);
}

Result not_looked_at(const CheckOptions& options) { return result_of({}, {}, options); }

std::vector<Result> decide(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                           Cancellation& cancellation, const Interim<Statistics>& measured,
                           const Interim<std::vector<Result>>& interim) {
  if (is_open(model)) return decide_at_every_size(model, goals, options, cancellation, measured, interim);
  const Task task(cancellation);
  this_task::begin("encoding");

  Replayer replayer(model, goals, options, cancellation);
  std::optional<Plan> plan;
  std::vector<SearchResult> answers(goals.size(), {.was_cut_short = true});
  bool has_lost_symmetry = false;
  const auto note_lost_symmetry = [&](const std::vector<SearchResult>& so_far) {
    if (measured && plan && std::ranges::any_of(so_far, &SearchResult::met_large_orbit) &&
        !std::exchange(has_lost_symmetry, true))
      measured(measure(model, *plan, true));
  };
  std::ptrdiff_t open_before = std::ssize(goals);
  const auto on_progress = [&](const std::vector<SearchResult>& so_far) {
    if (options.on_progress) options.on_progress(progress_line(so_far));
    note_lost_symmetry(so_far);
    const auto open = std::ranges::count(so_far, true, &SearchResult::was_cut_short);
    const bool has_news = std::exchange(open_before, open) != open || cancellation.is_requested();
    if (interim && has_news) interim(replayer.results(plan, so_far, cancellation.is_requested()));
  };
  cancellation.attempt([&] {
    plan.emplace(model, goals, options.search, options.tells_proofs);
    if (measured) measured(measure(model, *plan, false));
    this_task::idle([&] {
      answers = engine::search(plan->problems(), requests_for(goals), options.search, cancellation, on_progress);
    });
  });
  this_task::begin("replay");
  note_lost_symmetry(answers);
  std::vector<Result> results = replayer.results(plan, answers, true);
  for (std::size_t question = 0; options.tells_proofs && question < goals.size(); ++question) {
    const Task telling{std::stop_token()};
    const std::vector<engine::Certified>& proofs = answers[question].proofs;
    if (!proofs.empty()) results[question].invariant = invariant_text(model, proof_of(plan.value(), proofs));
  }
  if (interim) interim(results);
  if (!plan || options.search.is_survey || cancellation.is_requested() ||
      std::ranges::none_of(plan->encoding().guesses, &encode::Guess::is_of_window))
    return results;
  cancellation.attempt(
      [&] { this_task::idle([&] { add_runs_without_waits(model, goals, options, cancellation, results); }); });
  if (interim) interim(results);
  return results;
}

}  // namespace orcheck::verify
