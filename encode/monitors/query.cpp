#include "encode/monitors/query.hpp"

#include <algorithm>

namespace orcheck::encode {
namespace {

using Kind = Query::Kind;

Type joined(Type a, const Type& b) {
  // Only an enum that lists nothing but `none` can meet another kind.
  if (a.kind != b.kind) return with_none(a.kind == Type::Kind::symbol ? b : a);
  for (const Int symbol : b.symbols) {
    if (!a.has_scalar(symbol)) a.symbols.push_back(symbol);
  }
  a.range = hull(a.range, b.range);
  a.optional |= b.optional;
  for (std::size_t part = 0; part < a.parts.size(); ++part) a.parts[part] = joined(a.parts[part], b.parts[part]);
  return a;
}

Type field_type(const Model& model, const Filter& pattern) {
  Type type = read_type(model, pattern.front());
  for (const BoundMatch& match : pattern) type = joined(type, read_type(model, match));
  return type;
}

}  // namespace

bool has_found(Kind kind) {
  return kind == Kind::seen || kind == Kind::just || kind == Kind::last || kind == Kind::stamp;
}
bool has_value(Kind kind) { return kind != Kind::seen && kind != Kind::just; }

Type tested_type(const Model& model, const BoundMatch& match, const BoundTest& test) {
  return part_type(model.events[match.event].fields[test.field].type, test.path);
}

Type read_type(const Model& model, const BoundMatch& match) {
  return part_type(model.events[match.event].fields[match.value_field].type, match.value_path);
}

Type value_type(const Model& model, const Query& query) {
  if (!has_value(query.kind)) return {};
  if (query.kind == Kind::count) return integer_type({0, Int::infinity()});
  if (query.kind == Kind::stamp) return time_type({0, Int::infinity()});
  Type type = field_type(model, query.pattern);
  if (query.kind != Kind::last) type.optional = false;
  // Starting from none, and not from some id, keeps the ids interchangeable.
  if (type.kind == Type::Kind::id) type.optional = true;
  if (query.kind == Kind::sum) type.range = type.range * Interval{0, Int::infinity()};
  if (query.kind == Kind::highest) type.range.lo -= 1;
  if (query.kind == Kind::lowest) type.range.hi += 1;
  return type;
}

Value first_value(const Type& type, Kind kind) {
  if ((type.is_set() && !type.optional) || kind == Kind::count || kind == Kind::sum) return {};
  if (type.kind == Type::Kind::id || type.optional || !type.is_scalar()) return {none_value};
  return {.scalar = kind == Kind::lowest ? type.range.hi : type.scalar_at(0)};
}

Answer first_answer(Terms& terms, const Type& type, Kind kind) {
  Answer answer{false_term, constant(terms, type, first_value(type, kind))};
  if (!type.optional) answer.value.none = false_term;
  return answer;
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

Term passes(Terms& terms, const BoundTest& test, const Symbolic& field) {
  const Symbolic part = part_at(terms, field, test.path);
  if (!is_pattern_test(test.compare)) return compare(terms, test.compare, part, test.operand, test.order);
  return fits_pattern(terms, part, static_cast<int>(terms.value(test.operand.scalar).small()), test.for_rest);
}

Term matches(Terms& terms, const Filter& filter, const SymbolicEvent& occurrence) {
  std::vector<Term> ways;
  for (const BoundMatch& match : filter) {
    if (match.event != occurrence.event) continue;
    std::vector<Term> passed;
    for (const BoundTest& test : match.tests) {
      passed.push_back(passes(terms, test, occurrence.fields[test.field]));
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
    const BoundMatch& match = *std::ranges::find(query.pattern, occurrence.event, &BoundMatch::event);
    const Symbolic value = query.kind == Kind::count
                               ? Symbolic::of(terms.number(1))
                               : part_at(terms, occurrence.fields[match.value_field], match.value_path);
    const Term counts = terms.and_of(hit, !value.none);
    const Term old = before.value.scalar;
    switch (query.kind) {
      case Kind::last: after.value = choose(terms, hit, value, before.value); break;
      case Kind::highest: after.value.scalar = terms.ite(counts, terms.max(old, value.scalar), old); break;
      case Kind::lowest: after.value.scalar = terms.ite(counts, terms.min(old, value.scalar), old); break;
      case Kind::stamp:
      case Kind::seen:
      case Kind::just:
      case Kind::count:
      case Kind::sum: after.value.scalar = terms.add(old, terms.ite(counts, value.scalar, terms.number(0)));
    }
  }
  const Term restart = terms.and_of(matches(terms, query.since, occurrence), query.keeps_boundary ? !hit : true_term);
  return choose(terms, restart, first_answer(terms, type, query.kind), after);
}

Answer choose(Terms& terms, Term condition, const Answer& then, const Answer& otherwise) {
  return {terms.ite(condition, then.found, otherwise.found), choose(terms, condition, then.value, otherwise.value)};
}

}  // namespace orcheck::encode
