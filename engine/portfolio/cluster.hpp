#pragma once

#include "engine/ic3/cube.hpp"
#include "engine/portfolio/search.hpp"
#include "solver/slice.hpp"

namespace orcheck::engine {

/// Properties whose cones are much the same, in a system that has only those cones. They share solvers and lemmas.
struct Cluster {
  const Problem* problem = nullptr;
  int problem_number = 0;
  std::vector<Property> properties;
  /// Properties of other clusters that are about states of this one. Once they are proved, they serve as lemmas.
  std::vector<Property> neighbours;

  // These are filled in by `reduce`, and depend on nothing but the problem. All terms are in the slice's store.
  Slice slice;
  std::vector<Target> targets;      ///< By property.
  std::vector<Term> neighbourhood;  ///< By neighbour: its condition.
  std::vector<Term> equalities;     ///< Of the variables that were merged.
  std::vector<Cube> unreachable;

  std::vector<Target> targets_of(std::span<const int> indices) const;
  /// The path in the problem's system.
  Path in_whole(const Path& path) const;
};

/// For those of the problem's properties whose conditions are not `false_term`. A problem with a `complete` function
/// gets at most one cluster, with all its properties.
std::vector<Cluster> clusters_of(const Problem& problem, int number, const Slicer& slicer,
                                 const SearchOptions& options);

/// Cuts out the cluster's slice, and finds the equalities in it.
void reduce(Cluster& cluster, const Slicer& slicer, const SearchOptions& options);

}  // namespace orcheck::engine
