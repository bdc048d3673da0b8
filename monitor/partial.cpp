#include "monitor/partial.hpp"

#include <fmt/format.h>

#include "interpret/evaluate.hpp"
#include "model/spelling.hpp"
#include "monitor/relations.hpp"

namespace orcheck::monitor {

UnknownCause cause_of(const Model& model, Unknown unknown) {
  using enum Unknown::Cause;
  using Kind = UnknownCause::Kind;
  if (unknown.cause == world) {
    const Variable& variable = model.variables[unknown.subject];
    return {Kind::world, fmt::format("the world's {} cannot be seen", variable.name), variable.location};
  }
  if (unknown.cause == context)
    return {Kind::context, fmt::format("the context's {} cannot be seen", model.context[unknown.subject].name)};
  if (unknown.cause == many_ids) {
    const IdType& type = model.id_types[unknown.subject];
    return {
        Kind::limit,
        fmt::format("the run has more than the {} ids of {} for which the model is spelled out", type.size, type.name),
        type.location};
  }
  if (unknown.cause == other_ids) {
    const IdType& type = model.id_types[unknown.subject];
    return {Kind::world, fmt::format("the log does not show whether there is another {}", type.name), type.location};
  }
  if (unknown.cause == long_run)
    return {Kind::limit, fmt::format("a `cat` check that looks ahead is judged only on the first {} events of a run",
                                     most_related_events)};
  if (unknown.cause == time)
    return {Kind::missing, "the log lacks the time of a call or a turn, or has them out of order"};
  if (unknown.cause == order)
    return {Kind::world,
            fmt::format("the safeguard's `for` at line {} may depend on the order of the ids, and a log has none",
                        unknown.subject)};
  if (unknown.cause == choice && unknown.subject < 0)
    return {Kind::world, "the safeguard chooses freely, in an `either`"};
  if (unknown.cause == choice || unknown.cause == fault) {
    const Variable& variable = model.variables[unknown.subject];
    if (unknown.cause == choice)
      return {Kind::world, fmt::format("the safeguard chooses its {} freely", variable.name), variable.location};
    return {Kind::misfit, fmt::format("the safeguard has stored a value that does not fit its {}", variable.name),
            variable.location};
  }
  const Event& event = model.events[unknown.subject];
  if (unknown.cause == effect)
    return {Kind::world, fmt::format("what {} does to the world cannot be seen", event.name), event.location};
  if (unknown.cause == overlap)
    return {Kind::missing,
            fmt::format("the log does not show whether {} took place before the calls that were issued with it",
                        event.name),
            event.location};
  if (unknown.cause == in_flight)
    return {Kind::missing, fmt::format("a call of {} has not ended", event.name), event.location};
  if (unknown.cause == perhaps)
    return {Kind::missing, fmt::format("the log lacks what tells whether {} happened", event.name), event.location};
  const Local& field = event.fields[unknown.field];
  if (unknown.cause == missing)
    return {Kind::missing, fmt::format("{} of {} is missing", field.name, event.name), event.location};
  return {Kind::misfit, fmt::format("{} of {} does not fit {}", field.name, event.name, type_text(model, field.type)),
          event.location};
}

Partials frame_of(const LoggedStep& step) {
  Partials frame;
  for (int field = 0; field < std::ssize(step.fields); ++field) frame.push_back(field_of(step, field));
  return frame;
}

Partial either_of(const Type& type, const Partial& one, const Partial& other, Unknown why) {
  if (!one.unknown && !other.unknown && one.value == other.value) return one;
  return type.is_scalar() ? Partial(why, hull(one.range(), other.range())) : Partial(why);
}

Unknown first_unknown(const Partials& values) {
  for (const Partial& value : values) {
    if (value.unknown) return value.unknown;
  }
  return {};
}

std::vector<Value> values_of(const Partials& known) {
  std::vector<Value> values;
  values.reserve(known.size());
  for (const Partial& one : known) values.push_back(one.value);
  return values;
}

std::optional<bool> compare_ranges(Compare compare, const Interval& left, const Interval& right) {
  const auto either = [](bool always, bool never) { return always || never ? std::optional(always) : std::nullopt; };
  const bool same = left.lo == left.hi && left == right;
  switch (compare) {
    case Compare::equal: return either(same, meet(left, right).empty());
    case Compare::not_equal: return either(meet(left, right).empty(), same);
    case Compare::less: return either(left.hi < right.lo, left.lo >= right.hi);
    case Compare::less_equal: return either(left.hi <= right.lo, left.lo > right.hi);
    case Compare::greater: return compare_ranges(Compare::less, right, left);
    case Compare::greater_equal: return compare_ranges(Compare::less_equal, right, left);
    case Compare::in:
    case Compare::not_in:
    case Compare::matches:
    case Compare::like: break;
  }
  return std::nullopt;
}

Truth compare_partials(Compare compare, const Partial& left, const Partial& right, const Type& right_type,
                       const Order& order) {
  if (!left.unknown && !right.unknown)
    return interpret::compare_values(compare, left.value, right.value, right_type, order);
  const std::optional<bool> anyway =
      right_type.is_scalar() && order.empty() ? compare_ranges(compare, left.range(), right.range()) : std::nullopt;
  return anyway ? Truth(*anyway) : Truth(left.unknown ? left.unknown : right.unknown);
}

}  // namespace orcheck::monitor
