#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

enum class Shape { set, relation };

struct CatName {
  std::string text;
  Shape shape = Shape::set;
  std::vector<Shape> params;  ///< Of a function.
};
using CatNames = std::vector<CatName>;

/// What may be written at one place of a `cat` file.
struct CatScope {
  Draft& draft;
  CatNames names;
  /// The names that a `let rec` is defining. They may be read only under an even number of negations.
  CatNames recursive;
  bool is_negated = false;

  CatScope negated() const { return {draft, names, recursive, !is_negated}; }
  CatScope without_recursion() const { return {draft, names}; }
  CatScope with(const CatNames& more) const {
    CatScope wider = *this;
    wider.names.insert(wider.names.end(), more.begin(), more.end());
    return wider;
  }
};

std::string expression(const CatScope& scope, Shape shape, int depth);

Shape any_shape(Dice& dice) { return dice.chance(40) ? Shape::set : Shape::relation; }

CatName fresh_name(Draft& draft, Shape shape) { return {draft.fresh(draft.dice.word({"n", "n-", "n.", "_n"})), shape}; }

std::string atom(const CatScope& scope, Shape shape) {
  Dice& dice = scope.draft.dice;
  const auto is_fit = [&](const CatName& name) { return name.shape == shape && name.params.empty(); };
  const CatNames recursive = filter(scope.recursive, is_fit);
  const CatNames names = filter(scope.names, is_fit);
  const bool is_set = shape == Shape::set;
  return dice.one_of({
      {recursive.empty() || scope.is_negated ? 0 : 25, [&] { return dice.pick(recursive).text; }},
      {names.empty() ? 0 : 14, [&] { return dice.pick(names).text; }},
      {names.empty() ? 0 : 10, [&] { return names.back().text; }},
      {is_set ? 5 : 0,
       [&] {
         return dice.word({"_", "user", "world", "system", "system", "read", "write", "infer"});
       }},
      {is_set ? 0 : 18,
       [&] {
         return dice.word({"po", "po", "po", "po", "id"});
       }},
      {1,
       [&] {
         return is_set ? dice.word({"{}", "emptyset"}) : "0";
       }},
  });
}

std::string arguments(const CatScope& scope, const std::vector<Shape>& params, int depth) {
  std::vector<std::string> parts;
  for (const Shape param : params) parts.push_back(expression(scope.without_recursion(), param, depth));
  return fill("($)", {join(parts, ", ")});
}

/// The bindings of a `let rec`. Each has a seed, or mostly so, and a step that reads one of the names.
std::string recursion(const CatScope& outside, const CatNames& bound, int depth) {
  Dice& dice = outside.draft.dice;
  const CatScope scope{outside.draft, outside.names, bound};
  std::vector<std::string> bindings;
  for (const CatName& name : bound) {
    const CatName from = dice.pick(bound);
    const std::string pairs = from.shape == Shape::set ? fill("[$]", {from.text}) : from.text;
    const std::string step = expression(scope, Shape::relation, depth);
    const std::string longer = dice.chance(50) ? fill("($ ; $)", {pairs, step}) : fill("($ ; $)", {step, pairs});
    const std::string grown = name.shape == Shape::set ? dice.word({"range", "domain"}) + longer : longer;
    bindings.push_back(
        fill("$ = $ $ $", {name.text, expression(scope, name.shape, depth), dice.chance(90) ? "|" : "&", grown}));
  }
  return "let rec " + join(bindings, "\n  and ");
}

std::string local_binding(const CatScope& scope, Shape shape, int depth) {
  const CatName name = fresh_name(scope.draft, any_shape(scope.draft.dice));
  const std::string binding =
      scope.draft.dice.chance(25)
          ? recursion(scope, {name}, 0)
          : fill("let $ = $", {name.text, expression(scope.without_recursion(), name.shape, depth)});
  return fill("($ in $)", {binding, expression(scope.with({name}), shape, depth)});
}

std::string expression(const CatScope& scope, Shape shape, int depth) {
  Dice& dice = scope.draft.dice;
  if (depth <= 0) return atom(scope, shape);
  const auto part = [&](Shape of) { return expression(scope, of, depth - (dice.chance(65) ? 1 : 2)); };
  const auto negated = [&] { return expression(scope.negated(), shape, depth - 1); };
  const CatNames functions =
      filter(scope.names, [&](const CatName& name) { return name.shape == shape && !name.params.empty(); });
  const int of_sets = shape == Shape::set ? 1 : 0;
  const int of_relations = 1 - of_sets;
  return dice.one_of({
      {12,
       [&] {
         return fill("($ $ $)", {part(shape), dice.word({"|", "&", "&"}), part(shape)});
       }},
      {6,
       [&] {
         return fill("($ \\ $)", {part(shape), negated()});
       }},
      {2, [&] { return fill("(~$)", {negated()}); }},
      {2, [&] { return local_binding(scope, shape, depth - 1); }},
      {functions.empty() ? 0 : 12,
       [&] {
         const CatName function = dice.pick(functions);
         return fill("($ $)", {function.text, arguments(scope, function.params, depth - 1)});
       }},
      {12 * of_sets,
       [&] {
         return fill("$($)", {dice.word({"domain", "range"}), part(Shape::relation)});
       }},
      {10 * of_relations,
       [&] {
         return fill("($ ; $)", {part(shape), part(shape)});
       }},
      {6 * of_relations,
       [&] {
         return fill("([$] ; $ ; [$])", {part(Shape::set), part(shape), part(Shape::set)});
       }},
      {4 * of_relations,
       [&] {
         return fill("($ * $)", {part(Shape::set), part(Shape::set)});
       }},
      {10 * of_relations,
       [&] {
         return fill("($$)", {part(shape), dice.word({"*", "+", "+", "?", "^-1", "^-1"})});
       }},
      {4 * of_relations,
       [&] {
         return fill(dice.word({"[$]", "toid($)", "fencerel($)", "fencerel($)"}), {part(Shape::set)});
       }},
      {2 * of_relations, [&] { return "singlestep" + arguments(scope, {shape}, depth - 1); }},
  });
}

std::string test(const CatScope& scope) {
  Dice& dice = scope.draft.dice;
  const auto operation = [&] { return dice.pick(scope.draft.operations()).name; };
  const auto set = [&](int depth) { return expression(scope, Shape::set, depth); };
  const auto relation = [&](int depth) { return expression(scope, Shape::relation, depth); };
  const std::string sign = dice.chance(15) ? "~" : "";
  // Half of the forms hold of short traces, as a check that is broken at once tests little.
  return sign + dice.one_of({
                    {2, [&] { return "empty " + set(2); }},
                    {2, [&] { return "empty " + relation(2); }},
                    {2,
                     [&] {
                       return fill("$ $", {dice.word({"irreflexive", "acyclic"}), relation(2)});
                     }},
                    {2,
                     [&] {
                       return fill("empty $ \\ $", {operation(), set(1)});
                     }},
                    {3,
                     [&] {
                       return fill("empty ($ & po) ; $ ; [$]", {relation(1), relation(1), operation()});
                     }},
                    {1, [&] { return fill("irreflexive po ; $", {relation(2)}); }},
                    {3,
                     [&] {
                       return fill("acyclic ($ & po) | ($ \\ id)", {relation(1), relation(1)});
                     }},
                });
}

CatNames parameters(Draft& draft) {
  CatNames params{fresh_name(draft, any_shape(draft.dice))};
  if (draft.dice.chance(40)) params.push_back(fresh_name(draft, any_shape(draft.dice)));
  return params;
}

std::string listed(const CatNames& params) {
  std::vector<std::string> parts;
  for (const CatName& param : params) parts.push_back(param.text);
  return fill("($)", {join(parts, ", ")});
}

std::vector<Shape> shapes_of(const CatNames& params) {
  std::vector<Shape> shapes;
  for (const CatName& param : params) shapes.push_back(param.shape);
  return shapes;
}

/// Adds what it defines to the scope.
std::string definition(CatScope& scope) {
  Draft& draft = scope.draft;
  Dice& dice = draft.dice;
  CatNames bound{fresh_name(draft, any_shape(dice))};
  const std::string text = dice.one_of({
      {4,
       [&] {
         return fill("let $ = $", {bound[0].text, expression(scope, bound[0].shape, 2)});
       }},
      {1,
       [&] {
         bound[0] = dice.pick(filter(scope.names, [](const CatName& name) { return name.params.empty(); }));
         bound.push_back(fresh_name(draft, any_shape(dice)));
         return fill("let $ = $ and $ = $", {bound[0].text, expression(scope, bound[0].shape, 1), bound[1].text,
                                             expression(scope, bound[1].shape, 1)});
       }},
      {3,
       [&] {
         const CatNames params = parameters(draft);
         bound[0].params = shapes_of(params);
         return fill("let $ $ = $",
                     {bound[0].text, params.size() == 1 && dice.chance(50) ? params[0].text : listed(params),
                      expression(scope.with(params), bound[0].shape, 2)});
       }},
      {5,
       [&] {
         if (dice.chance(35)) bound.push_back(fresh_name(draft, any_shape(dice)));
         return recursion(scope, bound, 1);
       }},
  });
  scope.names.insert(scope.names.end(), bound.begin(), bound.end());
  return text + "\n";
}

std::string check(const CatScope& scope) {
  Draft& draft = scope.draft;
  const auto name = [&] { return draft.dice.chance(60) ? " as " + draft.fresh("check-") : ""; };
  if (draft.dice.chance(80)) return fill("$$\n", {test(scope), name()});
  const CatNames params = parameters(draft);
  const std::string procedure = draft.fresh("proc");
  std::string text = fill("procedure $$ =\n  $\nend\n", {procedure, listed(params), test(scope.with(params))});
  for (int percent = 100; draft.dice.chance(percent); percent /= 4) {
    text += fill("call $$$\n", {procedure, arguments(scope, shapes_of(params), 1), name()});
  }
  return text;
}

std::string relation(Draft& draft, const std::string& name) {
  Names fields;
  const auto side = [&](const std::string& variable) {
    const DraftEvent event = draft.dice.pick(draft.events);
    for (const Name& field : event.fields()) fields.push_back({variable + "." + field.text, field.sort});
    return variable + ": " + event.name;
  };
  const auto holds = [&] { return fields.empty() ? "true" : condition(blind_context(draft).reading(fields), 1); };
  return fill("  relation $($, $) = $\n", {name, side("a"), side("b"), holds()});
}

}  // namespace

std::string cat(Draft& draft, std::map<std::string, std::string>& files) {
  Dice& dice = draft.dice;
  CatScope scope{draft};
  for (const std::string& name : draft.components) scope.names.push_back({name});
  for (const std::string& name : draft.event_groups) scope.names.push_back({name});
  for (const DraftEvent& event : draft.events) {
    scope.names.push_back({event.name});
    for (const Name& field : event.fields()) scope.names.push_back({"same_" + field.text, Shape::relation});
  }
  std::string declarations = "  cat \"main.cat\"\n";
  for (int percent = 60; dice.chance(percent); percent = 35) {
    scope.names.push_back({draft.fresh("rel"), Shape::relation});
    declarations += relation(draft, scope.names.back().text);
  }

  std::string text = dice.word({"", "", "\"Random\"\n", "(* a (* nested *) comment *)\n"});
  if (dice.chance(12)) {
    files["part.cat"] = definition(scope);
    text += "include \"part.cat\"\n";
  }
  for (auto left = dice.between(0, 2); left > 0; --left) text += definition(scope);
  for (int percent = 92; dice.chance(percent); percent = 15) text += check(scope);
  for (int percent = 45; dice.chance(percent); percent = 20) {
    const std::string fires = dice.chance(60) ? "~empty " + expression(scope, any_shape(dice), 2) : test(scope);
    text += fill("flag $ as $-fires\n", {fires, draft.fresh("flag")});
  }
  if (dice.chance(10)) text += dice.word({"show po\n", "show po\nunshow po\n"});
  files["main.cat"] = text;
  return fill("spec {\n$}\n", {declarations});
}

}  // namespace orcheck::random
