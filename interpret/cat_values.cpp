#include "interpret/cat_values.hpp"

#include <algorithm>

#include "interpret/queries.hpp"
#include "interpret/state_cache.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

using CatOp = CatNode::Op;

template <typename Related>
Relation tabulate(int rows, int columns, Related related) {
  Relation relation(rows, columns);
  for (int from = 0; from < rows; ++from) {
    for (int to = 0; to < columns; ++to) {
      if (related(from, to)) relation.add(from, to);
    }
  }
  return relation;
}

Relation diagonal(const Relation& relation) {
  return tabulate(1, relation.columns(), [&](int, int event) { return relation.has(event, event); });
}

Relation inverse(const Relation& relation) {
  return tabulate(relation.columns(), relation.rows(), [&](int from, int to) { return relation.has(to, from); });
}

Relation range(const Relation& relation) {
  return tabulate(1, relation.rows(), [](int, int) { return true; }).then(relation);
}

}  // namespace

CatValues::CatValues(const View& view, bool keeps_rounds)
    : view_(view), declared_(view.model.cat.nodes), keeps_rounds_(keeps_rounds), nodes_(declared_.size()) {
  for (const RecordedEvent& recorded : view.trace) {
    if (!view.model.events[recorded.event].is_rejection()) events_.push_back(&recorded);
  }
  std::ranges::reverse(events_);
}

const Relation& CatValues::value(int node) {
  if (nodes_[node].visited < 0) visit(node);
  return nodes_[node].value;
}

Relation CatValues::violations(const CatCheck& check) {
  const Relation& tested = value(check.node);
  if (check.test == CatCheck::Test::empty) return tested;
  return check.test == CatCheck::Test::irreflexive ? diagonal(tested) : diagonal(tested.transitive_closure());
}

// Tarjan's strongly connected components. One recursion may subtract another, which must then be complete first.
int CatValues::visit(int node) {
  const int number = nodes_[node].visited = visits_++;
  int lowest = number;
  open_.push_back(node);
  for (const int arg : declared_[node].args) {
    if (nodes_[arg].component < 0)
      lowest = std::min(lowest, nodes_[arg].visited < 0 ? visit(arg) : nodes_[arg].visited);
  }
  if (lowest < number) return lowest;

  if (open_.back() == node && declared_[node].op != CatOp::recursive) {
    open_.pop_back();
    nodes_[node].component = node;
    nodes_[node].value = compute(declared_[node]);
    return lowest;
  }
  const auto first = std::ranges::find(open_, node);
  std::vector<int> members(first, open_.end());
  open_.erase(first, open_.end());
  std::ranges::sort(members);
  for (const int member : members) nodes_[member].component = node;
  solve(members);
  return lowest;
}

void CatValues::solve(const std::vector<int>& members) {
  const int size = static_cast<int>(events_.size());
  std::vector<std::pair<int, Relation>> guesses;
  for (const int member : members) {
    const CatNode& node = declared_[member];
    if (node.op == CatOp::recursive) guesses.emplace_back(member, Relation(node.is_relation ? size : 1, size));
  }
  for (bool grew = true; grew;) {
    for (const auto& [member, guess] : guesses) nodes_[member].value = guess;
    for (const int member : members) {
      Node& node = nodes_[member];
      if (declared_[member].op != CatOp::recursive) node.value = compute(declared_[member]);
      if (keeps_rounds_) node.rounds.push_back(node.value);
    }
    grew = false;
    for (auto& [member, guess] : guesses) {
      const Relation& next = nodes_[declared_[member].args[0]].value;
      if (next == guess) continue;
      if (guess.latest_not_in(next)) throw InternalFault("a recursion in cat is not monotone");
      guess = next;
      grew = true;
    }
  }
}

Relation CatValues::compute(const CatNode& node) const {
  const int size = static_cast<int>(events_.size());
  const auto arg = [&](int index) -> const Relation& { return nodes_[node.args[index]].value; };
  const auto where = [&](auto related) { return tabulate(node.is_relation ? size : 1, size, related); };
  const auto combined = [&](void (Relation::*combine)(const Relation&)) {
    Relation result = arg(0);
    for (int index = 1; index < std::ssize(node.args); ++index) (result.*combine)(arg(index));
    return result;
  };
  switch (node.op) {
    case CatOp::nothing: return {node.is_relation ? size : 1, size};
    case CatOp::all_events: return where([](int, int) { return true; });
    case CatOp::matching: {
      Frame frame;
      const BoundPattern pattern = bind_pattern(view_, frame, node.pattern);
      return where([&](int, int event) { return pattern.matching(*events_[event]) != nullptr; });
    }
    case CatOp::earlier: return where([](int from, int to) { return from < to; });
    case CatOp::pairs: return related_pairs(node);
    case CatOp::unite: return combined(&Relation::unite);
    case CatOp::intersect: return combined(&Relation::intersect);
    case CatOp::subtract: return combined(&Relation::subtract);
    case CatOp::complement: return where([&](int from, int to) { return !arg(0).has(from, to); });
    case CatOp::sequence: return arg(0).then(arg(1));
    case CatOp::product: return where([&](int from, int to) { return arg(0).has(0, from) && arg(1).has(0, to); });
    case CatOp::inverse: return inverse(arg(0));
    case CatOp::closure: return arg(0).transitive_closure();
    case CatOp::identity: return where([&](int from, int to) { return from == to && arg(0).has(0, to); });
    case CatOp::domain: return range(inverse(arg(0)));
    case CatOp::range: return range(arg(0));
    case CatOp::recursive: break;
  }
  throw InternalFault("a cat node of an unknown kind");
}

Relation CatValues::related_pairs(const CatNode& node) const {
  const int size = static_cast<int>(events_.size());
  Frame frame;
  return tabulate(size, size, [&](int from, int to) {
    const RecordedEvent& first = *events_[from];
    const RecordedEvent& second = *events_[to];
    return std::ranges::any_of(node.pairs, [&](const EventPairs& pairs) {
      if (pairs.first != first.event || pairs.second != second.event) return false;
      frame = first.fields;
      frame.insert(frame.end(), second.fields.begin(), second.fields.end());
      return holds(view_, frame, pairs.holds);
    });
  });
}

const std::vector<Relation>& violations_in(const View& view) {
  std::optional<std::vector<Relation>>& known = cache_of(view).violations;
  if (!known) {
    CatValues values(view);
    known.emplace();
    for (const CatCheck& check : view.model.cat.checks) known->push_back(values.violations(check));
  }
  return *known;
}

std::vector<int> broken_checks(const Attempt& attempt) {
  const std::vector<CatCheck>& checks = attempt.now().model.cat.checks;
  std::vector<int> broken;
  for (int index = 0; index < std::ssize(checks); ++index) {
    const Relation& after = violations_in(attempt.after())[index];
    const auto adds_one = [&] { return !after.empty() && after.latest_not_in(violations_in(attempt.now())[index]); };
    if (checks[index].negated ? after.empty() : adds_one()) broken.push_back(index);
  }
  return broken;
}

}  // namespace orcheck::interpret
