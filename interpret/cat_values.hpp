#pragma once

#include <vector>

#include "interpret/attempt.hpp"
#include "interpret/relation.hpp"

// The sets and relations of `cat` over a real trace.

namespace orcheck::interpret {

/// Works out each node when it is first needed. The view must outlive it.
class CatValues {
 public:
  /// With `keeps_rounds`, it also keeps how each fixed point was reached.
  explicit CatValues(const View& view, bool keeps_rounds = false);

  /// Earliest first.
  const std::vector<const RecordedEvent*>& events() const { return events_; }
  const Relation& value(int node);
  /// The members, or for `irreflexive` and `acyclic` a set of events, whether or not the check is negated.
  Relation violations(const CatCheck& check);
  bool passes(const CatCheck& check) { return violations(check).empty() != check.negated; }

  /// Of a node that has its value: nodes that are defined through each other share this number.
  int component(int node) const { return nodes_[node].component; }
  /// Its value in each round of its fixed point, in which the `recursive` nodes have the values that their operands had
  /// in the round before. Empty if it is on no cycle.
  const std::vector<Relation>& rounds(int node) const { return nodes_[node].rounds; }

 private:
  struct Node {
    Relation value;
    std::vector<Relation> rounds;
    int visited = -1;
    int component = -1;
  };

  int visit(int node);
  void solve(const std::vector<int>& members);
  Relation compute(const CatNode& node) const;
  Relation related_pairs(const CatNode& node) const;

  const View& view_;
  const std::vector<CatNode>& declared_;
  bool keeps_rounds_;
  std::vector<const RecordedEvent*> events_;
  std::vector<Node> nodes_;
  std::vector<int> open_;  ///< Visited, but not yet in a component.
  int visits_ = 0;
};

/// The violations of each check on the view's own trace.
const std::vector<Relation>& violations_in(const View& view);

/// The checks that an attempt breaks, as indices in `Cat::checks`.
std::vector<int> broken_checks(const Attempt& attempt);

}  // namespace orcheck::interpret
