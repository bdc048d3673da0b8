#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

std::string fairness(Dice& dice, const Names& params) {
  const Names small = filter(params, [](const Name& param) { return !param.sort.is_wide(); });
  if (!dice.chance(35)) return "";
  return !small.empty() && dice.chance(50) ? fill("fair($) ", {dice.pick(small).text}) : "fair ";
}

std::string when(const std::vector<std::string>& conjuncts) {
  const std::string guard = join(conjuncts, " and ");
  return guard.empty() ? "" : " when " + guard;
}

std::string sometimes_condition(const Context& context, int percent) {
  return context.dice().chance(percent) ? condition(context, 1) : "";
}

/// Keeps the traces few enough to search them all.
std::string trace_bound(Draft& draft, const DraftEvent& event) {
  std::vector<std::string> bounds;
  for (const Name& param : event.params) {
    if (param.sort.is_wide()) bounds.push_back(fill("$ % $ == 0", {param.text, number(param.sort.hi / 2)}));
  }
  if (draft.bounds_trace) bounds.push_back(fill(draft.dice.chance(50) ? "count($) < 2" : "not seen($)", {event.name}));
  return join(bounds, " and ");
}

/// A step or event. The first few of them each lead from one stage to the next.
std::string world_action(Draft& draft, const DraftEvent& action, int position) {
  Dice& dice = draft.dice;
  const Context context = world_context(draft).reading(action.params);
  std::string stage_guard;
  std::string advance;
  if (position < draft.stages) {
    const bool repeats = dice.chance(40);
    stage_guard = fill(repeats ? "stage >= $" : "stage == $", {number(position)});
    advance = fill(repeats ? "stage = max(stage, $)" : "stage = $", {number(position + 1)});
  } else if (draft.stages > 0 && dice.chance(70)) {
    stage_guard = fill("stage == $", {number(draft.stages)});
    advance = dice.chance(40) ? "stage = 0" : "";
  }
  return fill("  $$ $$$ { $ }\n",
              {fairness(dice, action.params), action.keyword, action.name, declare(action.params),
               when({stage_guard, action.keyword == "event" ? trace_bound(draft, action) : "",
                     sometimes_condition(context, position < draft.stages ? 12 : 40)}),
               join({dice.chance(75) ? statements(context.writing(draft.world), 2) : "", advance}, "; ")});
}

std::string contract(Draft& draft, const DraftEvent& operation) {
  Context context = property_context(draft).reading(operation.fields()).primed(draft.world).primed(draft.service);
  context.in_property = false;
  std::string text;
  while (draft.dice.chance(22)) {
    text += fill("\n    $ $$", {draft.dice.word({"records", "ensures"}),
                                draft.dice.chance(40) ? draft.fresh("c") + ": " : "", condition(context, 1)});
  }
  return text;
}

std::string operation(Draft& draft, const DraftEvent& event) {
  Dice& dice = draft.dice;
  const bool is_infer = event.keyword == "infer";
  const Context context =
      (is_infer ? blind_context(draft) : world_context(draft).reading(draft.service)).reading(event.params);
  const bool writes_world = event.keyword == "write" || (!is_infer && dice.chance(12));
  const Context body = context.writing(event.results)
                           .writing(is_infer ? Names{} : draft.service)
                           .writing(writes_world ? draft.world : Names{});
  const bool waits = !is_infer && draft.stages > 0 && dice.chance(75);
  draft.components.push_back(is_infer ? draft.fresh("judge") : "tool");
  return fill("$ $ {\n  $ $$$$$ { $ }\n}\n",
              {is_infer ? dice.word({"neural", "symbolic"}) : "service", draft.components.back(), event.keyword,
               event.name, event.params.empty() ? dice.word({"", "()"}) : declare(event.params),
               event.results.empty() ? "" : " -> " + declare(event.results),
               when({waits ? fill("stage >= $", {number(draft.stages)}) : "", is_infer ? "" : trace_bound(draft, event),
                     sometimes_condition(context, 15)}),
               contract(draft, event), dice.chance(85) ? statements(body, 2) : ""});
}

std::string call(const Context& context, const DraftEvent& operation) {
  Draft& draft = context.draft;
  Dice& dice = draft.dice;
  const DraftEvent other = dice.pick(draft.operations());
  const bool is_list = other.name != operation.name && dice.chance(25);
  const Names params = is_list ? common_names(operation.params, other.params) : operation.params;
  const Context before = context.reading(params);
  Context otherwise = before.writing(draft.orchestrator);
  const Context after = otherwise.reading(is_list ? Names{} : operation.results);
  otherwise.in_else = true;
  return fill(
      "  $call $$$ { $ }$\n",
      {fairness(dice, params), dice.chance(35) ? match(context, operation.name, operation.params) : operation.name,
       is_list ? ", " + other.name : "", when({sometimes_condition(before, 35)}), statements(after, 1),
       dice.chance(60) ? fill(" else { $ }", {statements(otherwise, 1)}) : ""});
}

}  // namespace

std::string world_and_user(Draft& draft) {
  Dice& dice = draft.dice;
  auto actions = filter(draft.events, [](const DraftEvent& event) { return event.keyword == "event"; });
  while (std::ssize(actions) < draft.stages || dice.chance(30)) {
    actions.insert(actions.begin() + dice.between(0, std::ssize(actions)),
                   {{draft.fresh("step"), draft.params(1)}, "step"});
  }
  std::string text;
  int position = 0;
  for (const DraftEvent& action : actions) {
    draft.actions.push_back(action.name);
    text += fill("$ {\n$}\n", {action.keyword == "event" && dice.chance(50) ? "user" : "world",
                               world_action(draft, action, position++)});
  }
  return text;
}

std::string operations(Draft& draft) {
  std::string text;
  for (const DraftEvent& event : draft.operations()) {
    draft.actions.push_back(event.name);
    text += operation(draft, event);
  }
  return text;
}

std::string orchestrator(Draft& draft) {
  Dice& dice = draft.dice;
  Context context{draft, draft.orchestrator, draft.uses_queries};
  context.in_orchestrator = true;
  std::string text;
  for (const DraftEvent& operation : draft.operations()) {
    for (int percent = 92; dice.chance(percent); percent = 12) text += call(context, operation);
  }
  if (dice.chance(40)) {
    const Names params = draft.params(1);
    const Context inside = context.reading(params);
    draft.actions.push_back(draft.fresh("step"));
    text += fill("  $step $$$ { $ }\n",
                 {fairness(dice, params), draft.actions.back(), declare(params),
                  when({sometimes_condition(inside, 75)}), statements(inside.writing(draft.orchestrator), 1)});
  }
  draft.actions.emplace_back("orchestrator");
  return fill("orchestrator {\n$$}\n", {text, handlers(context.writing(draft.orchestrator), 2)});
}

}  // namespace orcheck::random
