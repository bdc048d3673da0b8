// A run breaks `P leadsto Q` if, from a state with P, it stays for ever among states without Q. It ends up in one
// strongly connected component of those, and since fairness is weak, it can do so fairly exactly when each duty is
// taken or not enabled somewhere in that component. One state is a component too, as a run may idle.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <queue>

#include "interpret/interpreter.hpp"
#include "tests/random/reference/graph.hpp"

namespace orcheck::random {
namespace {

/// For each node, the length of a shortest run that arrives there still waiting for Q.
using Waiting = std::vector<std::optional<int>>;

Waiting find_waiting(const Model& model, const Goal& goal, const std::vector<Value>& arguments,
                     const std::vector<Node>& nodes, int expanded) {
  using Arrival = std::pair<int, int>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
  std::vector<bool> unanswered(nodes.size());
  for (int node = 0; node < expanded; ++node) {
    const interpret::State& state = nodes[node].state;
    unanswered[node] = !interpret::holds_in(model, state, goal.response, arguments);
    if (unanswered[node] && interpret::holds_in(model, state, goal.condition, arguments))
      arrivals.emplace(state.depth, node);
  }
  Waiting waiting(nodes.size());
  while (!arrivals.empty()) {
    const auto [depth, node] = arrivals.top();
    arrivals.pop();
    if (waiting[node] || !unanswered[node]) continue;
    waiting[node] = depth;
    for (const Edge& edge : nodes[node].edges) arrivals.emplace(depth + 1, edge.target);
  }
  return waiting;
}

bool has_fair_component(const std::vector<Node>& nodes, const Waiting& waiting) {
  boost::adjacency_list<> graph(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!waiting[node]) continue;
    for (const Edge& edge : nodes[node].edges) boost::add_edge(node, edge.target, graph);
  }
  std::vector<int> component(nodes.size());
  std::vector<Duties> met(boost::strong_components(graph, component.data()));
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!waiting[node]) continue;
    met[component[node]] |= ~nodes[node].enabled;
    for (const Edge& edge : nodes[node].edges) {
      if (component[edge.target] == component[node]) met[component[node]] |= edge.taken;
    }
  }
  return std::ranges::any_of(met, [](const Duties& duties) { return duties.all(); });
}

}  // namespace

Finding refute_progress(const Model& model, const Goal& goal, const std::vector<Node>& nodes, int expanded) {
  Finding finding;
  if (expanded == 0) return finding;
  for (const auto& arguments : all_arguments(goal.params)) {
    const Waiting waiting = find_waiting(model, goal, arguments, nodes, expanded);
    finding.found = finding.found || has_fair_component(nodes, waiting);
    for (int node = 0; node < expanded; ++node) {
      const bool may_idle = waiting[node] && nodes[node].enabled.none();
      if (may_idle && (!finding.depth || *waiting[node] < *finding.depth)) finding.depth = waiting[node];
    }
  }
  return finding;
}

}  // namespace orcheck::random
