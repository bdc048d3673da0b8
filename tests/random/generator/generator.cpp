#include "tests/random/generator/generator.hpp"

#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

std::string block(const std::string& heading, const std::string& body) {
  return body.empty() ? "" : fill("$ {\n$}\n", {heading, body});
}

/// That few ids are in some state, which takes more of them to break than the smallest instances have.
std::string few_ids(const Context& context) {
  Dice& dice = context.dice();
  const auto is_of_ids = [](const Name& name) {
    return name.keys.empty()
               ? name.sort.is_set() && name.sort.kind == Sort::Kind::id
               : name.keys.size() == 1 && name.keys[0].is(Sort::Kind::id) && !name.sort.is(Sort::Kind::id);
  };
  const Names tables = filter(context.names, is_of_ids);
  if (tables.empty()) return condition(context, 2);
  const Name table = dice.pick(tables);
  const std::string type = (table.keys.empty() ? table.sort : table.keys[0]).id_type;
  const std::string test =
      table.keys.empty() ? "$ in " + table.text : fill("$[$] != $", {table.text, "$", literal(dice, table.sort)});
  const auto of = [&](const std::string& id) { return fill(test, {id}); };
  return dice.one_of({
      {3,
       [&] {
         return fill("(total (y: $) if $ then 1 else 0) < $", {type, of("y"), number(dice.between(2, 5))});
       }},
      {table.keys.empty() ? 3 : 0,
       [&] {
         return fill("size($) $ $", {table.text, dice.word({"<", "!="}), number(dice.between(2, 5))});
       }},
      {2,
       [&] {
         return fill("forall (x: $, y: $, z: $) $ and $ and $ implies x == y or y == z or x == z",
                     {type, type, type, of("x"), of("y"), dice.chance(50) ? of("z") : "not (" + of("z") + ")"});
       }},
  });
}

std::string property(Draft& draft) {
  Dice& dice = draft.dice;
  const Context context = property_context(draft);
  const auto at_last_stage = [&](const std::string& connective) {
    return draft.stages > 0 && dice.chance(75) ? fill("stage == $ $ ", {number(draft.stages), connective}) : "";
  };
  const std::string name = draft.fresh("goal");
  return dice.one_of({
      {5,
       [&] {
         return fill("invariant $: $$\n", {name, at_last_stage("implies"), condition(context, 2)});
       }},
      {draft.folds_over_ids ? 5 : 0,
       [&] {
         return fill("invariant $: $\n", {name, few_ids(context)});
       }},
      {2,
       [&] {
         return fill("reachable $: $$\n", {name, at_last_stage("and"), condition(context, 2)});
       }},
      {2,
       [&] {
         const Names params = dice.chance(40) ? Names{bound_name(draft)} : Names{};
         const Context inside = context.reading(params);
         const std::string stage = draft.stages > 0 && dice.chance(40)
                                       ? fill("stage > $ or ", {number(dice.between(0, draft.stages - 1))})
                                       : "";
         return fill("progress $$: $ leadsto $$\n",
                     {name, declare(params), condition(inside, 1), stage, condition(inside, 1)});
       }},
  });
}

}  // namespace

RandomModel generate_mirror(std::uint64_t seed) {
  Dice dice(seed);
  return {mirrors(dice)};
}

RandomModel generate_forms(std::uint64_t seed) {
  Dice dice(seed);
  return {forms(dice)};
}

RandomModel generate(std::uint64_t seed, Emphasis emphasis) {
  Draft draft{Dice(seed)};
  Dice& dice = draft.dice;
  const bool extended = emphasis == Emphasis::extended;
  const bool has_knowledge = dice.chance(extended ? 65 : emphasis == Emphasis::none ? 33 : 12);
  const bool has_cat = extended ? !has_knowledge || dice.chance(20)
                                : dice.chance(emphasis == Emphasis::ids ? 8 : 20) || emphasis == Emphasis::cat;
  draft.folds_over_ids = emphasis == Emphasis::ids;
  draft.needs_operation = has_knowledge || has_cat;
  draft.has_many_ids = dice.chance(15) || emphasis == Emphasis::ids;
  draft.uses_queries = dice.chance(has_cat ? 90 : 65);
  draft.bounds_trace = draft.uses_queries && dice.chance(has_cat ? 90 : 50);
  draft.stages = dice.chance(70) ? static_cast<int>(dice.between(2, has_cat ? 3 : 4)) : 0;

  std::string text = types(draft);
  name_events(draft);
  const bool has_operations = !draft.operations().empty();
  const bool has_orchestrator = dice.chance(has_operations ? 45 : 15);
  const bool has_safeguard = dice.chance(has_operations ? 55 : 15);

  const std::string stage = draft.stages > 0 ? fill("  var stage: 0..$ = 0\n", {number(draft.stages)}) : "";
  text += block("world", stage + variables(draft, draft.world, 1, 3));
  if (has_operations && dice.chance(35)) text += block("service tool", variables(draft, draft.service, 1, 1));
  if (has_orchestrator) text += block("orchestrator", variables(draft, draft.orchestrator, 1, 2));
  if (has_safeguard) text += block("safeguard", variables(draft, draft.safeguard, 0, 1));
  const bool has_choice_of_start = text.find("= any") != std::string::npos;
  if (dice.chance(has_choice_of_start ? 25 : 1)) {
    text += fill("initially $ or $\n", {condition(property_context(draft).without_queries(), 1),
                                        condition(world_context(draft).without_queries(), 0)});
  }

  text += definitions(draft);
  if (draft.uses_queries || dice.chance(25)) text += claims_and_authorities(draft);
  if (has_knowledge) text += knowledge(draft);
  text += world_and_user(draft);
  text += operations(draft);
  if (has_orchestrator) text += orchestrator(draft);
  text += policies(draft);
  if (has_knowledge) text += messages(draft);
  if (has_safeguard) text += safeguard(draft);
  if (has_operations && dice.chance(has_safeguard ? 15 : 65)) text += "safeguard ideal\n";
  for (auto left = dice.between(1, 3); left > 0; --left) text += property(draft);

  RandomModel model{text, has_operations && dice.chance(10)};
  if (has_cat) model.text += cat(draft, model.cat_files);
  if (has_knowledge && !model.scope_any && dice.chance(20)) model.text += theorem_probe(draft, has_orchestrator);
  return model;
}

}  // namespace orcheck::random
