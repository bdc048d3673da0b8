#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

Names scalars_of(const Context& context, Sort::Kind kind) {
  return filter(readable(context), [&](const Name& name) { return name.sort.is(kind); });
}

Names sets_of(const Context& context) {
  return filter(readable(context), [](const Name& name) { return name.sort.is_set(); });
}

std::vector<DraftDefinition> callable(const Context& context, bool is_integer) {
  return filter(context.draft.definitions, [&](const DraftDefinition& definition) {
    return definition.is_integer == is_integer && (definition.is_pure || context.sees_world) &&
           can_write(context, definition.params);
  });
}

std::string ordering(Dice& dice) { return dice.word({"==", "!=", "<", "<=", ">", ">="}); }

/// The left side is a name, so that it has its whole declared type and shares a value with the right.
std::string comparison(const Context& context, const Name& name, int depth) {
  const std::string left = read(context, name, depth);
  const std::string right = alike(context, name.sort, depth);
  Dice& dice = context.dice();
  if (name.sort.is(Sort::Kind::integer)) return fill("($ $ $)", {left, ordering(dice), right});
  if (name.sort.is_set()) return fill("($ $ $)", {left, dice.word({"==", "!=", "<=", ">="}), right});
  // `x != none` would narrow `x` without the context knowing of it.
  if (right == "none") return fill(dice.chance(50) ? "($ == $)" : "(not $ == $)", {left, right});
  return fill("($ $ $)", {left, dice.word({"==", "!="}), right});
}

std::string membership(const Context& context, const Name& name, int depth) {
  const std::string sign = context.dice().word({"in", "in", "not in"});
  if (name.sort.is_set()) {
    return fill("($ $ $)", {alike(context, name.sort.element(), depth), sign, read(context, name, depth)});
  }
  return fill("($ $ $)", {read(context, name, depth), sign, fitting(context, set_of(name.sort), depth)});
}

std::string binder(const Context& context, const std::string& keyword, int depth) {
  Names bound{bound_name(context.draft)};
  if (context.dice().chance(12)) bound.push_back(bound_name(context.draft));
  const Context inside = context.reading(bound);
  return fill("($ $ $)",
              {keyword, declare(bound), keyword == "total" ? integer(inside, depth) : condition(inside, depth)});
}

std::string narrowed_condition(const Context& context, const Name& name, int depth) {
  const auto [guard, inside] = narrow(context, name);
  const std::string guarded = condition(inside, depth);
  if (context.dice().chance(30)) return fill("(if $ then $ else $)", {guard, guarded, condition(context, depth)});
  // Under `not`, the narrowing cannot reach the conjuncts around this one.
  return fill(context.dice().chance(50) ? "($ implies $)" : "(not ($ and $))", {guard, guarded});
}

}  // namespace

Names narrowable(const Context& context) {
  return filter(context.names, [](const Name& name) {
    const bool is_small_range = name.sort.is(Sort::Kind::integer) && !name.sort.is_wide() && name.sort.size() > 1;
    return name.is_fixed && (is_small_range || (name.sort.has_none() && !name.sort.is_set()));
  });
}

Narrowing narrow(const Context& context, const Name& name) {
  Narrowing narrowing{name.text + " != none", context};
  Sort& sort = std::ranges::find(narrowing.inside.names, name.text, &Name::text)->sort;
  if (sort.has_none()) {
    sort = without_none(sort);
  } else if (context.dice().chance(50)) {
    narrowing.guard = fill("$ > $", {name.text, number(sort.lo++)});
  } else {
    narrowing.guard = fill("$ <= $", {name.text, number(--sort.hi)});
  }
  return narrowing;
}

std::string condition(const Context& context, int depth) {
  Dice& dice = context.dice();
  const Names flags = scalars_of(context, Sort::Kind::boolean);
  const Names values = filter(readable(context), [](const Name& name) { return !name.sort.is(Sort::Kind::boolean); });
  const Names members =
      filter(values, [&](const Name& name) { return !name.sort.is_wide() && can_write(context, name.sort.element()); });
  const Names sets = filter(members, [](const Name& name) { return name.sort.is_set(); });
  const Names narrowings = narrowable(context);
  const auto definitions = callable(context, false);
  const auto part = [&] { return condition(context, depth - 1); };
  const auto term = [&] { return integer(context, depth - 1); };
  const int nested = depth > 0 ? 1 : 0;
  return dice.one_of({
      {1,
       [&] {
         return dice.word({"true", "false", "FLAG", "(LIMIT > 1)"});
       }},
      {flags.empty() ? 0 : 10, [&] { return read(context, dice.pick(flags), depth); }},
      {values.empty() ? 0 : 18, [&] { return comparison(context, dice.pick(values), depth - 1); }},
      {members.empty() ? 0 : 2, [&] { return membership(context, dice.pick(members), depth - 1); }},
      {sets.empty() ? 0 : 6, [&] { return membership(context, dice.pick(sets), depth - 1); }},
      {definitions.empty() ? 0 : 4, [&] { return apply(context, dice.pick(definitions), depth - 1); }},
      {context.sees_trace ? 18 : 0, [&] { return boolean_query(context); }},
      {context.sees_knowledge() ? 30 : 0, [&] { return knowledge_query(context); }},
      {context.in_property ? 3 : 0, [&] { return fill("enabled($)", {dice.pick(context.draft.actions)}); }},
      {context.in_else ? 25 : 0,
       [&] {
         return fill("rejected($)", {dice.word({"missing_claim", "stale_witness", "missing_authority", "unmet",
                                                "forbidden_actuation", "reliance_failure", "invalid_message"})});
       }},
      {5 * nested, [&] { return fill("(not $)", {part()}); }},
      {18 * nested,
       [&] {
         return fill("($ $ $)", {part(), dice.word({"and", "or", "or", "implies", "iff", "=="}), part()});
       }},
      {2 * nested,
       [&] {
         return fill("(if $ then $ else $)", {part(), part(), part()});
       }},
      {8 * nested,
       [&] {
         return fill("($ $ $)", {integer(context, depth), ordering(dice), term()});
       }},
      {9 * nested,
       [&] {
         return binder(context, dice.word({"forall", "exists"}), depth - 1);
       }},
      {narrowings.empty() ? 0 : 5 * nested,
       [&] { return narrowed_condition(context, dice.pick(narrowings), depth - 1); }},
  });
}

std::string integer(const Context& context, int depth) {
  Dice& dice = context.dice();
  const Names numbers = scalars_of(context, Sort::Kind::integer);
  const Names sets = sets_of(context);
  const auto definitions = callable(context, true);
  const auto term = [&] { return integer(context, depth - 1); };
  const int nested = depth > 0 ? 1 : 0;
  return dice.one_of({
      {6, [&] { return number(dice.between(-2, 3)); }},
      {1, [] { return "LIMIT"; }},
      {numbers.empty() ? 0 : 14, [&] { return read(context, dice.pick(numbers), depth); }},
      {sets.empty() ? 0 : 4, [&] { return fill("size($)", {read(context, dice.pick(sets), depth)}); }},
      {definitions.empty() ? 0 : 3, [&] { return apply(context, dice.pick(definitions), depth - 1); }},
      {context.sees_trace ? 3 : 0, [&] { return integer_query(context); }},
      {12 * nested,
       [&] {
         return fill("($ $ $)", {term(), dice.word({"+", "+", "-", "*"}), term()});
       }},
      {5 * nested,
       [&] {
         return fill("($ $ $)", {term(), dice.word({"/", "%"}), dice.word({"2", "3", "LIMIT"})});
       }},
      {3 * nested,
       [&] {
         return fill("$($, $)", {dice.word({"min", "max"}), term(), term()});
       }},
      {2 * nested, [&] { return fill("(-$)", {term()}); }},
      {3 * nested,
       [&] {
         return fill("(if $ then $ else $)", {condition(context, depth - 1), term(), term()});
       }},
      {3 * nested, [&] { return binder(context, "total", depth - 1); }},
  });
}

}  // namespace orcheck::random
