// No size is ever taken to stand for the others: only a proof on the first-order system says "every size", and
// otherwise the result names the sizes that it covers.

#include "verify/sizes/climb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "frontend/instance.hpp"
#include "model/cells.hpp"
#include "model/counted_types.hpp"
#include "model/sizes.hpp"
#include "model/strings/strings.hpp"
#include "verify/decide.hpp"
#include "verify/plan.hpp"
#include "verify/proofs/proof.hpp"
#include "verify/sizes/every_size.hpp"

namespace orcheck::verify {
namespace {

/// A result is `bounded` only if it covers the sizes up to this, and those that the model declares.
constexpr int last_required_size = 3;
constexpr int last_size = 12;
constexpr std::size_t most_types_combined = 3;
/// The share of the timeout that one of the other instances may take.
constexpr double share_of_larger_instance = 0.1;

Sizes declared_sizes(const Model& model) {
  Sizes sizes = uniform_sizes(model, usual_size);
  for (const IdType& type : model.id_types) {
    if (type.size == 0 && type.declared_size > 0) sizes[type.name] = type.declared_size;
  }
  return sizes;
}

/// Each type in turn has one size, and the others the other.
std::vector<Sizes> uneven_sizes(const Model& model, int smaller, int larger) {
  std::vector<Sizes> all;
  for (const std::string& name : open_types(model)) {
    all.emplace_back(uniform_sizes(model, smaller))[name] = larger;
    all.emplace_back(uniform_sizes(model, larger))[name] = smaller;
  }
  return all;
}

/// Every combination of small sizes while those are few, and else some.
std::vector<Sizes> small_uneven_sizes(const Model& model) {
  const std::size_t types = open_types(model).size();
  if (types <= most_types_combined) return all_sizes_up_to(model, types == most_types_combined ? 3 : 4);
  std::vector<Sizes> all;
  for (const auto& [smaller, larger] : {std::pair(1, 2), std::pair(1, 3), std::pair(2, 3)})
    std::ranges::copy(uneven_sizes(model, smaller, larger), std::back_inserter(all));
  return all;
}

/// The most different strings that a run of this many steps can have.
Int strings_in_run(const Model& instance, const Goal& goal, int steps) {
  if (instance.string_uses.are_chosen) return Int::infinity();
  const auto among = [](const std::vector<Local>& locals) {
    Int count = 0;
    for (const Local& local : locals) count += strings_in(local.type);
    return count;
  };
  Int in_step = 0;
  for (const Action& action : instance.actions) in_step = std::max(in_step, among(fields_of(instance, action)));
  Int count = in_step * steps + among(goal.params);
  for (const Variable& variable : instance.variables) {
    const bool has_string_keys =
        std::ranges::any_of(variable.keys, [](const Type& key) { return key.holds(&Type::is_string); });
    if (!variable.initial)
      count += strings_in(variable.type) * (has_string_keys ? Int::infinity() : variable.cell_count);
  }
  return count;
}

/// A run can go on for ever with new strings. And a map from strings to strings can leave none that passes a guard.
bool may_need_endless_strings(const Model& model, const Goal& goal) {
  const auto holds_string = [](const Type& type) { return type.holds(&Type::is_string); };
  const auto maps_freely = [&](const Variable& variable) {
    return (!variable.initial || model.string_uses.are_chosen) && holds_string(variable.type) &&
           std::ranges::any_of(variable.keys, holds_string);
  };
  return has_strings(model) && (goal.kind == Goal::Kind::progress ||
                                (model.string_uses.fresh > 0 && std::ranges::any_of(model.variables, maps_freely)));
}

class Climb {
 public:
  Climb(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
        Cancellation& cancellation, const InstanceSearch& search, const Interim<std::vector<Result>>& interim)
      : model_(model),
        goals_(goals),
        options_(options),
        cancellation_(cancellation),
        search_(search),
        interim_(interim),
        every_size_(model, goals, options.search),
        results_(goals.size(), not_looked_at(options)),
        coverage_(goals.size(), {.depth = options.search.depth}) {
    for (int question = 0; question < std::ssize(goals); ++question) open_.insert(question);
  }

  std::vector<Result> run() {
    // Most obligations hold, and most of what a survey or a `reachable` asks for is there.
    std::set<int> likely_to_hold = open_;
    std::erase_if(likely_to_hold,
                  [this](int question) { return is_survey() || goals_[question]->kind == Goal::Kind::reachable; });
    prove(2, likely_to_hold);
    for (const int size : is_survey() ? std::array{2, 1} : std::array{1, 2})
      search_required(uniform_sizes(model_, size));
    std::set<int> others;
    std::ranges::set_difference(open_, likely_to_hold, std::inserter(others, others.end()));
    prove(2, others);
    if (refines()) return results_;
    for (const Sizes& sizes : sizes_for_counts(model_)) gets_on(sizes);
    prove(last_required_size, open_);
    search_required(uniform_sizes(model_, last_required_size));
    search_required(declared_sizes(model_));
    prove(last_lemma_size, open_);
    if (refines()) return results_;
    search_larger();
    for (const int question : open_) conclude(question);
    interim_(results_);
    return results_;
  }

  /// If it is set, the search has stopped, and is worth starting again with these for the goals that are still open.
  std::optional<StringClasses> better_classes;

 private:
  /// What the instances have shown of a goal to which none has a run.
  struct Coverage {
    std::vector<Sizes> sizes;  ///< Only those with an initial state.
    int depth = 0;
    bool is_proved_at_each = true;
    std::optional<Result> unfinished;  ///< At the first required size that is not covered.
    std::string limitation;            ///< Why some size is covered only to the depth.
  };

  bool knows_all_strings() const { return !model_.strings || model_.strings->classes->is_complete(); }

  /// Counterexample-guided abstraction refinement (Clarke, Grumberg, Jha, Lu and Veith, 2000), on the classes of
  /// strings.
  bool refines() {
    if (knows_all_strings() || open_.empty()) return false;
    cancellation_.attempt([&] {
      const Task task(cancellation_);
      StringClasses classes = *model_.strings->classes;
      bool has_news = false;
      for (const Fits& fits : every_size_.take_classes_met()) has_news |= classes.learn(fits);
      if (has_news) better_classes = std::move(classes);
    });
    return better_classes.has_value();
  }

  /// No trace says how many strings it had to choose from, so it is shortest only if more of them give no shorter one.
  void shorten_with_more_strings(int question) {
    Result& result = results_[question];
    if (!model_.strings || is_survey() || !result.shortest ||
        result.depth <= (goals_[question]->is_about_steps() ? 1 : 0))
      return;
    Sizes sizes = result.sizes.front();
    CheckOptions options = options_;
    options.search.engine = engine::EngineChoice::bmc;
    options.search.depth = result.depth.value_or(0) - 1;
    const Int most =
        strings_in_run(result.story.value().instance.or_else(model_), *goals_[question], options.search.depth);
    result.shortest = knows_all_strings() && most <= last_size;
    if (most <= sizes[string_numbers]) return;
    sizes[string_numbers] = static_cast<int>(std::min<Int>(most, last_size).small());
    std::optional<std::vector<Result>> found = search(sizes, {question}, options, std::min(1.0, seconds_for(0.05)));
    if (found && found->front().story) {
      found->front().shortest &= result.shortest;
      (result = std::move(found->front())).sizes = {sizes};
    } else if (!found || found->front().depth < options.search.depth) {
      result.shortest = false;
    }
  }

  bool is_survey() const { return options_.search.is_survey; }

  /// A survey has a fixed amount of work instead.
  double seconds_for(double share_of_rest) const {
    return cancellation_.seconds_left() * (is_survey() ? 1 : share_of_rest);
  }

  void close(int question, Result result) {
    results_[question] = std::move(result);
    open_.erase(question);
    if (!has_run(*goals_[question], results_[question]) ||
        std::ranges::count(premises_of_theorem_7, goals_[question]->kind) == 0)
      return;
    std::erase_if(open_, [this](int other) { return goals_[other]->kind == Goal::Kind::completeness; });
  }

  void prove(int size, const std::set<int> questions) {
    if (questions.empty() || cancellation_.is_requested()) return;
    if (options_.on_progress)
      options_.on_progress(
          fmt::format("{} of {} decided, trying for every size", goals_.size() - open_.size(), goals_.size()));
    Cancellation stage(cancellation_, seconds_for(size == 2 ? 0.6 : 0.4));
    every_size_.attempt(size, questions, stage);
    for (const int question : questions) {
      if (!every_size_.is_ruled_out(question)) continue;
      Result result{.verdict = goals_[question]->kind == Goal::Kind::reachable ? Verdict::refuted : Verdict::proved,
                    .engine = "ic3",
                    .solver = name_of(every_size_.prover(question).backend())};
      if (options_.tells_proofs) result.invariant = invariant_text(model_, proof_of(every_size_, question));
      close(question, std::move(result));
    }
    interim_(results_);
  }

  /// Nothing for an instance that cannot start, of which everything holds.
  std::optional<std::vector<Result>> search(const Sizes& sizes, const std::vector<int>& questions, CheckOptions options,
                                            double seconds) {
    const auto instance = std::make_shared<const Model>(frontend::instance_of(model_, sizes));
    std::vector<Goal> goals;
    goals.reserve(questions.size());
    for (const int question : questions) goals.push_back(frontend::in_instance(*goals_[question], *instance));
    options.tells_proofs = false;
    if (options.on_progress)
      options.on_progress = [&](const std::string& line) { options_.on_progress(sizes_text(sizes) + ", " + line); };
    Cancellation stage(cancellation_, seconds);
    try {
      return search_(instance, pointers_to(goals), options, stage);
    } catch (const NoInitialState&) {
      return std::nullopt;
    }
  }

  /// Of a result without a run. A longer run may well refute what a search that was cut short has not, which is
  /// tolerated only at the larger sizes.
  bool covers(const Goal& goal, const Result& result, bool is_required) const {
    if (!result.depth) return true;
    if (is_required && is_survey()) return *result.depth >= 0;
    const bool is_cut_short = result.verdict == Verdict::unknown && goal.kind != Goal::Kind::reachable;
    return *result.depth >= options_.search.depth && !(is_required && is_cut_short);
  }

  /// Says whether it has covered or closed some goal.
  bool search_open_goals(const Sizes& sizes, double seconds, bool is_required) {
    if (open_.empty() || cancellation_.is_requested()) return false;
    if (!searched_.insert(sizes).second) return true;
    const std::vector<int> questions(open_.begin(), open_.end());
    std::optional<std::vector<Result>> found = search(sizes, questions, options_, seconds);
    bool has_news = false;
    std::vector<int> reached;
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const int question = questions[index];
      Coverage& coverage = coverage_[question];
      Result result = found ? std::move((*found)[index]) : Result{.verdict = Verdict::bounded};
      if (has_run(*goals_[question], result)) {
        result.sizes = {sizes};
        close(reached.emplace_back(question), std::move(result));
      } else if (covers(*goals_[question], result, is_required)) {
        if (found) coverage.sizes.push_back(sizes);
        coverage.depth = std::min(coverage.depth, result.depth.value_or(coverage.depth));
        if (result.depth && std::exchange(coverage.is_proved_at_each, false) && is_required)
          coverage.limitation = result.limitation;
      } else {
        result.sizes = {sizes};
        if (is_required && !coverage.unfinished) coverage.unfinished = std::move(result);
        continue;
      }
      has_news = true;
    }
    interim_(results_);
    for (const int question : reached) shorten_with_more_strings(question);
    for (const std::string& name : declared_open_types(model_)) shrink(name, reached);
    return has_news;
  }

  void search_required(const Sizes& sizes) {
    search_open_goals(sizes, seconds_for(0.5), true);
    if (!cancellation_.is_requested()) return;
    for (const int question : open_) {
      std::optional<Result>& unfinished = coverage_[question].unfinished;
      if (!unfinished) unfinished.emplace(not_looked_at(options_)).limitation = sentence_for(cancellation_.cause());
    }
  }

  /// Searches a size that is not required.
  bool gets_on(const Sizes& sizes) {
    try {
      return search_open_goals(sizes,
                               is_survey()
                                   ? seconds_for(1)
                                   : std::min(seconds_for(0.25), share_of_larger_instance * options_.timeout_seconds),
                               false);
    } catch (const InputError&) {
      return false;
    }
  }

  /// Once an instance is too large for its time, only the largest is still tried, for a short run.
  void search_larger() {
    for (const Sizes& sizes : small_uneven_sizes(model_)) gets_on(sizes);
    int size = last_required_size + 1;
    while (size <= last_size && gets_on(uniform_sizes(model_, size))) ++size;
    if (size < last_size && !is_survey()) gets_on(uniform_sizes(model_, last_size));
    for (int smaller = 1; size > last_size && smaller <= last_required_size; ++smaller) {
      for (const Sizes& sizes : uneven_sizes(model_, smaller, last_size)) gets_on(sizes);
    }
  }

  /// Gives a type the fewest ids with which each goal still has a run that is as short.
  void shrink(const std::string& name, const std::vector<int>& questions) {
    if (is_survey()) return;
    std::map<std::pair<Sizes, int>, std::vector<int>> alike;
    for (const int question : questions) {
      const Result& result = results_[question];
      if (goals_[question]->kind != Goal::Kind::progress && result.depth)
        alike[{result.sizes.front(), *result.depth}].push_back(question);
    }
    for (auto& [found, left] : alike) {
      CheckOptions options = options_;
      options.search.engine = engine::EngineChoice::bmc;
      options.search.depth = found.second;
      Sizes sizes = found.first;
      for (sizes[name] = 1; sizes[name] < found.first.at(name) && !left.empty() && !cancellation_.is_requested();
           ++sizes[name]) {
        if (searched_.contains(sizes)) continue;
        std::optional<std::vector<Result>> smaller = search(sizes, left, options, std::min(1.0, seconds_for(0.05)));
        for (std::size_t index = smaller ? left.size() : 0; index-- > 0;) {
          if (!(*smaller)[index].story) continue;
          (*smaller)[index].shortest &= !model_.strings || results_[left[index]].shortest;
          (results_[left[index]] = std::move((*smaller)[index])).sizes = {sizes};
          left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
        }
      }
    }
  }

  void conclude(int question) {
    const Coverage& coverage = coverage_[question];
    Result& result = results_[question];
    if (coverage.unfinished) {
      result = *coverage.unfinished;
      return;
    }
    if (coverage.sizes.empty()) {
      result.limitation = "No size at which the model can start was searched to the end.";
      return;
    }
    const bool is_reachable = goals_[question]->kind == Goal::Kind::reachable;
    const bool may_need_all = may_need_endless_strings(model_, *goals_[question]);
    result.verdict = is_reachable || !knows_all_strings() || may_need_all ? Verdict::unknown : Verdict::bounded;
    result.depth = coverage.depth;
    result.sizes = coverage.sizes;
    if (is_survey()) return;
    result.open = every_size_.open_cases(question);
    if (!coverage.is_proved_at_each) result.limitation = coverage.limitation;
    if (coverage.is_proved_at_each)
      result.limitation = is_reachable ? "At those sizes no run of any length reaches it."
                                       : "At those sizes it holds in runs of every length.";
    if (may_need_all) {
      result.depth = -1;
      result.limitation = "A counterexample may need infinitely many strings.";
    }
    if (!knows_all_strings()) {
      result.depth = -1;
      result.limitation = "The patterns tell too many kinds of strings apart for all to be searched.";
    }
    if (const std::string obstacle = every_size_.obstacle_text(question); obstacle != result.limitation)
      result.limitation += (result.limitation.empty() ? "" : " ") + obstacle;
  }

  const Model& model_;
  const std::vector<const Goal*>& goals_;
  const CheckOptions& options_;
  Cancellation& cancellation_;
  const InstanceSearch& search_;
  const Interim<std::vector<Result>>& interim_;
  EverySize every_size_;
  std::vector<Result> results_;
  std::vector<Coverage> coverage_;
  std::set<int> open_;
  std::set<Sizes> searched_;
};

}  // namespace

std::vector<Result> climb(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                          Cancellation& cancellation, const InstanceSearch& search,
                          const Interim<std::vector<Result>>& interim) {
  cancellation.attempt([&] {
    const Task task(cancellation);
    require_start(model, options.search);
  });
  std::vector<Result> all(goals.size(), not_looked_at(options));
  std::vector<int> open(goals.size());
  std::iota(open.begin(), open.end(), 0);
  const auto note = [&](const std::vector<Result>& results) {
    for (std::size_t index = 0; index < results.size(); ++index) all[open[index]] = results[index];
  };
  const Interim<std::vector<Result>> hand_in = [&](const std::vector<Result>& results) {
    note(results);
    if (interim) interim(all);
  };
  std::optional<Model> refined;
  std::vector<Goal> refined_goals;
  while (true) {
    std::optional<StringClasses> classes;
    {
      const std::vector<const Goal*> own = refined ? pointers_to(refined_goals) : goals;
      Climb attempt(refined ? *refined : model, own, options, cancellation, search, hand_in);
      note(attempt.run());
      classes = std::move(attempt.better_classes);
    }
    if (!classes) return all;
    std::erase_if(open, [&](int question) { return all[question].verdict != Verdict::unknown; });
    refined = frontend::with_classes(model, std::move(*classes));
    refined_goals.clear();
    for (const int question : open) refined_goals.push_back(frontend::in_instance(*goals[question], *refined));
  }
}

}  // namespace orcheck::verify
