#include "engine/portfolio/search.hpp"

#include <set>
#include <utility>

#include "engine/portfolio/workers.hpp"
#include "solver/player.hpp"

namespace orcheck::engine {
namespace {

constexpr std::size_t few_variables = 100;

std::set<int> questions_of(std::span<const Property> properties) {
  std::set<int> questions;
  for (const Property& property : properties) questions.insert(property.question);
  return questions;
}

/// Hands the clusters to a few threads, one after the other. Most are done in their first round. A thread that meets
/// one that is not stays with it, and starts another in its own place.
class Dispatcher {
 public:
  explicit Dispatcher(SearchContext& context) : context_(context), results_(context.results) {}

  void start() {
    this_task::begin("encoding");
    for (int number = 0; number < std::ssize(context_.problems); ++number) {
      PreparedProblem& prepared = context_.problems[number];
      if (prepared.problem.complete) continue;
      prepare(number);
      for (Cluster& cluster : prepared.clusters) enqueue({number, &cluster}, cluster.properties);
    }
    for (int number = 0; number < std::ssize(context_.problems); ++number) {
      if (context_.problems[number].problem.complete) enqueue({number}, context_.problems[number].problem.properties);
    }
    // A thread needs a solver of its own for the re-check, which takes longer to start than a small model to check.
    const bool is_small = std::ranges::all_of(context_.problems, [](const PreparedProblem& prepared) {
      return !prepared.problem.complete && prepared.problem.system->state.size() <= few_variables;
    });
    const int threads = is_small ? 1 : std::min<int>(context_.options.jobs, std::ssize(queue_));
    for (int thread = 0; thread < threads; ++thread) add_thread();
  }

 private:
  struct Job {
    int problem = 0;
    Cluster* cluster = nullptr;  ///< Null for a problem that has yet to be completed.
    std::vector<Property> properties;
  };

  void enqueue(Job job, const std::vector<Property>& properties) {
    queue_.emplace_back(std::move(job)).properties = properties;
    results_.begin_work(properties);
    for (const int question : questions_of(properties)) results_.expect_first_round(question);
  }

  void prepare(int number) {
    PreparedProblem& prepared = context_.problems[number];
    const Problem& problem = prepared.problem;
    prepared.writers = writers_of(*problem.system);
    prepared.clusters = clusters_of(problem, number, prepared.slicer.emplace(*problem.system), context_.options);
    const EngineChoice engine = context_.options.engine;
    for (const Property& property : problem.properties) {
      if (property.target.condition != false_term) continue;
      if (problem.depths_count()) results_.note_clear(property, context_.options.depth);
      if (problem.proofs_count() && engine != EngineChoice::bmc)
        results_.note_proof(property, {number}, engine == EngineChoice::k_induction ? Method::k_induction : Method::ic3,
                            word_level_backend(context_.options.backend));
    }
  }

  void add_thread() {
    if (next_ >= queue_.size()) return;
    context_.portfolio.spawn({}, [this]() {
      CaseSolver cases(context_.options.backend);
      for (std::size_t index = next_++; index < queue_.size() && run(queue_[index], cases);) index = next_++;
    });
  }

  /// Says whether this thread is still one of those that take jobs.
  bool run(const Job& job, CaseSolver& cases) {
    bool is_first_round = true;
    bool stays = false;
    const auto end_first_round = [&] {
      if (!std::exchange(is_first_round, false)) return;
      for (const int question : questions_of(job.properties)) {
        if (results_.end_first_round(question)) start_tracing(context_, question);
      }
    };
    const auto stay = [&] {
      end_first_round();
      stays = true;
      add_thread();
    };
    try {
      if (const Cluster* cluster = reduced(job)) run_prover(context_, *cluster, cases, {end_first_round, stay});
    } catch (const Undecidable&) {
      // What is open stays so.
    }
    results_.end_work(job.properties);
    end_first_round();
    return !stays;
  }

  /// Null if there is nothing to do.
  const Cluster* reduced(const Job& job) {
    PreparedProblem& prepared = context_.problems[job.problem];
    if (std::ranges::none_of(job.properties,
                             [this](const Property& property) { return results_.is_unsettled(property); }))
      return nullptr;
    this_task::begin("encoding");
    Cluster* cluster = job.cluster;
    if (cluster == nullptr) {
      prepared.problem.complete(prepared.problem);
      prepare(job.problem);
      if (prepared.clusters.empty()) return nullptr;
      cluster = &prepared.clusters.front();
    }
    reduce(*cluster, *prepared.slicer, context_.options);
    return cluster;
  }

  SearchContext& context_;
  Results& results_;
  std::vector<Job> queue_;
  std::atomic<std::size_t> next_ = 0;
};

/// Gives a question the path of an earlier one where that serves as well, so that one story tells both.
void share_paths(const Problem& problem, int number, std::vector<SearchResult>& answers) {
  if (problem.system == nullptr) return;
  Player player(*problem.system);
  std::vector<const Path*> earlier;
  for (const int question : questions_of(problem.properties)) {
    SearchResult& found = answers[question];
    if (found.status != SearchResult::Status::reachable || found.problem != number) continue;
    const auto same = std::ranges::find_if(earlier, [&](const Path* path) {
      const auto is_reached = [&](const Property& property) {
        return property.question == question && player.reaches(*path, property.target);
      };
      return found.shortest && path->length() == found.path.length() &&
             std::ranges::any_of(problem.properties, is_reached);
    });
    if (same == earlier.end()) {
      earlier.push_back(&found.path);
    } else {
      found.path = **same;
    }
  }
}

}  // namespace

std::vector<SearchResult> search(std::vector<Problem> problems, const std::vector<Request>& requests,
                                 const SearchOptions& options, Cancellation& cancellation,
                                 const std::function<void(const std::vector<SearchResult>&)>& on_progress) {
  Portfolio portfolio(problems, requests, cancellation);
  SearchContext context{options, portfolio, portfolio.results()};
  std::vector<Property> properties;
  for (Problem& problem : problems) {
    properties.insert(properties.end(), problem.properties.begin(), problem.properties.end());
    context.problems.emplace_back().problem = std::move(problem);
  }
  Dispatcher dispatcher(context);
  portfolio.spawn(std::move(properties), [&]() { dispatcher.start(); });
  std::vector<SearchResult> answers = portfolio.finish(on_progress);
  for (int number = 0; !options.is_survey && number < std::ssize(context.problems); ++number)
    share_paths(context.problems[number].problem, number, answers);
  return answers;
}

}  // namespace orcheck::engine
