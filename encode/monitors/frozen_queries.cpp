// Queries that need no table.
//
// An obligation is about one attempt, so the operands of its queries can be chosen at the start of a run and never
// changed (prophecy variables: Abadi and Lamport, 1991). One monitor then answers for them. For other operands the
// answer is guessed, which only adds runs. A counterexample may be asked to have foreseen its own last step, since some
// choice at the start has.
#include <fmt/format.h>

#include <algorithm>

#include "encode/monitors/monitors.hpp"
#include "encode/storage.hpp"
#include "solver/first_order.hpp"
#include "solver/walk.hpp"

namespace orcheck::encode {
namespace {

constexpr std::int64_t most_frozen_members = 256;

bool holds_ids(const Type& type) { return type.id_type >= 0 || std::ranges::any_of(type.parts, holds_ids); }

/// Whether it has a part of which there is no value, as the elements of `[]` are.
bool is_empty(const Type& type) {
  return (type.kind == Type::Kind::symbol && type.symbols.empty()) || std::ranges::any_of(type.parts, is_empty);
}

/// A type for the operand. In code that is not reached it may lie outside its static type, and a scalar gets room for
/// that.
std::optional<Type> type_to_hold(Terms& terms, const BoundTest& test) {
  Type type = *test.operand_type;
  if (!test.operand.is_plain())
    return entries_of(type) > most_frozen_members || is_empty(type) ? std::nullopt : std::optional(type);
  if (terms.is_bool(test.operand.scalar)) return Type{};
  const Interval range = terms.range(test.operand.scalar);
  if (type.kind == Type::Kind::integer) return integer_type(range);
  type.optional = type.kind == Type::Kind::id && range.lo < 0;
  if (type.kind == Type::Kind::id) return type;
  type.symbols.clear();
  for (Int code = range.lo; code <= range.hi; code += 1) type.symbols.push_back(code == none_code ? none_value : code);
  return type;
}

}  // namespace

Symbolic Monitors::add_frozen(const Type& type, const Location& location) {
  const Stored place =
      frozen_values_.emplace_back(storage_.add_state(type, std::nullopt, "the frozen operands of a query", location));
  storage_.tag(place, {fmt::format("frozen {}", frozen_.size())});
  for (const Term term : terms_of({place.value}))
    std::ranges::copy(variables_in(terms_, term), std::inserter(frozen_, frozen_.end()));
  return place.value;
}

bool Monitors::varies(Term term) const {
  if (terms_.is_constant(term) || terms_.is_index(term)) return false;
  if (terms_.has_generics() && !generics_in(terms_, term).empty()) return true;
  return frozen_.empty() || !std::ranges::includes(frozen_, variables_in(terms_, term));
}

bool Monitors::varies(const Symbolic& operand) const {
  const auto part_varies = [this](const Symbolic& part) { return varies(part); };
  const auto entry_varies = [this](const auto& entry) {
    return varies(entry.second) || std::ranges::any_of(terms_of({entry.first}), [this](Term part) {
             return !terms_.is_constant(part) && !terms_.is_member(part);
           });
  };
  return varies(operand.scalar) || varies(operand.none) || std::ranges::any_of(operand.parts, part_varies) ||
         std::ranges::any_of(operand.computed, entry_varies) ||
         std::ranges::any_of(operand.members, [this](const auto& member) { return varies(member.second); });
}

std::optional<Answer> Monitors::by_freezing(Query query) {
  std::vector<std::pair<BoundTest*, Type>> operands;
  bool can_freeze = true;
  bool names_an_id = false;
  for_tests(query, [&](const BoundMatch&, BoundTest& test) {
    if (!varies(test.operand)) {
      names_an_id = names_an_id || (!is_pattern_test(test.compare) && holds_ids(*test.operand_type) &&
                                    !terms_.is_index(test.operand.scalar));
      return;
    }
    // One value cannot stand for an operand that differs from id to id.
    const std::optional<Type> type =
        generics_of(terms_, {test.operand}).empty() ? type_to_hold(terms_, test) : std::nullopt;
    can_freeze = can_freeze && type;
    if (type) operands.emplace_back(&test, *type);
  });
  if (!can_freeze) return std::nullopt;
  // In a loop over ids each round has frozen operands of its own, and no label says which round that is.
  const bool is_repeated = !frozen_places_.emplace(query.location.file.get(), query.location.begin).second;
  if (is_repeated || names_an_id) storage_.note_unlabelled();

  std::vector<std::pair<Symbolic, Symbolic>> stand_ins;
  std::vector<Term> foreseen;
  for (const auto& [test, type] : operands) {
    auto known = std::ranges::find(stand_ins, test->operand, &std::pair<Symbolic, Symbolic>::first);
    if (known == stand_ins.end()) known = stand_ins.insert(known, {test->operand, add_frozen(type, query.location)});
    const Term is_reached = test->operand.is_plain() ? true_term : fits(terms_, test->operand, type, true);
    foreseen.push_back(terms_.implies(is_reached, compare(terms_, Compare::equal, test->operand, known->second)));
    test->operand = known->second;
  }
  const Answer guessed = guess_answer(query);
  const Term is_foreseen = guesses_.back().is_unused_if = terms_.all(foreseen);
  return choose(terms_, is_foreseen, monitor(query), guessed);
}

Term Monitors::foreseen(Term condition) {
  if (frozen_.empty()) return condition;
  Sweep below(terms_);
  below.from(condition);
  Substitution unguessed(terms_);
  std::vector<Term> parts{condition};
  // The operands of a query can hold only the guesses of earlier ones.
  for (auto guess = guesses_.rbegin(); guess != guesses_.rend(); ++guess) {
    const auto is_read = [&](Term input) { return below.reached(input); };
    if (guess->is_unused_if == false_term || std::ranges::none_of(guess->inputs, is_read)) continue;
    below.from(parts.emplace_back(guess->is_unused_if));
    for (const Term input : guess->inputs)
      unguessed.bind(input, terms_.constant_like(input, default_value(terms_[input])));
  }
  return unguessed(terms_.all(parts));
}

}  // namespace orcheck::encode
