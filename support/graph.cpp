#include "support/graph.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace orcheck::inline support {

std::vector<std::vector<int>> connected_groups(const std::vector<std::vector<int>>& successors) {
  boost::adjacency_list<> graph(successors.size());
  for (std::size_t from = 0; from < successors.size(); ++from) {
    for (const int to : successors[from]) add_edge(from, to, graph);
  }
  std::vector<int> group_of(successors.size());
  std::vector<std::vector<int>> groups(strong_components(graph, group_of.data()));
  for (int vertex = 0; vertex < std::ssize(successors); ++vertex) groups[group_of[vertex]].push_back(vertex);
  return groups;
}

}  // namespace orcheck::inline support
