#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

/// An element of a set stays near its type, as a set of an unbounded integer has no finite type.
std::string element(const Context& context, const Sort& sort, bool may_stray, int depth) {
  const std::string value = fitting(context, sort, depth);
  return may_stray && sort.is(Sort::Kind::integer) ? fill("($ + 1)", {value}) : value;
}

std::string set_value(const Context& context, const Sort& sort, bool may_stray, int depth) {
  const Names sets =
      filter(readable(context), [&](const Name& name) { return fits(name.sort, sort) && fits(sort, name.sort); });
  const bool has_elements = can_write(context, sort.element());
  const auto member = [&] { return element(context, sort.element(), may_stray, depth - 1); };
  const auto set = [&] { return read(context, context.dice().pick(sets), depth - 1); };
  const auto sign = [&] { return context.dice().word({"+", "-"}); };
  const bool may_combine = depth > 0 && !sets.empty();
  return context.dice().one_of({
      {1, [] { return "{}"; }},
      {has_elements ? 2 : 0, [&] { return fill("{$}", {member()}); }},
      {has_elements ? 1 : 0,
       [&] {
         return fill("{$, $}", {member(), member()});
       }},
      {may_combine && has_elements ? 4 : 0,
       [&] {
         return fill("($ $ $)", {set(), sign(), member()});
       }},
      {may_combine ? 3 : 0,
       [&] {
         return fill("($ $ $)", {set(), sign(), fitting(context, sort, depth - 1)});
       }},
  });
}

std::string squeezed_integer(const Context& context, const Sort& sort, int depth) {
  std::string value = integer(context, depth);
  if (sort.is_wide()) value = fill("($ * $)", {value, number(sort.hi / context.dice().between(2, 3))});
  if (context.dice().chance(50)) return fill("min(max($, $), $)", {value, number(sort.lo), number(sort.hi)});
  return fill("($ + $ % $)", {number(sort.lo), value, number(sort.size())});
}

}  // namespace

bool can_write(const Context& context, const Sort& sort) {
  return !sort.is(Sort::Kind::id) || sort.has_none() || std::ranges::any_of(context.names, [&](const Name& name) {
    return name.keys.empty() && fits(name.sort, sort);
  });
}

bool can_write(const Context& context, const Names& params) {
  return std::ranges::all_of(params, [&](const Name& param) { return can_write(context, param.sort); });
}

Names readable(const Context& context) {
  return filter(context.names, [&](const Name& name) {
    return std::ranges::all_of(name.keys, [&](const Sort& key) { return can_write(context, key); });
  });
}

std::string read(const Context& context, const Name& name, int depth) {
  std::string text = name.text;
  for (const Sort& key : name.keys) text += fill("[$]", {fitting(context, key, depth - 1)});
  return text;
}

std::string literal(Dice& dice, const Sort& sort) {
  if (sort.is_set()) {
    const bool has_literals = sort.kind != Sort::Kind::id || sort.has_none();
    return has_literals && dice.chance(30) ? fill("{$}", {literal(dice, sort.element())}) : "{}";
  }
  if (sort.is_wide()) return number(sort.hi / 2 * dice.between(0, 2));
  return sort.kind == Sort::Kind::integer ? number(dice.between(sort.lo, sort.hi)) : dice.pick(sort.literals);
}

std::string fitting(const Context& context, const Sort& sort, int depth) {
  const Names names = filter(
      readable(context), [&](const Name& name) { return fits(name.sort, sort) && (depth >= 0 || name.keys.empty()); });
  const Names locals = filter(names, [](const Name& name) { return name.is_fixed; });
  const auto again = [&] { return fitting(context, sort, depth - 1); };
  Dice& dice = context.dice();
  return dice.one_of({
      {sort.is(Sort::Kind::id) && !sort.has_none() ? 0 : 4, [&] { return literal(dice, sort); }},
      {names.empty() ? 0 : 4, [&] { return read(context, dice.pick(names), depth); }},
      {locals.empty() ? 0 : 8, [&] { return dice.pick(locals).text; }},
      {depth > 0 ? 1 : 0,
       [&] {
         return fill("(if $ then $ else $)", {condition(context, depth - 1), again(), again()});
       }},
      {depth > 0 && sort.is(Sort::Kind::boolean) ? 6 : 0, [&] { return condition(context, depth - 1); }},
      {depth > 0 && sort.is(Sort::Kind::integer) ? 6 : 0, [&] { return squeezed_integer(context, sort, depth); }},
      {depth >= 0 && sort.is_set() ? 10 : 0, [&] { return set_value(context, sort, false, depth); }},
  });
}

std::string alike(const Context& context, const Sort& sort, int depth) {
  const bool has_unknown_range = sort.is_wide() && sort.lo < 0;
  if (has_unknown_range || (sort.is(Sort::Kind::integer) && context.dice().chance(60))) return integer(context, depth);
  if (sort.is_set() && context.dice().chance(30)) return set_value(context, sort, true, depth);
  const Names names = filter(readable(context), [&](const Name& name) { return comparable(name.sort, sort); });
  if (!can_write(context, sort) || (!names.empty() && context.dice().chance(40))) {
    return read(context, context.dice().pick(names), depth);
  }
  return fitting(context, sort, depth);
}

std::string apply(const Context& context, const Signature& signature, int depth) {
  std::vector<std::string> arguments;
  for (const Name& param : signature.params) arguments.push_back(fitting(context, param.sort, depth));
  return with_arguments(signature.name, arguments);
}

Name bound_name(Draft& draft) {
  const auto ids = filter(draft.scalars, [](const Sort& sort) { return sort.is(Sort::Kind::id) && !sort.has_none(); });
  return {
      draft.fresh("x"), draft.dice.pick(!ids.empty() && draft.dice.chance(55) ? ids : draft.scalars), {}, false, true};
}

}  // namespace orcheck::random
