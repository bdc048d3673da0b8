#include "model/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace orcheck::inline model {
namespace {

std::string scalar_text(const Model& model, const Type& type, Int value) {
  if (type.kind == Type::Kind::boolean) return value == 0 ? "false" : "true";
  if (type.kind == Type::Kind::integer) return value.str();
  if (value == none_value) return "none";
  if (type.kind == Type::Kind::symbol) return model.symbols[value.small()];
  return model.id_types[type.id_type].name + "#" + (value + 1).str();
}

const char* sign_of(Compare compare) {
  constexpr std::array signs{"==", "!=", "<", "<=", ">", ">=", "in", "not in"};
  return signs[static_cast<std::size_t>(compare)];
}

}  // namespace

std::vector<Int> ordered_members(const Type& type, const Value& set) {
  std::vector<Int> members = set.members;
  std::ranges::stable_sort(members, {}, [&](Int member) { return type.position_of(member); });
  return members;
}

std::string value_text(const Model& model, const Type& type, const Value& value) {
  if (!type.is_set) return scalar_text(model, type, value.scalar);
  std::vector<std::string> members;
  for (const Int member : ordered_members(type, value)) members.push_back(scalar_text(model, type, member));
  return "{" + joined(members) + "}";
}

std::string type_text(const Model& model, const Type& type) {
  std::string text = "bool";
  if (type.kind == Type::Kind::integer) text = type.range.lo.str() + ".." + type.range.hi.str();
  if (type.kind == Type::Kind::id) text = model.id_types[type.id_type].name + (type.has_scalar(none_value) ? "?" : "");
  if (type.kind == Type::Kind::symbol) {
    std::vector<std::string> symbols;
    for (const Int symbol : type.symbols) symbols.push_back(scalar_text(model, type, symbol));
    text = "{" + joined(symbols) + "}";
  }
  if (type.is_set) return "set[" + text + "]";
  return type.name.empty() || type.name == text ? text : type.name + " (" + text + ")";
}

std::string place_text(const Model& model, const Variable& variable, const std::vector<Value>& keys) {
  std::string text = variable.name;
  for (std::size_t i = 0; i < keys.size(); ++i) text += "[" + value_text(model, variable.keys[i], keys[i]) + "]";
  return text;
}

std::string cell_text(const Model& model, int cell) {
  const Variable& variable = variable_of(model, cell);
  return place_text(model, variable, keys_of(variable, cell));
}

std::string applied_text(const Model& model, const std::string& name, const std::vector<Local>& params,
                         const std::vector<Value>& arguments) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < params.size(); ++i) texts.push_back(value_text(model, params[i].type, arguments[i]));
  return name + in_brackets(texts);
}

std::vector<std::string> bindings_text(const Model& model, const std::vector<Local>& locals,
                                       const std::vector<Value>& frame) {
  std::vector<std::string> texts;
  for (const Local& local : locals)
    texts.push_back(local.name + " = " + value_text(model, local.type, frame[local.slot]));
  return texts;
}

std::string test_text(const Event& event, const Test& test, const std::string& operand) {
  const std::string& field = event.fields[test.field].name;
  return test.compare == Compare::equal ? field + ": " + operand
                                        : fmt::format(".{} {} {}", field, sign_of(test.compare), operand);
}

std::string action_text(const Model& model, const Action& action) {
  if (action.event < 0) return (action.owner == Owner::orchestrator ? "orchestrator " : "world ") + action.name;
  const Event& event = model.events[action.event];
  if (event.is_operation()) return event.component + "." + event.name;
  return (event.owner == Owner::user ? "user " : "world ") + event.name;
}

std::string step_text(const Model& model, const Action& action, const std::vector<Value>& fields) {
  const std::vector<Local>& declared = fields_of(model, action);
  std::vector<std::string> params;
  std::vector<std::string> results;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    (i < action.params.size() ? params : results)
        .push_back(declared[i].name + ": " + value_text(model, declared[i].type, fields[i]));
  }
  const bool bare_call = params.empty() && action.kind == Action::Kind::attempt;
  return action_text(model, action) + (bare_call ? "()" : in_brackets(params)) +
         (results.empty() ? "" : " -> " + in_brackets(results));
}

std::string context_text(const Model& model, const std::vector<Value>& context) {
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < model.context.size(); ++i) {
    entries.push_back(model.context[i].name + ": " + value_text(model, model.context[i].type, context[i]));
  }
  return "context " + in_brackets(entries);
}

std::string claim_text(const Model& model, int claim) {
  const ClaimInstance& instance = model.knowledge.claims[claim];
  const Claim& declared = model.claims[instance.claim];
  return applied_text(model, declared.name, declared.params, instance.args);
}

std::string item_text(const Model& model, int item) {
  const ItemInstance& instance = model.knowledge.items[item];
  if (instance.item < 0) return claim_text(model, instance.claims.front());
  const Item& declared = model.items[instance.item];
  return applied_text(model, declared.name, declared.params, instance.args);
}

const char* name_of(Base base) {
  constexpr std::array names{"universal", "source", "effective"};
  return names[static_cast<std::size_t>(base)];
}

const char* name_of(Status status) {
  constexpr std::array names{"positive", "negative", "both", "neither"};
  return names[static_cast<std::size_t>(status)];
}

const char* name_of(Diagnosis diagnosis) {
  switch (diagnosis) {
    case Diagnosis::refuted_assertion: return "refuted_assertion";
    case Diagnosis::unsupported_assertion: return "unsupported_assertion";
    case Diagnosis::extrapolation: return "extrapolation";
    case Diagnosis::source_universal_mismatch: return "source_universal_mismatch";
    case Diagnosis::refuted_source_contradictory_claim: return "refuted_source_contradictory_claim";
    case Diagnosis::spurious_support: return "spurious_support";
    case Diagnosis::source_support_gap: return "source_support_gap";
    case Diagnosis::refuted_source: return "refuted_source";
    case Diagnosis::stale_source: return "stale_source";
    case Diagnosis::added_hypothesis: return "added_hypothesis";
    case Diagnosis::unsupported_use: return "unsupported_use";
  }
  return "";
}

const char* name_of(ReasonKind kind) {
  switch (kind) {
    case ReasonKind::missing_claim: return "missing_claim";
    case ReasonKind::stale_witness: return "stale_witness";
    case ReasonKind::missing_authority: return "missing_authority";
    case ReasonKind::forbidden_actuation: return "forbidden_actuation";
    case ReasonKind::reliance_failure: return "reliance_failure";
    case ReasonKind::invalid_message: return "invalid_message";
    case ReasonKind::unmet: return "unmet";
  }
  return "";
}

const char* name_of(Goal::Kind kind) {
  switch (kind) {
    case Goal::Kind::acceptance_adequacy: return "acceptance_adequacy";
    case Goal::Kind::accept_soundness: return "accept_soundness";
    case Goal::Kind::reject_soundness: return "reject_soundness";
    case Goal::Kind::totality: return "totality";
    case Goal::Kind::diagnostic_coherence: return "diagnostic_coherence";
    case Goal::Kind::enforcement: return "enforcement";
    case Goal::Kind::interface: return "interface";
    case Goal::Kind::conformance: return "conformance";
    case Goal::Kind::denotation: return "denotation";
    case Goal::Kind::abstraction: return "abstraction";
    case Goal::Kind::ranges: return "ranges";
    case Goal::Kind::completeness: return "completeness";
    case Goal::Kind::taken: return "taken";
    case Goal::Kind::accepted: return "accepted";
    case Goal::Kind::rejected: return "rejected";
    case Goal::Kind::newly_accepted: return "newly_accepted";
    case Goal::Kind::newly_certified: return "newly_certified";
    case Goal::Kind::newly_allowed: return "newly_allowed";
    case Goal::Kind::flag: return "flag";
    case Goal::Kind::invariant: return "invariant";
    case Goal::Kind::reachable: return "reachable";
    case Goal::Kind::progress: return "progress";
  }
  return "";
}

}  // namespace orcheck::inline model
