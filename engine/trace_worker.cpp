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
    const auto may_be_shallow = [this](const Source& source) {
      return !results_.is_ruled_out(source.aim()) && results_.clear_depth(source.aim()) < always_shortest;
    };
    if (finding_.method != Method::bmc && std::ranges::any_of(sources_, may_be_shallow)) cut_down();
    pace_.begin("shortest traces");
    const bool can_prove = std::ranges::any_of(tasks_, [](const Task* task) { return task->problem.proofs_count; });
    const bool only_bmc = !can_prove || options_.engine == Engine::bmc || options_.engine == Engine::k_induction;
    const int limit = only_bmc ? finding_.path.length() : options_.engine == Engine::ic3 ? -1 : always_shortest;
    if (!find_shallow(std::min(limit, finding_.path.length()))) find_deep();
    // Beyond the depth, nothing is known of a bounded trace.
    if (std::ranges::any_of(sources_, is_bounded) && finding_.path.length() > options_.depth + 1)
      finding_.shortest = false;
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
      if (source.cluster->problem_number != finding_.problem || results_.is_ruled_out(source.aim()) ||
          !Player(system).reaches(finding_.path, target))
        continue;
      finding_.path = shortened(system, target, finding_.path, pace_);
      return results_.post(question_, finding_, false);
    }
  }

  /// The search for the shortest path in each cluster that has open parts.
  std::list<std::pair<const Cluster*, PathSearch>> shallow_searches() {
    std::list<std::pair<const Cluster*, PathSearch>> searches;
    for (auto source = sources_.begin(); source != sources_.end();) {
      const Cluster* cluster = source->cluster;
      std::vector<int> aims;
      int clear = INT32_MAX;
      for (; source != sources_.end() && source->cluster == cluster; ++source) {
        if (results_.is_ruled_out(source->aim())) continue;
        aims.push_back(source->index);
        clear = std::min(clear, results_.clear_depth(source->aim()));
      }
      if (!aims.empty())
        searches.emplace_back(std::piecewise_construct, std::tuple(cluster),
                              std::forward_as_tuple(*cluster, aims, clear + 1, options_, pace_));
    }
    return searches;
  }

  /// Of the parts that have a shortest path, the first, if that path has up to `limit` steps. It is lowered to them.
  std::optional<Source> first_of_shortest(int& limit) {
    const bool has_path = limit == finding_.path.length();
    std::optional<Source> best;
    auto searches = shallow_searches();
    for (std::int64_t work = first_turn; !searches.empty(); work += work / 2) {
      for (auto entry = searches.begin(); entry != searches.end();) {
        auto& [cluster, search] = *entry;
        std::vector<int> aims = search.aims();
        std::erase_if(aims, [&, in = cluster, length = search.first_length()](int index) {
          const Aim& aim = in->aims[index];
          return results_.is_ruled_out(aim) || (best && length == limit && aim.part >= best->aim().part);
        });
        const int own_limit = is_bounded({cluster}) ? std::min(limit, options_.depth) : limit;
        if (aims.empty() || search.first_length() > own_limit) {
          entry = searches.erase(entry);
          continue;
        }
        // The only candidate for a length at which there is a path need not be asked.
        if (has_path && !best && searches.size() == 1 && aims.size() == 1 && search.first_length() == limit)
          return Source{cluster, aims.front()};
        if (aims != search.aims()) search.narrow(aims);
        if (const std::optional<Path> path = search.find_shortest(work, own_limit)) {
          const Source found{cluster, search.first_reached(*path)};
          if (!best || std::pair(path->length(), found.aim().part) < std::pair(limit, best->aim().part)) best = found;
          limit = path->length();
        } else {
          ++entry;
        }
      }
    }
    if (!best && has_path) throw InternalFault("a run that one engine found does not exist for another");
    return best;
  }

  /// Says whether there is a path of up to this length, and then has the simplest of the shortest.
  bool find_shallow(int length) {
    const std::optional<Source> source = first_of_shortest(length);
    if (!source) return false;
    PathSearch search(*source->cluster, {source->index}, length, options_, pace_);
    std::optional<Path> path;
    for (std::int64_t work = 2 * first_slice; !path; work *= 2) {
      if (search.first_length() > length) throw InternalFault("a run that one engine found does not exist for another");
      path = search.find_shortest(work, length);
    }
    take(*source, *path, search.method(), search.solver(), true);
    take(*source, search.simplest(*path, for_simplest), search.method(), search.solver(), true);
    return true;
  }

  void find_deep() {
    pace_.begin("long traces");
    const int first_length = options_.engine == Engine::automatic ? always_shortest + 1 : 0;
    std::map<std::pair<const Cluster*, int>, PathSearch> searches;
    for (std::int64_t work = first_turn; true; work *= 2) {
      bool is_hopeful = false;
      for (const Source& source : sources_) {
        if (results_.is_ruled_out(source.aim())) continue;
        PathSearch& search = searches
                                 .try_emplace({source.cluster, source.index}, *source.cluster,
                                              std::vector{source.index}, first_length, options_, pace_)
                                 .first->second;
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
    if (options_.engine == Engine::ic3 || tasks_.size() > 1) return;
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
