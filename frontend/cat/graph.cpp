#include "frontend/cat/graph.hpp"

#include <algorithm>
#include <set>

namespace orcheck::frontend {
namespace {

using Op = CatNode::Op;

constexpr std::size_t most_nodes = 100'000;
constexpr int deepest_node = 1000;

/// How a node is read by the equation from which a search starts.
enum class Polarity {
  positive,
  negative,
  mixed,  ///< Through an inner `let rec` that is negated: the two cannot be iterated together.
};

Polarity of_operand(const CatNode& node, std::size_t operand, Polarity polarity) {
  if (polarity == Polarity::mixed || (node.op == Op::recursive && polarity == Polarity::negative))
    return Polarity::mixed;
  const bool negates = node.op == Op::complement || (node.op == Op::subtract && operand == 1);
  return negates == (polarity == Polarity::positive) ? Polarity::negative : Polarity::positive;
}

}  // namespace

void fail_at_limit(Diagnostics& diagnostics, const Location& place, std::string message, std::string hint) {
  diagnostics.report(place, std::move(message), std::move(hint));
  diagnostics.throw_if_any();
  throw Abandoned{};
}

CatGraph::Kind CatGraph::resolved(Kind kind) {
  const auto parent = [&](Kind of) -> Kind& { return same_as_[static_cast<std::size_t>(of)]; };
  while (parent(kind) != kind) kind = parent(kind) = parent(parent(kind));
  return kind;
}

CatGraph::Kind CatGraph::kind_of(int node) { return resolved(nodes_[node].kind); }

bool CatGraph::unify(Kind a, Kind b) {
  const auto [older, newer] = std::minmax({resolved(a), resolved(b)});
  if (older == Kind::set && newer == Kind::relation) return false;
  same_as_[static_cast<std::size_t>(newer)] = older;
  return true;
}

int CatGraph::append(CatNode node, Kind kind) {
  int depth = 0;
  for (const int arg : node.args) depth = std::max(depth, nodes_[arg].depth + 1);
  if (depth > deepest_node) {
    fail_at_limit(diagnostics_, node.location,
                  "this is nested too deeply, with all that it is made from: the limit is 1,000 levels");
  }
  if (nodes_.size() == most_nodes) {
    fail_at_limit(diagnostics_, node.location,
                  "the cat files expand to too many sets and relations: the limit is 100,000");
  }
  nodes_.push_back({std::move(node), kind, depth});
  return static_cast<int>(nodes_.size()) - 1;
}

int CatGraph::apply(Op op, Kind kind, std::vector<int> args, const Location& place) {
  if (op == Op::unite || op == Op::intersect) {
    if (args[0] == args[1]) return args[0];
  }
  std::tuple key(op, resolved(kind), args);
  if (const auto known = shared_.find(key); known != shared_.end()) return known->second;
  const int node = append({.op = op, .args = std::move(args), .location = place}, kind);
  shared_.emplace(std::move(key), node);
  return node;
}

int CatGraph::add_given(CatNode node) {
  const Kind kind = node.is_relation ? Kind::relation : Kind::set;
  return append(std::move(node), kind);
}

int CatGraph::named(int node, std::string_view name, const Location& place) {
  std::string& current = nodes_[node].node.name;
  if (current.empty()) current = name;
  if (current == name) return node;
  return append({.op = Op::unite, .args = {node, node}, .name = std::string(name), .location = place}, kind_of(node));
}

int CatGraph::add_unknown(std::string_view name, const Location& place) {
  same_as_.push_back(static_cast<Kind>(same_as_.size()));
  return append({.op = Op::recursive, .name = std::string(name), .location = place}, same_as_.back());
}

void CatGraph::define(int unknown, int body) {
  nodes_[unknown].node.args = {body};
  nodes_[unknown].depth = nodes_[body].depth + 1;
}

std::optional<int> CatGraph::negated_unknown(int unknown, int first, int last) const {
  std::set<std::pair<int, Polarity>> seen;
  std::vector<std::pair<int, Polarity>> waiting{{nodes_[unknown].node.args[0], Polarity::positive}};
  while (!waiting.empty()) {
    const auto [index, polarity] = waiting.back();
    waiting.pop_back();
    // What is older than the unknowns cannot read them, unless through an outer `let rec`, which is checked later.
    if (index >= first && index <= last && polarity != Polarity::positive) return index;
    if (index <= last || !seen.emplace(index, polarity).second) continue;
    const CatNode& node = nodes_[index].node;
    for (std::size_t i = 0; i < node.args.size(); ++i)
      waiting.emplace_back(node.args[i], of_operand(node, i, polarity));
  }
  return std::nullopt;
}

void CatGraph::finish(Cat& cat) {
  std::vector<int*> roots;
  for (CatCheck& check : cat.checks) roots.push_back(&check.node);
  for (CatCheck& flag : cat.flags) roots.push_back(&flag.node);
  for (int& shown : cat.shown) roots.push_back(&shown);

  std::map<int, int> renumbered;
  std::vector<int> waiting;
  for (const int* root : roots) waiting.push_back(*root);
  while (!waiting.empty()) {
    const int index = waiting.back();
    waiting.pop_back();
    if (renumbered.emplace(index, 0).second) std::ranges::copy(nodes_[index].node.args, std::back_inserter(waiting));
  }

  for (auto& [old_index, new_index] : renumbered) {
    new_index = static_cast<int>(cat.nodes.size());
    // Where nothing tells the kind, as in `let rec r = r`, it is a relation.
    cat.nodes.emplace_back(std::move(nodes_[old_index].node)).is_relation = kind_of(old_index) != Kind::set;
  }
  for (CatNode& node : cat.nodes) {
    for (int& arg : node.args) arg = renumbered.at(arg);
  }
  for (int* root : roots) *root = renumbered.at(*root);
}

}  // namespace orcheck::frontend
