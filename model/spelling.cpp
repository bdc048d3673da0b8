#include "model/spelling.hpp"
#include "support/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace orcheck::inline model {
namespace {

std::string title_of(const Event& event) {
  if (event.is_operation()) return event.component + "." + event.name;
  if (event.is_rejection()) return event.name;
  return (event.owner == Owner::user ? "user " : "world ") + event.name;
}

std::vector<std::string> named(const std::vector<Local>& locals, std::vector<std::string> texts) {
  for (std::size_t index = 0; index < texts.size(); ++index) texts[index].insert(0, locals[index].name + ": ");
  return texts;
}

std::vector<std::string> values_text(const Model& model, const std::vector<Local>& locals,
                                     const std::vector<Value>& values) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(locals.size(), values.size()); ++i)
    texts.push_back(value_text(model, locals[i].type, values[i]));
  return texts;
}

const char* sign_of(Compare compare) {
  constexpr std::array signs{"==", "!=", "<", "<=", ">", ">=", "in", "not in", "matches", "like"};
  return signs[static_cast<std::size_t>(compare)];
}

/// It does not compile unless there is a name for each value up to the last.
template <auto last, std::size_t count>
const char* name_among(decltype(last) value, const char* const (&names)[count]) {
  static_assert(count == static_cast<std::size_t>(last) + 1);
  return names[static_cast<std::size_t>(value)];
}

}  // namespace

std::vector<Value> ordered_members(const Type& type, const Value& set) {
  std::vector<Value> members = set.parts;
  if (type.is_set()) std::ranges::stable_sort(members, std::bind_front(&Type::precedes, &type.element()));
  return members;
}

std::string duration_text(Int milliseconds) {
  if (milliseconds < 0) return "-" + duration_text(-milliseconds);
  std::vector<std::string> parts;
  for (const auto& [unit, length] : time_units) {
    if (milliseconds >= length) parts.push_back(fmt::format("{}{}", (milliseconds / length).str(), unit));
    milliseconds = milliseconds % length;
  }
  return parts.empty() ? "0ms" : fmt::to_string(fmt::join(parts, " "));
}

std::string path_text(const Type& whole, const FieldPath& path) {
  std::string text;
  const Type* type = &whole;
  for (const int field : path) text += "." + std::exchange(type, &type->parts[field])->record->fields[field];
  return text;
}

std::string value_text(const Model& model, const Type& type, const Value& value, const IdText& id_text) {
  if (value.is_none()) return "none";
  const Int scalar = value.scalar;
  switch (type.kind) {
    case Type::Kind::boolean: return scalar == 0 ? "false" : "true";
    case Type::Kind::integer: return type.is_time ? duration_text(scalar) : scalar.str();
    case Type::Kind::symbol: return model.symbols[scalar.small()];
    case Type::Kind::id:
      return id_text ? id_text(type.id_type, scalar) : model.id_types[type.id_type].name + "#" + (scalar + 1).str();
    case Type::Kind::string: return compact(value.text.str());
    case Type::Kind::record:
    case Type::Kind::list:
    case Type::Kind::set: break;
  }
  std::vector<std::string> parts;
  for (const Value& part : ordered_members(type, value)) {
    const std::size_t field = parts.size();
    parts.push_back(type.is_record()
                        ? type.record->fields[field] + ": " + value_text(model, type.parts[field], part, id_text)
                        : value_text(model, type.element(), part, id_text));
  }
  return type.is_record() ? type.record->name + in_brackets(parts)
         : type.is_list() ? "[" + joined(parts) + "]"
                          : "{" + joined(parts) + "}";
}

std::string type_text(const Model& model, const Type& type) {
  std::string text;
  switch (type.kind) {
    case Type::Kind::boolean: text = "bool"; break;
    case Type::Kind::integer:
      text = !type.is_unbounded() ? type.range.lo.str() + ".." + type.range.hi.str() : type.is_time ? "time" : "int";
      break;
    case Type::Kind::symbol: text = value_text(model, set_of(type), set_value(type.values())); break;
    case Type::Kind::id: text = model.id_types[type.id_type].name; break;
    case Type::Kind::string: text = "string"; break;
    case Type::Kind::record: text = type.record->name; break;
    case Type::Kind::list:
    case Type::Kind::set: {
      Type unnamed = type.element();
      unnamed.name.clear();
      return type.is_set() ? "set[" + type_text(model, unnamed) + "]"
                           : fmt::format("list[{}, {}]", type_text(model, unnamed), type.range.hi.str());
    }
  }
  if (type.optional) text += "?";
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
  return name + in_brackets(values_text(model, params, arguments));
}

std::vector<std::string> bindings_text(const Model& model, const std::vector<Local>& locals,
                                       const std::vector<Value>& frame) {
  std::vector<std::string> texts;
  for (const Local& local : locals)
    texts.push_back(local.name + " = " + value_text(model, local.type, frame[local.slot]));
  return texts;
}

std::string match_text(const Model& model, const Match& match, const std::vector<std::string>& operands) {
  const Event& event = model.events[match.event];
  std::vector<std::string> tests;
  for (const Test& test : match.tests) {
    const std::string field = event.fields[test.field].name + path_text(event.fields[test.field].type, test.path);
    const std::string& operand = operands[tests.size()];
    tests.push_back(test.compare == Compare::equal && test.path.empty()
                        ? field + ": " + operand
                        : fmt::format(".{} {} {}", field, sign_of(test.compare), operand));
  }
  return event.name + in_brackets(tests);
}

std::string event_text(const Event& event, const std::vector<std::string>& fields) {
  const std::vector<std::string> all = named(event.fields, fields);
  const auto results = all.begin() + std::min<std::ptrdiff_t>(event.param_count, std::ssize(all));
  return title_of(event) +
         (results == all.begin() && event.is_operation() ? "()" : in_brackets({all.begin(), results})) +
         (results == all.end() ? "" : " -> " + in_brackets({results, all.end()}));
}

std::string action_text(const Model& model, const Action& action) {
  if (action.event >= 0) return title_of(model.events[action.event]);
  if (action.kind == Action::Kind::wait) return action.name;
  return (action.owner == Owner::orchestrator ? "orchestrator " : "world ") + action.name;
}

std::string step_text(const Model& model, const Action& action, const std::vector<Value>& fields) {
  const std::vector<std::string> texts = values_text(model, fields_of(model, action), fields);
  if (action.event >= 0) return event_text(model.events[action.event], texts);
  if (action.kind == Action::Kind::wait && !texts.empty()) return action.name + " " + texts.front();
  return action_text(model, action) + in_brackets(named(action.params, texts));
}

std::string context_text(const Model& model, const std::vector<Value>& context) {
  return "context " + in_brackets(named(model.context, values_text(model, model.context, context)));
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

const char* name_of(Base base) { return name_among<Base::effective>(base, {"universal", "source", "effective"}); }

const char* name_of(Status status) {
  return name_among<Status::neither>(status, {"positive", "negative", "both", "neither"});
}

const char* name_of(Diagnosis diagnosis) {
  return name_among<Diagnosis::unsupported_use>(
      diagnosis, {"refuted_assertion", "unsupported_assertion", "extrapolation", "source_universal_mismatch",
                  "refuted_source_contradictory_claim", "spurious_support", "source_support_gap", "refuted_source",
                  "stale_source", "added_hypothesis", "unsupported_use"});
}

const char* name_of(ReasonKind kind) {
  return name_among<ReasonKind::unmet>(kind, {"missing_claim", "stale_witness", "missing_authority",
                                              "forbidden_actuation", "reliance_failure", "invalid_message", "unmet"});
}

const char* name_of(Goal::Kind kind) {
  return name_among<Goal::Kind::progress>(kind, {"acceptance_adequacy",
                                                 "accept_soundness",
                                                 "reject_soundness",
                                                 "totality",
                                                 "diagnostic_coherence",
                                                 "enforcement",
                                                 "interface",
                                                 "conformance",
                                                 "denotation",
                                                 "abstraction",
                                                 "ranges",
                                                 "completeness",
                                                 "taken",
                                                 "accepted",
                                                 "rejected",
                                                 "newly_accepted",
                                                 "newly_certified",
                                                 "newly_allowed",
                                                 "flag",
                                                 "invariant",
                                                 "reachable",
                                                 "progress"});
}

}  // namespace orcheck::inline model
