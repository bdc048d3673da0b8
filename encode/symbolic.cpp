#include "encode/symbolic.hpp"

#include <algorithm>
#include <set>

#include "solver/first_order.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

Term as_number(Terms& terms, Term scalar) { return terms.is_bool(scalar) ? terms.indicator(scalar) : scalar; }

/// The entry of a set for the ids of an open type, or null.
template <class Set>
auto* open_entry(const Terms& terms, Set& set) {
  const auto found =
      std::ranges::find_if(set.computed, [&](const auto& entry) { return terms.is_member(entry.first.scalar); });
  return found == set.computed.end() ? nullptr : &*found;
}

/// What is said of one entry of a set, for all that it stands for.
Term for_entry(Terms& terms, const Symbolic& element, Term holds) {
  return terms.is_member(element.scalar) ? terms.forall({&element.scalar, 1}, holds) : holds;
}

/// Calls `visit(element, condition)` for each possible member.
template <class Visit>
void for_members(Terms& terms, const Symbolic& set, Visit visit) {
  for (const auto& [value, present] : set.members) visit(Symbolic::of(terms.number(value)), present);
  for (const auto& [element, present] : set.computed) visit(element, present);
}

Term includes(Terms& terms, const Symbolic& larger, const Symbolic& smaller) {
  std::vector<Term> parts;
  for_members(terms, smaller, [&](const Symbolic& element, Term present) {
    parts.push_back(for_entry(terms, element, terms.implies(present, contains(terms, larger, element))));
  });
  return terms.all(parts);
}

Term scalar_fits(Terms& terms, Term scalar, const Type& type) {
  if (type.kind == Type::Kind::boolean) return true_term;
  if (type.kind != Type::Kind::symbol) return terms.within(scalar, type.range);
  const Interval range = terms.range(scalar);
  std::vector<Term> strangers;
  for (Int code = range.lo; code <= range.hi; code += 1) {
    if (!type.has_scalar(code)) strangers.push_back(terms.is(scalar, code));
  }
  return !terms.any(strangers);
}

}  // namespace

Symbolic constant(Terms& terms, const Type& type, const Value& value) {
  if (type.is_scalar())
    return Symbolic::of(type.kind == Type::Kind::boolean ? truth(value.scalar != 0) : terms.number(value.scalar));
  Symbolic set = Symbolic::empty_set();
  for (const Value& member : value.parts) insert(terms, set, constant(terms, type.element(), member));
  return set;
}

Value evaluate(Evaluator& evaluator, const Symbolic& symbolic) {
  if (!symbolic.is_set) return {.scalar = evaluator(symbolic.scalar)};
  std::vector<Value> members;
  for (const auto& [member, present] : symbolic.members) {
    if (evaluator.holds(present)) members.push_back({member});
  }
  for (const auto& [member, present] : symbolic.computed) {
    if (evaluator.holds(present)) members.push_back(evaluate(evaluator, member));
  }
  return set_value(std::move(members));
}

Symbolic mapped(Symbolic value, const std::function<Term(Term)>& image) {
  value.scalar = image(value.scalar);
  for (auto& member : value.members) member.second = image(member.second);
  for (auto& [member, present] : value.computed) member = mapped(std::move(member), image), present = image(present);
  return value;
}

std::vector<Term> terms_of(const Symbolics& stored) {
  std::vector<Term> all;
  for (const Symbolic& value : stored) mapped(value, [&](Term term) { return all.emplace_back(term); });
  return all;
}

Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise) {
  ORCHECK_ASSERT(terms.is_bool(condition));
  if (condition.positive() == true_term) return condition == true_term ? then : otherwise;
  ORCHECK_ASSERT(then.is_set == otherwise.is_set);
  if (!then.is_set) return Symbolic::of(terms.ite(condition, then.scalar, otherwise.scalar));
  Symbolic set = Symbolic::empty_set();
  for (const auto& [value, present] : then.members) {
    const auto other = otherwise.members.find(value);
    set.members[value] = terms.ite(condition, present, other == otherwise.members.end() ? false_term : other->second);
  }
  for (const auto& [value, present] : otherwise.members) {
    if (!then.members.contains(value)) set.members[value] = terms.and_of(!condition, present);
  }
  const auto* const in_then = open_entry(terms, then);
  const auto* const in_otherwise = open_entry(terms, otherwise);
  for (const auto& [element, present] : then.computed) insert(terms, set, element, terms.and_of(condition, present));
  for (const auto& [element, present] : otherwise.computed) {
    insert(terms, set, element, terms.and_of(!condition, present));
  }
  // So that a set which is the same either way is seen to be so.
  if (auto* const merged = open_entry(terms, set); merged != nullptr && in_then != nullptr && in_otherwise != nullptr)
    merged->second = terms.ite(condition, in_then->second, in_otherwise->second);
  return set;
}

Term compare(Terms& terms, Compare op, const Symbolic& left, const Symbolic& right) {
  switch (op) {
    case Compare::equal:
      return left.is_set ? terms.and_of(includes(terms, left, right), includes(terms, right, left))
                         : terms.equal(left.scalar, right.scalar);
    case Compare::not_equal: return !compare(terms, Compare::equal, left, right);
    case Compare::less: return terms.less(left.scalar, right.scalar);
    case Compare::greater: return terms.less(right.scalar, left.scalar);
    case Compare::less_equal:
      return left.is_set ? includes(terms, right, left) : terms.at_most(left.scalar, right.scalar);
    case Compare::greater_equal: return compare(terms, Compare::less_equal, right, left);
    case Compare::in:
    case Compare::not_in: break;
  }
  return contains(terms, right, left).negated_if(op == Compare::not_in);
}

Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right) {
  std::vector<Term> parts;
  for (std::size_t index = 0; index < left.size(); ++index) {
    parts.push_back(compare(terms, Compare::equal, left[index], right[index]));
  }
  return terms.all(parts);
}

void insert(Terms& terms, Symbolic& set, const Symbolic& element, Term condition) {
  if (condition == false_term) return;
  if (element.is_set) {
    set.computed.emplace_back(element, condition);
  } else if (terms.is_constant(element.scalar)) {
    Term& present = set.members.try_emplace(terms.value(element.scalar), false_term).first->second;
    present = terms.or_of(present, condition);
  } else if (auto* const entry = terms.is_member(element.scalar) ? open_entry(terms, set) : nullptr) {
    entry->second = terms.or_of(entry->second, condition);
  } else {
    set.computed.emplace_back(Symbolic::of(as_number(terms, element.scalar)), condition);
  }
}

Term contains(Terms& terms, const Symbolic& set, const Symbolic& element) {
  ORCHECK_ASSERT(set.is_set);
  const Symbolic sought = element.is_set ? element : Symbolic::of(as_number(terms, element.scalar));
  const Interval range = terms.range(sought.scalar);
  std::vector<Term> ways;
  for (auto member = set.members.lower_bound(range.lo); member != set.members.end() && member->first <= range.hi;
       ++member)
    ways.push_back(terms.and_of(terms.is(sought.scalar, member->first), member->second));
  for (const auto& [other, present] : set.computed) {
    if (!terms.is_member(other.scalar)) {
      ways.push_back(terms.and_of(compare(terms, Compare::equal, sought, other), present));
    } else if (terms.is_id(sought.scalar)) {
      ways.push_back(terms.and_of(!terms.is(sought.scalar, none_value),
                                  replaced(terms, present, {&other.scalar, 1}, {&sought.scalar, 1})));
    }
  }
  return terms.any(ways);
}

Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right) {
  for_members(terms, right, [&](const Symbolic& element, Term present) { insert(terms, left, element, present); });
  return left;
}

Symbolic remove(Terms& terms, const Symbolic& left, const Symbolic& right) {
  Symbolic rest = Symbolic::empty_set();
  for_members(terms, left, [&](const Symbolic& element, Term present) {
    insert(terms, rest, element, terms.and_of(present, !contains(terms, right, element)));
  });
  return rest;
}

Term size(Terms& terms, const Symbolic& set) {
  if (const auto* const entry = open_entry(terms, set)) {
    const Symbolic& id = entry->first;
    const Term none = contains(terms, set, Symbolic::of(terms.number(none_value)));
    return terms.add(terms.total(id.scalar, terms.indicator(contains(terms, set, id))), terms.indicator(none));
  }
  std::vector<Term> ones;
  Symbolic counted = Symbolic::empty_set();
  for_members(terms, set, [&](const Symbolic& element, Term present) {
    ones.push_back(terms.indicator(terms.and_of(present, !contains(terms, counted, element))));
    insert(terms, counted, element, present);
  });
  return terms.sum(ones);
}

Term fits(Terms& terms, const Symbolic& value, const Type& type) {
  if (!value.is_set) return scalar_fits(terms, value.scalar, type);
  std::vector<Term> parts;
  for_members(terms, value, [&](const Symbolic& element, Term present) {
    parts.push_back(for_entry(terms, element, terms.implies(present, fits(terms, element, type.element()))));
  });
  return terms.all(parts);
}

Symbolics representatives(Terms& terms, const Type& type, const std::function<Term(int)>& generic) {
  Symbolics all;
  for (const Value& value : sampled(type).values())
    all.push_back(type.is_open() && value.scalar != none_value ? Symbolic::of(generic(type.id_type))
                                                               : constant(terms, type, value));
  return all;
}

Term for_all_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& holds) {
  std::vector<Term> parts;
  for (const Symbolic& value : representatives(terms, type, [&](int sort) { return terms.fresh_generic(sort); }))
    parts.push_back(terms.is_id(value.scalar) ? terms.forall({&value.scalar, 1}, holds(value)) : holds(value));
  return terms.all(parts);
}

Term total_over_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& amount) {
  std::vector<Term> parts;
  for (const Symbolic& value : representatives(terms, type, [&](int sort) { return terms.fresh_generic(sort); }))
    parts.push_back(terms.is_id(value.scalar) ? terms.total(value.scalar, amount(value)) : amount(value));
  return terms.sum(parts);
}

std::vector<Term> generics_of(const Terms& terms, const Symbolics& values) {
  if (!terms.has_generics()) return {};
  std::set<Term> generics;
  for (const Term term : terms_of(values))
    std::ranges::copy(generics_in(terms, term), std::inserter(generics, generics.end()));
  return {generics.begin(), generics.end()};
}

Symbolics possible_members(Terms& terms, const Type& set) {
  return representatives(terms, set.element(), [&](int sort) { return terms.member(sort); });
}

Symbolic set_of_all(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& is_member) {
  Symbolic set = Symbolic::empty_set();
  for (const Symbolic& member : possible_members(terms, type)) {
    const Term present = is_member(member);
    if (member.is_set || terms.is_id(member.scalar)) {
      set.computed.emplace_back(member, present);
    } else {
      set.members[terms.value(member.scalar)] = present;
    }
  }
  return set;
}

Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type) {
  if (type.is_set())
    return set_of_all(terms, type, [&](const Symbolic& member) { return contains(terms, value, member); });
  if (type.kind == Type::Kind::boolean) return value;
  if (type.kind != Type::Kind::symbol) return Symbolic::of(terms.clamp(value.scalar, type.range));
  const auto [lowest, highest] = std::ranges::minmax(type.symbols);
  return Symbolic::of(terms.clamp(value.scalar, {lowest, highest}));
}

}  // namespace orcheck::encode
