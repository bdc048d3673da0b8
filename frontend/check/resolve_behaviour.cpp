// Steps, events, operations, calls, handlers and checks.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"

namespace orcheck::frontend {

void Resolver::resolve_fields(Global& event) {
  Event& resolved = model_.events[event.index];
  resolved.param_count = static_cast<int>(declare_params(event.node->find(Syntax::params)).size());
  if (const Node* results = event.node->find(Syntax::results)) declare_params(&(*results)[0], Binding::Role::result);
  event.params = frame_.locals;
  resolved.fields = locals_of(event.params);
  if (resolved.rejection < 0) return;
  Global& rejection = *events_[resolved.rejection];
  rejection.params.assign(event.params.begin(), event.params.begin() + resolved.param_count);
  model_.events[resolved.rejection].fields = locals_of(rejection.params);
  model_.events[resolved.rejection].param_count = resolved.param_count;
}

/// A hidden result keeps its slot and its name, but cannot be read.
void Resolver::hide_results(bool hidden) {
  for (Binding& binding : frame_.locals) {
    if (binding.role != Binding::Role::result && binding.role != Binding::Role::hidden_result) continue;
    binding.role = hidden ? Binding::Role::hidden_result : Binding::Role::result;
  }
}

void Resolver::resolve_event(Global& event) {
  const Node& node = *event.node;
  Event& resolved = model_.events[event.index];
  for (const Node* line : node.all(Syntax::clause)) {
    const auto frame = enter({.kind = Site::Kind::observer, .may_use_primes = true}, event.name, event.params);
    auto& conditions = line->text == "records" ? resolved.records : resolved.ensures;
    conditions.push_back({declaration_of_clause(*line), assumed(line->last())});
  }

  const auto frame = enter(site_of(event.owner, event.component), event.name, event.params);
  hide_results(true);
  resolved.guard = guard(node);
  hide_results(false);
  frame_.writes_results = true;
  resolved.body = block(node.find(Syntax::block));
}

std::vector<Expr> Resolver::assume_tests(const Global& event, const Node& match) {
  std::vector<Expr> tests;
  for (const Node& node : match.from(1)) {
    if (attempt([&] { tests.push_back(test_as_guard(event.index, node)); })) {
      frame_.narrowing.assume(tests.back());
    } else {
      frame_.narrowing.assume_anything();
    }
  }
  return tests;
}

void Resolver::resolve_action(const ActionSource& source, Action& action) {
  const Node& node = *source.node;
  if (source.event == nullptr) {
    const auto frame = enter(site_of(source.owner), node.name().text);
    action.params = declare_params(node.find(Syntax::params));
    action.guard = guard(node);
    action.body = block(node.find(Syntax::block));
  } else {
    const Event& event = model_.events[source.event->index];
    action.params.assign(event.fields.begin(), event.fields.begin() + event.param_count);
    if (source.match != nullptr) resolve_call(source, action);
  }
  if (const Node* fair = node.find(Syntax::fair)) {
    resolve_fairness(*fair, source.event != nullptr ? source.event->name : node.name().text, action);
  }
}

void Resolver::resolve_call(const ActionSource& source, Action& action) {
  const Node& node = *source.node;
  const auto frame = enter(site_of(Owner::orchestrator), source.event->name, source.event->params);
  hide_results(true);
  std::vector<Expr> conjuncts = assume_tests(*source.event, *source.match);
  if (node.find(Syntax::guard) != nullptr) conjuncts.push_back(guard(node));
  action.guard = make_conjunction(std::move(conjuncts));

  if (const Node* otherwise = node.find(Syntax::otherwise)) {
    const Temporarily in_else(frame_.site.is_else_of_call, true);
    action.otherwise = block(&(*otherwise)[0]);
  }
  hide_results(false);
  frame_.narrowing.forget_definitions();
  action.body = block(node.find(Syntax::block));
}

void Resolver::resolve_fairness(const Node& fair, std::string_view owner, Action& action) {
  action.fair = true;
  std::vector<std::string_view> params;
  for (const Local& param : action.params) params.emplace_back(param.name);
  for (const Node& name : fair.children) {
    const int slot = static_cast<int>(std::ranges::find(params, name.text) - params.begin());
    if (slot == std::ssize(params)) {
      diagnostics_.report(name.location, fmt::format("'{}' is not a parameter of '{}'", name.text, owner),
                          did_you_mean(name.text, params));
    } else if (const Type& type = action.params[slot].type;
               type.holds(&Type::is_string) || type.holds(&Type::is_unbounded)) {
      diagnostics_.report(
          name.location,
          fmt::format("'fair' cannot go through each value of '{}', which is {}", name.text, describe(type)),
          "without the name, it is fair for some value");
    } else if (std::ranges::count(action.fair_params, slot) == 0) {
      action.fair_params.push_back(slot);
    }
  }
}

void Resolver::resolve_handler(const Node& node, const Node& match, const Global& event, Owner owner) {
  const auto frame = enter(site_of(owner), event.name, event.params);
  Handler handler{match.location, make_conjunction(assume_tests(event, match)), block(&node.last())};
  if (owner == Owner::safeguard) {
    model_.events[event.index].safeguard_handlers.push_back(std::move(handler));
  } else if (model_.scope == Scope::system) {
    model_.events[event.index].orchestrator_handlers.push_back(std::move(handler));
  }
}

void Resolver::resolve_check(const Node& node, const Global& operation) {
  std::optional<Check>& check = model_.events[operation.index].check;
  const auto frame = enter(
      {.kind = Site::Kind::safeguard, .may_use_primes = true, .is_check_or_policy = true, .may_read_context = true},
      operation.name, operation.params);
  frame_.checked = &operation;
  Block body = block(&node.last());
  if (!check) check = Check{spanning(node.location, node[0].location)};
  std::ranges::move(body, std::back_inserter(check->body));
}

}  // namespace orcheck::frontend
