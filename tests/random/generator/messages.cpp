// What operations say, and how a model asks about knowledge.

#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

using Words = std::vector<std::string>;

const Words direct_diagnostics{"refuted_assertion",
                               "unsupported_assertion",
                               "extrapolation",
                               "source_universal_mismatch",
                               "refuted_source_contradictory_claim",
                               "spurious_support",
                               "source_support_gap"};
/// With `unsupported_use`, these are the paper's history failures.
const Words history_diagnostics{"refuted_source", "stale_source", "added_hypothesis"};

std::string diagnostic(Dice& dice) {
  return dice.chance(55)   ? dice.pick(direct_diagnostics)
         : dice.chance(75) ? dice.pick(history_diagnostics)
                           : "unsupported_use";
}

/// Writes `use(ref)`. Where an argument cannot be written, a `for` or `exists` supplies it.
std::string with_ref(const Context& context, const Signature& signature, bool is_expression,
                     const std::function<std::string(const std::string&)>& use) {
  Names bound;
  for (const Name& param : signature.params) {
    if (can_write(context.reading(bound), param.sort)) continue;
    bound.push_back({context.draft.fresh("x"), param.sort, {}, false, true});
  }
  std::string text = use(apply(context.without_queries().reading(bound), signature, 0));
  if (bound.empty()) return text;
  return is_expression ? fill("(exists $ $)", {declare(bound), text}) : in_loops(bound, text);
}

/// Rejects for each diagnostic that holds of a claim that the item means. The history failures come first, where they
/// are not hidden by the others.
std::vector<std::string> diagnosing_checks(Draft& draft, const Signature& item) {
  std::vector<std::string> checks;
  for (const Meaning& meaning : draft.meanings) {
    if (meaning.item.name != item.name) continue;
    Words given = filter(history_diagnostics, [&](const std::string&) { return draft.dice.chance(50); });
    for (const std::string& direct : direct_diagnostics) given.push_back(direct);
    given.emplace_back("unsupported_use");
    const Signature claim =
        *std::ranges::find(draft.meant, meaning.claim.substr(0, meaning.claim.find('(')), &Signature::name);
    Names bound;
    Words arguments;
    for (const Name& param : claim.params) {
      if (!param.sort.is_set()) bound.push_back({draft.fresh("x"), param.sort});
      arguments.push_back(param.sort.is_set() ? literal(draft.dice, param.sort) : bound.back().text);
    }
    const std::string ref = with_arguments(claim.name, arguments);
    Words lines;
    for (const std::string& name : given) {
      if (draft.dice.chance(6)) continue;
      lines.push_back(fill("if diagnosed($, $) { reject reliance_failure $ as $ }",
                           {ref, name, ref, draft.dice.chance(5) ? diagnostic(draft.dice) : name}));
    }
    checks.push_back(in_loops(bound, join(lines, "\n    ")));
  }
  return checks;
}

/// One row, two that exclude each other, or rows that may overlap or leave a gap.
std::string denotation_table(Draft& draft, DraftEvent& operation) {
  Dice& dice = draft.dice;
  const Context context = blind_context(draft).reading(operation.fields());
  Words guards{"true"};
  if (dice.chance(operation.fields().empty() ? 10 : 60)) {
    guards = {condition(context, 0)};
    if (dice.chance(85)) guards.push_back(dice.chance(65) ? fill("(not $)", {guards[0]}) : condition(context, 0));
    const std::string undefined = fill("($ iff $)", {guards[0], guards.size() == 1 ? "false" : guards[1]});
    operation.faithful_checks.push_back(fill("if $ { reject invalid_message }", {undefined}));
  }
  std::string text;
  for (const std::string& guard : guards) {
    const auto row = [&](const std::string& ref) {
      return fill("says $$", {ref, guard == "true" ? "" : " when " + guard});
    };
    if (dice.chance(guards.size() > 1 ? 20 : 3)) {
      text += fill("    $\n", {row("nothing")});
      continue;
    }
    const auto sayable = filter(draft.items, [&](const Signature& item) { return can_write(context, item.params); });
    const Signature item = dice.pick(sayable.empty() ? draft.items : sayable);
    const Signature named = dice.chance(10) ? dice.pick(draft.meant) : item;
    const Names keys = filter(context.names, [&](const Name& field) {
      return named.params.size() == 1 && !field.sort.is_set() && fits(named.params[0].sort, field.sort);
    });
    if (!keys.empty() && dice.chance(30)) {
      const Name bound{draft.fresh("x"), named.params[0].sort};
      text +=
          fill("    $\n", {in_loops({bound}, fill("says $($) when $ == $ and $",
                                                  {named.name, bound.text, bound.text, dice.pick(keys).text, guard}))});
    } else {
      text += fill("    $\n", {with_ref(context, named, false, row)});
    }
    for (const std::string& check : diagnosing_checks(draft, item)) operation.faithful_checks.push_back(check);
  }
  return text;
}

std::string requirement(Draft& draft, DraftEvent& operation) {
  const Context context = world_context(draft).reading(operation.fields());
  const auto claims = filter(draft.meant, [&](const Signature& claim) { return can_write(context, claim.params); });
  if (claims.empty()) return "";
  const std::string ref = apply(context.without_queries(), draft.dice.pick(claims), 0);
  operation.faithful_checks.push_back(fill("if not reliable($) { reject missing_claim $ }", {ref, ref}));
  return fill("    requires $\n", {ref});
}

std::string any_diagnosed(const std::string& claim, const Words& diagnostics) {
  Words queries;
  for (const std::string& name : diagnostics) queries.push_back(fill("diagnosed($, $)", {claim, name}));
  return fill("($)", {join(queries, " or ")});
}

}  // namespace

std::string messages(Draft& draft) {
  std::string text;
  for (DraftEvent& event : draft.events) {
    if (event.keyword == "event") continue;
    std::string lines = draft.dice.chance(text.empty() ? 92 : 50) ? denotation_table(draft, event) : "";
    if (draft.dice.chance(30)) lines += requirement(draft, event);
    if (!lines.empty()) text += fill("  policy $ {\n$  }\n", {event.name, lines});
  }
  return text.empty() ? "" : fill("spec {\n$}\n", {text});
}

std::string knowledge_query(const Context& context) {
  const Draft& draft = context.draft;
  Dice& dice = context.dice();
  const bool knows_context = draft.context.empty() || context.in_attempt;
  const auto ask = [&](const std::vector<Signature>& subjects, const std::string& query, const std::string& rest) {
    return with_ref(context, dice.pick(subjects), true, [&](const std::string& ref) {
      return fill("($($$)", {query, ref, rest});
    });
  };
  const auto status = [&](const std::vector<Signature>& subjects, const std::string& base) {
    return ask(subjects, base,
               dice.word({") == positive", ") == positive", ") != positive", ") == negative", ") == both",
                          ") == neither", ") != neither", ") in {positive, both}"}));
  };
  const auto items = [&] { return dice.chance(70) ? draft.items : draft.meant; };
  return dice.one_of({
      {context.sees_spec ? 4 : 0, [&] { return status(draft.universe, "universal"); }},
      {context.sees_spec ? 3 : 0, [&] { return status(items(), "source"); }},
      {knows_context ? 3 : 0, [&] { return status(items(), "effective"); }},
      {context.sees_spec && knows_context ? 3 : 0, [&] { return ask(draft.meant, "reliable", ")"); }},
      {context.in_attempt ? 8 : 0, [&] { return ask(draft.meant, "diagnosed", fill(", $)", {diagnostic(dice)})); }},
  });
}

std::string reliance_failure(const Context& context, const Signature& claim) {
  return fill("reliance_failure $ as $", {apply(context, claim, 0), diagnostic(context.dice())});
}

std::string theorem_probe(Draft& draft, bool has_orchestrator) {
  const Signature item = draft.dice.pick(draft.items);
  std::string tests;
  for (const Meaning& meaning : draft.meanings) {
    if (meaning.item.name != item.name) continue;
    const std::string failure =
        fill("(effective($) == positive and $ and not reliable($))", {meaning.claim, meaning.asserted, meaning.claim});
    const std::string first = fill("if theorem == 1 and not ($ iff $) { accept }",
                                   {failure, any_diagnosed(meaning.claim, direct_diagnostics)});
    const std::string second = fill("if theorem == 2 and not ($ implies $) { accept }",
                                    {any_diagnosed(meaning.claim, history_diagnostics), failure});
    tests += fill("    $\n    $\n", {in_loops(meaning.loops, first), in_loops(meaning.loops, second)});
  }
  const Names params = blind_context(draft).reading({{"theorem", range_sort(1, 2)}}).reading(item.params).names;
  return fill(
      "neural prober { infer Probe$ }\n"
      "$"
      "spec { claim Never  policy Probe { says $  requires Never } }\n"
      "safeguard {\n  check Probe {\n$    reject missing_claim Never\n  }\n}\n"
      "invariant theorem_1: not seen(Probe(theorem: 1))\n"
      "invariant theorem_2: not seen(Probe(theorem: 2))\n",
      {declare(params), has_orchestrator ? "orchestrator { call Probe }\n" : "", with_params(item), tests});
}

}  // namespace orcheck::random
