// From the knowledge that a question has a path to the path that is reported. A part that has been ruled out can be
// skipped at any time without changing the outcome; nothing else that other workers find is used.
#include <list>

#include "base/errors.hpp"
#include "engine/path_search.hpp"
#include "engine/shorten.hpp"
#include "engine/workers.hpp"

namespace orcheck {
namespace {

/// Allowances, in solver work.
constexpr std::int64_t first_turn = 2'000;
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
    if (finding_.method != Method::bmc) cut_down();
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
  void take(const Source& source, const Path& path, Method method, Backend solver, bool shortest) {
    finding_.path = source.cluster->in_whole(path, pace_);
    finding_.problem = source.cluster->problem_number;
    finding_.method = method;
    finding_.solver = solver;
    finding_.shortest = shortest;
    results_.post(question_, finding_, false);
  }

  /// What stands if time runs out from here on, and a bound for the search.
  void cut_down() {
    pace_.begin("cutting traces down");
    for (const Source& source : sources_) {
      const System& system = *source.cluster->problem->system;
      const Target& target = source.aim().target;
      if (source.cluster->problem_number != finding_.problem || results_.is_ruled_out(source.aim()) || !Player(system).reaches(finding_.path, target)) continue;
      finding_.path = shortened(system, target, finding_.path, pace_);
      return results_.post(question_, finding_, false);
    }
  }

  std::vector<int> aims_in(const Cluster& cluster, bool only_open) const {
    std::vector<int> aims;
    for (int index = 0; index < std::ssize(cluster.aims); ++index) {
      const Aim& aim = cluster.aims[index];
      if (aim.question == question_ && !(only_open && results_.is_ruled_out(aim))) aims.push_back(index);
    }
    return aims;
  }

  struct Screen {
    const Cluster* cluster = nullptr;
    std::vector<int> aims;
    std::optional<PathSearch> search;
  };

  /// Starts again without the aims that have been ruled out meanwhile, which may be what makes it hard.
  bool has_open_aims(Screen& screen) {
    std::vector<int> aims = aims_in(*screen.cluster, true);
    if (aims.empty() || aims == screen.aims) return !aims.empty();
    int clear = INT32_MAX;
    for (const int aim : aims) clear = std::min(clear, results_.clear_depth(screen.cluster->aims[aim]));
    const int first_length = std::max(clear + 1, screen.search ? screen.search->first_length() : 0);
    screen.search.emplace(*screen.cluster, screen.aims = std::move(aims), first_length, options_, pace_);
    return true;
  }

  /// Says whether there is a path of up to this length, and then has the simplest of the shortest.
  bool find_shallow(int limit) {
    const bool has_path = limit == finding_.path.length();
    std::list<Screen> open;
    for (const Source& source : sources_) {
      if (open.empty() || open.back().cluster != source.cluster) open.emplace_back().cluster = source.cluster;
    }
    open.remove_if([this](Screen& screen) { return !has_open_aims(screen); });
    std::map<int, std::vector<const Cluster*>> by_length;
    for (std::int64_t work = first_turn; !open.empty(); work += work / 2) {
      for (auto screen = open.begin(); screen != open.end();) {
        const int own_limit = is_bounded({screen->cluster}) ? std::min(limit, options_.depth) : limit;
        bool is_over = !has_open_aims(*screen);
        if (!is_over) {
          // The only candidate for a length at which there is a path need not be asked.
          bool is_reached = has_path && by_length.empty() && open.size() == 1 && screen->search->first_length() == limit;
          if (const std::optional<Path> path = is_reached ? std::nullopt : screen->search->find_shortest(work, own_limit)) {
            is_reached = true;
            limit = path->length();
          }
          if (is_reached) by_length[limit].push_back(screen->cluster);
          is_over = is_reached || screen->search->first_length() > own_limit;
        }
        screen = is_over ? open.erase(screen) : std::next(screen);
      }
    }
    if (by_length.empty() && has_path) throw InternalFault("a run that one engine found does not exist for another");
    if (!by_length.empty()) take_simplest(by_length.begin()->second, by_length.begin()->first);
    return !by_length.empty();
  }

  void take_simplest(const std::vector<const Cluster*>& clusters, int length) {
    std::optional<Finding> best;
    const auto order = [](const Finding& finding) { return std::tie(finding.problem, finding.path.steps, finding.path.initial); };
    for (const Cluster* cluster : clusters) {
      PathSearch search(*cluster, aims_in(*cluster, false), length, options_, pace_);
      std::optional<Path> path;
      for (std::int64_t work = 2 * first_slice; !path; work *= 2) {
        if (search.first_length() > length) throw InternalFault("a run that one engine found does not exist for another");
        path = search.find_shortest(work, length);
      }
      if (!best) take({cluster}, *path, search.method(), search.solver(), true);
      take({cluster}, search.simplest(*path, for_simplest), search.method(), search.solver(), true);
      if (!best || order(finding_) < order(*best)) best = finding_;
    }
    finding_ = *best;
  }

  void find_deep() {
    pace_.begin("long traces");
    const int first_length = options_.engine == Engine::automatic ? always_shortest + 1 : 0;
    std::map<std::pair<const Cluster*, int>, PathSearch> searches;
    for (std::int64_t work = first_turn; true; work *= 2) {
      bool is_hopeful = false;
      for (const Source& source : sources_) {
        if (results_.is_ruled_out(source.aim())) continue;
        PathSearch& search = searches.try_emplace({source.cluster, source.index}, *source.cluster, std::vector{source.index}, first_length, options_, pace_).first->second;
        if (const std::optional<Path> path = search.find_any(work)) {
          take(source, *path, search.method(), search.solver(), false);
          pace_.begin("cutting traces down");
          take(source, shortened(source.cluster->slice.system, source.target(), *path, pace_), search.method(),
               search.solver(), false);
          return rule_out_shorter(source.target());
        }
        is_hopeful = is_hopeful || search.first_length() < INT32_MAX;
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
