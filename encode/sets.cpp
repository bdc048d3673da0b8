#include "encode/sets.hpp"

#include <algorithm>

#include "encode/structures.hpp"
#include "support/errors.hpp"
#include "support/task.hpp"

namespace orcheck::encode {
namespace {

Symbolic as_member(Terms& terms, Symbolic element) {
  if (element.form == Symbolic::Form::scalar && terms.is_bool(element.scalar))
    element.scalar = terms.indicator(element.scalar);
  element.none = false_term;
  return element;
}

/// The ids for all of which an entry stands.
Indices member_ids(const Terms& terms, const Symbolic& element) {
  Indices ids = terms.has_generics() ? ids_in(terms, element) : Indices{};
  std::erase_if(ids, [&](Term id) { return !terms.is_member(id); });
  return ids;
}

/// Calls `visit(element, condition)` for each possible member.
template <class Visit>
void for_members(Terms& terms, const Symbolic& set, Visit visit) {
  for (const auto& [value, present] : set.members)
    visit(value == none_value ? Symbolic::name(terms.number(none_code)) : Symbolic::of(terms.number(value)), present);
  for (const auto& [element, present] : set.computed) visit(element, present);
}

Term* entry_for(Symbolic& set, const Symbolic& element) {
  const auto found = std::ranges::find(set.computed, element, &std::pair<Symbolic, Term>::first);
  return found == set.computed.end() ? nullptr : &found->second;
}

/// Its possible members, of which no two that are there are equal.
std::vector<std::pair<Symbolic, Term>> distinct_members(Terms& terms, const Symbolic& set) {
  std::vector<std::pair<Symbolic, Term>> distinct;
  Symbolic counted = Symbolic::empty_set();
  for (const auto& [element, present] : set.computed) {
    this_task::checkpoint();
    if (member_ids(terms, element).empty()) continue;
    distinct.emplace_back(element, contains(terms, set, element));
    insert(terms, counted, element);
  }
  for_members(terms, set, [&](const Symbolic& element, Term present) {
    this_task::checkpoint();
    if (!member_ids(terms, element).empty()) return;
    distinct.emplace_back(element, terms.and_of(present, !contains(terms, counted, element)));
    insert(terms, counted, element, present);
  });
  return distinct;
}

}  // namespace

Symbolic set_with(Terms& terms, const Symbolics& elements) {
  Symbolic set = Symbolic::empty_set();
  for (const Symbolic& element : elements) insert(terms, set, element);
  return set;
}

void insert(Terms& terms, Symbolic& set, const Symbolic& element, Term condition) {
  const auto add = [&](Int key, Term when) {
    if (when == false_term) return;
    Term& present = set.members.try_emplace(key, false_term).first->second;
    present = terms.or_of(present, when);
  };
  const Term none = is_bare_none(terms, element) ? true_term : element.none;
  add(none_value, terms.and_of(condition, none));
  condition = terms.and_of(condition, !none);
  if (condition == false_term) return;
  if (element.form <= Symbolic::Form::name && terms.is_constant(element.scalar))
    return add(terms.value(element.scalar), condition);
  Symbolic member = as_member(terms, element);
  if (Term* const entry = !member.is_plain() || terms.is_member(member.scalar) ? entry_for(set, member) : nullptr) {
    *entry = terms.or_of(*entry, condition);
  } else {
    set.computed.emplace_back(std::move(member), condition);
  }
}

Term contains(Terms& terms, const Symbolic& set, const Symbolic& element) {
  ORCHECK_ASSERT(set.is_set());
  const Symbolic sought = as_member(terms, element);
  std::vector<Term> ways;
  if (sought.is_plain() && !is_bare_none(terms, sought)) {
    const Interval range = terms.range(sought.scalar);
    for (auto member = set.members.lower_bound(range.lo); member != set.members.end() && member->first <= range.hi;
         ++member) {
      if (member->first != none_value)
        ways.push_back(terms.and_of(terms.is(sought.scalar, member->first), member->second));
    }
  }
  for (const auto& [other, present] : set.computed) {
    if (member_ids(terms, other).empty()) {
      ways.push_back(terms.and_of(compare(terms, Compare::equal, sought, other), present));
    } else if (const Unifier found = unify(terms, other, sought); found.holds != false_term) {
      ways.push_back(terms.and_of(found.holds, found(terms, present)));
    }
  }
  const auto none = set.members.find(none_value);
  return terms.or_of(terms.and_of(is_none(terms, element), none == set.members.end() ? false_term : none->second),
                     terms.and_of(!element.none, terms.any(ways)));
}

Term for_all_members(Terms& terms, const Symbolic& set, const std::function<Term(const Symbolic&)>& holds) {
  std::vector<Term> parts;
  for_members(terms, set, [&](const Symbolic& element, Term present) {
    parts.push_back(terms.forall(member_ids(terms, element), terms.implies(present, holds(element))));
  });
  return terms.all(parts);
}

Term includes(Terms& terms, const Symbolic& larger, const Symbolic& smaller) {
  return for_all_members(terms, smaller, [&](const Symbolic& element) { return contains(terms, larger, element); });
}

Symbolic choose_set(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise) {
  Symbolic set = Symbolic::empty_set();
  for (const auto& [value, present] : then.members) {
    const auto other = otherwise.members.find(value);
    set.members[value] = terms.ite(condition, present, other == otherwise.members.end() ? false_term : other->second);
  }
  for (const auto& [value, present] : otherwise.members) {
    if (!then.members.contains(value)) set.members[value] = terms.and_of(!condition, present);
  }
  // Entries that both have are joined, so that a set which is the same either way is seen to be so.
  std::size_t shared = 0;
  for (; shared < std::min(then.computed.size(), otherwise.computed.size()) &&
         then.computed[shared].first == otherwise.computed[shared].first;
       ++shared)
    set.computed.emplace_back(then.computed[shared].first,
                              terms.ite(condition, then.computed[shared].second, otherwise.computed[shared].second));
  for (const auto& [element, present] : std::span(then.computed).subspan(shared))
    insert(terms, set, element, terms.and_of(condition, present));
  for (const auto& [element, present] : std::span(otherwise.computed).subspan(shared))
    insert(terms, set, element, terms.and_of(!condition, present));
  return set;
}

Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right) {
  for_members(terms, right, [&](const Symbolic& element, Term present) { insert(terms, left, element, present); });
  left.none = false_term;
  left.is_blank = false;
  return left;
}

Symbolic filtered(Terms& terms, const Symbolic& left, const Symbolic& right, bool are_in) {
  Symbolic rest = Symbolic::empty_set();
  for_members(terms, left, [&](const Symbolic& element, Term present) {
    insert(terms, rest, element, terms.and_of(present, contains(terms, right, element).negated_if(!are_in)));
  });
  return rest;
}

Term size(Terms& terms, const Symbolic& set) {
  std::vector<Term> ones;
  for (const auto& [element, present] : distinct_members(terms, set))
    ones.push_back(total_over(terms, member_ids(terms, element), terms.indicator(present)));
  return terms.sum(ones);
}

Symbolics possible_members(Terms& terms, const Type& set) {
  return representatives(terms, set.element(), [&](int sort, int position) {
    ORCHECK_ASSERT(position < Terms::most_member_ids);
    return terms.member(sort, position);
  });
}

Symbolic set_of_all(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& is_member) {
  Symbolic set = Symbolic::empty_set();
  for (const Symbolic& member : possible_members(terms, type)) {
    const Term present = is_member(member);
    if (is_none(terms, member) == true_term) {
      set.members[none_value] = present;
    } else if (member.is_plain() && terms.is_constant(member.scalar)) {
      set.members[terms.value(member.scalar)] = present;
    } else {
      set.computed.emplace_back(member, present);
    }
  }
  return set;
}

std::vector<Element> elements_of(Terms& terms, const Symbolic& collection, const Type& element) {
  std::vector<Element> elements;
  for (const Symbolic& part : collection.parts)
    elements.push_back({part, terms.less(terms.number(std::ssize(elements)), collection.scalar)});
  if (!collection.is_set()) return elements;
  for (auto [member, present] : distinct_members(terms, collection)) {
    Unifier apart{member_ids(terms, member)};
    for (const Term id : apart.generics) apart.ids.push_back(terms.fresh_generic(terms[id].sort));
    if (element.is_nominal()) {
      member.form = Symbolic::Form::name;
    } else if (is_bare_none(terms, member)) {
      member = constant(terms, element, {none_value});
    } else if (element.kind == Type::Kind::boolean) {
      member.scalar = terms.is(member.scalar, 1);
    }
    if (present != false_term) elements.push_back({apart(terms, member), apart(terms, present), apart.ids});
  }
  return elements;
}

/// A sorting network, which comes to nothing where the values are constants.
void sort_elements(Terms& terms, std::vector<Element>& elements, const Type& element) {
  for (std::size_t end = 1; end < elements.size(); ++end) {
    this_task::checkpoint();
    for (std::size_t at = end; at > 0; --at) {
      Element& low = elements[at - 1];
      Element& high = elements[at];
      const Term swaps = terms.less(position_in(terms, element, high.value), position_in(terms, element, low.value));
      if (swaps == false_term) break;
      const auto one_of = [&](const Element& then, const Element& otherwise) {
        return Element{choose(terms, swaps, then.value, otherwise.value),
                       terms.ite(swaps, then.is_there, otherwise.is_there)};
      };
      std::tie(low, high) = std::pair(one_of(high, low), one_of(low, high));
    }
  }
}

}  // namespace orcheck::encode
