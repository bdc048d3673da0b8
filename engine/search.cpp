#include "engine/search.hpp"

#include <set>
#include <utility>

#include "engine/workers.hpp"
#include "solver/player.hpp"

namespace orcheck {
namespace {

constexpr std::size_t few_variables = 100;

std::set<int> questions_of(std::span<const Aim> aims) {
  std::set<int> questions;
  for (const Aim& aim : aims) questions.insert(aim.question);
  return questions;
}

/// Hands the clusters to a few threads, one after the other. Most are done in their first round. A thread that meets
/// one that is not stays with it, and starts another in its own place.
class Dispatcher {
 public:
  explicit Dispatcher(SearchContext& context) : context_(context), results_(context.results) {}

  void start(Pace& pace) {
    pace.begin("encoding");
    for (int number = 0; number < std::ssize(context_.tasks); ++number) {
      Task& task = context_.tasks[number];
      if (task.problem.complete) continue;
      prepare(number, pace);
      for (Cluster& cluster : task.clusters) enqueue({number, &cluster}, cluster.aims);
    }
    for (int number = 0; number < std::ssize(context_.tasks); ++number) {
      if (context_.tasks[number].problem.complete) enqueue({number}, context_.tasks[number].problem.aims);
    }
    // A thread needs a solver of its own for the re-check, which takes longer to start than a small model to check.
    const bool is_small = std::ranges::all_of(context_.tasks, [](const Task& task) {
      return !task.problem.complete && task.problem.system->state.size() <= few_variables;
    });
    const int threads = is_small ? 1 : std::min<int>(context_.options.jobs, std::ssize(queue_));
    for (int thread = 0; thread < threads; ++thread) add_thread();
  }

 private:
  struct Job {
    int problem = 0;
    Cluster* cluster = nullptr;  ///< Null for a problem that has yet to be completed.
    std::vector<Aim> aims;
  };

  void enqueue(Job job, const std::vector<Aim>& aims) {
    queue_.emplace_back(std::move(job)).aims = aims;
    results_.begin_work(aims);
    for (const int question : questions_of(aims)) results_.expect_first_round(question);
  }

  void prepare(int number, Pace& pace) {
    Task& task = context_.tasks[number];
    const Problem& problem = task.problem;
    task.writers = writers_of(*problem.system);
    task.clusters = clusters_of(problem, number, task.slicer.emplace(*problem.system), pace);
    const Engine engine = context_.options.engine;
    for (const Aim& aim : problem.aims) {
      if (aim.target.condition != never) continue;
      if (problem.depths_count) results_.note_clear(aim, context_.options.depth);
      if (problem.proofs_count && engine != Engine::bmc)
        results_.note_proof(aim, number, engine == Engine::k_induction ? Method::k_induction : Method::ic3,
                            word_level_backend(context_.options.backend));
    }
  }

  void add_thread() {
    if (next_ >= queue_.size()) return;
    context_.portfolio.spawn({}, [this](Pace& pace) {
      CaseSolver cases(context_.options.backend, pace);
      for (std::size_t index = next_++; index < queue_.size() && run(queue_[index], cases, pace);) index = next_++;
    });
  }

  /// Says whether this thread is still one of those that take jobs.
  bool run(const Job& job, CaseSolver& cases, Pace& pace) {
    bool is_first_round = true;
    bool stays = false;
    const auto end_first_round = [&] {
      if (!std::exchange(is_first_round, false)) return;
      for (const int question : questions_of(job.aims)) {
        if (results_.end_first_round(question)) start_tracing(context_, question);
      }
    };
    const auto stay = [&] {
      end_first_round();
      stays = true;
      add_thread();
    };
    try {
      if (const Cluster* cluster = reduced(job, pace))
        run_prover(context_, *cluster, cases, pace, {end_first_round, stay});
    } catch (const Undecidable&) {
      // What is open stays so.
    }
    results_.end_work(job.aims);
    end_first_round();
    return !stays;
  }

  /// Null if there is nothing to do.
  const Cluster* reduced(const Job& job, Pace& pace) {
    Task& task = context_.tasks[job.problem];
    if (std::ranges::none_of(job.aims, [this](const Aim& aim) { return results_.is_unsettled(aim); })) return nullptr;
    pace.begin("encoding");
    Cluster* cluster = job.cluster;
    if (cluster == nullptr) {
      task.problem.complete(task.problem);
      prepare(job.problem, pace);
      if (task.clusters.empty()) return nullptr;
      cluster = &task.clusters.front();
    }
    reduce(*cluster, *task.slicer, context_.options, pace);
    return cluster;
  }

  SearchContext& context_;
  Results& results_;
  std::vector<Job> queue_;
  std::atomic<std::size_t> next_ = 0;
};

/// Gives a question the path of an earlier one where that serves as well, so that one story tells both.
void share_paths(const Problem& problem, int number, std::vector<Finding>& findings) {
  if (problem.system == nullptr || problem.is_survey) return;
  Player player(*problem.system);
  std::vector<const Path*> earlier;
  for (const int question : questions_of(problem.aims)) {
    Finding& finding = findings[question];
    if (finding.status != Finding::Status::reachable || finding.problem != number) continue;
    const auto same = std::ranges::find_if(earlier, [&](const Path* path) {
      const auto is_reached = [&](const Aim& aim) {
        return aim.question == question && player.reaches(*path, aim.target);
      };
      return finding.shortest && path->length() == finding.path.length() &&
             std::ranges::any_of(problem.aims, is_reached);
    });
    if (same == earlier.end()) {
      earlier.push_back(&finding.path);
    } else {
      finding.path = **same;
    }
  }
}

}  // namespace

const char* name_of(Method method) {
  switch (method) {
    case Method::k_induction: return "kind";
    case Method::ic3: return "ic3";
    case Method::simulation: return "simulation";
    case Method::bmc: break;
  }
  return "bmc";
}

std::vector<Finding> search(std::vector<Problem> problems, const std::vector<Request>& requests,
                            const SearchOptions& options, Turns& turns, const std::stop_token& stop,
                            const std::function<void(const std::vector<Finding>&)>& on_progress) {
  Portfolio portfolio(problems, requests, turns);
  SearchContext context{options, portfolio, portfolio.results()};
  std::vector<Aim> aims;
  for (Problem& problem : problems) {
    aims.insert(aims.end(), problem.aims.begin(), problem.aims.end());
    context.tasks.emplace_back().problem = std::move(problem);
  }
  Dispatcher dispatcher(context);
  portfolio.spawn(std::move(aims), [&](Pace& pace) { dispatcher.start(pace); });
  std::vector<Finding> findings = portfolio.finish(stop, on_progress);
  for (int number = 0; number < std::ssize(context.tasks); ++number)
    share_paths(context.tasks[number].problem, number, findings);
  return findings;
}

}  // namespace orcheck
