#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

Sort enum_sort(const std::string& name, const std::vector<std::string>& symbols, std::string& text) {
  text += fill("enum $ { $ }\n", {name, join(symbols, ", ")});
  return {Sort::Kind::symbol, name, 0, 1, symbols};
}

std::string variable(Draft& draft, Names& owned) {
  Dice& dice = draft.dice;
  Name name{draft.fresh("v"), dice.pick(dice.chance(60) ? draft.sorts : draft.scalars)};
  if (owned.empty() && draft.sorts.back().is_wide() && dice.chance(50)) name.sort = draft.sorts.back();
  const bool needs_any = !can_write(blind_context(draft), name.sort);
  std::int64_t cells = 1;
  for (int percent = draft.has_many_ids ? 50 : 30; !needs_any && name.keys.size() < 2 && dice.chance(percent);
       percent = 25) {
    name.keys.push_back(bound_name(draft).sort);
    cells *= name.keys.back().size();
  }
  std::string type = name.sort.text;
  for (auto key = name.keys.rbegin(); key != name.keys.rend(); ++key) type = fill("map[$, $]", {key->text, type});
  const bool is_any =
      needs_any || (cells * name.sort.size() <= 4 && dice.chance(name.sort.is(Sort::Kind::id) ? 50 : 20));
  owned.push_back(name);
  return fill("  var $: $ = $\n", {name.text, type, is_any ? "any" : literal(dice, name.sort)});
}

}  // namespace

std::string types(Draft& draft) {
  Dice& dice = draft.dice;
  std::string text = fill("const LIMIT = $\nconst FLAG = $\n", {number(dice.between(1, 3)), literal(dice, {})});
  auto& scalars = draft.scalars;
  scalars.emplace_back();
  for (int percent = 85; dice.chance(percent); percent /= 3) {
    const auto lo = dice.chance(50) ? 0 : dice.between(-2, 1);
    Sort range = range_sort(lo, lo + dice.between(1, 3));
    if (dice.chance(30)) {
      const std::string name = draft.fresh("Range");
      text += fill("type $ = $\n", {name, range.text});
      range.text = name;
    }
    scalars.push_back(range);
  }
  if (dice.chance(45)) {
    const Sort colour = enum_sort("Colour", {"red", "green", dice.chance(60) ? "blue" : "pink"}, text);
    scalars.push_back(colour);
    if (dice.chance(30)) scalars.push_back(with_none(colour));
    if (dice.chance(45)) scalars.push_back(enum_sort("Tone", {dice.word({"grey", "blue", "none"}), "red"}, text));
  }
  const Sort id{Sort::Kind::id,
                "Order",
                0,
                draft.folds_over_ids ? 2
                : draft.has_many_ids ? dice.pick<std::int64_t>({2, 2, 3, 3, 4, 5})
                                     : dice.between(1, 2),
                {},
                "Order"};
  if (draft.has_many_ids || dice.chance(45)) {
    text += fill("type Order = id[$]\n", {number(id.size())});
    // A sort that is listed more often is picked more often.
    scalars.insert(scalars.end(), draft.has_many_ids ? 3 : 1, id);
    if (dice.chance(65)) scalars.push_back(with_none(id));
    if (dice.chance(35)) {
      const Sort other{Sort::Kind::id, "Agent", 0, dice.between(1, 2), {}, "Agent"};
      text += fill("type Agent = id[$]\n", {number(other.size())});
      scalars.insert(scalars.end(), {other, with_none(other)});
    }
  }

  draft.sorts = scalars;
  if (draft.has_many_ids) draft.sorts.insert(draft.sorts.end(), 3, set_of(id));
  for (int percent = 65; dice.chance(percent); percent /= 2) draft.sorts.push_back(set_of(bound_name(draft).sort));
  if (dice.chance(15)) {
    draft.sorts.push_back(range_sort(0, dice.pick<std::int64_t>({300, 300, 1'000'000, std::int64_t{1} << 40})));
  }
  return text;
}

std::string variables(Draft& draft, Names& owned, int at_least, int at_most) {
  std::string text;
  for (auto left = draft.dice.between(at_least, at_most); left > 0; --left) text += variable(draft, owned);
  return text;
}

void name_events(Draft& draft) {
  Dice& dice = draft.dice;
  for (auto left = dice.between(1, 3); left > 0; --left) {
    draft.events.push_back({{draft.fresh("Event"), draft.params(2, true)}, "event"});
  }
  for (auto left = !draft.needs_operation && dice.chance(40) ? 0 : dice.between(1, 2); left > 0; --left) {
    DraftEvent operation{{draft.fresh("Op"), draft.params(1)},
                         dice.word({"read", "read", "write", "write", "write", "infer"})};
    for (Name result : draft.params(operation.keyword == "write" && dice.chance(70) ? 0 : 1)) {
      result.text[0] = 'r';
      operation.results.push_back(result);
    }
    draft.events.push_back(operation);
  }
}

std::string definitions(Draft& draft) {
  Dice& dice = draft.dice;
  std::string text;
  if (draft.uses_queries && dice.chance(25)) {
    draft.event_groups.push_back(draft.fresh("Group"));
    text += fill("events $ = $\n", {draft.event_groups.back(), plain_pattern(draft, {})});
  }
  while (dice.chance(25)) {
    const DraftDefinition definition{{draft.fresh("f"), draft.params(2)}, dice.chance(40), dice.chance(35)};
    const Context context =
        (definition.is_pure ? blind_context(draft) : world_context(draft)).reading(definition.params);
    text += fill("def $$ = $\n", {definition.name, declare(definition.params),
                                  definition.is_integer ? integer(context, 1) : condition(context, 1)});
    draft.definitions.push_back(definition);
  }
  return text;
}

}  // namespace orcheck::random
