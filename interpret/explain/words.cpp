#include "interpret/explain/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace orcheck::interpret {

namespace {

/// `Order#1`, or `{Order#1, Order#2}`: the members of `set` that `other` lacks. Empty if there are none.
std::string difference_text(const Model& model, const Type& type, const Value& set, const Value& other) {
  Value extra;
  std::ranges::set_difference(set.parts, other.parts, std::back_inserter(extra.parts));
  if (extra.parts.empty()) return "";
  return extra.parts.size() == 1 ? value_text(model, type.element(), extra.parts[0]) : value_text(model, type, extra);
}

}  // namespace

std::string change_text(const Model& model, const Change& change) {
  return change_text(model, cell_text(model, change.cell), variable_of(model, change.cell).type, change);
}

std::string change_text(const Model& model, const std::string& place, const Type& type, const Change& change) {
  std::vector<std::string> parts;
  if (type.is_record() && !change.before.is_none() && !change.after.is_none()) {
    for (std::size_t field = 0; field < type.parts.size(); ++field) {
      const Change own{change.cell, change.before.parts[field], change.after.parts[field]};
      if (own.before != own.after)
        parts.push_back(change_text(model, place + "." + type.record->fields[field], type.parts[field], own));
    }
    return joined(parts);
  }

  if (!type.is_set()) {
    return fmt::format("{}: {} -> {}", place, value_text(model, type, change.before),
                       value_text(model, type, change.after));
  }
  const std::string added = difference_text(model, type, change.after, change.before);
  const std::string removed = difference_text(model, type, change.before, change.after);
  if (!added.empty()) parts.push_back(place + " += " + added);
  if (!removed.empty()) parts.push_back(place + " -= " + removed);
  return joined(parts);
}

std::string pattern_text(const Model& model, const BoundPattern& pattern) {
  std::vector<std::string> alternatives;
  for (const auto& [match, operands] : pattern.alternatives) {
    std::vector<std::string> texts;
    for (const Test& test : match->tests) texts.push_back(value_text(model, test.operand.type, operands[texts.size()]));
    alternatives.push_back(match_text(model, *match, texts));
  }
  return fmt::format("{}", fmt::join(alternatives, " | "));
}

std::string reason_text(const Model& model, const GivenReason& reason) {
  std::string kind = name_of(reason.kind);
  const auto with_subject = [&](const auto& subject) {
    return kind + " " + applied_text(model, subject.name, subject.params, reason.arguments);
  };
  switch (reason.kind) {
    case ReasonKind::missing_claim:
    case ReasonKind::stale_witness: return with_subject(model.claims[reason.subject]);
    case ReasonKind::reliance_failure:
      return with_subject(model.claims[reason.subject]) + " as " + name_of(reason.diagnosis);
    case ReasonKind::missing_authority: return with_subject(model.authorities[reason.subject]);
    case ReasonKind::unmet: return kind + " " + reason.clause;
    case ReasonKind::forbidden_actuation:
    case ReasonKind::invalid_message: break;
  }
  return kind;
}

std::string at_steps(const std::vector<const RecordedEvent*>& events) {
  constexpr std::size_t most = 10;
  if (events.size() > most) {
    return fmt::format("{} times, first at step {} and last at step {}", events.size(), events.back()->step,
                       events.front()->step);
  }
  std::vector<std::string> steps;
  for (auto event = events.rbegin(); event != events.rend(); ++event) steps.push_back(std::to_string((*event)->step));
  return (steps.size() == 1 ? "at step " : "at steps ") + listed(steps);
}

std::string moment_text(int depth) { return depth == 0 ? "at the start" : fmt::format("after step {}", depth); }

}  // namespace orcheck::interpret
