#include <fmt/format.h>

#include "model/spelling.hpp"
#include "scenarios/generate/coverage_goal.hpp"
#include "scenarios/generate/variations.hpp"
#include "support/letters.hpp"

namespace orcheck::scenarios {
namespace {

using Role = Letter::Role;
using Need = CoverageGoal::Need;
using Letters = std::vector<Letter>;

constexpr int most_symbols_told_apart = 6;

Compare opposite(Compare compare) {
  switch (compare) {
    case Compare::equal: return Compare::not_equal;
    case Compare::not_equal: return Compare::equal;
    case Compare::in: return Compare::not_in;
    case Compare::less:
    case Compare::less_equal:
    case Compare::greater:
    case Compare::greater_equal:
    case Compare::matches:
    case Compare::like:
    case Compare::not_in: break;
  }
  return Compare::in;
}

/// The events of one side of a query, and those that differ from them in one field.
struct Side {
  Letter any;
  Letters each;
  Letters variants;  ///< They match too.
  Letters misses;
  Letters finer_misses;
  Letters near_misses;  ///< Of a record or a list.
};

class Histories {
 public:
  Histories(const Model& model, Terms& terms, const CoverageGoal& base, const Surroundings& surroundings,
            std::vector<CoverageGoal>& goals)
      : model_(model),
        terms_(terms),
        base_(base),
        surroundings_(surroundings),
        goals_(goals),
        for_(side_of(base.history.pattern, Role::for_it)),
        against_(side_of(base.history.since, Role::against_it)) {}

  void add_all() {
    const Letter& gain = for_.any;
    for (const Letter& one : for_.each) add(Need::required, {one});
    for (const Letter& loss : against_.each) add(Need::required, {gain, loss});
    for (const Letter& one : for_.variants) add(Need::required, {one});
    for (const Letter& loss : against_.variants) add(Need::required, {gain, loss});
    for (const Letter& miss : for_.misses) add(Need::required, {miss});
    for (const Letter& miss : against_.misses) add(Need::required, {gain, miss});
    if (base_.history.kind == encode::Query::Kind::last) add_changes_of_value();
    if (base_.history.window > 0) add_ends_of_window();
    if (surroundings_.is_repeat) return;
    for (const Letter& one : for_.each) add(Need::required, {one, one});
    for (const Letter& loss : against_.each) {
      add(Need::required, {gain, loss, loss});
      for (const Letter& one : for_.each) add(Need::required, {one, loss, one});
    }
    add_extras();
  }

 private:
  /// A clock that is read in whole seconds or days is right for an event at a round time, so this one is not.
  Letter aged(Letter plain, Int age) {
    const Int window = base_.history.window;
    plain.age = {age, age};
    plain.condition = terms_.at_most(terms_.number(window / 20 * 10 + 7), base_.history.now);
    plain.name += age < window ? "_just_in_time" : "_just_too_long_ago";
    plain.text += " " + duration_text(age) + " ago";
    return plain;
  }

  /// On each side of the end of the window, and then with what might renew it by mistake, or fail to.
  void add_ends_of_window() {
    const Int window = base_.history.window;
    const Letter lapsed = aged(for_.any, window);
    const Letter recent = aged(for_.any, window - 1);
    add(Need::required, {recent});
    add(Need::required, {lapsed});
    add(Need::extra, {lapsed, recent});
    if (surroundings_.is_repeat) return;
    Letters others = bystanders();
    others.insert(others.end(), for_.misses.begin(), for_.misses.end());
    for (Letter& other : others) {
      other.age = {1, window - 1};
      add(Need::extra, {lapsed, other});
    }
  }

  void add_extras() {
    const Letter& gain = for_.any;
    for (const Letter& miss : for_.finer_misses) add(Need::extra, {miss});
    for (const Letter& miss : for_.near_misses) {
      add(Need::extra, {miss});
      add(Need::extra, {miss, gain});
    }
    for (const Letter& miss : for_.misses) {
      add(Need::extra, {gain, miss});
      add(Need::extra, {miss, gain});
      add(Need::extra, {miss, miss});
    }
    for (const Letter& loss : against_.each) {
      add(Need::extra, {gain, loss});
      goals_.back().what += ", though it is still true";
      goals_.back().name += "_though_still_true";
      goals_.back().condition = terms_.and_of(base_.condition, surroundings_.is_only_stale);
      for (const Letter& one : for_.variants) add(Need::extra, {one, loss});
      add(Need::extra, {loss, gain});
      add(Need::extra, {gain, gain, loss});
      for (const Letter& miss : for_.misses) add(Need::extra, {missed_by(miss), loss, miss});
      for (const Letter& miss : for_.finer_misses) add(Need::extra, {gain, loss, miss});
    }
    for (const Letter& miss : against_.finer_misses) add(Need::extra, {gain, miss});
    for (const Letter& miss : against_.misses) add(Need::extra, {miss, gain});
    const bool can_be_lost = !against_.each.empty();
    for (const auto& [cause, holds] : surroundings_.rejections) {
      add(Need::extra, {gain,
                        {Role::rejected,
                         {about_the_same(surroundings_.operation)},
                         "rejection_for_" + snake_case(cause),
                         "a rejection for " + cause,
                         holds}});
    }
    if (can_be_lost) add(Need::extra, {gain, against_.any, gain, against_.any});
    for (const Letter& other : bystanders()) {
      add(Need::extra, {other});
      add(Need::extra, {gain, other});
      if (can_be_lost) add(Need::extra, {gain, against_.any, other});
    }
  }

  /// With its first or its last value in the field that `last` reads, or with any other.
  Letter valued(Letter plain, bool first, bool has_it) {
    encode::BoundMatch& match = plain.filter.front();
    const Local field{model_.events[match.event].fields[match.value_field].name, encode::read_type(model_, match)};
    const Type& varied = field.type.is_set() ? field.type.element() : field.type;
    const Value value = varied.value_at(first ? 0 : varied.value_count().is_finite() ? varied.value_count() - 1 : 1);
    const Value held = field.type.is_set() ? set_value({value}) : value;
    encode::Symbolic operand = encode::constant(terms_, field.type, held);
    match.tests.push_back({match.value_field, has_it ? Compare::equal : Compare::not_equal, std::move(operand), nullptr,
                           match.value_path});
    const std::string text = field.name + (has_it ? " " : " other than ") + value_text(model_, field.type, held);
    plain.name += "_with_" + snake_case(text);
    plain.text += " with " + text;
    return plain;
  }

  /// The value that counts is left free, as the verdict may depend on it in many ways.
  void add_changes_of_value() {
    for (const Letter& one : for_.each) {
      for (const bool first : {true, false}) {
        for (const Letter& next : for_.each) add(Need::extra, {valued(one, first, true), valued(next, first, false)});
        for (const Letter& miss : for_.misses) add(Need::extra, {valued(one, first, false), valued(miss, first, true)});
        for (const Letter& loss : against_.each) add(Need::extra, {valued(one, first, false), loss});
      }
    }
  }

  void add(Need need, Letters word) {
    std::vector<std::string> texts;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < word.size(); ++index) {
      const bool repeats = index > 0 && word[index].text == word[index - 1].text;
      texts.push_back(word[index].text);
      if (repeats) names.back() += "_twice";
      if (!repeats) names.push_back(word[index].name);
    }
    // That it had been witnessed or granted goes without saying.
    if (word.size() > 1 && word[0].name == for_.any.name && word[1].role == Role::against_it)
      names.erase(names.begin());
    CoverageGoal& goal = goals_.emplace_back(base_);
    goal.what += fmt::format(" after {}", fmt::join(texts, ", then "));
    goal.name = fmt::format("after_{}", fmt::join(names, "_then_"));
    const auto is_gain = [](const Letter& letter) { return letter.role == Role::for_it; };
    if (std::ranges::none_of(word, is_gain) && !word.front().name.starts_with(for_.any.name))
      goal.name += "_without_" + for_.any.name;
    goal.need = std::max(need, base_.need);
    goal.word = std::move(word);
  }

  const Letter& missed_by(const Letter& miss) const {
    return *std::ranges::find(for_.each, miss.filter[0].event, [](const Letter& one) { return one.filter[0].event; });
  }

  Letter letter(Role role, const encode::BoundMatch& match) const {
    const std::string& name = model_.events[match.event].name;
    return {role, {match}, snake_case(name), name};
  }

  Side side_of(const encode::Filter& filter, Role role) {
    Side side{{role}};
    if (role == Role::for_it && base_.history.window > 0) side.any.age = {0, base_.history.window - 1};
    for (encode::BoundMatch match : filter) {
      const std::size_t tests = match.tests.size();
      // A term of zero would not show whether it was added.
      if (role == Role::for_it && base_.history.kind == encode::Query::Kind::sum)
        match.tests.push_back(
            {match.value_field, Compare::not_equal, encode::Symbolic::of(terms_.number(0)), nullptr, match.value_path});
      side.any.filter.push_back(match);
      side.each.emplace_back(letter(role, match)).age = side.any.age;
      for (std::size_t test = 0; test < tests; ++test) vary(side.each.back(), test, side);
      side.any.name += (side.any.name.empty() ? "" : "_or_") + side.each.back().name;
      side.any.text += (side.any.text.empty() ? "" : " or ") + side.each.back().text;
    }
    if (filter.size() > 2) side.any.name = side.each.front().name + "_or_the_like";
    return side;
  }

  void vary(const Letter& plain, std::size_t index, Side& side) {
    const encode::BoundTest& test = plain.filter[0].tests[index];
    const Local field{model_.events[plain.filter[0].event].fields[test.field].name,
                      encode::tested_type(model_, plain.filter[0], test)};
    const auto with = [&](Role role, Compare compare, const encode::Symbolic& operand, const std::string& how) {
      Letter varied{role, plain.filter, plain.name + "_of_" + snake_case(how), plain.text + " with " + how};
      varied.age = plain.age;
      varied.filter[0].tests[index] = {test.field, compare, operand, test.operand_type, test.path};
      return varied;
    };
    if (is_pattern_test(test.compare)) {
      // A pattern has no opposite, so the miss is left to the role.
      Letter& miss = side.misses.emplace_back(with(Role::neither, test.compare, test.operand, "other " + field.name));
      miss.filter[0].tests.erase(miss.filter[0].tests.begin() + static_cast<std::ptrdiff_t>(index));
      return;
    }
    if (field.type.kind == Type::Kind::integer && test.operand.form == encode::Symbolic::Form::scalar) {
      for (const auto& [step, how] : {std::pair(-1, "lower "), std::pair(0, "equal "), std::pair(1, "higher ")}) {
        const encode::Symbolic moved = encode::Symbolic::of(terms_.add(test.operand.scalar, terms_.number(step)));
        const bool passes = encode::compare(terms_, test.compare, encode::Symbolic::of(terms_.number(step)),
                                            encode::Symbolic::of(terms_.number(0))) == true_term;
        if (passes && test.compare == Compare::equal) continue;
        (passes ? side.variants : side.misses)
            .push_back(with(passes ? plain.role : Role::neither, Compare::equal, moved, how + field.name));
      }
      return;
    }
    // An inclusion has no opposite, so there the miss is left to the role.
    const bool has_opposite =
        is_membership(test.compare) || test.compare == Compare::equal || test.compare == Compare::not_equal;
    side.misses.push_back(with(Role::neither, has_opposite ? opposite(test.compare) : Compare::not_equal, test.operand,
                               "other " + field.name));
    if (test.compare == Compare::equal && (field.type.is_record() || field.type.is_list())) {
      for (const auto& [how, value] : variations_of(model_, terms_, field, test.operand))
        side.near_misses.push_back(with(Role::not_for_it, Compare::equal, value, how));
    }
    if (field.type.kind != Type::Kind::symbol) return;
    if (field.type.scalar_count() > most_symbols_told_apart) return;
    for (const Int symbol : field.type.symbols) {
      side.finer_misses.push_back(with(Role::neither, Compare::equal, encode::constant(terms_, field.type, {symbol}),
                                       field.name + " " + value_text(model_, field.type, {symbol})));
    }
  }

  /// The event, about the same things as the query's own events as far as the names of its fields tell.
  encode::BoundMatch about_the_same(int event) const {
    encode::BoundMatch match{event};
    const std::vector<Local>& fields = model_.events[event].fields;
    const encode::BoundMatch& own = base_.history.pattern.front();
    for (encode::BoundTest test : own.tests) {
      const Local& tested = model_.events[own.event].fields[test.field];
      const auto same = std::ranges::find(fields, tested.name, &Local::name);
      const bool is_of_ids = (tested.type.is_set() ? tested.type.element() : tested.type).id_type >= 0;
      if (same == fields.end() || test.compare != Compare::equal || !is_of_ids ||
          !have_same_shape(same->type, tested.type))
        continue;
      test.field = same->slot;
      match.tests.push_back(test);
    }
    return match;
  }

  /// What must not matter: the other events that the verdict depends on, and a rejected attempt.
  Letters bystanders() const {
    Letters others;
    const std::vector<int> own = encode::events_of(base_.history);
    for (const int event : surroundings_.events) {
      if (!std::ranges::binary_search(own, event)) others.push_back(letter(Role::neither, about_the_same(event)));
    }
    others.push_back({Role::rejected, {about_the_same(surroundings_.operation)}, "rejection", "a rejected attempt"});
    return others;
  }

  const Model& model_;
  Terms& terms_;
  const CoverageGoal& base_;
  const Surroundings& surroundings_;
  std::vector<CoverageGoal>& goals_;
  Side for_;
  Side against_;
};

}  // namespace

void add_histories(const Model& model, Terms& terms, const CoverageGoal& base, const Surroundings& surroundings,
                   std::vector<CoverageGoal>& goals) {
  if (!base.history.pattern.empty()) Histories(model, terms, base, surroundings, goals).add_all();
}

}  // namespace orcheck::scenarios
