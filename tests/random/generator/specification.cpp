#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

/// A line of a policy, and the statements by which a `check` would enforce it.
struct Line {
  std::string clause;
  std::string check;
  std::string name;
};

Context spec_context(Draft& draft) {
  Context context = world_context(draft);
  context.sees_spec = true;
  return context;
}

Context attempt_context(Draft& draft, const Names& fields) {
  Context context = spec_context(draft).reading(fields);
  context.in_attempt = true;
  return context;
}

std::vector<Signature> nameable(const Context& context, const std::vector<Signature>& subjects) {
  return filter(subjects, [&](const Signature& subject) { return can_write(context, subject.params); });
}

std::string blame(const Context& context) { return context.dice().chance(35) ? " by " + pattern(context) : ""; }

Line guarded(const Context& context, Line line) {
  if (!context.dice().chance(25)) return line;
  const std::string guard = condition(context, 0);
  return {line.clause + " when " + guard, fill("if $ { $ }", {guard, line.check})};
}

Line requirement(const Context& context, const Signature& claim) {
  const std::string ref = apply(context.without_queries(), claim, 0);
  return guarded(context, {"requires " + ref,
                           fill("if not reliable($) { reject missing_claim $ } if stale($) { reject stale_witness $$ }",
                                {ref, ref, ref, ref, blame(context)})});
}

Line need(const Context& context, const Signature& authority) {
  const std::string ref = apply(context.without_queries(), authority, 0);
  return guarded(context, {"needs " + ref, fill("if not granted($) { reject missing_authority $ }", {ref, ref})});
}

Line writes(const Context& context) {
  std::vector<std::string> places;
  for (const Name& variable : context.draft.world) {
    if (context.dice().chance(35)) continue;
    places.push_back(variable.text);
    for (const Sort& key : variable.keys) {
      if (!can_write(context, key) || context.dice().chance(25)) break;
      places.back() += fill("[$]", {fitting(context, key, 0)});
    }
  }
  return {"writes " + (places.empty() ? "nothing" : join(places, ", "))};
}

Line named_condition(const Context& context, const std::string& keyword) {
  const std::string holds = condition(keyword == "permits" ? context.primed(context.draft.world) : context, 1);
  if (keyword != "provided" && context.dice().chance(40)) {
    return {keyword + " " + holds,
            keyword == "permits" ? fill("if not $ { reject forbidden_actuation }", {holds}) : ""};
  }
  const std::string name = context.draft.fresh("c");
  return {fill("$ $: $", {keyword, name, holds}), fill("if not $ { reject unmet $ }", {holds, name}), name};
}

Line policy_line(const Context& context, bool may_loop) {
  Draft& draft = context.draft;
  Dice& dice = draft.dice;
  const auto claims = nameable(context, draft.claims);
  const auto authorities = nameable(context, draft.authorities);
  if (may_loop && dice.chance(15)) {
    const Name bound = bound_name(draft);
    const Line line = policy_line(context.reading({bound}), false);
    return {in_loops({bound}, line.clause), in_loops({bound}, line.check), line.name};
  }
  if (!claims.empty() && dice.chance(40)) return requirement(context, dice.pick(claims));
  if (!authorities.empty() && dice.chance(35)) return need(context, dice.pick(authorities));
  if (dice.chance(25)) return writes(context);
  if (dice.chance(80)) return named_condition(context, dice.word({"allow", "allow", "permits", "provided"}));
  const std::string part = dice.word({"witnesses_ok", "authority_ok", "actuation_ok"});
  return {part + " " + condition(part == "actuation_ok" ? context.primed(draft.world) : context, 1)};
}

std::string reason(const Context& context, const std::vector<std::string>& clause_names) {
  Dice& dice = context.dice();
  const auto claims = nameable(context, context.draft.claims);
  const auto authorities = nameable(context, context.draft.authorities);
  const auto meant = nameable(context, context.draft.meant);
  return dice.one_of({
      {meant.empty() ? 1 : 5, [] { return "invalid_message"; }},
      {meant.empty() ? 0 : 10, [&] { return reliance_failure(context, dice.pick(meant)); }},
      {3, [] { return "forbidden_actuation"; }},
      {clause_names.empty() ? 0 : 4, [&] { return "unmet " + dice.pick(clause_names); }},
      {claims.empty() ? 0 : 3, [&] { return "missing_claim " + apply(context, dice.pick(claims), 0); }},
      {claims.empty() ? 0 : 4,
       [&] {
         return fill("stale_witness $$", {apply(context, dice.pick(claims), 0), blame(context)});
       }},
      {authorities.empty() ? 0 : 3, [&] { return "missing_authority " + apply(context, dice.pick(authorities), 0); }},
  });
}

/// Mostly the policy's own tests, so that a mistake in it is rare and takes some steps to show.
std::string check(Draft& draft, const DraftEvent& operation) {
  Dice& dice = draft.dice;
  const Context context =
      attempt_context(draft, operation.fields()).reading(draft.context).reading(draft.safeguard).primed(draft.world);
  std::vector<std::string> lines;
  for (const std::string& faithful : operation.faithful_checks) {
    if (dice.chance(85)) lines.push_back(faithful);
  }
  while (dice.chance(30)) {
    const std::string line =
        fill("if $ { $ }",
             {condition(context, 1), dice.chance(25) ? "accept" : "reject " + reason(context, operation.clause_names)});
    lines.insert(lines.begin() + dice.between(0, std::ssize(lines)), line);
  }
  lines.push_back(dice.chance(80) ? "accept" : fill("if $ { accept }", {condition(context, 1)}));
  return fill("  check $ {\n    $\n  }\n", {operation.name, join(lines, "\n    ")});
}

}  // namespace

std::string claims_and_authorities(Draft& draft) {
  Dice& dice = draft.dice;
  std::string text;
  for (int percent = 65; dice.chance(percent); percent = 20) {
    const Signature claim{draft.fresh("Claim"), draft.params(1)};
    text +=
        fill("  claim $$ { $witnessed by $$ }\n",
             {claim.name, declare(claim.params),
              dice.chance(50) ? fill("holds when $  ", {condition(world_context(draft).reading(claim.params), 0)}) : "",
              plain_pattern(draft, claim.params),
              dice.chance(75) ? "  invalidated by " + plain_pattern(draft, claim.params) : ""});
    draft.claims.push_back(claim);
  }
  if (dice.chance(50)) {
    const Signature authority{draft.fresh("May"), draft.params(2)};
    const auto by = [&] { return "by " + plain_pattern(draft, authority.params); };
    text +=
        fill("  authority $$ { granted $ }\n",
             {authority.name, declare(authority.params),
              dice.one_of({{1, [&] { return "when " + condition(world_context(draft).reading(authority.params), 1); }},
                           {1, by},
                           {2, [&] {
                              return fill("$ revoked $", {by(), by()});
                            }}})});
    draft.authorities.push_back(authority);
  }
  return text.empty() ? "" : fill("spec {\n$}\n", {text});
}

std::string policies(Draft& draft) {
  Dice& dice = draft.dice;
  std::string text;
  for (const DraftEvent& operation : draft.operations()) {
    const DraftEvent other = dice.pick(draft.operations());
    for (int percent = 80; dice.chance(percent); percent = 20) {
      const bool is_list = other.name != operation.name && dice.chance(20);
      const Context context =
          attempt_context(draft, is_list ? common_names(operation.fields(), other.fields()) : operation.fields());
      text += fill("  policy $$ {\n", {operation.name, is_list ? ", " + other.name : ""});
      for (auto left = dice.between(1, 3); left > 0; --left) {
        const Line line = policy_line(context, true);
        text += fill("    $\n", {line.clause});
        for (DraftEvent& event : draft.events) {
          if (event.name != operation.name && !(is_list && event.name == other.name)) continue;
          event.faithful_checks.push_back(line.check);
          if (!line.name.empty()) event.clause_names.push_back(line.name);
        }
      }
      text += "  }\n";
    }
  }
  return text.empty() ? "" : fill("spec {\n$}\n", {text});
}

std::string safeguard(Draft& draft) {
  std::string text = handlers(spec_context(draft).writing(draft.safeguard), draft.safeguard.empty() ? 0 : 3);
  auto operations = draft.operations();
  if (operations.size() == 2 && draft.dice.chance(15)) {
    const Names fields = common_names(operations[0].fields(), operations[1].fields());
    operations = {DraftEvent{{operations[0].name + ", " + operations[1].name, fields}}};
  }
  for (const DraftEvent& operation : operations) {
    if (draft.dice.chance(80)) text += check(draft, operation);
  }
  return fill("safeguard {\n$}\n", {text});
}

}  // namespace orcheck::random
