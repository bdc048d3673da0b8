#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "frontend/diagnostics.hpp"
#include "model/cat.hpp"

namespace orcheck::frontend {

/// Builds the nodes of a `Cat`, with equal ones shared, and works out which are sets and which are relations.
class CatGraph {
 public:
  /// `set`, `relation`, or an unknown that stands for one of them, as that of a `let rec` name does at first.
  enum class Kind : int { set, relation };

  explicit CatGraph(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  Kind kind_of(int node);
  /// Makes two kinds one. False if one is a set and the other a relation.
  bool unify(Kind a, Kind b);

  /// The kinds of the operands must suit the operation.
  int apply(CatNode::Op op, Kind kind, std::vector<int> args, const Location& place);
  /// A node without operands.
  int add_given(CatNode node);
  /// The node itself if it has no other name yet; else an equal one.
  int named(int node, std::string_view name, const Location& place);

  /// A `recursive` node, whose equation is given later.
  int add_unknown(std::string_view name, const Location& place);
  void define(int unknown, int body);
  /// One of the unknowns that the body of `unknown` reads in such a way that iteration need not reach a fixed point.
  /// They are the nodes from `first` to `last`.
  std::optional<int> negated_unknown(int unknown, int first, int last) const;

  const CatNode& operator[](int node) const { return nodes_[node].node; }

  /// Gives `cat` the nodes that its checks, flags and `shown` need, and renumbers these.
  void finish(Cat& cat);

 private:
  struct Entry {
    CatNode node;
    Kind kind = Kind::set;
    int depth = 0;
  };

  int append(CatNode node, Kind kind);
  Kind resolved(Kind kind);

  Diagnostics& diagnostics_;
  std::vector<Entry> nodes_;
  std::vector<Kind> same_as_{Kind::set, Kind::relation};  ///< A union-find forest. These two stay roots.
  std::map<std::tuple<CatNode::Op, Kind, std::vector<int>>, int> shared_;
};

/// Reports that a limit is reached and throws `InputError`, since all that follows would reach it too.
[[noreturn]] void fail_at_limit(Diagnostics& diagnostics, const Location& place, std::string message,
                                std::string hint = "");

}  // namespace orcheck::frontend
