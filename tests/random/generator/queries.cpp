#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

std::string test(const Context& context, const Name& field, const std::function<std::string()>& write_operand) {
  Dice& dice = context.dice();
  const bool in_scope = !common_names({field}, context.names).empty();
  if (in_scope && dice.chance(40)) return field.text;
  const std::string operand = write_operand();
  // `!= none` in the tests of a call would narrow the field without the context knowing of it.
  if (operand == "none" || dice.chance(35)) return fill("$: $", {field.text, operand});
  std::vector<std::string> signs{"==", "!="};
  if (field.sort.is_set() || field.sort.is(Sort::Kind::integer)) signs.insert(signs.end(), {"<=", ">="});
  if (field.sort.is(Sort::Kind::integer)) signs.insert(signs.end(), {"<", ">"});
  return fill(".$ $ $", {field.text, dice.pick(signs), operand});
}

std::string since(const Context& context) { return context.dice().chance(40) ? " since " + pattern(context) : ""; }

/// `f of P since Q`, where each alternative of `P` has the field.
std::string field_of_pattern(const Context& context, const Name& field) {
  const auto events = filter(context.draft.events,
                             [&](const DraftEvent& event) { return !common_names({field}, event.fields()).empty(); });
  const auto alternative = [&] {
    const DraftEvent event = context.dice().pick(events);
    return match(context, event.name, event.fields());
  };
  return fill("$ of $$$",
              {field.text, alternative(), context.dice().chance(25) ? " | " + alternative() : "", since(context)});
}

Names all_fields(const Context& context, const std::function<bool(const Sort&)>& wanted) {
  Names fields;
  for (const DraftEvent& event : context.draft.events) {
    for (const Name& field : event.fields()) {
      if (wanted(field.sort)) fields.push_back(field);
    }
  }
  return fields;
}

std::string last(const Context& context, const Name& field) {
  return fill("last($ else $)", {field_of_pattern(context, field), alike(context.without_queries(), field.sort, 0)});
}

std::string count(const Context& context) { return fill("count($$)", {pattern(context), since(context)}); }

std::string ask(const Context& context, const std::string& query, const std::vector<Signature>& subjects) {
  return fill("$($)", {query, apply(context.without_queries(), context.dice().pick(subjects), 0)});
}

}  // namespace

std::string match(const Context& context, const std::string& event, const Names& fields) {
  const Context plain = context.without_queries();
  Dice& dice = context.dice();
  std::vector<std::string> tests;
  for (const Name& field : fields) {
    for (int percent = 55; can_write(plain, field.sort) && dice.chance(percent); percent = 8) {
      const Names sets =
          filter(readable(plain), [&](const Name& name) { return comparable(name.sort, set_of(field.sort)); });
      const Names wide = filter(readable(plain), [&](const Name& name) {
        return name.sort.is_wide() && name.sort.lo == 0 && comparable(name.sort, field.sort);
      });
      if (!wide.empty() && dice.chance(70)) {
        tests.push_back(test(plain, field, [&] { return read(plain, dice.pick(wide), 0); }));
      } else if (!field.sort.is_set() && !sets.empty() && dice.chance(50)) {
        tests.push_back(fill(".$ $ $", {field.text, dice.word({"in", "not in"}), read(plain, dice.pick(sets), 0)}));
      } else if (!field.sort.is_set() && !field.sort.is_wide() && dice.chance(12)) {
        tests.push_back(
            fill(".$ $ $", {field.text, dice.word({"in", "not in"}), fitting(plain, set_of(field.sort), 0)}));
      } else {
        tests.push_back(test(plain, field, [&] { return alike(plain, field.sort, dice.chance(20) ? 1 : 0); }));
      }
    }
  }
  return with_arguments(event, tests);
}

std::string plain_pattern(Draft& draft, const Names& params) {
  const Context context = blind_context(draft).reading(params);
  std::vector<std::string> alternatives;
  do {
    const DraftEvent event = draft.dice.pick(draft.events);
    std::vector<std::string> tests;
    for (const Name& field : event.fields()) {
      const Names operands = filter(params, [&](const Name& param) { return comparable(param.sort, field.sort); });
      if (!operands.empty() && draft.dice.chance(85)) {
        tests.push_back(test(context, field, [&] { return draft.dice.pick(operands).text; }));
      } else if (can_write(blind_context(draft), field.sort) && draft.dice.chance(30)) {
        tests.push_back(test(context, field, [&] { return literal(draft.dice, field.sort); }));
      }
    }
    alternatives.push_back(with_arguments(event.name, tests));
  } while (draft.dice.chance(20));
  return join(alternatives, " | ");
}

std::string pattern(const Context& context) {
  Dice& dice = context.dice();
  std::vector<std::string> alternatives;
  do {
    const DraftEvent event = dice.pick(context.draft.events);
    const bool is_group = !context.draft.event_groups.empty() && dice.chance(30);
    alternatives.push_back(is_group ? dice.pick(context.draft.event_groups)
                                    : match(context, event.name, event.fields()));
  } while (dice.chance(15));
  return join(alternatives, " | ");
}

std::string boolean_query(const Context& context) {
  Dice& dice = context.dice();
  const auto can_ask = [&](const Signature& subject) { return can_write(context, subject.params); };
  const auto claims = filter(context.draft.claims, can_ask);
  const auto authorities = filter(context.draft.authorities, can_ask);
  const Names fields = all_fields(context, [&](const Sort& sort) { return can_write(context, sort); });
  const bool sees_reliable = context.sees_spec && (context.draft.context.empty() || context.in_attempt);
  const auto sign = [&] { return dice.word({"==", "!=", "<", "<=", ">", ">="}); };
  return dice.one_of({
      {12,
       [&] {
         return fill("seen($$)", {pattern(context), since(context)});
       }},
      {3, [&] { return fill("just($)", {pattern(context)}); }},
      {7,
       [&] {
         return fill("($ $ $)", {integer_query(context), sign(), integer(context.without_queries(), 0)});
       }},
      {1,
       [&] {
         return fill("($ $ $)", {count(context), sign(), count(context)});
       }},
      {fields.empty() ? 0 : 4,
       [&] {
         const Name field = dice.pick(fields);
         return fill("($ $ $)", {last(context, field), dice.word({"==", "!="}),
                                 fitting(context.without_queries(), field.sort, 0)});
       }},
      {claims.empty() ? 0 : 5,
       [&] {
         return ask(context, dice.word({"current", "stale"}), claims);
       }},
      {claims.empty() || !sees_reliable ? 0 : 3, [&] { return ask(context, "reliable", claims); }},
      {authorities.empty() || !context.sees_spec ? 0 : 4, [&] { return ask(context, "granted", authorities); }},
  });
}

std::string integer_query(const Context& context) {
  Dice& dice = context.dice();
  const Names fields = all_fields(context, [](const Sort& sort) { return sort.is(Sort::Kind::integer); });
  return dice.one_of({
      {4, [&] { return count(context); }},
      {fields.empty() ? 0 : 3, [&] { return fill("sum($)", {field_of_pattern(context, dice.pick(fields))}); }},
      {fields.empty() ? 0 : 2, [&] { return last(context, dice.pick(fields)); }},
  });
}

}  // namespace orcheck::random
