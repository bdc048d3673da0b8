#pragma once

#include <vector>

namespace orcheck::inline support {

/// The strongly connected groups of a graph, each in ascending order. A group comes after those that it points to.
std::vector<std::vector<int>> connected_groups(const std::vector<std::vector<int>>& successors);

}  // namespace orcheck::inline support
