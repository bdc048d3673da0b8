#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

/// A line of an item or a base. Its arguments are parameters, constants, and the variables of loops around it.
struct LineScope {
  Draft& draft;
  Names outer;
  Names loops;

  std::string ref(const Signature& signature) {
    std::vector<std::string> arguments;
    for (const Name& param : signature.params) arguments.push_back(argument(param.sort));
    return with_arguments(signature.name, arguments);
  }

  std::string argument(const Sort& sort) {
    Dice& dice = draft.dice;
    const Names known =
        filter(context().names, [&](const Name& name) { return name.is_fixed && fits(name.sort, sort); });
    if (!known.empty() && (loops.size() > 1 || dice.chance(75))) return dice.pick(known).text;
    if (sort.is_set() || (can_write(blind_context(draft), sort) && dice.chance(30))) return literal(dice, sort);
    loops.push_back({draft.fresh("x"), sort, {}, false, true});
    return loops.back().text;
  }

  Context context() const { return world_context(draft).reading(outer).reading(loops); }

  std::string guard(int percent, const Names& more = {}) const {
    if (!draft.dice.chance(percent)) return "";
    const Context inside = more.empty() || draft.dice.chance(60) ? context() : blind_context(draft).reading(loops);
    return " when " + condition(inside.reading(more), draft.dice.chance(15) ? 1 : 0);
  }

  std::string close(const std::string& line) const { return fill("    $\n", {in_loops(loops, line)}); }
};

std::string unwitnessed_claims(Draft& draft) {
  Dice& dice = draft.dice;
  std::string text;
  draft.meant = draft.claims;
  for (auto left = dice.between(draft.claims.empty() ? 2 : 1, 3); left > 0; --left) {
    Signature claim{draft.fresh("Idea"), draft.params(dice.chance(15) ? 2 : 1)};
    if (!draft.meant.empty() && dice.chance(30)) claim.params = draft.meant.back().params;
    const bool is_ignored = !draft.meant.empty() && dice.chance(15);
    const std::string holds =
        dice.chance(25) ? "holds when " + condition(world_context(draft).reading(claim.params), 0) : "";
    const std::string lines = join({holds, is_ignored ? "ignored" : ""}, "; ");
    text += fill("  claim $$$\n", {claim.name, declare(claim.params), lines.empty() ? "" : fill(" { $ }", {lines})});
    if (!is_ignored) draft.meant.push_back(claim);
    draft.universe.push_back(claim);
  }
  draft.universe.insert(draft.universe.end(), draft.claims.begin(), draft.claims.end());
  return text;
}

/// Mostly with the universal rule that makes the derivation good, without which `added_hypothesis` is never true.
std::string derivation(Draft& draft, const Meaning& meaning, std::string& universal) {
  LineScope scope{draft, meaning.item.params, meaning.loops};
  std::vector<std::string> hypotheses;
  for (int percent = 100; draft.dice.chance(percent); percent = percent / 3) {
    hypotheses.push_back(scope.ref(draft.dice.pick(draft.meant)));
  }
  const bool can_loop = std::ranges::none_of(scope.outer, [](const Name& param) { return param.sort.is_set(); });
  if (can_loop && draft.dice.chance(85)) {
    const std::string rule = fill("rule $ -> $$", {join(hypotheses, ", "), meaning.claim, scope.guard(15)});
    universal += fill("    $\n", {in_loops(scope.outer, in_loops(scope.loops, rule))});
  }
  return scope.close(fill("derives $ from $", {meaning.claim, join(hypotheses, ", ")}));
}

std::string item(Draft& draft, const std::vector<Signature>& claims, std::string& universal) {
  Dice& dice = draft.dice;
  const bool have_same_params = std::ranges::all_of(
      claims, [&](const Signature& claim) { return declare(claim.params) == declare(claims[0].params); });
  const Signature item{draft.fresh("Item"), have_same_params && dice.chance(70) ? claims[0].params : Names{}};
  const bool selects_asserted = dice.chance(35);
  const bool selects_supported = dice.chance(55);
  std::string text;
  for (const Signature& claim : claims) {
    LineScope scope{draft, item.params};
    const std::string ref = item.params.empty() ? scope.ref(claim) : with_params(claim);
    Meaning meaning{item, scope.loops, ref};
    text += scope.close("means " + ref);
    if (selects_asserted) {
      const bool is_listed = dice.chance(85);
      const std::string guard = is_listed ? scope.guard(75, draft.context) : "";
      text += scope.close(is_listed ? fill("asserts $$", {ref, guard}) : "asserts nothing");
      meaning.asserted = !is_listed ? "false" : guard.empty() ? "true" : guard.substr(std::size(" when"));
    }
    if (selects_supported) {
      text += scope.close(dice.chance(80) ? fill("supports $$", {ref, scope.guard(80)}) : "supports nothing");
    }
    if (dice.chance(45)) text += derivation(draft, meaning, universal);
    draft.meanings.push_back(meaning);
  }
  draft.items.push_back(item);
  return fill("  item $$ {\n$  }\n", {item.name, declare(item.params), text});
}

std::string items(Draft& draft, std::string& universal) {
  std::string text;
  for (auto claim = draft.meant.begin(); claim != draft.meant.end();) {
    if (draft.dice.chance(35)) {
      draft.meanings.push_back({*claim, {}, with_params(*claim)});
      draft.items.push_back(*claim++);
      continue;
    }
    const auto end = claim + (claim + 1 != draft.meant.end() && draft.dice.chance(45) ? 2 : 1);
    text += item(draft, {claim, end}, universal);
    claim = end;
  }
  return text;
}

/// How often, in percent, a base has each kind of line.
struct Habits {
  int positive = 0;
  int negative = 0;
  int guarded = 0;
  int rules = 0;
  int one_sided = 0;  ///< A pair of facts of which exactly one holds.
};

std::string rules(Draft& draft, const std::vector<Signature>& atoms, const Names& context) {
  Dice& dice = draft.dice;
  LineScope scope{draft};
  const auto literal = [&] { return fill("$$", {dice.chance(22) ? "not " : "", scope.ref(dice.pick(atoms))}); };
  const std::string first = literal();
  const std::string second = dice.chance(30) ? literal() : "";
  const std::string conclusion = literal();
  std::string text = fill("rule $ -> $$", {join({first, second}, ", "), conclusion, scope.guard(30, context)});
  if (dice.chance(30)) text += fill("; rule $ -> $$", {conclusion, first, scope.guard(30, context)});
  return scope.close(text);
}

std::string base(Draft& draft, const std::vector<Signature>& atoms, Habits habits, const Names& context = {}) {
  std::string text;
  for (const Signature& atom : atoms) {
    if (draft.dice.chance(habits.one_sided)) {
      LineScope scope{draft};
      const std::string ref = scope.ref(atom);
      const std::string guard = condition(scope.context(), 0);
      text += scope.close(fill("fact $ when $; fact not $ when not $", {ref, guard, ref, guard}));
      continue;
    }
    for (const bool is_negative : {false, true}) {
      if (!draft.dice.chance(is_negative ? habits.negative : habits.positive)) continue;
      LineScope scope{draft};
      const std::string ref = scope.ref(atom);
      text += scope.close(
          fill("fact $$$", {is_negative ? "not " : "", ref, scope.guard(is_negative ? 90 : habits.guarded, context)}));
    }
  }
  for (int percent = habits.rules; draft.dice.chance(percent); percent = percent * 2 / 3) {
    text += rules(draft, atoms, context);
  }
  return text;
}

}  // namespace

std::string knowledge(Draft& draft) {
  Dice& dice = draft.dice;
  const auto small = filter(draft.scalars, [](const Sort& sort) { return sort.size() <= 3; });
  for (int percent = 40; draft.context.size() < 2 && dice.chance(percent); percent = 15) {
    draft.context.push_back({draft.fresh("k"), draft.context.empty() ? dice.pick(small) : Sort{}});
  }
  std::string text = draft.context.empty() ? "" : fill("  context $\n", {declare(draft.context)});
  text += unwitnessed_claims(draft);
  std::string universal;
  text += items(draft, universal);

  const auto item_names = [&] { return dice.chance(80) ? draft.items : draft.meant; };
  universal += base(draft, draft.universe, {80, 50, 65, 70, 15});
  text += fill("  universal {\n$  }\n", {universal});
  text += fill("  source {\n$  }\n", {base(draft, item_names(), {70, 30, 45, 25, 30})});
  text += fill("  effective {\n$  }\n", {base(draft, item_names(), {70, 12, 45, 25, 5}, draft.context)});
  return fill("spec {\n$}\n", {text});
}

}  // namespace orcheck::random
