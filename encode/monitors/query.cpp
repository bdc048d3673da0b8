#include "encode/monitors/query.hpp"

#include <algorithm>

namespace orcheck::encode {
namespace {

using Kind = Query::Kind;

Type joined(Type a, const Type& b) {
  if (a.is_set()) return set_of(joined(a.element(), b.element()));
  // Only an enum that lists nothing but `none` can meet an id type.
  if (a.kind != b.kind) {
    Type ids = a.kind == Type::Kind::id ? a : b;
    ids.range.lo = none_value;
    return ids;
  }
  if (a.kind == Type::Kind::symbol) {
    for (const Int symbol : b.symbols) {
      if (!a.has_scalar(symbol)) a.symbols.push_back(symbol);
    }
  } else {
    a.range = hull(a.range, b.range);
  }
  return a;
}

Type field_type(const Model& model, const Filter& pattern) {
  const auto type_in = [&](const BoundMatch& match) {
    return model.events[match.event].fields[match.value_field].type;
  };
  Type type = type_in(pattern.front());
  for (const BoundMatch& match : pattern) type = joined(type, type_in(match));
  return type;
}

}  // namespace

bool has_found(Kind kind) { return kind == Kind::seen || kind == Kind::just || kind == Kind::last; }
bool has_value(Kind kind) { return kind != Kind::seen && kind != Kind::just; }

Type value_type(const Model& model, const Query& query) {
  if (!has_value(query.kind)) return {};
  if (query.kind == Kind::count) return integer_type({0, Int::infinity()});
  Type type = field_type(model, query.pattern);
  // Starting from none, and not from some id, keeps the ids interchangeable.
  if (type.kind == Type::Kind::id) type.range.lo = none_value;
  if (query.kind == Kind::sum) type.range = type.range * Interval{0, Int::infinity()};
  if (query.kind == Kind::highest) type.range.lo -= 1;
  if (query.kind == Kind::lowest) type.range.hi += 1;
  return type;
}

Value first_value(const Type& type, Kind kind) {
  if (type.is_set() || kind == Kind::count || kind == Kind::sum) return {};
  if (type.kind == Type::Kind::id) return {.scalar = type.range.lo};
  return {.scalar = kind == Kind::lowest ? type.range.hi : type.scalar_at(0)};
}

Answer first_answer(Terms& terms, const Type& type, Kind kind) {
  return {false_term, constant(terms, type, first_value(type, kind))};
}

std::vector<int> events_of(const Query& query) {
  std::vector<int> events;
  for (const Filter* filter : {&query.pattern, &query.since}) {
    for (const BoundMatch& match : *filter) events.push_back(match.event);
  }
  std::ranges::sort(events);
  events.erase(std::unique(events.begin(), events.end()), events.end());
  return events;
}

Term matches(Terms& terms, const Filter& filter, const SymbolicEvent& occurrence) {
  std::vector<Term> ways;
  for (const BoundMatch& match : filter) {
    if (match.event != occurrence.event) continue;
    std::vector<Term> passed;
    for (const BoundTest& test : match.tests) {
      passed.push_back(compare(terms, test.compare, occurrence.fields[test.field], test.operand));
    }
    ways.push_back(terms.all(passed));
  }
  return terms.any(ways);
}

Answer advance(Terms& terms, const Query& query, const Type& type, const Answer& before,
               const SymbolicEvent& occurrence) {
  const Term hit = matches(terms, query.pattern, occurrence);
  if (query.kind == Kind::just) return {hit, before.value};

  Answer after = before;
  if (has_found(query.kind)) after.found = terms.or_of(before.found, hit);
  if (has_value(query.kind) && hit != false_term) {
    const int field = std::ranges::find(query.pattern, occurrence.event, &BoundMatch::event)->value_field;
    const Symbolic value = query.kind == Kind::count ? Symbolic::of(terms.number(1)) : occurrence.fields[field];
    const Term old = before.value.scalar;
    switch (query.kind) {
      case Kind::last: after.value = choose(terms, hit, value, before.value); break;
      case Kind::highest: after.value.scalar = terms.ite(hit, terms.max(old, value.scalar), old); break;
      case Kind::lowest: after.value.scalar = terms.ite(hit, terms.min(old, value.scalar), old); break;
      case Kind::seen:
      case Kind::just:
      case Kind::count:
      case Kind::sum: after.value.scalar = terms.add(old, terms.ite(hit, value.scalar, terms.number(0)));
    }
  }
  const Term restart = terms.and_of(matches(terms, query.since, occurrence), query.keeps_boundary ? !hit : true_term);
  return choose(terms, restart, first_answer(terms, type, query.kind), after);
}

Answer choose(Terms& terms, Term condition, const Answer& then, const Answer& otherwise) {
  return {terms.ite(condition, then.found, otherwise.found), choose(terms, condition, then.value, otherwise.value)};
}

}  // namespace orcheck::encode
