// Where a query on the trace becomes a monitor: a few state variables that hold its answer so far, and that each event
// updates (Havelund and Roşu, 2002). `advance` in query.cpp is that update. Operands that vary get a table with a
// monitor for each of their values (for ids of an open type, a function), so by induction on the trace the entry that
// is read is the query's answer.
//
// `answer_anew` picks the way: a rewriting into smaller queries, a table, frozen operands, the bounded trace, or a
// guess. A guess only adds runs, so proofs still count.

#include "encode/monitors/monitors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "encode/storage.hpp"
#include "solver/first_order.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

using Kind = Query::Kind;

/// Ids and symbols are as many as the designer asked for; a range of integers is easily far more.
constexpr std::int64_t most_integer_keys = 1 << 11;
constexpr std::int64_t most_monitors = 1 << 17;
/// Beyond this many, one monitor for frozen operands is better where it is exact.
constexpr std::int64_t few_integer_keys = 1 << 6;
/// Beyond this many, it is better even where its other answers are guesses.
constexpr std::int64_t many_monitors = 1 << 13;

void add_spelling(const Symbolic& value, std::vector<std::int64_t>& words) {
  words.insert(words.end(), {value.scalar.code, value.none.code, static_cast<int>(value.form), std::ssize(value.parts),
                             std::ssize(value.members), std::ssize(value.computed)});
  for (const Symbolic& part : value.parts) add_spelling(part, words);
  for (const auto& [member, present] : value.members)
    words.insert(words.end(), {static_cast<std::int64_t>(member.hash()), present.code});
  for (const auto& [member, present] : value.computed) {
    add_spelling(member, words);
    words.push_back(present.code);
  }
}

void add_spelling(const FieldPath& path, std::vector<std::int64_t>& words) {
  words.insert(words.end(), path.begin(), path.end());
  words.push_back(-1);
}

/// What tells monitors apart, beside their patterns.
std::vector<std::int64_t> manner_of(const Query& query) {
  return {static_cast<int>(query.kind), query.keeps_boundary ? 1 : 0, query.rank,
          static_cast<std::int64_t>(query.window.hash()), query.sees_rejections ? 1 : 0};
}

/// A key that is equal for queries that are written alike.
std::vector<std::int64_t> spelling_of(const Query& query) {
  std::vector<std::int64_t> words = manner_of(query);
  words.push_back(static_cast<std::int64_t>(query.enough.hash()));
  for (const Filter* filter : {&query.pattern, &query.since}) {
    words.push_back(std::ssize(*filter));
    for (const BoundMatch& match : *filter) {
      words.insert(words.end(), {match.event, match.value_field, std::ssize(match.tests)});
      add_spelling(match.value_path, words);
      for (const BoundTest& test : match.tests) {
        words.insert(words.end(), {test.field, static_cast<int>(test.compare)});
        add_spelling(test.path, words);
        add_spelling(test.operand, words);
        for (const Int symbol : test.order) words.push_back(symbol.small());
      }
    }
  }
  return words;
}

Query with_operand(Query query, Term operand, Term value) {
  const auto replaced = [&](Term term) { return term.positive() == operand ? value.negated_if(term.negated()) : term; };
  for_tests(query,
            [&](const BoundMatch&, BoundTest& test) { test.operand = mapped(std::move(test.operand), replaced); });
  return query;
}

}  // namespace

Answer Monitors::ask(const Query& query, const SymbolicEvent* appended, bool only_judges) {
  only_judges_ = only_judges;
  if (appended == nullptr ||
      (query.kind == Kind::just && !query.sees_rejections && model_.events[appended->event].is_rejection()))
    return read(query);
  const Type type = value_type(model_, query);
  const Answer before = query.kind == Kind::just ? first_answer(terms_, type, query.kind) : read(query);
  return advance(terms_, query, type, before, *appended);
}

Symbolic Monitors::guess(const Type& type, const Location& location, const std::string& what, const Indices& indices) {
  return storage_.private_input(type, guesses_.emplace_back(Guess{{}, location, what}).inputs, indices);
}

Indices Monitors::generics_in_operands(Query query) const {
  Symbolics operands;
  for_tests(query, [&](const BoundMatch&, const BoundTest& test) { operands.push_back(test.operand); });
  return generics_of(terms_, operands);
}

Answer Monitors::read(const Query& query) {
  // A guess is for one step, so two readings of a query in a step must get the same one.
  const std::vector<std::int64_t> spelling = spelling_of(query);
  const auto known = answers_.find(spelling);
  if (known != answers_.end() && (only_judges_ || !known->second.may_be_tabled)) return known->second.answer;
  Answer answer = answer_anew(query);
  answers_[spelling] = {answer, only_judges_};
  return answer;
}

Answer Monitors::answer_anew(Query query) {
  if (options_.stops_time) query.window = 0;
  if (auto answer = by_latest_value(query)) return *answer;
  if (auto answer = by_stamps(query)) return *answer;
  if (auto answer = by_indices(query)) return *answer;
  if (auto answer = by_extremes(query)) return *answer;
  if (auto answer = by_ranks(query)) return *answer;
  if (auto answer = by_members(query)) return *answer;
  if (auto answer = by_values(query)) return *answer;
  const std::optional<Table> layout = table_for(query);
  const bool is_large =
      layout && layout->integer_keys > few_integer_keys && (only_judges_ || layout->monitors > many_monitors);
  if (options_.freezes && query.kind != Kind::just && (!layout || is_large)) {
    if (history_ != nullptr) return history_->answer(query, value_type(model_, query));
    if (auto answer = by_freezing(query)) return *answer;
  }
  if (layout) {
    require_room(entries_of(value_type(model_, query)) * layout->monitors, "the monitors of a query", query.location);
    return table(query, layout->keys);
  }
  if (query.kind == Kind::just) return by_latest_fields(query);
  return history_ != nullptr ? history_->answer(query, value_type(model_, query)) : guess_answer(query);
}

/// Adds one entry to `guesses_`, which has the inputs of the answer.
Answer Monitors::guess_answer(const Query& query) {
  const Type type = value_type(model_, query);
  Guess& made =
      guesses_.emplace_back(Guess{{}, query.location, "a query whose operands have too many values for a monitor"});
  const auto input = [&](const Type& of) {
    std::vector<Term> inputs;
    Symbolic value = storage_.private_input(of, inputs, generics_in_operands(query));
    made.inputs.insert(made.inputs.end(), inputs.begin(), inputs.end());
    return value;
  };
  Answer answer = first_answer(terms_, type, query.kind);
  if (has_found(query.kind)) answer.found = input(Type{}).scalar;
  if (has_value(query.kind)) answer.value = input(type);
  return answer;
}

/// Nothing if the table would be too large. It also brings the operands into a form that has few values.
std::optional<Monitors::Table> Monitors::table_for(Query& query) {
  std::vector<Key> keys;
  Int monitors = 1;
  Int integer_keys = 1;
  const auto add_key = [&](Term term, const Type& type) {
    term = term.positive();
    if (!varies(term) || std::ranges::find(keys, term, &Key::term) != keys.end()) return;
    const Interval range = terms_.range(term);
    if (type.kind == Type::Kind::integer) integer_keys = integer_keys * range.size();
    if (integer_keys > most_integer_keys || monitors > most_monitors) return;
    Key& key = keys.emplace_back(Key{term});
    for (Int value = range.lo; value <= range.hi; value += 1) {
      if (type.kind != Type::Kind::symbol || type.has_scalar(value == none_code ? none_value : value))
        key.values.push_back(value);
    }
    // An operand outside its type is in code that is not reached.
    if (key.values.empty()) key.values.push_back(range.lo);
    monitors = monitors * std::ssize(key.values);
  };
  for_tests(query, [&](const BoundMatch& match, BoundTest& test) {
    const Type field = tested_type(model_, match, test);
    Symbolic& operand = test.operand;
    if (!operand.is_plain() && (!operand.is_set() || operand.none != false_term)) {
      if (varies(operand)) monitors = Int::infinity();
      return;
    }
    if (!operand.is_set()) {
      // Beyond the field's range, all values compare alike.
      if (field.kind == Type::Kind::integer && operand.form == Symbolic::Form::scalar)
        operand.scalar = terms_.clamp(operand.scalar, field.range + Interval{-1, 1});
      add_key(operand.scalar, *test.operand_type);
      return;
    }
    if (!varies(operand)) return;
    for (const auto& [element, present] : std::exchange(operand.computed, {})) {
      const Interval range = terms_.range(element.scalar);
      if (!element.is_plain() || range.size() > most_integer_keys) {
        monitors = Int::infinity();
        operand.computed.emplace_back(element, present);
        continue;
      }
      for (Int value = range.lo; value <= range.hi; value += 1) {
        insert(terms_, operand, {terms_.number(value), element.form},
               terms_.and_of(present, terms_.is(element.scalar, value)));
      }
    }
    for (const auto& member : operand.members) add_key(member.second, integer_type({0, 1}));
  });
  if (integer_keys > most_integer_keys || monitors > most_monitors) return std::nullopt;
  return Table{keys, integer_keys, monitors};
}

Answer Monitors::table(const Query& query, std::span<const Key> keys) {
  if (keys.empty()) return monitor(query);
  const Key& key = keys.front();
  std::optional<Answer> answer;
  for (const Int value : key.values) {
    const Term fixed = terms_.constant_like(key.term, value);
    const Answer entry = table(with_operand(query, key.term, fixed), keys.subspan(1));
    answer = answer ? choose(terms_, terms_.equal(key.term, fixed), entry, *answer) : entry;
  }
  return *answer;
}

const SymbolicEvent& Monitors::any_occurrence(int event) {
  const auto [entry, added] = any_occurrences_.try_emplace(event, SymbolicEvent{event});
  std::vector<Term> variables;
  if (added) {
    for (const Local& field : model_.events[event].fields) {
      entry->second.fields.push_back(storage_.placeholder(field.type, variables));
    }
  }
  return entry->second;
}

Answer Monitors::monitor(const Query& query) {
  this_task::checkpoint();
  const Type type = value_type(model_, query);
  // Queries share a monitor if they treat every event alike, however they are written.
  std::vector<std::int64_t> meaning = manner_of(query);
  const Indices indices = terms_.has_generics() ? generics_in_operands(query) : Indices{};
  for (const Term index : indices) meaning.push_back(-1 - std::int64_t{index.code});
  bool can_match = false;
  for (const int event : events_of(query)) {
    const Term hit = matches(terms_, query.pattern, any_occurrence(event));
    const auto match = std::ranges::find(query.pattern, event, &BoundMatch::event);
    meaning.insert(meaning.end(), {event, hit.code, matches(terms_, query.since, any_occurrence(event)).code,
                                   match == query.pattern.end() ? -2 : match->value_field});
    if (match != query.pattern.end()) add_spelling(match->value_path, meaning);
    can_match = can_match || hit != false_term;
  }
  Answer answer = first_answer(terms_, type, query.kind);
  if (!can_match) return answer;
  const Monitor*& known = by_meaning_[meaning];
  if (known == nullptr) {
    Query before = query;
    const Answer rank_before = before.rank-- > 0 ? monitor(before) : Answer{};
    // The state of a monitor means something only if its operands never change.
    for_tests(before, [this](const BoundMatch&, const BoundTest& test) { ORCHECK_ASSERT(!varies(test.operand)); });
    Monitor& added = monitors_.emplace_back(Monitor{.query = query, .type = type, .rank_before = rank_before});
    for (const int event : query.kind == Kind::just ? std::vector{-1} : events_of(query))
      by_event_[event].push_back(&added);
    const std::string what = "the monitors of a query";
    if (has_found(query.kind)) {
      answer.found =
          added.found.emplace(storage_.add_state(Type{}, Value{}, what, query.location, indices)).value.scalar;
    }
    if (has_value(query.kind)) {
      const Value first = first_value(type, query.kind);
      answer.value = added.value.emplace(storage_.add_state(type, first, what, query.location, indices)).value;
      if (query.window > 0) {
        added.after_wait = guess(type, query.location,
                                 query.kind == Kind::sum ? "a sum over a window" : "a count over a window", indices)
                               .scalar;
        guesses_.back().is_of_window = true;
      } else if (type.is_unbounded() && (query.kind == Kind::count || query.kind == Kind::sum)) {
        counters_.push_back({added.value->first_variable, query.location});
      }
    }
    added.answer = answer;
    known = &added;
  }
  Tag tag = tag_of(query);
  if (known->found) storage_.tag(*known->found, tag);
  tag.family += "value";
  if (known->value) storage_.tag(*known->value, tag);
  return known->answer;
}

Term Monitors::agreement() {
  std::vector<Term> facts;
  for (const Monitor& other : std::deque(monitors_)) {
    if ((other.query.kind != Kind::count && other.query.kind != Kind::last) || other.query.window > 0) continue;
    Query seen{Kind::seen, other.query.pattern, other.query.since, false, other.query.location};
    for (BoundMatch& match : seen.pattern) std::tie(match.value_field, match.value_path) = std::pair(-1, FieldPath{});
    const Term found = other.found ? other.answer.found : terms_.less(terms_.number(0), other.answer.value.scalar);
    facts.push_back(!for_some_entry(terms_, !terms_.equal(found, monitor(seen).found)));
  }
  return terms_.all(facts);
}

Tag Monitors::tag_of(const Query& query) {
  Tag tag{fmt::format("query {}", fmt::join(manner_of(query), " "))};
  for (const Filter* filter : {&query.pattern, &query.since}) {
    tag.family += '|';
    for (const BoundMatch& match : *filter) {
      tag.family += fmt::format("({} {} {})", match.event, match.value_field, fmt::join(match.value_path, "."));
      for (const BoundTest& test : match.tests) {
        tag.family += fmt::format("[{} {} {}]", test.field, fmt::join(test.path, "."), static_cast<int>(test.compare));
        for (const Int symbol : test.order) tag.family += symbol.str() + "<";
        const std::vector<Term> parts = terms_of({test.operand});
        const auto frozen = std::ranges::find_if(parts, [this](Term part) { return !terms_.is_constant(part); });
        if (frozen != parts.end()) {
          // A set that is frozen only in part may name ids.
          if (test.operand.is_set() && test.operand.computed.empty() &&
              !std::ranges::all_of(parts.begin() + 1, parts.end(),
                                   [this](Term part) { return frozen_.contains(part); }))
            storage_.note_unlabelled();
          for (const Term part : parts) tag.family += fmt::format(" frozen {};", part.code);
          continue;
        }
        const Type field = tested_type(model_, match, test);
        tag.add(is_pattern_test(test.compare) ? integer_type({})
                : is_membership(test.compare) ? set_of(field)
                                              : field,
                evaluate(constants_, test.operand));
      }
    }
  }
  return tag;
}

void Monitors::update(Transition& transition, const Recording& recording, const Recording& rejection) {
  if (history_ != nullptr) history_->shift(transition, recording, rejection);
  std::vector<const Monitor*> changed;
  std::map<const Monitor*, Answer> next;
  for (const Recording* each : {&recording, &rejection}) {
    for (const int event : each->happens == false_term ? std::vector<int>() : std::vector{-1, each->occurrence.event}) {
      for (const Monitor* monitor : by_event_[event]) {
        if (event < 0 && each == &rejection && !monitor->query.sees_rejections) continue;
        const auto [entry, is_new] = next.try_emplace(monitor, monitor->answer);
        if (is_new) changed.push_back(monitor);
        entry->second = choose(terms_, each->happens, advanced(*monitor, each->occurrence), entry->second);
      }
    }
  }
  for (const Monitor* monitor : changed) {
    if (monitor->found) storage_.store(transition, *monitor->found, Symbolic::of(next.at(monitor).found));
    if (monitor->value) storage_.store(transition, *monitor->value, next.at(monitor).value);
  }
}

Answer Monitors::advanced(const Monitor& monitor, const SymbolicEvent& occurrence) {
  this_task::checkpoint();
  if (monitor.query.kind == Kind::stamp) return stamped(monitor, occurrence);
  Answer next = advance(terms_, monitor.query, monitor.type, monitor.answer, occurrence);
  if (monitor.query.rank > 0) {
    // A value beyond the rank before takes that one's place, and pushes it down to this one.
    const Term before = monitor.rank_before.value.scalar;
    next.value.scalar = monitor.query.kind == Kind::highest ? terms_.min(next.value.scalar, before)
                                                            : terms_.max(next.value.scalar, before);
  }
  return next;
}

}  // namespace orcheck::encode
