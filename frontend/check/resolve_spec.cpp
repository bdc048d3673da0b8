// Claims, authorities, policies, and the reasons that name them.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/resolver.hpp"

namespace orcheck::frontend {
namespace {

Clause::Kind clause_named(std::string_view word) {
  using Kind = Clause::Kind;
  static const std::map<std::string_view, Kind> kinds{{"requires", Kind::requires_claim},
                                                      {"needs", Kind::needs},
                                                      {"writes", Kind::writes},
                                                      {"allow", Kind::allow},
                                                      {"permits", Kind::permits},
                                                      {"provided", Kind::provided},
                                                      {"witnesses_ok", Kind::witnesses_ok},
                                                      {"authority_ok", Kind::authority_ok},
                                                      {"actuation_ok", Kind::actuation_ok}};
  return kinds.at(word);
}

}  // namespace

/// Of `witnessed by`, `invalidated by`, `granted by` or `revoked by`.
Pattern Resolver::declared_pattern(const Node& line) {
  const Temporarily site(frame_.site, Site{Site::Kind::constant, "apart from parameters, an operand in this pattern"});
  return pattern(line[0]);
}

void Resolver::resolve_claim(const Global& global) {
  Claim& claim = model_.claims[global.index];
  std::set<std::string_view> kinds;
  for (const Node* line : global.node->all(Syntax::clause)) {
    const auto frame = enter({.kind = Site::Kind::spec, .knowledge_guard = "'holds when'"}, global.name, global.params);
    attempt([&] {
      if (!kinds.insert(line->text).second) {
        fail(line->location, fmt::format("'{}' already has a '{}' line", global.name, line->text),
             line->text == "holds"                                ? "join the conditions with 'and' or 'or'"
             : line->text == "ignored" || line->text == "expires" ? ""
                                                                  : "join the patterns with '|'");
      }
      WrittenClaim& written = knowledge_.claims[global.index];
      if (line->text == "holds") {
        claim.holds_when = guard(*line);
        written.holds_line = line->location;
      } else if (line->text == "witnessed") {
        claim.witnessed_by = declared_pattern(*line);
        written.witnessed_line = line->location;
      } else if (line->text == "invalidated") {
        claim.invalidated_by = declared_pattern(*line);
      } else if (line->text == "expires") {
        if (!has_line(*global.node, "witnessed"))
          fail(line->location, "'expires' needs a 'witnessed by', from which the time is counted");
        claim.lifetime = duration((*line)[0], "the time after 'expires'");
      } else {
        written.ignored = written.mentioned = true;
      }
    });
  }
}

void Resolver::resolve_authority(Global& global) {
  Authority& authority = model_.authorities[global.index];
  frame_.site = {Site::Kind::spec};
  authority.params = declare_params(global.node->find(Syntax::params));
  global.params = frame_.locals;
  for (const Node* line : global.node->all(Syntax::clause)) {
    if (line->find(Syntax::guard) != nullptr) {
      authority.granted_when = guard(*line);
    } else if (line->text == "expires") {
      if (authority.granted_when)
        fail(line->location, "'expires' needs a 'granted by', from which the time is counted",
             "a 'granted when' can read 'now' itself");
      authority.lifetime = duration((*line)[0], "the time after 'expires'");
    } else {
      attempt(
          [&] { (line->text == "granted" ? authority.granted_by : authority.revoked_by) = declared_pattern(*line); });
    }
  }
}

void Resolver::resolve_policy(const Node& node, const Global& operation) {
  clause_names_.try_emplace(operation.index);
  const auto frame = enter({.kind = Site::Kind::spec, .is_check_or_policy = true}, operation.name, operation.params);
  resolve_clauses(node.from(1), operation.index, {});
}

void Resolver::resolve_clauses(std::span<const Node> lines, int operation, const std::vector<Loop>& loops) {
  for (const Node& line : lines) {
    const Nested nested(frame_);
    if (line.kind == Syntax::loop) {
      std::vector<Loop> inner = loops;
      inner.push_back(declare_bound(line[0]));
      resolve_clauses(line.from(1), operation, inner);
      continue;
    }
    if (line.text == "says") {
      attempt([&] { model_.events[operation].says.push_back(saying(line, loops)); });
      continue;
    }
    if (const Node* label = line.find(Syntax::label)) clause_names_[operation].push_back(label->text);
    attempt([&] { model_.events[operation].policy.emplace_back(clause(line)).loops = loops; });
  }
}

Clause Resolver::clause(const Node& node) {
  using Kind = Clause::Kind;
  Clause clause{declaration_of_clause(node), clause_named(node.text), {}, guard(node)};
  if (clause.kind == Kind::requires_claim || clause.kind == Kind::needs) {
    clause.subject = reference(node[0], clause.kind == Kind::needs ? Global::Kind::authority : Global::Kind::claim);
  } else if (clause.kind == Kind::writes) {
    for (const Node& place : node.children) attempt([&] { clause.places.push_back(written_place(place)); });
  } else {
    const Temporarily primes(frame_.site.may_use_primes,
                             clause.kind == Kind::permits || clause.kind == Kind::actuation_ok);
    clause.condition = condition(node.last());
  }
  return clause;
}

Place Resolver::written_place(const Node& node) {
  if (node.kind == Syntax::field) {
    Place place = written_place(node[0]);
    place.location = node.location;
    place.path = field_path(model_.variables[place.index].type, node[0].location, node.from(1));
    return place;
  }
  const Node& name = head(node);
  const std::string not_listable =
      fmt::format("'writes' lists only the world's variables, and '{}' is not one", name.text);
  if (find_local(name.text) != nullptr) fail(name.location, not_listable);
  Global& global = names_.lookup(name, "a variable of the world", {Global::Kind::variable});
  if (global.owner != Owner::world) fail(name.location, not_listable);
  require(global, name.location);
  return {false, global.index, keys(node, model_.variables[global.index]), node.location};
}

Reason Resolver::reason(const Node& node) {
  Reason reason{reason_named(node.text).value()};
  if (reason.kind == ReasonKind::unmet) {
    const auto policy = clause_names_.find(frame_.checked->index);
    const std::vector<std::string_view> known = policy != clause_names_.end() ? policy->second : decltype(known)();
    reason.clause = node[0].text;
    gives_unmet_ = true;
    if (std::ranges::count(known, node[0].text) == 0 && !has_stray_policy_) {
      const std::string hint = did_you_mean(reason.clause, known);
      fail(node[0].location,
           fmt::format("the policy of '{}' has no clause named '{}'", frame_.checked->name, reason.clause),
           hint.empty() ? "'unmet' names a 'provided', 'allow' or 'permits' of its operation" : hint);
    }
  } else if (reason.kind == ReasonKind::reliance_failure) {
    reason.subject = knowledge_reference(node[0], Global::Kind::claim);
    reason.diagnosis = diagnosis(node[1]);
  } else if (!node.children.empty()) {
    const bool of_authority = reason.kind == ReasonKind::missing_authority;
    reason.subject = reference(node[0], of_authority ? Global::Kind::authority : Global::Kind::claim);
    if (const Node* by = node.find(Syntax::pattern)) reason.by = pattern(*by);
  }
  return reason;
}

}  // namespace orcheck::frontend
