// Strings, patterns and the clock.
#include <fmt/format.h>
#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "interpret/comparison.hpp"
#include "model/implicit.hpp"
#include "model/strings/strings.hpp"

namespace orcheck::frontend {
namespace {

constexpr std::size_t most_literals = 4000;
constexpr int most_fresh_strings = 20;

bool reads_local(const Expr& expr, int slot) {
  bool reads = expr.op == Expr::Op::local && expr.index == slot;
  for_each_child(expr, [&](const Expr& child) { reads = reads || reads_local(child, slot); });
  return reads;
}

}  // namespace

Type Resolver::string_type() {
  auto numbers = std::ranges::find(model_.id_types, string_numbers, &IdType::name);
  if (numbers == model_.id_types.end()) numbers = model_.id_types.insert(numbers, IdType{Declaration{string_numbers}});
  return {.kind = Type::Kind::string,
          .range = {0, Int::infinity()},
          .id_type = static_cast<int>(numbers - model_.id_types.begin())};
}

Expr Resolver::string_constant(const Text& text, const Location& place) {
  if (keeps_literals_) model_.string_uses.literals.insert(text.str());
  if (model_.string_uses.literals.size() > most_literals)
    fail(place, "the model has too many different strings: the limit is 4,000");
  return make_literal(string_type(), {.text = text}, place);
}

Expr Resolver::text_pattern(const Node& node, Compare compare) {
  const Temporarily only_a_pattern(keeps_literals_, false);
  const Folded folded = constant(node, "a pattern");
  if (!folded.type.is_string() || folded.value.is_none())
    fail(node.location,
         fmt::format("a pattern is a string, but {} is {}", quote(node.location), describe(folded.type)));
  const TextPattern pattern{folded.value.text.str(), compare == Compare::like};
  if (!model_.string_uses.patterns.contains(pattern)) {
    try {
      static_cast<void>(Automaton(pattern));
    } catch (const BadPattern& bad) {
      fail(node.location, bad.message, bad.hint);
    }
    if (const std::string error = pattern.is_glob ? "" : interpret::regex_error(pattern.text); !error.empty())
      fail(node.location, "this regular expression is wrong: " + error,
           "the syntax is RE2's, and a backslash is written once");
    model_.string_uses.patterns.insert(pattern);
  }
  return make_literal(string_type(), folded.value, node.location);
}

/// Notes how many new strings it may take to find out whether something is enabled, or can be chosen.
void Resolver::need_fresh_strings(std::span<const Local> variables, const Location& place) {
  Int count = 0;
  for (const Local& variable : variables) count += strings_in(variable.type);
  if (count > most_fresh_strings) {
    fail(place,
         fmt::format("whether some value passes this cannot be told for a set of strings, or for more than {} strings",
                     most_fresh_strings),
         "'any when', 'enabled' and 'progress' ask that; use a short list");
  }
  model_.string_uses.fresh = std::max(model_.string_uses.fresh, static_cast<int>(count.small()));
}

void Resolver::count_fresh_strings() {
  for (const Action& action : model_.actions) {
    const Expr& own = action.event < 0 ? action.guard : model_.events[action.event].guard;
    std::vector<Local> read = action.params;
    std::erase_if(read, [&](const Local& param) {
      return !reads_local(action.guard, param.slot) && !reads_local(own, param.slot);
    });
    if (asks_enabled_) need_fresh_strings(read, action.location);
  }
}

/// The clock will be the last variable, since it is not known until the end whether there is one.
Expr Resolver::clock(const Location& place) {
  note_use({Use::Kind::clock, "now"}, place);
  if (!first_use_of_time_) first_use_of_time_ = place;
  return {.op = Expr::Op::variable,
          .type = time_type({0, Int::infinity()}),
          .location = place,
          .index = static_cast<int>(model_.variables.size())};
}

Int Resolver::duration(const Node& node, std::string_view what) {
  if (!first_use_of_time_) first_use_of_time_ = node.location;
  const Folded folded = constant(node, what);
  if (!is_integer(folded.type) || folded.value.scalar <= 0)
    fail(node.location, fmt::format("{} must be a positive constant, such as '15min'", what));
  return folded.value.scalar;
}

void Resolver::finish_clock() {
  if (first_use_of_time_) add_clock(model_, *first_use_of_time_);
}

}  // namespace orcheck::frontend
