#include "tests/random/reference/state_key.hpp"

#include <algorithm>

#include "tests/random/reference/walk.hpp"

namespace orcheck::random {
namespace {

void append(std::string& key, Int number) {
  if (-60 < number && number < 60) {
    key += static_cast<char>(number.small());
  } else {
    key.append("<").append(number.str()).append(">");
  }
}

void append(std::string& key, const Value& value) {
  append(key, value.scalar);
  for (const Value& member : value.parts) append(key, member);
  key += '|';
}

}  // namespace

StateKeys::StateKeys(const Model& model) : events_(model.events.size()) {
  const auto on_expression = [&](const Expr& expr) {
    observes_latest_ |= expr.op == Expr::Op::just;
    observe(expr.pattern, expr.op == Expr::Op::count || expr.op == Expr::Op::sum,
            expr.op == Expr::Op::last || !expr.since.empty());
    observe(expr.since, false, true);
  };
  walk(model, {on_expression, [&](const Statement& statement) { observe(statement.reason.by, false, true); }});
  for (const Claim& claim : model.claims) {
    observe(claim.witnessed_by, false, !claim.invalidated_by.empty());
    observe(claim.invalidated_by, false, true);
  }
  for (const Authority& authority : model.authorities) {
    observe(authority.granted_by, false, !authority.revoked_by.empty());
    observe(authority.revoked_by, false, true);
  }
  if (model.cat.checks.empty() && model.cat.flags.empty()) return;
  for (std::size_t event = 0; event < events_.size(); ++event) {
    events_[event] = {true, true, true};
    for (int field = 0; field < std::ssize(model.events[event].fields); ++field) events_[event].fields.insert(field);
  }
}

void StateKeys::observe(const Pattern& pattern, bool counted, bool ordered) {
  for (const Match& match : pattern) {
    Observed& observed = events_[match.event];
    observed.at_all = true;
    observed.counted |= counted;
    observed.ordered |= ordered;
    for (const Test& test : match.tests) observed.fields.insert(test.field);
    if (match.value_field >= 0) observed.fields.insert(match.value_field);
  }
}

std::string StateKeys::of(const interpret::RecordedEvent& recorded) const {
  std::string key;
  append(key, recorded.event);
  for (const int field : events_[recorded.event].fields) append(key, recorded.fields[field]);
  return key;
}

std::string StateKeys::of(const interpret::State& state) const {
  std::vector<std::string> ordered;
  std::vector<std::string> unordered;
  for (const interpret::RecordedEvent& recorded : state.trace) {
    const Observed& observed = events_[recorded.event];
    if (!observed.at_all) continue;
    auto& kept = observed.ordered ? ordered : unordered;
    std::string event = of(recorded);
    if (observed.counted || std::ranges::find(kept, event) == kept.end()) kept.push_back(std::move(event));
  }
  std::ranges::sort(unordered);

  std::string key;
  for (const Value& cell : state.cells) append(key, cell);
  for (const auto& remembered : {state.memory.said, state.memory.once_sourced}) {
    for (const int entry : remembered) append(key, entry);
    key += '|';
  }
  for (const std::string& event : ordered) key += event;
  for (const std::string& event : unordered) key += event;
  if (observes_latest_ && !state.trace.empty()) key.append("@").append(of(*state.trace.begin()));
  return key;
}

}  // namespace orcheck::random
