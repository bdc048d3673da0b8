#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

/// More outcomes of one `any` than this would use up the reference search.
constexpr std::int64_t most_outcomes = 9;

std::string assignment(const Context& context, const Name& name) {
  Dice& dice = context.dice();
  std::string place = name.text;
  std::int64_t open_cells = 1;
  for (const Sort& key : name.keys) {
    if (open_cells == 1 && can_write(context, key) && dice.chance(88)) {
      place += fill("[$]", {fitting(context, key, 0)});
    } else {
      open_cells *= key.size();
    }
  }
  std::int64_t outcomes = 1;
  for (auto cell = open_cells; cell > 0 && outcomes <= most_outcomes; --cell) outcomes *= name.sort.size();

  const Sort& sort = name.sort;
  const bool has_value = can_write(context, sort);
  const bool is_counter = open_cells == 1 && sort.is(Sort::Kind::integer);
  const bool is_set = open_cells == 1 && sort.is_set() && can_write(context, sort.element());
  const auto sign = [&] { return dice.word({"+=", "+=", "-="}); };
  return dice.one_of({
      {has_value ? 20 : 0,
       [&] {
         return fill("$ = $", {place, fitting(context, sort, 1)});
       }},
      {has_value ? 2 : 0,
       [&] {
         return fill("$ = $", {place, alike(context, sort, 1)});
       }},
      {outcomes <= most_outcomes ? 3 : 0, [&] { return place + " = any"; }},
      {open_cells == 1 && outcomes <= most_outcomes ? 3 : 0,
       [&] {
         const std::string own =
             fill("$ $ $", {place, dice.word({"!=", "!=", "=="}), has_value ? alike(context, sort, 0) : place});
         return dice.chance(40) ? fill("$ = any when $", {place, own})
                                : fill("$ = any when $ or ($)", {place, own, condition(context, 0)});
       }},
      {is_counter ? 4 : 0,
       [&] {
         return fill("$ $ $", {place, sign(), dice.chance(80) ? "1" : integer(context, 0)});
       }},
      {is_counter ? 8 : 0,
       [&] {
         return fill("$ = min($ + 1, $)", {place, place, number(sort.hi)});
       }},
      {is_set ? 25 : 0,
       [&] {
         return fill("$ $ $", {place, sign(), fitting(context, sort.element(), 0)});
       }},
  });
}

std::string let(const Context& context, int depth) {
  constexpr std::int64_t unknown = std::int64_t{1} << 50;
  const Names names = readable(context);
  Name local{context.draft.fresh("t"), {}, {}, false, true};
  std::string value;
  if (!names.empty() && context.dice().chance(60)) {
    const Name source = context.dice().pick(names);
    local.sort = source.sort;
    value = read(context, source, 0);
  } else if (context.dice().chance(50)) {
    local.sort = range_sort(-unknown, unknown);
    value = integer(context, 1);
  } else {
    value = condition(context, 1);
  }
  return fill("let $ = $; $", {local.text, value, statements(context.reading({local}), depth)});
}

Name id_variable(Draft& draft, const Name& target) {
  const std::string& type = (target.keys.empty() ? target.sort : target.keys[0]).id_type;
  const auto is_id = [&](const Sort& sort) { return sort.id_type == type && !sort.has_none(); };
  return {draft.fresh("x"), *std::ranges::find_if(draft.scalars, is_id), {}, false, true};
}

bool has_entry_for_each_id(const Name& name) {
  return name.keys.empty() ? name.sort.is_set() && name.sort.kind == Sort::Kind::id : name.keys[0].is(Sort::Kind::id);
}

/// Each round changes only its own id's entry, and does not read the target, so the order does not matter.
std::string pointwise_loop(Context context, const Name& target) {
  const Name id = id_variable(context.draft, target);
  std::erase_if(context.names, [&](const Name& name) { return name.text == target.text; });
  const Context inside = context.reading({id});
  const std::string change = target.keys.empty()
                                 ? fill("$ $ $", {target.text, context.dice().word({"+=", "+=", "-="}), id.text})
                                 : fill("$[$] = $", {target.text, id.text, fitting(inside, target.sort, 0)});
  return in_loops({id}, fill("if $ { $ }", {condition(inside, 0), change}));
}

/// The last id that passes a test wins, so the ids are not interchangeable.
std::string ordered_loop(const Context& context, const Name& target) {
  const Name id = id_variable(context.draft, target);
  return fill("for $: $ { if $ { $ = $ } }",
              {id.text, id.sort.text, condition(context.reading({id}), 0), target.text, id.text});
}

/// A loop that folds something of each id into the target. Now and then its rounds see each other's work.
std::string folding_loop(Context context, const Name& target) {
  Dice& dice = context.dice();
  const auto is_id = [](const Sort& sort) { return sort.is(Sort::Kind::id); };
  const Name id{context.draft.fresh("x"), dice.pick(filter(context.draft.scalars, is_id)), {}, false, true};
  if (dice.chance(85)) std::erase_if(context.names, [&](const Name& name) { return name.text == target.text; });
  const Context inside = context.reading({id});
  std::string place = target.text;
  for (const Sort& key : target.keys) {
    if (!can_write(inside, key)) return assignment(context, target);
    place += fill("[$]", {fitting(inside, key, 0)});
  }
  const Sort& sort = target.sort;
  const int for_integers = sort.is(Sort::Kind::integer) ? 1 : 0;
  const std::string change = dice.one_of({
      {can_write(inside, sort) ? 2 : 0,
       [&] {
         return fill("$ = $", {place, fitting(inside, sort, 0)});
       }},
      {1, [&] { return sort.size() <= most_outcomes ? place + " = any" : ""; }},
      {5 * for_integers,
       [&] {
         return fill("$ $ $", {place, dice.word({"+=", "+=", "-="}), dice.word({"1", "1", "2"})});
       }},
      {3 * for_integers,
       [&] {
         return fill("$ = $($, $)", {place, dice.word({"max", "min"}), place, fitting(inside, sort, 0)});
       }},
      {sort.is(Sort::Kind::boolean) ? 5 : 0,
       [&] {
         return fill("$ = $ $ ($)", {place, place, dice.word({"or", "and"}), condition(inside, 0)});
       }},
      {sort.is_set() && can_write(inside, sort.element()) ? 6 : 0,
       [&] {
         return fill("$ $ $", {place, dice.word({"+=", "-="}), fitting(inside, sort.element(), 0)});
       }},
  });
  return in_loops({id}, fill("if $ { $ }", {condition(inside, 0), change}));
}

std::string statement(const Context& context, const Names& targets, int depth) {
  Dice& dice = context.dice();
  const Names ids = filter(targets, [](const Name& name) { return name.keys.empty() && name.sort.is(Sort::Kind::id); });
  const Names tables = filter(targets, has_entry_for_each_id);
  const Names narrowings = narrowable(context);
  const auto block = [&](const Context& inside) { return fill("{ $ }", {statements(inside, depth - 1)}); };
  const auto branch = [&] { return fill("if $ $", {condition(context, dice.chance(40) ? 1 : 0), block(context)}); };
  const int nested = depth > 0 ? 1 : 0;
  return dice.one_of({
      {24, [&] { return assignment(context, dice.pick(targets)); }},
      {(context.in_else ? 30 : 5) * nested, branch},
      {3 * nested,
       [&] {
         return fill("$ else $", {branch(), dice.chance(25) ? branch() : block(context)});
       }},
      {3 * nested, [&] { return let(context, depth - 1); }},
      {3 * nested,
       [&] {
         return fill("either $ or $$", {block(context), block(context), dice.chance(25) ? " or {}" : ""});
       }},
      {ids.empty() ? 0 : 5 * nested, [&] { return ordered_loop(context, dice.pick(ids)); }},
      {context.draft.folds_over_ids ? 10 * nested : 0, [&] { return folding_loop(context, dice.pick(targets)); }},
      {tables.empty() ? 0 : 7 * nested, [&] { return pointwise_loop(context, dice.pick(tables)); }},
      {4 * nested,
       [&] {
         const Name bound = bound_name(context.draft);
         return fill("for $: $ $", {bound.text, bound.sort.text, block(context.reading({bound}))});
       }},
      {narrowings.empty() ? 0 : 3 * nested,
       [&] {
         const auto [guard, inside] = narrow(context, dice.pick(narrowings));
         return fill("if $ $", {guard, block(inside)});
       }},
  });
}

}  // namespace

std::string statements(const Context& context, int depth) {
  const Names targets = filter(context.names, [](const Name& name) { return name.writable; });
  if (targets.empty()) return "";
  std::string text = statement(context, targets, depth);
  if (context.dice().chance(30)) text += "; " + statement(context, targets, depth);
  return text;
}

std::string handlers(const Context& context, int at_most) {
  Dice& dice = context.dice();
  std::string text;
  for (auto left = dice.between(0, at_most); left > 0; --left) {
    const DraftEvent event = dice.pick(context.draft.events);
    const DraftEvent other = dice.pick(context.draft.events);
    const bool is_list = other.name != event.name && dice.chance(25);
    const Names fields = is_list ? common_names(event.fields(), other.fields()) : event.fields();
    text += fill("  on $$ { $ }\n", {dice.chance(50) ? match(context, event.name, event.fields()) : event.name,
                                     is_list ? ", " + other.name : "", statements(context.reading(fields), 1)});
  }
  return text;
}

}  // namespace orcheck::random
