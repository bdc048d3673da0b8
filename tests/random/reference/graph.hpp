#pragma once

#include <bitset>
#include <vector>

#include "interpret/state.hpp"
#include "model/model.hpp"
#include "tests/random/reference/search.hpp"

namespace orcheck::random {

/// A bit for each thing that fairness asks to be taken: a declaration, one of its arguments, or the orchestrator.
using Duties = std::bitset<128>;

struct Edge {
  int target = 0;
  Duties taken;
};

struct Node {
  interpret::State state;  ///< Its depth is that of a shortest run.
  std::vector<Edge> edges;
  Duties enabled;
};

/// Every combination of values of these parameters.
std::vector<std::vector<Value>> all_arguments(const std::vector<Local>& params);

/// Looks for a fair run against a `progress` among the first `expanded` nodes, which have all their edges.
Finding refute_progress(const Model& model, const Goal& goal, const std::vector<Node>& nodes, int expanded);

}  // namespace orcheck::random
