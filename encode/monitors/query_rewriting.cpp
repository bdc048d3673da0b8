// Queries that can be read exactly from other queries, which need smaller tables.
#include <algorithm>

#include "encode/monitors/monitors.hpp"
#include "solver/first_order.hpp"

namespace orcheck::encode {
namespace {

using Kind = Query::Kind;

constexpr std::int64_t most_members = 1 << 11;
constexpr std::int64_t most_ranks = 32;
constexpr std::int64_t few_bounds = 64;

bool wants_high(Compare op) { return op == Compare::greater || op == Compare::greater_equal; }
constexpr std::int64_t most_structured_keys = 1 << 10;
/// Beyond the indices of plain ids.
constexpr int first_structured_index = 100;

bool same_test(const BoundTest& a, const BoundTest& b) {
  return a.field == b.field && a.path == b.path && a.compare == b.compare && a.order == b.order &&
         a.operand == b.operand;
}

}  // namespace

/// The ids of open types among the operands give way to indices, so that one monitor answers for all of them.
std::optional<Answer> Monitors::by_indices(Query query) {
  std::vector<Term> ids;
  std::vector<Term> indices;
  for_tests(query, [&](const BoundMatch&, const BoundTest& test) {
    const Term id = test.operand.scalar;
    if (!terms_.is_id(id) || std::ranges::count(ids, id) > 0) return;
    indices.push_back(terms_.index(terms_[id].sort, static_cast<int>(ids.size())));
    ids.push_back(id);
  });
  if (ids == indices) return std::nullopt;

  const Term none = terms_.number(none_code);
  const auto answer_with = [&](const std::vector<Term>& operands) {
    Query other = query;
    for_tests(other, [&](const BoundMatch&, BoundTest& test) {
      if (terms_.is_id(test.operand.scalar))
        test.operand.scalar = operands[std::ranges::find(ids, test.operand.scalar) - ids.begin()];
    });
    return read(other);
  };
  std::vector<Term> operands = indices;
  const std::function<Answer(std::size_t)> by_cases = [&](std::size_t position) {
    if (position == ids.size()) {
      const Answer answer = answer_with(operands);
      const auto at_ids = [&](Term term) { return replaced(terms_, term, indices, ids); };
      return Answer{at_ids(answer.found), mapped(answer.value, at_ids)};
    }
    const Term is_none = terms_.is(ids[position], none_code);
    Answer for_id = by_cases(position + 1);
    if (is_none == false_term) return for_id;
    operands[position] = none;
    const Answer for_none = by_cases(position + 1);
    operands[position] = indices[position];
    return choose(terms_, is_none, for_none, for_id);
  };
  return by_cases(0);
}

/// How many values the operand of a bound can have; 0 for any other test.
Int Monitors::spread_of(const BoundMatch& match, const BoundTest& test) const {
  const bool is_bound = is_ordering(test.compare) && test.operand.form == Symbolic::Form::scalar &&
                        !tested_type(model_, match, test).is_unbounded();
  return is_bound ? terms_.range(test.operand.scalar).size() : 0;
}

/// Whether the match with this rank, in the direction of the bound, is there and passes it.
Term Monitors::extreme_passes(const Query& query, BoundMatch match, const BoundTest& bound, int rank) {
  match.value_field = bound.field;
  match.value_path = bound.path;
  const Kind kind = wants_high(bound.compare) ? Kind::highest : Kind::lowest;
  const Symbolic extreme =
      read({.kind = kind, .pattern = {match}, .since = query.since, .location = query.location, .rank = rank}).value;
  const Term found = terms_.within(extreme.scalar, read_type(model_, match).range);
  return terms_.and_of(found, compare(terms_, bound.compare, extreme, bound.operand));
}

/// Some match has `.f >= x` exactly when the highest `f` among the matches does.
std::optional<Answer> Monitors::by_extremes(const Query& query) {
  if (query.kind != Kind::seen || query.keeps_boundary) return std::nullopt;
  Query rest = query;
  rest.pattern.clear();
  std::vector<Term> ways;
  for (BoundMatch match : query.pattern) {
    const auto spread = [&](const BoundTest& test) { return spread_of(match, test); };
    const auto widest = std::ranges::max_element(match.tests, {}, spread);
    if (widest == match.tests.end() || spread(*widest) <= 1) {
      rest.pattern.push_back(std::move(match));
      continue;
    }
    const BoundTest test = *widest;
    match.tests.erase(widest);
    ways.push_back(extreme_passes(query, match, test, 0));
  }
  if (ways.empty()) return std::nullopt;
  ways.push_back(read(rest).found);
  return Answer{terms_.any(ways)};
}

/// `.f in s` has a monitor for each value of `f`, which is far fewer than one for each value of `s`.
std::optional<Answer> Monitors::by_members(const Query& query) {
  const bool adds_up = (query.kind == Kind::count || query.kind == Kind::sum) && query.pattern.size() == 1;
  if (query.kind != Kind::seen && !adds_up) return std::nullopt;
  if (query.keeps_boundary) return std::nullopt;
  for (std::size_t position = 0; position < query.pattern.size(); ++position) {
    const BoundMatch& match = query.pattern[position];
    for (std::size_t index = 0; index < match.tests.size(); ++index) {
      const BoundTest& test = match.tests[index];
      const Type field = tested_type(model_, match, test);
      if (!is_membership(test.compare) || field.holds(&Type::is_collection) || !varies(test.operand)) continue;
      if (sampled(field).value_count() > most_members) continue;

      Query part = query;
      part.enough = Int::infinity();
      part.pattern.erase(part.pattern.begin() + static_cast<std::ptrdiff_t>(position));
      const Term in_others = adds_up ? false_term : read(part).found;
      part.pattern = {match};
      const auto for_member = [&](const Symbolic& member) {
        part.pattern[0].tests[index] = {test.field, Compare::equal, member, &test.operand_type->element(), test.path};
        const Term wanted = compare(terms_, test.compare, member, test.operand);
        const Answer answer = read(part);
        return adds_up ? terms_.ite(wanted, answer.value.scalar, terms_.number(0))
                       : !terms_.and_of(wanted, answer.found);
      };
      if (adds_up) return Answer{false_term, Symbolic::of(total_over_values(terms_, field, for_member))};
      return Answer{terms_.or_of(in_others, !for_all_values(terms_, field, for_member))};
    }
  }
  return std::nullopt;
}

Answer Monitors::by_latest_fields(const Query& query) {
  std::vector<Term> ways;
  for (const BoundMatch& match : query.pattern) {
    std::vector<Term> passed{
        read({.kind = Kind::just, .pattern = {{match.event}}, .sees_rejections = query.sees_rejections}).found};
    for (const BoundTest& test : match.tests)
      passed.push_back(passes(terms_, test, read({Kind::last, {{match.event, {}, test.field}}}).value));
    ways.push_back(terms_.all(passed));
  }
  return {terms_.any(ways)};
}

/// At least `n` matches have `.f >= x` exactly when the `n`th highest `f` among the matches does.
std::optional<Answer> Monitors::by_ranks(const Query& query) {
  if (!options_.ranks || history_ != nullptr || query.window > 0 || query.kind != Query::Kind::count ||
      query.pattern.size() != 1)
    return std::nullopt;
  BoundMatch match = query.pattern.front();
  const auto widest =
      std::ranges::max_element(match.tests, {}, [&](const BoundTest& test) { return spread_of(match, test); });
  if (query.enough > most_ranks || widest == match.tests.end() || spread_of(match, *widest) <= few_bounds)
    return std::nullopt;
  const BoundTest test = *widest;
  match.tests.erase(widest);
  Term count = terms_.number(std::max(query.enough, Int(0)));
  for (auto rank = static_cast<int>(query.enough.small()) - 1; rank >= 0; --rank)
    count = terms_.ite(extreme_passes(query, match, test, rank), count, terms_.number(rank));
  return Answer{false_term, Symbolic::of(count)};
}

/// `seen(P(f: x) since P(.f != x))` says that the latest `P` has `x`, and that needs no monitor for each `x`.
std::optional<Answer> Monitors::by_latest_value(const Query& query) {
  if (query.kind != Kind::seen || query.keeps_boundary || query.pattern.size() != 1) return std::nullopt;
  const BoundMatch& match = query.pattern.front();
  for (std::size_t index = 0; index < match.tests.size(); ++index) {
    const BoundTest& test = match.tests[index];
    if (test.compare != Compare::equal || !varies(test.operand)) continue;
    std::vector<BoundTest> differing = match.tests;
    differing[index].compare = Compare::not_equal;
    Query latest = query;
    if (std::erase_if(latest.since, [&](const BoundMatch& other) {
          return other.event == match.event && std::ranges::is_permutation(other.tests, differing, same_test);
        }) == 0)
      continue;
    latest.kind = Kind::last;
    BoundMatch& any = latest.pattern.front();
    std::tie(any.value_field, any.value_path) = std::tie(test.field, test.path);
    any.tests.erase(any.tests.begin() + static_cast<std::ptrdiff_t>(index));
    const Answer answer = read(latest);
    return Answer{answer.found == false_term
                      ? false_term
                      : terms_.and_of(answer.found, compare(terms_, Compare::equal, answer.value, test.operand))};
  }
  return std::nullopt;
}

/// An operand that is a string, a record, a list or optional has a monitor for each of its values, if those are few.
std::optional<Answer> Monitors::by_values(Query query) {
  std::vector<const BoundTest*> structured;
  Int keys = 1;
  int first_index = first_structured_index;
  for_tests(query, [&](const BoundMatch&, const BoundTest& test) {
    if (test.operand.is_plain() || test.operand.is_set()) return;
    first_index += static_cast<int>(ids_in(terms_, test.operand).size());
    if (!varies(test.operand) || std::ranges::count(structured, test.operand, &BoundTest::operand) > 0) return;
    structured.push_back(&test);
    keys =
        keys * (test.operand_type->holds(&Type::is_set) ? Int::infinity() : sampled(*test.operand_type).value_count());
  });
  if (structured.empty() || keys > most_structured_keys) return std::nullopt;
  const BoundTest first = *structured.front();
  Answer answer = first_answer(terms_, value_type(model_, query), query.kind);
  bool is_first = true;
  for (const Symbolic& value : representatives(terms_, *first.operand_type, [&](int sort, int position) {
         return terms_.index(sort, first_index + position);
       })) {
    const Unifier found = unify(terms_, value, first.operand);
    if (found.holds == false_term) continue;
    Query fixed = query;
    for_tests(fixed, [&](const BoundMatch&, BoundTest& test) {
      if (test.operand == first.operand) test.operand = value;
    });
    const Answer entry = read(fixed);
    answer = choose(terms_, std::exchange(is_first, false) ? true_term : found.holds,
                    Answer{found(terms_, entry.found), found(terms_, entry.value)}, answer);
  }
  return answer;
}

}  // namespace orcheck::encode
