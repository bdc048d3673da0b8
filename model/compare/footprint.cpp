#include "model/compare/footprint.hpp"

#include <algorithm>

namespace orcheck::inline model {

bool overlap(const Names& a, const Names& b) {
  return std::ranges::any_of(a, [&](const std::string& name) { return b.contains(name); });
}

Footprint& Footprint::add(const Expr& expr) {
  using Op = Expr::Op;
  const auto is_among = [&](std::initializer_list<Expr::Op> ops) { return std::ranges::count(ops, expr.op) > 0; };
  if (is_among({Op::variable, Op::proposed})) reads.insert(model_->variables[expr.index].name);
  if (is_among({Op::just, Op::enabled})) reads.insert(any_step);
  if (is_among({Op::status, Op::diagnosed})) reads.insert({any_step, knowledge});
  if (is_among({Op::current, Op::stale, Op::reliable})) add_claim(expr.index);
  if (expr.op == Op::granted) add_authority(expr.index);
  if (expr.op == Op::call && followed_.insert(model_->definitions[expr.index].name).second)
    add(model_->definitions[expr.index].body);
  return add(expr.args).add(expr.pattern).add(expr.since);
}

Footprint& Footprint::add(const Match& match) {
  reads.insert(model_->events[match.event].name);
  for (const Test& test : match.tests) add(test.operand);
  return *this;
}

void Footprint::add_claim(int index) {
  const Claim& claim = model_->claims[index];
  if (!followed_.insert(claim.name).second) return;
  if (!claim.instances.empty()) reads.insert({any_step, knowledge});
  if (claim.holds_when) add(*claim.holds_when);
  add(claim.witnessed_by).add(claim.invalidated_by);
}

void Footprint::add_authority(int index) {
  const Authority& authority = model_->authorities[index];
  if (!followed_.insert(authority.name).second) return;
  if (authority.granted_when) add(*authority.granted_when);
  add(authority.granted_by).add(authority.revoked_by);
}

Footprint& Footprint::add(const Statement& statement) {
  if (statement.stores() && !statement.place.is_result) writes.insert(model_->variables[statement.place.index].name);
  return add(statement.place.keys).add(statement.value).add(statement.blocks);
}

Footprint& Footprint::add(const Clause& clause) {
  if (clause.kind == Clause::Kind::requires_claim) add_claim(clause.subject.index);
  if (clause.kind == Clause::Kind::needs) add_authority(clause.subject.index);
  for (const Place& place : clause.places) add(place.keys);
  for (const Loop& loop : clause.loops) {
    if (loop.over) add(*loop.over);
  }
  return add(clause.condition).add(clause.subject.args);
}

Footprint& Footprint::add(const Behaviour& behaviour) {
  if (behaviour.event >= 0) {
    const Event& event = model_->events[behaviour.event];
    writes.insert(event.name);
    if (event.rejection >= 0) writes.insert(model_->events[event.rejection].name);
  }
  return add(behaviour.guards).add(behaviour.body).add(behaviour.reaction).add(behaviour.otherwise);
}

Names influenced_by(Names changed, const std::vector<Footprint>& parts) {
  std::multimap<std::string, const Footprint*> readers;
  for (const Footprint& part : parts) {
    for (const std::string& name : part.reads) readers.emplace(name, &part);
  }
  for (std::vector waiting(changed.begin(), changed.end()); !waiting.empty();) {
    const auto [first, last] = readers.equal_range(waiting.back());
    waiting.pop_back();
    for (auto reader = first; reader != last; ++reader) {
      std::ranges::copy_if(reader->second->writes, std::back_inserter(waiting),
                           [&](const std::string& name) { return changed.insert(name).second; });
    }
  }
  return changed;
}

}  // namespace orcheck::inline model
