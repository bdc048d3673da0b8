#include "frontend/check/access.hpp"

#include <fmt/core.h>

namespace orcheck::frontend {
namespace {

struct Rights {
  std::string who;
  bool reads_world = false;
  std::string_view reads;
  std::string_view writes;
};

Rights rights(const Site& site) {
  switch (site.kind) {
    case Site::Kind::world: return {"the world or the user", true, "the world and the trace", "the world"};
    case Site::Kind::service:
      return {fmt::format("the service '{}'", site.name), true, "the world, its own variables and the trace",
              "the world and its own variables"};
    case Site::Kind::inference:
      return {fmt::format("the component '{}'", site.name), false, "its arguments", "its results"};
    case Site::Kind::orchestrator:
      return {"the orchestrator", false, "its own variables and the trace", "its own variables"};
    case Site::Kind::safeguard:
      return {"the safeguard", true, "its own variables, the world and the trace", "its own variables"};
    case Site::Kind::definition:
    case Site::Kind::constant:
    case Site::Kind::spec:
    case Site::Kind::observer: break;
  }
  return {"the spec", true, "the world and the trace", "nothing"};
}

bool owns(const Site& site, const Use& variable) {
  const Site owner = site_of(variable.owner, variable.component);
  return owner.kind == site.kind && owner.name == site.name;
}

std::string with_owner(const Use& variable) {
  const bool of_world = variable.owner == Owner::world;
  return fmt::format("'{}', a variable of {}", variable.spelling,
                     of_world ? "the world" : rights(site_of(variable.owner, variable.component)).who);
}

std::optional<Refusal> refuse_variable(const Site& site, const Use& use) {
  if (use.kind == Use::Kind::proposed && !site.may_use_primes) {
    return Refusal{fmt::format("the proposed value {} cannot be used here", use.spelling),
                   "only 'check', 'permits', 'actuation_ok', 'records' and 'ensures' see a proposed state"};
  }
  if (site.kind == Site::Kind::observer || owns(site, use)) return std::nullopt;
  const Rights may = rights(site);
  if (may.reads_world && use.owner == Owner::world) return std::nullopt;
  return Refusal{fmt::format("{} cannot read {}", may.who, with_owner(use)),
                 fmt::format("it may read only {}", may.reads)};
}

std::optional<Refusal> refuse_context(const Site& site, const Use& use) {
  if (site.may_read_context) return std::nullopt;
  return Refusal{fmt::format("'{}' is a part of the context, which cannot be read here", use.spelling),
                 "only a 'check' block, and the guards of 'effective' and 'asserts', may read it"};
}

std::optional<Refusal> refuse_knowledge(const Site& site, const Use& use, bool model_has_context) {
  if (!site.knowledge_guard.empty()) {
    return Refusal{fmt::format("{} cannot use '{}'", site.knowledge_guard, use.spelling),
                   "what is known cannot depend on a query about it; a 'rule' derives one thing from another"};
  }
  if (site.kind == Site::Kind::orchestrator && use.kind != Use::Kind::effective) {
    return Refusal{fmt::format("the orchestrator cannot use '{}'", use.spelling),
                   "it can ask 'effective', and 'current' tells whether a claim has a witness that still stands"};
  }
  if (site.is_check_or_policy || use.kind == Use::Kind::status) return std::nullopt;
  if (use.kind == Use::Kind::diagnosed) {
    return Refusal{"'diagnosed' can only be used in a 'check' or a 'policy'", "it is about what an attempt says"};
  }
  if (!model_has_context) return std::nullopt;
  return Refusal{
      fmt::format("in a model with a 'context', '{}' can only be used in a 'check' or a 'policy'", use.spelling),
      "its value depends on the context, and only an attempt has one"};
}

std::optional<Refusal> refuse_query(const Site& site, const Use& use, bool model_has_context) {
  if (use.kind == Use::Kind::enabled && !site.is_property) {
    return Refusal{"'enabled' can only be used in a property", "that is an 'invariant', 'reachable' or 'progress'"};
  }
  if (use.kind == Use::Kind::rejected && !site.is_else_of_call) {
    return Refusal{"'rejected' can only be used in the 'else' block of a call"};
  }
  if (site.kind == Site::Kind::inference) {
    return Refusal{fmt::format("{} cannot read the trace, as '{}' does", rights(site).who, use.spelling),
                   "it may read only its arguments"};
  }
  return use.kind >= Use::Kind::status ? refuse_knowledge(site, use, model_has_context) : std::nullopt;
}

}  // namespace

Site site_of(Owner owner, std::string_view component) {
  switch (owner) {
    case Owner::world:
    case Owner::user:
    case Owner::clock: return {Site::Kind::world};
    case Owner::service: return {Site::Kind::service, component};
    case Owner::neural:
    case Owner::symbolic: return {Site::Kind::inference, component};
    case Owner::orchestrator: return {Site::Kind::orchestrator};
    case Owner::safeguard: break;
  }
  return {Site::Kind::safeguard};
}

std::optional<Refusal> refuse_read(const Site& site, const Use& use, bool model_has_context) {
  const bool is_context = use.kind == Use::Kind::context;
  const bool is_query = use.kind >= Use::Kind::trace;
  if (site.kind == Site::Kind::constant) {
    return Refusal{fmt::format("{} must be constant, but '{}' is {}", site.name, use.spelling,
                               is_query                       ? "a query"
                               : is_context                   ? "a part of the context"
                               : use.kind == Use::Kind::clock ? "the time"
                                                              : "a variable")};
  }
  if (is_query && site.is_test_operand) {
    return Refusal{fmt::format("the operand of a test cannot hold a query such as '{}'", use.spelling),
                   "give its value a name first, with 'let' or as the argument of a 'def'"};
  }
  if (site.kind == Site::Kind::definition || use.kind == Use::Kind::clock) return std::nullopt;
  if (is_context) return refuse_context(site, use);
  return is_query ? refuse_query(site, use, model_has_context) : refuse_variable(site, use);
}

std::optional<Refusal> refuse_write(const Site& site, const Use& variable) {
  if (owns(site, variable) || (site.kind == Site::Kind::service && variable.owner == Owner::world)) return std::nullopt;
  const Rights may = rights(site);
  return Refusal{fmt::format("{} cannot write {}", may.who, with_owner(variable)),
                 fmt::format("it may write only {}", may.writes)};
}

}  // namespace orcheck::frontend
