// Property clustering by cone of influence (Cabodi and others, 2018; Dureja and others, 2019). Any grouping is sound,
// since a cluster's slice holds the whole cone of each of its properties.

#include "engine/portfolio/cluster.hpp"

#include <algorithm>
#include <set>

#include "engine/invariants/equalities.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {

/// A cone joins a cluster that is at most twice as large, and this many variables more.
constexpr std::size_t slack = 8;

/// The properties about one transition, or one property about something else.
struct Bundle {
  std::vector<Property> properties;
  std::vector<int> cone;
  bool is_finite = true;
};

std::vector<Bundle> bundles_of(const Problem& problem, const Slicer& slicer) {
  std::vector<Bundle> bundles;
  std::map<std::pair<int, bool>, std::size_t> by_transition;
  for (const Property& property : problem.properties) {
    if (property.target.condition == false_term) continue;
    // The properties that do without an unbounded counter must not wait for the solvers that it needs.
    const bool finite = slicer.is_finite(property.target.condition);
    std::size_t index = bundles.size();
    if (property.target.transition >= 0)
      index = by_transition.try_emplace({property.target.transition, finite}, index).first->second;
    if (index == bundles.size()) bundles.push_back({.is_finite = finite});
    bundles[index].properties.push_back(property);
  }
  for (Bundle& bundle : bundles) {
    this_task::checkpoint();
    std::vector<Term> conditions;
    for (const Property& property : bundle.properties) conditions.push_back(property.target.condition);
    bundle.cone = slicer.cone(conditions);
  }
  std::ranges::stable_sort(bundles, std::greater(), [](const Bundle& bundle) { return bundle.cone.size(); });
  return bundles;
}

/// Says whether it has taken the other in. Largest cones come first, so this is the test for all of its members.
bool absorb(Bundle& cluster, const Bundle& bundle) {
  const std::size_t limit = 2 * bundle.cone.size() + slack;
  if (cluster.is_finite != bundle.is_finite || cluster.cone.size() > limit) return false;
  std::vector<int> joined;
  std::ranges::set_union(cluster.cone, bundle.cone, std::back_inserter(joined));
  if (joined.size() > limit || 2 * (joined.size() - cluster.cone.size()) > bundle.cone.size()) return false;
  cluster.cone = std::move(joined);
  cluster.properties.insert(cluster.properties.end(), bundle.properties.begin(), bundle.properties.end());
  return true;
}

}  // namespace

std::vector<Cluster> clusters_of(const Problem& problem, int number, const Slicer& slicer,
                                 const SearchOptions& options) {
  const std::vector<Bundle> bundles = bundles_of(problem, slicer);
  if (problem.complete)
    return bundles.empty() ? std::vector<Cluster>() : std::vector<Cluster>{{&problem, number, problem.properties}};
  std::vector<Bundle> joined;
  // A cluster is found by its variables. Of a cone's, the one in the fewest clusters leaves the fewest to try.
  std::vector<std::set<std::size_t>> clusters_with(problem.system->state.size() + 1);
  std::vector<std::pair<const Bundle*, std::size_t>> about_states;
  for (const Bundle& bundle : bundles) {
    this_task::checkpoint();
    std::size_t key = clusters_with.size() - 1;
    for (const int variable : bundle.cone) {
      const std::size_t count = clusters_with[variable].size();
      if (count > 0 && (key == clusters_with.size() - 1 || count < clusters_with[key].size())) key = variable;
    }
    const auto home =
        std::ranges::find_if(clusters_with[key], [&](std::size_t index) { return absorb(joined[index], bundle); });
    const std::size_t index = home == clusters_with[key].end() ? joined.size() : *home;
    if (index == joined.size()) joined.push_back(bundle);
    for (const int variable : bundle.cone) clusters_with[variable].insert(index);
    if (bundle.cone.empty()) clusters_with.back().insert(index);
    if (!bundle.properties.front().target.on_step && !bundle.cone.empty()) about_states.emplace_back(&bundle, index);
  }

  std::vector<Cluster> clusters;
  for (Bundle& bundle : joined) {
    // Invariants come first, since obligations may need them.
    std::ranges::sort(bundle.properties, {}, [](const Property& property) {
      return std::tuple(property.target.on_step, property.question, property.part, property.target.condition);
    });
    clusters.push_back({&problem, number, bundle.properties});
  }
  for (const auto& [bundle, home] : about_states) {
    for (const std::size_t other : clusters_with[bundle->cone.front()]) {
      // With guesses a condition on states has inputs, and is no lemma.
      if (other != home && problem.paths_count() && !options.is_survey &&
          std::ranges::includes(joined[other].cone, bundle->cone))
        clusters[other].neighbours.push_back(bundle->properties.front());
    }
  }
  return clusters;
}

void reduce(Cluster& cluster, const Slicer& slicer, const SearchOptions& options) {
  std::vector<Term> conditions;
  for (const std::vector<Property>* properties : {&cluster.properties, &cluster.neighbours}) {
    for (const Property& property : *properties) conditions.push_back(property.target.condition);
  }
  Slice& slice = cluster.slice = slicer.slice(conditions);
  // Where the system guesses, its equalities hold all the same; on a bounded trace there are none worth finding.
  if (options.reductions.equalities && cluster.problem->proofs_count()) {
    this_task::begin("equalities");
    cluster.equalities = merge_equal_variables(slice.system, slice.conditions, options);
    if (options.engine == EngineChoice::automatic || options.engine == EngineChoice::ic3)
      cluster.unreachable = mirror_invariants(slice.system, cone_of(slice.system, slice.conditions), options.backend);
  }
  for (const Property& property : cluster.properties) {
    const int transition = property.target.transition < 0 ? -1 : slice.transition_for(property.target.transition);
    cluster.targets.push_back({slice.conditions[cluster.targets.size()], property.target.on_step, transition});
  }
  cluster.neighbourhood.assign(slice.conditions.begin() + std::ssize(cluster.properties), slice.conditions.end());
}

std::vector<Target> Cluster::targets_of(std::span<const int> indices) const {
  std::vector<Target> some;
  for (const int index : indices) some.push_back(targets[index]);
  return some;
}

Path Cluster::in_whole(const Path& path) const {
  const System& whole = *problem->system;
  std::vector<Int> start;
  for (const StateVariable& variable : whole.state)
    start.push_back(variable.initial.value_or(default_value(whole.terms[variable.term])));
  if (!slice.other_initially.empty()) {
    Terms terms;
    Substitution import(whole.terms, terms);
    std::vector<Term> variables;
    for (const StateVariable& variable : whole.state) {
      if (variable.initial) import.bind(variable.term, terms.constant_like(import(variable.term), *variable.initial));
      variables.push_back(import(variable.term));
    }
    std::vector<Term> conjuncts;
    for (const Term conjunct : slice.other_initially) conjuncts.push_back(import(conjunct));
    const Term initially = terms.all(conjuncts);
    const std::vector<Term> read = variables_in(terms, initially);
    const bool is_finite = std::ranges::all_of(read, [&](Term variable) { return terms.range(variable).is_finite(); });
    const std::unique_ptr<Solver> solver =
        make_solver(terms, is_finite ? SolverChoice{Backend::builtin}
                                     : SolverChoice{word_level_backend(Backend::automatic), Theory::integers});
    solver->add(initially);
    if (!solver->solve({})) throw InternalFault("a system has no initial state");
    for (std::size_t index = 0; index < start.size(); ++index) {
      if (std::ranges::binary_search(read, variables[index])) start[index] = solver->value(variables[index]);
    }
  }
  return slice.in_whole(whole, std::move(start), path);
}

}  // namespace orcheck::engine
