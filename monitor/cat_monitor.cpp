// No later event changes a causal set or relation, so each event is looked at once, when it comes. Whether something in
// a set leads to it through `r ; s` is whether something in the set's image under `r` leads to it through `s`, and
// those images are kept. Only an `&` or `\` goes through earlier events, latest first, and only those that a `same_f`
// in it allows.

#include "monitor/cat_monitor.hpp"

#include <algorithm>

namespace orcheck::monitor {
namespace {

using CatOp = CatNode::Op;

/// A field of the first event and one of the second that the pairs must share, or -1.
std::pair<int, int> shared_fields(const Expr& holds, int fields_of_first) {
  if (holds.op == Expr::Op::logical_and) return shared_fields(holds.args.front(), fields_of_first);
  const auto is_field = [](const Expr& side) { return side.op == Expr::Op::local; };
  if (holds.op != Expr::Op::compare || holds.compare != Compare::equal || !std::ranges::all_of(holds.args, is_field))
    return {-1, -1};
  const auto [first, second] = std::minmax(holds.args[0].index, holds.args[1].index);
  return first < fields_of_first && second >= fields_of_first ? std::pair(first, second - fields_of_first)
                                                              : std::pair(-1, -1);
}

std::size_t total_size(const std::vector<const std::vector<int>*>& lists) {
  std::size_t total = 0;
  for (const std::vector<int>* list : lists) total += list->size();
  return total;
}

}  // namespace

void CatMonitor::push(int step, Unknown lacks) {
  lacks_.push_back(first_lack() ? first_lack() : lacks);
  steps_.push_back(step);
}

void CatMonitor::drop_from(int step) {
  const auto kept = static_cast<int>(std::ranges::lower_bound(steps_, step) - steps_.begin());
  for (auto& entry : sets_) rewind(entry.second, kept);
  for (auto& entry : images_) rewind(entry.second, kept);
  for (auto& entry : violations_) rewind(entry.second, kept);
  for (auto& [relation, rows] : rows_) rows.resize(std::min<std::size_t>(rows.size(), kept));
  steps_.resize(kept);
  lacks_.resize(kept);
}

std::vector<std::tuple<int, int, Value>> CatMonitor::keys_of(int position) const {
  const LoggedStep& step = step_at(position);
  std::vector<std::tuple<int, int, Value>> keys{{-1, -1, {}}, {step.event, -1, {}}};
  for (int field = 0; field < std::ssize(step.fields); ++field)
    keys.emplace_back(step.event, field, step.fields[field].value);
  return keys;
}

void CatMonitor::rewind(Events& events, int position) const {
  for (; std::ssize(events.origins) > position; events.origins.pop_back()) {
    const auto last = static_cast<int>(events.origins.size()) - 1;
    if (last >= events.filed) continue;
    events.filed = last;
    if (events.origins.back() < 0) continue;
    for (const auto& key : keys_of(last)) events.members[key].pop_back();
  }
}

int CatMonitor::origin(Events& events, int position) {
  for (auto next = static_cast<int>(events.origins.size()); next <= position; ++next) {
    // A closure reads itself, and no event is in it for being in it.
    events.origins.push_back(-1);
    const int found = events.origin_of(next);
    if (found < 0) continue;
    rewind(events, next);
    events.origins.push_back(found);
    if (!events.reads_itself) continue;
    for (auto& [key, derived] : images_) {
      const Events* ancestor = derived.parent;
      while (ancestor != nullptr && ancestor != &events) ancestor = ancestor->parent;
      if (ancestor != nullptr) rewind(derived, next);
    }
  }
  return events.origins[position];
}

CatMonitor::Events& CatMonitor::set(int node) {
  const auto [entry, is_new] = sets_.try_emplace(node);
  if (is_new)
    entry->second.origin_of = [this, node](int position) {
      return node < 0 || is_member(node, position) ? position : -1;
    };
  return entry->second;
}

CatMonitor::Events& CatMonitor::image(Events& sources, Forward relation) {
  const auto [entry, is_new] = images_.try_emplace({&sources, relation, false});
  if (is_new) entry->second = {[this, &sources, relation](int to) { return source(sources, relation, to); }, &sources};
  return entry->second;
}

/// What one or more steps of the relation lead to.
CatMonitor::Events& CatMonitor::closure(Events& sources, Forward relation) {
  const auto [entry, is_new] = images_.try_emplace({&sources, relation, true});
  Events& reached = entry->second;
  const auto origin_of = [this, &sources, &reached, relation](int to) {
    const int direct = source(sources, relation, to);
    return direct >= 0 ? direct : source(reached, relation, to);
  };
  if (is_new) reached = {origin_of, &sources, true};
  return reached;
}

bool CatMonitor::is_member(int number, int position) {
  const CatNode& node = nodes_[number];
  const auto is_in = [&](int index) { return origin(set(node.args[index]), position) >= 0; };
  if (node.op == CatOp::nothing || node.op == CatOp::all_events) return node.op == CatOp::all_events;
  if (node.op == CatOp::domain || node.op == CatOp::range)
    return source(set(-1), {node.args[0], node.op == CatOp::domain}, position) >= 0;
  if (node.op == CatOp::complement) return !is_in(0);
  if (node.op == CatOp::unite) return is_in(0) || is_in(1);
  if (node.op != CatOp::matching) return is_in(0) && is_in(1) == (node.op == CatOp::intersect);
  const LoggedStep& step = step_at(position);
  return std::ranges::any_of(node.pattern, [&](const Match& match) {
    return match.event == step.event && std::ranges::all_of(match.tests, [&](const Test& test) {
             interpret::Frame frame;
             const Value operand = interpret::evaluate(view_, frame, test.operand);
             return interpret::passes(test, step.fields[test.field].value, operand);
           });
  });
}

/// In the order in which a pair passes through them.
CatMonitor::Forward CatMonitor::operand(Forward relation, int index) const {
  const CatNode& node = nodes_[relation.node];
  const bool is_turned = relation.is_inverse && (node.op == CatOp::sequence || node.op == CatOp::product);
  return {node.args[is_turned ? 1 - index : index], relation.is_inverse != (node.op == CatOp::inverse)};
}

/// Whether it relates an event only to itself.
bool CatMonitor::stays(Forward relation) const {
  return !(relation.is_inverse ? causality_[relation.node].may_go_back : causality_[relation.node].may_go_forward);
}

/// The origin of one of the sources that the relation takes to this event, or -1.
int CatMonitor::source(Events& sources, Forward relation, int to) {
  const CatOp op = nodes_[relation.node].op;
  if (stays(relation)) return origin(sources, to) >= 0 && relates(relation, to, to) ? origin(sources, to) : -1;
  if (op == CatOp::inverse) return source(sources, operand(relation, 0), to);
  if (op == CatOp::closure) return origin(closure(sources, operand(relation, 0)), to);
  if (op == CatOp::sequence) return source(image(sources, operand(relation, 0)), operand(relation, 1), to);
  if (op == CatOp::unite) {
    const int first = source(sources, operand(relation, 0), to);
    return std::max(first, source(sources, operand(relation, 1), to));
  }
  for (origin(sources, to); sources.filed <= to; ++sources.filed) {
    if (sources.origins[sources.filed] < 0) continue;
    for (const auto& key : keys_of(sources.filed)) sources.members[key].push_back(sources.filed);
  }
  int latest = -1;
  for (const std::vector<int>* list : candidates(sources, relation, to)) {
    for (auto index = std::ranges::upper_bound(*list, to) - list->begin(); index-- > 0 && (*list)[index] > latest;) {
      if (relates(relation, (*list)[index], to)) latest = (*list)[index];
    }
  }
  return latest < 0 ? -1 : sources.origins[latest];
}

/// Lists that hold all the sources which the relation may take to this event.
std::vector<const std::vector<int>*> CatMonitor::candidates(Events& sources, Forward relation, int to) {
  const CatNode& node = nodes_[relation.node];
  if (node.op == CatOp::subtract || node.op == CatOp::inverse) return candidates(sources, operand(relation, 0), to);
  if (node.op == CatOp::intersect)
    return std::ranges::min(candidates(sources, operand(relation, 0), to),
                            candidates(sources, operand(relation, 1), to), {}, total_size);
  if (node.op == CatOp::product && origin(set(operand(relation, 1).node), to) < 0) return {};
  if (node.op != CatOp::pairs) return {&sources.members[{-1, -1, {}}]};
  std::vector<const std::vector<int>*> lists;
  for (const EventPairs& pairs : node.pairs) {
    auto [earlier, later] = std::pair(pairs.first, pairs.second);
    auto [earlier_field, later_field] =
        shared_fields(pairs.holds, static_cast<int>(model_.events[earlier].fields.size()));
    if (relation.is_inverse) std::swap(earlier, later), std::swap(earlier_field, later_field);
    if (later != step_at(to).event) continue;
    const auto list = sources.members.find(
        {earlier, earlier_field, later_field < 0 ? Value{} : step_at(to).fields[later_field].value});
    if (list != sources.members.end()) lists.push_back(&list->second);
  }
  return lists;
}

bool CatMonitor::in_pairs(const CatNode& node, int first, int second) const {
  return std::ranges::any_of(node.pairs, [&](const EventPairs& pairs) {
    if (pairs.first != step_at(first).event || pairs.second != step_at(second).event) return false;
    interpret::Frame frame;
    for (const int position : {first, second}) {
      for (const Reading& field : step_at(position).fields) frame.push_back(field.value);
    }
    return interpret::holds(view_, frame, pairs.holds);
  });
}

/// The events that the relation takes to this one. It is kept, since what comes later is made of it.
const CatMonitor::Row& CatMonitor::row(Forward relation, int to) {
  std::deque<Row>& rows = rows_[relation];
  while (std::ssize(rows) <= to) rows.push_back(next_row(relation, static_cast<int>(rows.size())));
  return rows[to];
}

CatMonitor::Row CatMonitor::next_row(Forward relation, int to) {
  Row found(to + 1);
  if (!is_by_rows(relation)) {
    for (int from = stays(relation) ? to : 0; from <= to; ++from) found[from] = relates(relation, from, to);
    return found;
  }
  const bool is_closure = nodes_[relation.node].op == CatOp::closure;
  const Row& last_leg = row(operand(relation, is_closure ? 0 : 1), to);
  for (int via = is_closure ? to - 1 : to; via >= 0; --via) {
    // What leads to an event that a closure has already reached, it has reached too.
    if (!last_leg[via] || (is_closure && found[via])) continue;
    Row earlier = row(is_closure ? relation : operand(relation, 0), via);
    earlier.resize(found.size());
    found |= earlier;
  }
  return is_closure ? found | last_leg : found;
}

/// Whether its pairs may pass through events in between.
bool CatMonitor::is_by_rows(Forward relation) const {
  const CatOp op = nodes_[relation.node].op;
  return op == CatOp::closure ||
         (op == CatOp::sequence && !stays(operand(relation, 0)) && !stays(operand(relation, 1)));
}

/// `from` is not after `to`.
bool CatMonitor::relates(Forward relation, int from, int to) {
  const CatNode& node = nodes_[relation.node];
  if (from != to && stays(relation)) return false;
  const auto in = [&](int index) { return relates(operand(relation, index), from, to); };
  const auto has = [&](int index, int position) { return origin(set(operand(relation, index).node), position) >= 0; };
  switch (node.op) {
    case CatOp::earlier: return from != to;
    case CatOp::pairs: return relation.is_inverse ? in_pairs(node, to, from) : in_pairs(node, from, to);
    case CatOp::unite: return in(0) || in(1);
    case CatOp::intersect: return in(0) && in(1);
    case CatOp::subtract: return in(0) && !in(1);
    case CatOp::complement: return !in(0);
    case CatOp::inverse: return in(0);
    case CatOp::product: return has(0, from) && has(1, to);
    case CatOp::identity: return has(0, from);
    case CatOp::closure:
    case CatOp::sequence: break;
    case CatOp::nothing:
    case CatOp::all_events:
    case CatOp::matching:
    case CatOp::domain:
    case CatOp::range:
    case CatOp::recursive: return false;
  }
  if (is_by_rows(relation)) return row(relation, to)[from];
  const int via = stays(operand(relation, 0)) ? from : to;
  return relates(operand(relation, 0), from, via) && relates(operand(relation, 1), via, to);
}

CatMonitor::Events& CatMonitor::violations(const CatCheck& check) {
  const auto origin_of = [this, &check](int position) {
    if (!nodes_[check.node].is_relation) return origin(set(check.node), position);
    // A relation that goes one way has no cycles but those of a single event.
    if (check.test != CatCheck::Test::empty) return relates({check.node}, position, position) ? position : -1;
    const int forward = source(set(-1), {check.node}, position);
    return std::max(forward, source(set(-1), {check.node, true}, position));
  };
  return violations_.try_emplace(&check, Events{origin_of}).first->second;
}

int CatMonitor::violation(const CatCheck& check) {
  return violations(check).origin_of(static_cast<int>(steps_.size()) - 1);
}

bool CatMonitor::has_any_violation(const CatCheck& check) {
  Events& events = violations(check);
  const auto last = static_cast<int>(steps_.size()) - 1;
  // No event after the first violation need be looked at.
  while (events.origins.empty() || events.origins.back() < 0) {
    if (std::ssize(events.origins) > last) return false;
    origin(events, static_cast<int>(events.origins.size()));
  }
  return true;
}

}  // namespace orcheck::monitor
