#include "encode/symbolic.hpp"

#include <algorithm>

namespace orcheck::encode {
namespace {

Term as_number(Terms& terms, Term scalar) { return terms.is_bool(scalar) ? terms.indicator(scalar) : scalar; }

/// Calls `visit(element, condition)` for each possible member.
template <class Visit>
void for_members(Terms& terms, const Symbolic& set, Visit visit) {
  for (const auto& [value, present] : set.members) visit(terms.number(value), present);
  for (const auto& [element, present] : set.computed) visit(element, present);
}

Term includes(Terms& terms, const Symbolic& larger, const Symbolic& smaller) {
  std::vector<Term> parts;
  for_members(terms, smaller, [&](Term element, Term present) {
    parts.push_back(terms.implies(present, contains(terms, larger, element)));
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

Symbolic constant(Terms& terms, const Type& type, Int scalar) {
  return Symbolic::of(type.kind == Type::Kind::boolean ? truth(scalar != 0) : terms.number(scalar));
}

Symbolic constant(Terms& terms, const Type& type, const Value& value) {
  if (!type.is_set) return constant(terms, type, value.scalar);
  Symbolic set = Symbolic::empty_set();
  for (const Int member : value.members) set.members[member] = true_term;
  return set;
}

Value evaluate(Evaluator& evaluator, const Symbolic& symbolic) {
  if (!symbolic.is_set) return {.scalar = evaluator(symbolic.scalar)};
  Value value;
  for (const auto& [member, present] : symbolic.members) {
    if (evaluator.holds(present)) value.members.push_back(member);
  }
  return value;
}

std::vector<Term> terms_of(const Symbolics& stored) {
  std::vector<Term> all;
  for (const Symbolic& value : stored) {
    all.push_back(value.scalar);
    for (const auto& member : value.members) all.push_back(member.second);
  }
  return all;
}

Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise) {
  if (condition.positive() == true_term) return condition == true_term ? then : otherwise;
  if (!then.is_set) return Symbolic::of(terms.ite(condition, then.scalar, otherwise.scalar));
  Symbolic set = Symbolic::empty_set();
  for (const auto& [value, present] : then.members) {
    const auto other = otherwise.members.find(value);
    set.members[value] = terms.ite(condition, present, other == otherwise.members.end() ? false_term : other->second);
  }
  for (const auto& [value, present] : otherwise.members) {
    if (!then.members.contains(value)) set.members[value] = terms.and_of(!condition, present);
  }
  for (const auto& [element, present] : then.computed) insert(terms, set, element, terms.and_of(condition, present));
  for (const auto& [element, present] : otherwise.computed) {
    insert(terms, set, element, terms.and_of(!condition, present));
  }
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
  return contains(terms, right, left.scalar).negated_if(op == Compare::not_in);
}

Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right) {
  std::vector<Term> parts;
  for (std::size_t index = 0; index < left.size(); ++index) {
    parts.push_back(compare(terms, Compare::equal, left[index], right[index]));
  }
  return terms.all(parts);
}

void insert(Terms& terms, Symbolic& set, Term element, Term condition) {
  if (condition == false_term) return;
  if (terms.is_constant(element)) {
    Term& present = set.members.try_emplace(terms.value(element), false_term).first->second;
    present = terms.or_of(present, condition);
  } else {
    set.computed.emplace_back(as_number(terms, element), condition);
  }
}

Term contains(Terms& terms, const Symbolic& set, Term element) {
  element = as_number(terms, element);
  const Interval range = terms.range(element);
  std::vector<Term> ways;
  for (auto member = set.members.lower_bound(range.lo); member != set.members.end() && member->first <= range.hi;
       ++member) {
    ways.push_back(terms.and_of(terms.is(element, member->first), member->second));
  }
  for (const auto& [other, present] : set.computed) ways.push_back(terms.and_of(terms.equal(element, other), present));
  return terms.any(ways);
}

Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right) {
  for_members(terms, right, [&](Term element, Term present) { insert(terms, left, element, present); });
  return left;
}

Symbolic remove(Terms& terms, const Symbolic& left, const Symbolic& right) {
  Symbolic rest = Symbolic::empty_set();
  for_members(terms, left, [&](Term element, Term present) {
    insert(terms, rest, element, terms.and_of(present, !contains(terms, right, element)));
  });
  return rest;
}

Term size(Terms& terms, const Symbolic& set) {
  std::vector<Term> ones;
  Symbolic counted = Symbolic::empty_set();
  for_members(terms, set, [&](Term element, Term present) {
    ones.push_back(terms.indicator(terms.and_of(present, !contains(terms, counted, element))));
    insert(terms, counted, element, present);
  });
  return terms.sum(ones);
}

Term fits(Terms& terms, const Symbolic& value, const Type& type) {
  if (!value.is_set) return scalar_fits(terms, value.scalar, type);
  std::vector<Term> parts;
  for_members(terms, value, [&](Term element, Term present) {
    parts.push_back(terms.implies(present, scalar_fits(terms, element, type)));
  });
  return terms.all(parts);
}

Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type) {
  if (type.is_set) {
    Symbolic set = Symbolic::empty_set();
    for (const Int member : type.scalars()) set.members[member] = contains(terms, value, terms.number(member));
    return set;
  }
  if (type.kind == Type::Kind::boolean) return value;
  if (type.kind != Type::Kind::symbol) return Symbolic::of(terms.clamp(value.scalar, type.range));
  const auto [lowest, highest] = std::ranges::minmax(type.symbols);
  return Symbolic::of(terms.clamp(value.scalar, {lowest, highest}));
}

}  // namespace orcheck::encode
