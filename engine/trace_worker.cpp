// From the knowledge that a question has a path to the path that is reported. A part that has been proved can be
// skipped at any time without changing the outcome; nothing else that other workers find is used.
#include "base/errors.hpp"
#include "engine/bmc.hpp"
#include "engine/ic3.hpp"
#include "engine/shorten.hpp"
#include "engine/simulation.hpp"
#include "engine/solvers.hpp"
#include "engine/workers.hpp"

namespace orcheck {
namespace {

/// Allowances, in solver work.
constexpr std::int64_t for_simplest = 30'000;
constexpr std::int64_t for_shortest = 15'000;

/// A part of the question, where its paths count.
struct Source {
  const Cluster* cluster = nullptr;
  int index = 0;

  const Aim& aim() const { return cluster->aims[index]; }
  const Target& target() const { return cluster->targets[index]; }
};

bool is_bounded(const Source& source) { return !source.cluster->problem->proofs_count; }

/// Simulation, IC3 and BMC in turn, for one part and with nothing that a race has decided.
class DeepSearch {
 public:
  DeepSearch(const Source& source, const SearchOptions& options, Pace& pace)
      : source_(source),
        options_(options),
        pace_(pace),
        step_(source.cluster->slice.system, source.cluster->slice.conditions, options, solver_for_steps, pace),
        ic3_(step_, source.target()),
        simulation_(step_.system, step_.cone, pace),
        has_ic3_(!is_bounded(source)) {
    step_.learn(source.cluster->unreachable);
  }

  bool is_exhausted() const { return !has_ic3_ && !has_bmc(); }
  Method method() const { return method_; }
  Backend solver() const { return method_ == Method::bmc ? bmc_->backend() : step_.choice.backend; }

  std::optional<Path> advance(std::int64_t work) {
    std::optional<Path> path;
    if (has_ic3_ && options_.engine == Engine::automatic && options_.reductions.simulation) {
      method_ = Method::simulation;
      std::vector<Target> targets{source_.target()};
      simulation_.run(work, targets, [&](int, const Path& found) { path = found; });
    }
    if (!path && has_ic3_) path = within(*step_.solver, work, Method::ic3, [this] { return run_ic3(); });
    if (!path && has_bmc()) {
      if (!bmc_) bmc_.emplace(source_.cluster->slice.system, std::span(&source_.target().condition, 1), options_.backend, true, pace_);
      path = within(bmc_->solver(), work / 2, Method::bmc, [this] { return run_bmc(); });
    }
    return path;
  }

 private:
  bool has_bmc() const { return depth_ <= options_.depth && (options_.engine == Engine::automatic || is_bounded(source_)); }

  template <class Search>
  std::optional<Path> within(Solver& solver, std::int64_t work, Method method, Search search) {
    method_ = method;
    solver.allow(work);
    try {
      return search();
    } catch (const OutOfWork&) {
      return std::nullopt;
    }
  }

  std::optional<Path> run_ic3() {
    std::optional<Path> path = ic3_.run();
    has_ic3_ = false;
    depth_ = INT32_MAX;
    return path;
  }

  std::optional<Path> run_bmc() {
    for (; depth_ <= options_.depth; ++depth_) {
      if (std::optional<Path> path = bmc_->find(source_.target(), depth_)) return path;
    }
    return std::nullopt;
  }

  Source source_;
  const SearchOptions& options_;
  Pace& pace_;
  StepSolver step_;
  Ic3 ic3_;
  Simulation simulation_;
  std::optional<Bmc> bmc_;
  bool has_ic3_;
  int depth_ = options_.engine == Engine::automatic ? always_shortest + 1 : 0;
  Method method_ = Method::ic3;
};

class Tracer {
 public:
  Tracer(SearchContext& context, int question, Pace& pace)
      : results_(context.results),
        options_(context.options),
        question_(question),
        pace_(pace),
        finding_(results_.best_path(question)) {
    for (const int problem : results_.problems_of(question)) {
      const Task& task = context.tasks[problem];
      if (!task.problem.paths_count) continue;
      for (const Cluster& cluster : task.clusters) {
        for (int index = 0; index < std::ssize(cluster.aims); ++index) {
          if (cluster.aims[index].question == question) sources_.push_back({&cluster, index});
        }
      }
      tasks_.push_back(&task);
    }
  }

  void run() {
    pace_.begin("shortest traces");
    const bool can_prove = std::ranges::any_of(tasks_, [](const Task* task) { return task->problem.proofs_count; });
    const bool only_bmc = !can_prove || options_.engine == Engine::bmc || options_.engine == Engine::k_induction;
    const int limit = only_bmc ? finding_.path.length() : options_.engine == Engine::ic3 ? -1 : always_shortest;
    if (!find_shallow(std::min(limit, finding_.path.length()))) find_deep();
    // Beyond the depth, nothing is known of a bounded trace.
    if (std::ranges::any_of(sources_, is_bounded) && finding_.path.length() > options_.depth + 1) finding_.shortest = false;
    results_.post(question_, finding_, true);
  }

 private:
  std::vector<Source> unproved() const {
    std::vector<Source> sources = sources_;
    std::erase_if(sources, [this](const Source& source) { return results_.is_proved(source.aim()); });
    return sources;
  }

  void take(const Source& source, const Path& path, Method method, Backend solver, bool shortest) {
    finding_.path = source.cluster->in_whole(path, pace_);
    finding_.problem = source.cluster->problem_number;
    finding_.method = method;
    finding_.solver = solver;
    finding_.shortest = shortest;
    results_.post(question_, finding_, false);
  }

  /// Says whether there is a path of up to this length, and then has the simplest of the shortest.
  bool find_shallow(int limit) {
    for (int depth = 0; depth <= limit; ++depth) {
      std::vector<Source> sources = unproved();
      std::erase_if(sources, [&](const Source& source) { 
        return results_.clear_depth(source.aim()) >= depth || (is_bounded(source) && depth > options_.depth);
      });
      // With one candidate for a length at which there is a path, there is nothing to screen.
      if (sources.size() > 1 || depth < finding_.path.length()) sources = reached_at(sources, depth);
      if (sources.empty()) continue;
      screens_.clear();
      take_simplest(sources, depth);
      return true;
    }
    if (limit == finding_.path.length()) throw InternalFault("a run that one engine found does not exist for another");
    screens_.clear();
    return false;
  }

  std::vector<Source> reached_at(const std::vector<Source>& sources, int depth) {
    std::vector<Source> reached;
    for (auto first = sources.begin(); first != sources.end();) {
      const Cluster* cluster = first->cluster;
      const auto last = std::find_if(first, sources.end(), [&](const Source& other) { return other.cluster != cluster; });
      screen({first, last}, depth, reached);
      first = last;
    }
    return reached;
  }

  /// Of parts of one cluster. It works in slices, since a part that is hard to rule out may be proved meanwhile.
  void screen(std::vector<Source> open, int depth, std::vector<Source>& reached) {
    const Cluster& cluster = *open.front().cluster;
    for (std::int64_t work = first_slice; true;) {
      std::erase_if(open, [this](const Source& source) { return results_.is_proved(source.aim()); });
      if (open.empty()) return;
      std::vector<Target> targets;
      std::vector<Term> conditions;
      for (const Source& source : open) conditions.push_back(targets.emplace_back(source.target()).condition);
      std::unique_ptr<Bmc>& bmc = screens_[&cluster];
      if (!bmc) bmc = std::make_unique<Bmc>(cluster.slice.system, cluster.slice.conditions, options_.backend, true, pace_);
      bmc->solver().allow(work);
      try {
        const auto found = bmc->find_any(targets, depth);
        if (!found) return;
        reached.push_back(open[found->second]);
        open.erase(open.begin() + found->second);
      } catch (const OutOfWork&) {
        work += work / 4;
      }
    }
  }

  void take_simplest(const std::vector<Source>& sources, int depth) {
    std::optional<Finding> best;
    const auto order = [](const Finding& finding) { return std::tie(finding.problem, finding.path.steps, finding.path.initial); };
    for (const Source& source : sources) {
      Bmc bmc(source.cluster->slice.system, {&source.target().condition, 1}, options_.backend, true, pace_);
      const std::optional<Path> path = bmc.find(source.target(), depth);
      if (!path) throw InternalFault("a run that one engine found does not exist for another");
      if (!best) take(source, *path, Method::bmc, bmc.backend(), true);
      bmc.solver().allow(for_simplest);
      take(source, bmc.simplest(source.target(), *path), Method::bmc, bmc.backend(), true);
      if (!best || order(finding_) < order(*best)) best = finding_;
    }
    finding_ = *best;
  }

  void find_deep() {
    pace_.begin("long traces");
    std::map<std::pair<const Cluster*, int>, DeepSearch> searches;
    for (std::int64_t work = first_slice / 8; true; work *= 2) {
      bool is_hopeful = false;
      for (const Source& source : sources_) {
        if (results_.is_proved(source.aim())) continue;
        DeepSearch& search = searches.try_emplace({source.cluster, source.index}, source, options_, pace_).first->second;
        if (const std::optional<Path> path = search.advance(work)) {
          take(source, *path, search.method(), search.solver(), false);
          pace_.begin("cutting traces down");
          take(source, shortened(source.cluster->slice.system, source.target(), *path, pace_), search.method(),
               search.solver(), false);
          return rule_out_shorter(source.target());
        }
        is_hopeful = is_hopeful || !search.is_exhausted();
      }
      if (!is_hopeful) throw InternalFault("one engine found a run, and another proved that there is none");
    }
  }

  /// As far as a fixed amount of work goes, on all parts at once.
  void rule_out_shorter(const Target& kind) {
    const int length = finding_.path.length();
    const int first = options_.engine == Engine::ic3 ? (kind.on_step ? 1 : 0) : always_shortest + 1;
    finding_.shortest = length == first;
    if (finding_.shortest || options_.engine == Engine::ic3 || tasks_.size() > 1) return;
    pace_.begin("shortest traces");
    const Task& task = *tasks_.front();
    Cluster whole{&task.problem, finding_.problem};
    for (const Source& source : sources_) whole.aims.push_back(source.aim());
    SearchOptions plain = options_;
    plain.reductions.equalities = false;
    reduce(whole, *task.slicer, plain, pace_);
    const Target target{whole.slice.system.terms.any(whole.slice.conditions), kind.on_step};
    Bmc bmc(whole.slice.system, {&target.condition, 1}, options_.backend, true, pace_);
    bmc.solver().allow(for_shortest);
    int depth = first;
    try {
      for (; depth <= std::min(length, std::max(options_.depth, 2 * always_shortest)); ++depth) {
        const std::optional<Path> path = bmc.find(target, depth);
        if (!path) continue;
        bmc.solver().allow(for_simplest);
        return take({&whole}, bmc.simplest(target, *path), Method::bmc, bmc.backend(), true);
      }
    } catch (const OutOfWork&) {
      // The path stands, and is shortest if this was its own length.
    }
    finding_.shortest = depth == length;
  }

  Results& results_;
  const SearchOptions& options_;
  int question_;
  Pace& pace_;
  Finding finding_;
  std::vector<const Task*> tasks_;
  std::vector<Source> sources_;
  std::map<const Cluster*, std::unique_ptr<Bmc>> screens_;
};

}  // namespace

void report_path(SearchContext& context, const Cluster& cluster, int aim, const Path& path, Method method,
                 Backend solver, Pace& pace) {
  const Finding finding{.status = Finding::Status::reachable,
                        .path = cluster.in_whole(path, pace),
                        .problem = cluster.problem_number,
                        .method = method,
                        .solver = solver};
  if (context.results.note_path(cluster.aims[aim], finding, cluster.problem->is_survey))
    start_tracing(context, cluster.aims[aim].question);
}

void start_tracing(SearchContext& context, int question) {
  context.portfolio.spawn({{question}}, [&context, question](Pace& pace) { Tracer(context, question, pace).run(); });
}

}  // namespace orcheck
