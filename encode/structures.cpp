#include "encode/structures.hpp"

#include "model/strings/strings.hpp"
#include "solver/first_order.hpp"

namespace orcheck::encode {
namespace {

/// Whether the class of a string is one of those that are wanted. Neighbours share a comparison.
Term is_of_class(Terms& terms, const Symbolic& string, const std::function<bool(const StringClass&)>& is_wanted) {
  const std::vector<StringClass>& known = string.strings->classes->known();
  std::vector<Term> ways;
  for (auto first = std::ranges::find_if(known, is_wanted); first != known.end();) {
    const auto last = std::find_if_not(first, known.end(), is_wanted);
    const Int lowest = first - known.begin();
    ways.push_back(last - first == 1 ? terms.is(string.parts[0].scalar, lowest)
                                     : terms.within(string.parts[0].scalar, {lowest, last - known.begin() - 1}));
    first = std::find_if(last, known.end(), is_wanted);
  }
  return terms.any(ways);
}

}  // namespace

Symbolic part_at(Terms& terms, const Symbolic& whole, std::span<const int> path) {
  if (path.empty() || is_bare_none(terms, whole)) return whole;
  Symbolic part = whole.parts[path.front()];
  if (part.form == Symbolic::Form::name)
    return Symbolic::name(terms.ite(whole.none, terms.number(none_code), part.scalar));
  part.none = terms.or_of(part.none, whole.none);
  return part_at(terms, part, path.subspan(1));
}

Symbolic& place_at(Symbolic& whole, std::span<const int> path) {
  return path.empty() ? whole : place_at(whole.parts[path.front()], path.subspan(1));
}

Symbolic list_with(Terms& terms, Symbolics elements) {
  const Term length = terms.number(std::ssize(elements));
  return {.scalar = length, .form = Symbolic::Form::list, .parts = std::move(elements)};
}

Symbolic concatenated(Terms& terms, const Symbolic& left, const Symbolic& right) {
  Symbolic both{.scalar = terms.add(left.scalar, right.scalar), .form = Symbolic::Form::list, .parts = left.parts};
  for (auto length = std::ssize(left.parts); length >= 0; --length) {
    const Term is_it = terms.is(left.scalar, length);
    for (std::size_t part = 0; part < right.parts.size(); ++part) {
      const std::size_t at = length + part;
      if (at == both.parts.size()) both.parts.push_back(right.parts[part]);
      both.parts[at] = choose(terms, is_it, right.parts[part], both.parts[at]);
    }
  }
  return both;
}

Symbolic without_first(Terms& terms, const Symbolic& list) {
  if (list.parts.empty()) return list_with(terms, {});
  return {.scalar = terms.max(terms.subtract(list.scalar, terms.number(1)), terms.number(0)),
          .form = Symbolic::Form::list,
          .parts = {list.parts.begin() + 1, list.parts.end()}};
}

Term is_single(Terms& terms, const Symbolic& string) { return is_of_class(terms, string, &StringClass::is_single); }

Term fits_pattern(Terms& terms, const Symbolic& string, int pattern, Term for_rest) {
  if (is_none(terms, string) == true_term) return false_term;
  Term fits = is_of_class(terms, string, [&](const StringClass& each) { return each.fits[pattern].holds; });
  if (const Term number = string.parts[1].scalar; string.strings->has_rest() && terms.is_id(number)) {
    const Term member = terms.member(terms[number].sort);
    fits = terms.ite(terms.is(string.parts[0].scalar, string.strings->class_count() - 1),
                     replaced(terms, for_rest, {&member, 1}, {&number, 1}), fits);
  }
  return terms.and_of(!string.none, fits);
}

Term rank_in(Terms& terms, const Order& order, Term symbol) {
  // Mostly the symbols of an enum are numbered in its order.
  if (std::ranges::is_sorted(order)) return symbol;
  Term rank = terms.number(0);
  for (std::int64_t position = 1; position < std::ssize(order); ++position)
    rank = terms.ite(terms.is(symbol, code_of(order[position])), terms.number(position), rank);
  return rank;
}

Term position_in(Terms& terms, const Type& type, const Symbolic& value) {
  const Term last = terms.number(type.value_count() - 1);
  if (is_none(terms, value) == true_term && type.kind != Type::Kind::symbol) return last;
  Term position = terms.number(0);
  if (type.kind == Type::Kind::symbol || type.is_string()) {
    std::int64_t next = 0;
    for (const Value& each : type.values())
      position =
          terms.ite(compare(terms, Compare::equal, value, constant(terms, type, each)), terms.number(next++), position);
    return position;
  }
  for (std::size_t field = 0; field < type.parts.size(); ++field)
    position = terms.add(terms.multiply(position, terms.number(type.parts[field].value_count())),
                         position_in(terms, type.parts[field], value.parts[field]));
  if (type.is_scalar())
    position = terms.is_bool(value.scalar) ? terms.indicator(value.scalar)
                                           : terms.subtract(value.scalar, terms.number(type.range.lo));
  return terms.ite(is_none(terms, value), last, position);
}

}  // namespace orcheck::encode
