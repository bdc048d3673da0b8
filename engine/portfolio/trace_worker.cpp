// From the knowledge that a question has a path to the path that is reported. A part that has been ruled out can be
// skipped at any time without changing the outcome; nothing else that other workers find is used.
#include <list>

#include "engine/portfolio/path_search.hpp"
#include "engine/portfolio/workers.hpp"
#include "engine/shorten.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {

/// Allowances, in solver work.
constexpr std::int64_t first_turn = 2'000;
constexpr std::int64_t for_simplest = 30'000;
constexpr std::int64_t for_shortest = 15'000;

/// A part of the question, where its paths count.
struct Source {
  const Cluster* cluster = nullptr;
  int index = 0;

  const Property& property() const { return cluster->properties[index]; }
  const Target& target() const { return cluster->targets[index]; }
};

bool is_bounded(const Source& source) { return !source.cluster->problem->proofs_count(); }

class Tracer {
 public:
  Tracer(SearchContext& context, int question)
      : results_(context.results),
        options_(context.options),
        question_(question),
        found_(results_.best_path(question)) {
    for (const int problem : results_.problems_of(question)) {
      const PreparedProblem& prepared = context.problems[problem];
      if (!prepared.problem.paths_count()) continue;
      for (const Cluster& cluster : prepared.clusters) {
        for (int index = 0; index < std::ssize(cluster.properties); ++index) {
          if (cluster.properties[index].question == question) sources_.push_back({&cluster, index});
        }
      }
      problems_.push_back(&prepared);
    }
  }

  void run() {
    const auto may_be_shallow = [this](const Source& source) {
      return !results_.is_ruled_out(source.property()) && results_.clear_depth(source.property()) < always_shortest;
    };
    if (found_.method != Method::bmc && std::ranges::any_of(sources_, may_be_shallow)) cut_down();
    this_task::begin("shortest traces");
    const bool can_prove = std::ranges::any_of(
        problems_, [](const PreparedProblem* prepared) { return prepared->problem.proofs_count(); });
    const bool only_bmc =
        !can_prove || options_.engine == EngineChoice::bmc || options_.engine == EngineChoice::k_induction;
    const int limit = only_bmc ? found_.path.length() : options_.engine == EngineChoice::ic3 ? -1 : always_shortest;
    if (!find_shallow(std::min(limit, found_.path.length()))) find_deep();
    // Beyond the depth, nothing is known of a bounded trace.
    if (std::ranges::any_of(sources_, is_bounded) && found_.path.length() > options_.depth + 1) found_.shortest = false;
    results_.post(question_, found_, true);
  }

 private:
  void take(const Source& source, const Path& path, Method method, Backend solver, bool shortest) {
    found_.path = source.cluster->in_whole(path);
    found_.problem = source.cluster->problem_number;
    found_.method = method;
    found_.solver = solver;
    found_.shortest = shortest;
    results_.post(question_, found_, false);
  }

  /// What stands if time runs out from here on, and a bound for the search.
  void cut_down() {
    this_task::begin("cutting traces down");
    for (const Source& source : sources_) {
      const System& system = *source.cluster->problem->system;
      const Target& target = source.property().target;
      if (source.cluster->problem_number != found_.problem || results_.is_ruled_out(source.property()) ||
          !Player(system).reaches(found_.path, target))
        continue;
      found_.path = shortened(system, target, found_.path);
      return results_.post(question_, found_, false);
    }
  }

  /// The search for the shortest path in each cluster that has open parts.
  std::list<std::pair<const Cluster*, PathSearch>> shallow_searches() {
    std::list<std::pair<const Cluster*, PathSearch>> searches;
    for (auto source = sources_.begin(); source != sources_.end();) {
      const Cluster* cluster = source->cluster;
      std::vector<int> properties;
      int clear = INT32_MAX;
      for (; source != sources_.end() && source->cluster == cluster; ++source) {
        if (results_.is_ruled_out(source->property())) continue;
        properties.push_back(source->index);
        clear = std::min(clear, results_.clear_depth(source->property()));
      }
      if (!properties.empty())
        searches.emplace_back(std::piecewise_construct, std::tuple(cluster),
                              std::forward_as_tuple(*cluster, properties, clear + 1, options_));
    }
    return searches;
  }

  /// Of the parts that have a shortest path, the first, if that path has up to `limit` steps. It is lowered to them.
  std::optional<Source> first_of_shortest(int& limit) {
    const bool has_path = limit == found_.path.length();
    std::optional<Source> best;
    auto searches = shallow_searches();
    for (std::int64_t work = first_turn; !searches.empty(); work += work / 2) {
      for (auto entry = searches.begin(); entry != searches.end();) {
        auto& [cluster, search] = *entry;
        std::vector<int> properties = search.properties();
        std::erase_if(properties, [&, in = cluster, length = search.first_length()](int index) {
          const Property& property = in->properties[index];
          return results_.is_ruled_out(property) || (best && length == limit && property.part >= best->property().part);
        });
        const int own_limit = is_bounded({cluster}) ? std::min(limit, options_.depth) : limit;
        if (properties.empty() || search.first_length() > own_limit) {
          entry = searches.erase(entry);
          continue;
        }
        // The only candidate for a length at which there is a path need not be asked.
        if (has_path && !best && searches.size() == 1 && properties.size() == 1 && search.first_length() == limit)
          return Source{cluster, properties.front()};
        if (properties != search.properties()) search.narrow(properties);
        if (const std::optional<Path> path = search.find_shortest(work, own_limit)) {
          const Source found{cluster, search.reached()};
          if (!best || std::pair(path->length(), found.property().part) < std::pair(limit, best->property().part))
            best = found;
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
    PathSearch search(*source->cluster, {source->index}, length, options_);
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
    this_task::begin("long traces");
    const int first_length = options_.engine == EngineChoice::automatic ? always_shortest + 1 : 0;
    std::map<std::pair<const Cluster*, int>, PathSearch> searches;
    for (std::int64_t work = first_turn; true; work *= 2) {
      bool is_hopeful = false;
      for (const Source& source : sources_) {
        if (results_.is_ruled_out(source.property())) continue;
        PathSearch& search = searches
                                 .try_emplace({source.cluster, source.index}, *source.cluster,
                                              std::vector{source.index}, first_length, options_)
                                 .first->second;
        if (const std::optional<Path> path = search.find_any(work)) {
          take(source, *path, search.method(), search.solver(), false);
          this_task::begin("cutting traces down");
          take(source, shortened(source.cluster->slice.system, source.target(), *path), search.method(),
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
    const int length = found_.path.length();
    const int first = options_.engine == EngineChoice::ic3 ? (kind.on_step ? 1 : 0) : always_shortest + 1;
    found_.shortest = length == first;
    if (options_.engine == EngineChoice::ic3 || problems_.size() > 1) return;
    this_task::begin("shortest traces");
    const PreparedProblem& prepared = *problems_.front();
    Cluster whole{&prepared.problem, found_.problem};
    for (const Source& source : sources_) whole.properties.push_back(source.property());
    SearchOptions plain = options_;
    plain.reductions.equalities = false;
    reduce(whole, *prepared.slicer, plain);
    const Target target{whole.slice.system.terms.any(whole.slice.conditions), kind.on_step};
    BmcSolver runs(whole.slice.system, {&target.condition, 1}, options_.backend, true);
    const int limit = std::min(length, std::max(options_.depth, 2 * always_shortest));
    const EngineResult result = Bmc(runs, first).run({&target, 1}, for_shortest, limit);
    if (!result.counterexamples.empty()) {
      runs.solver().allow(for_simplest);
      return take({&whole}, runs.simplest(target, result.counterexamples[0].path), Method::bmc, runs.backend(), true);
    }
    found_.shortest = result.clear_depth + 1 == length;
  }

  Results& results_;
  const SearchOptions& options_;
  int question_;
  SearchResult found_;
  std::vector<const PreparedProblem*> problems_;
  std::vector<Source> sources_;
};

}  // namespace

void report(SearchContext& context, const Cluster& cluster, std::span<const int> properties, const Engine& engine,
            const EngineResult& result) {
  const int depth = context.options.depth;
  for (const int index : cluster.problem->depths_count() ? properties : std::span<const int>())
    context.results.note_clear(cluster.properties[index], result.proof ? depth : std::min(result.clear_depth, depth));
  if (!cluster.problem->paths_count()) return;
  for (const auto& [target, path] : result.counterexamples) {
    const Property& property = cluster.properties[properties[target]];
    const SearchResult found{.status = SearchResult::Status::reachable,
                             .path = cluster.in_whole(path),
                             .problem = cluster.problem_number,
                             .method = engine.method(),
                             .solver = engine.backend()};
    if (context.results.note_path(property, found, context.options.is_survey))
      start_tracing(context, property.question);
  }
}

void start_tracing(SearchContext& context, int question) {
  context.portfolio.spawn({{question}}, [&context, question]() { Tracer(context, question).run(); });
}

}  // namespace orcheck::engine
