// A total is the part of some ids that the question names, and the rest. If the rest of one total is more than that of
// another, or than 0, then some id without a name adds more to it. So a step that changes a few entries changes a total
// by just as much, and totals of equal entries are equal.

#include "engine/certify/sums.hpp"

#include <algorithm>
#include <set>

#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

/// Leaving out facts is sound, and their number grows with the square of these.
constexpr std::size_t most_named_ids = 8;
constexpr std::size_t most_totals = 12;

/// The largest parts that are ids and refer to no binder, in the order in which they are met.
std::vector<Term> ids_in(const Terms& terms, std::span<const Term> roots) {
  std::vector<Term> ids;
  std::set<Term> seen;
  const auto is_done = [&](Term part) {
    const Node& node = terms[part];
    const bool is_function = node.op == Node::Op::variable && !node.numbers.empty();
    if (node.sort >= 0 && node.free_depth == 0 && !is_function && seen.insert(part).second) ids.push_back(part);
    return seen.contains(part);
  };
  for (const Term root : roots) walk(terms, root, is_done, [&](Term part) { seen.insert(part); });
  return ids;
}

}  // namespace

SumTheory::SumTheory(Terms& terms)
    : terms_(terms), abstraction_(terms, [this](Term part, std::span<const Term>) {
        return terms_[part].op == Node::Op::total ? std::optional(stand_in(part)) : std::nullopt;
      }) {}

Term SumTheory::stand_in(Term total) {
  std::vector<Term> ids = ids_in(terms_, {&total, 1});
  std::vector<Term> parameters;
  std::vector<Int> sorts;
  for (const Term id : ids) {
    const int sort = terms_[id].sort;
    const std::pair key(sort, parameters.size());
    if (!parameters_.contains(key)) parameters_.emplace(key, terms_.fresh_id(sort, true));
    parameters.push_back(parameters_.at(key));
    sorts.emplace_back(sort);
  }
  const Term shape = replaced(terms_, total, ids, parameters);
  if (!shapes_.contains(shape)) shapes_.emplace(shape, Shape{parameters, terms_.fresh_like(shape, sorts)});
  for (Term& id : ids) id = abstracted(id);
  return terms_.apply(shapes_.at(shape).function, ids);
}

Term SumTheory::facts_of_sort(int sort, const std::vector<Term>& totals, std::vector<Term> named) {
  std::erase_if(named, [&](Term id) { return terms_[id].sort != sort; });
  named.resize(std::min(named.size(), most_named_ids));
  // There is always an id, so a total of ones is never 0.
  if (std::ranges::none_of(named, [this](Term id) { return terms_.range(id).lo == 0; }))
    named.push_back(terms_.fresh_id(sort));
  const auto is_new = [&](Term id, std::size_t among) {
    std::vector<Term> parts{!terms_.is(id, -1)};
    for (const Term other : std::span(named).first(among)) parts.push_back(!terms_.equal(id, other));
    return terms_.all(parts);
  };

  const Term other = terms_.fresh_generic(sort);
  const Term zero = terms_.number(0);
  std::vector<std::pair<Term, Term>> rests{{zero, zero}};  // Each with what `other` adds to it.
  std::vector<Term> facts;
  for (const Term total : totals) {
    Term rest = total;
    for (std::size_t position = 0; position < named.size(); ++position)
      rest = terms_.subtract(
          rest, terms_.ite(is_new(named[position], position), terms_.body_at(total, named[position]), zero));
    const Term share = rests.emplace_back(rest, terms_.body_at(total, other)).second;
    if (terms_.range(share).lo >= 0)
      facts.push_back(
          terms_.forall({&other, 1}, terms_.implies(is_new(other, named.size()), terms_.at_most(share, rest))));
  }
  for (const auto& [less, its_share] : rests) {
    for (const auto& [more, share] : rests) {
      const Term adds_more = terms_.and_of(is_new(other, named.size()), terms_.less(its_share, share));
      facts.push_back(terms_.implies(terms_.less(less, more), terms_.exists({&other, 1}, adds_more)));
    }
  }
  return terms_.all(facts);
}

Term SumTheory::facts_about(std::span<const Term> conditions) {
  std::map<int, std::vector<Term>> totals;
  Sweep sweep(terms_);
  for (const Term condition : conditions) {
    sweep.from(condition, [&](Term part) {
      const Node& node = terms_[part];
      if (node.op != Node::Op::total || node.free_depth > 0) return;
      std::vector<Term>& of_sort = totals[static_cast<int>(node.value.small())];
      if (of_sort.size() < most_totals) of_sort.push_back(part);
    });
  }
  std::vector<Term> facts;
  for (const auto& [sort, of_sort] : totals) {
    // The ids that the totals themselves are about matter most.
    std::vector<Term> roots = of_sort;
    roots.insert(roots.end(), conditions.begin(), conditions.end());
    facts.push_back(facts_of_sort(sort, of_sort, ids_in(terms_, roots)));
  }
  return terms_.all(facts);
}

}  // namespace orcheck::engine
