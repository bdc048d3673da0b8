// The operators and built-in functions of `cat`, and the kinds that they ask of their operands.

#include <fmt/core.h>

#include "frontend/cat/evaluator.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {
namespace {

using Op = CatNode::Op;
using Sort = CatValue::Sort;

constexpr int most_steps = 1'000'000;
constexpr int deepest_expansion = 1000;

bool is_empty(const CatValue& value) { return value.sort == Sort::empty_set || value.sort == Sort::empty_relation; }
bool is_callable(const CatValue& value) { return value.sort == Sort::function || value.sort == Sort::builtin; }

}  // namespace

CatEvaluator::Step::Step(CatEvaluator& evaluator, const Location& place) : evaluator_(evaluator) {
  if (++evaluator.steps_ > most_steps) {
    fail_at_limit(evaluator.diagnostics_, place, "the cat files take too long to expand: the limit is 1,000,000 steps");
  }
  if (++evaluator.depth_ > deepest_expansion) {
    fail_at_limit(evaluator.diagnostics_, place,
                  "this is nested too deeply, with all that it calls: the limit is 1,000 levels");
  }
}

int CatEvaluator::node_of(const CatValue& value, const CatTree& written, std::optional<Kind> wanted,
                          std::string_view user) {
  if (is_empty(value)) {
    const Kind own = value.sort == Sort::empty_set ? Kind::set : Kind::relation;
    return graph_.apply(Op::nothing, wanted.value_or(own), {}, written.location);
  }
  const bool is_node = value.sort == Sort::node;
  if (is_node && (!wanted || graph_.unify(graph_.kind_of(value.index), *wanted))) return value.index;

  const std::string_view needed = wanted == Kind::set        ? "a set"
                                  : wanted == Kind::relation ? "a relation"
                                                             : "a set or a relation";
  const std::string_view found = is_node                     ? (wanted == Kind::set ? "a relation" : "a set")
                                 : value.sort == Sort::tuple ? "a list of arguments"
                                 : is_callable(value)        ? "a function"
                                                             : "a procedure";
  diagnostics_.fail(written.location,
                    fmt::format("{} needs {}, but {} is {}", user, needed, quote(written.location), found),
                    !is_node              ? ""
                    : wanted == Kind::set ? "'domain(r)' and 'range(r)' are the sets at the ends of a relation"
                                          : "'[S]' is the identity relation on a set");
}

int CatEvaluator::operand(const CatTree& tree, CatScope scope, std::optional<Kind> wanted, std::string_view user) {
  return node_of(evaluate(tree, scope), tree, wanted, user);
}

CatValue CatEvaluator::evaluate(const CatTree& tree, CatScope scope) {
  const Step step(*this, tree.location);
  switch (tree.kind) {
    case CatSyntax::name: return look_up(tree, scope);
    case CatSyntax::literal:
      if (tree.text == "_") return node_value(all_events(tree.location));
      return {tree.text == "0" ? Sort::empty_relation : Sort::empty_set};
    case CatSyntax::tuple: {
      std::vector<CatValue> members;
      for (const CatTree& member : tree.children) members.push_back(evaluate(member, scope));
      if (members.size() == 1) return members[0];
      tuples_.push_back(std::move(members));
      return {Sort::tuple, static_cast<int>(tuples_.size()) - 1};
    }
    case CatSyntax::identity:
      return node_value(
          graph_.apply(Op::identity, Kind::relation, {operand(tree[0], scope, Kind::set, "'[...]'")}, tree.location));
    case CatSyntax::complement: {
      const int inner = operand(tree[0], scope, std::nullopt, "'~'");
      return node_value(graph_.apply(Op::complement, graph_.kind_of(inner), {inner}, tree.location));
    }
    case CatSyntax::product: {
      const int left = operand(tree[0], scope, Kind::set, "the product '*'");
      const int right = operand(tree[1], scope, Kind::set, "the product '*'");
      return node_value(graph_.apply(Op::product, Kind::relation, {left, right}, tree.location));
    }
    case CatSyntax::application: return application(tree, scope);
    case CatSyntax::postfix: return postfix(tree, scope);
    case CatSyntax::sequence: return sequence(tree, scope);
    case CatSyntax::let_in: return evaluate(tree[1], bind_all(tree[0], scope));
    case CatSyntax::intersection:
    case CatSyntax::difference:
    case CatSyntax::alternatives: return set_operation(tree, scope);
    default: throw InternalFault("the parser gave an expression of an unknown kind");
  }
}

CatValue CatEvaluator::application(const CatTree& tree, CatScope scope) {
  CatValue value = evaluate(tree[0], scope);
  for (std::size_t i = 1; i < tree.children.size(); ++i) {
    if (!is_callable(value)) {
      const Location callee = spanning(tree.location, tree[i - 1].location);
      std::string hint = did_you_mean(tree[i].text, cat_statement_words());
      if (tree[i].text == "AS" || tree[i].text == "As") hint = "did you mean 'as'?";
      diagnostics_.fail(
          tree[i].location,
          fmt::format("{} is not a function, so {} cannot follow it", quote(callee), quote(tree[i].location)),
          hint.empty() ? "put an operator such as ';' between them" : hint);
    }
    const CatValue argument = evaluate(tree[i], scope);
    const Location call = spanning(tree.location, tree[i].location);
    value = value.sort == Sort::builtin ? builtin(value.tree->text, argument, tree[i], call)
                                        : evaluate(value.tree->last(), bind_params(value, argument, call));
  }
  return value;
}

CatValue CatEvaluator::builtin(std::string_view name, const CatValue& argument, const CatTree& written,
                               const Location& call) {
  const auto relation = [&](Op op, std::vector<int> args) {
    return graph_.apply(op, Kind::relation, std::move(args), call);
  };
  const bool takes_set = name == "toid" || name == "fencerel";
  const int given =
      node_of(argument, written.children.size() == 1 && written.kind == CatSyntax::tuple ? written[0] : written,
              takes_set ? Kind::set : Kind::relation, one_of({name}));
  if (name == "toid") return node_value(relation(Op::identity, {given}));
  if (name == "singlestep") return node_value(relation(Op::subtract, {given, relation(Op::sequence, {given, given})}));
  if (name == "fencerel") {
    const int before_fence = relation(Op::intersect, {earlier(call), relation(Op::product, {all_events(call), given})});
    return node_value(relation(Op::sequence, {before_fence, earlier(call)}));
  }
  return node_value(graph_.apply(name == "domain" ? Op::domain : Op::range, Kind::set, {given}, call));
}

CatValue CatEvaluator::postfix(const CatTree& tree, CatScope scope) {
  int node = operand(tree[0], scope, Kind::relation, quote(tree[1].location));
  for (const CatTree& sign : std::span(tree.children).subspan(1)) {
    const Location place = spanning(tree.location, sign.location);
    if (sign.text != "?")
      node = graph_.apply(sign.text == "^" ? Op::inverse : Op::closure, Kind::relation, {node}, place);
    if (sign.text == "?" || sign.text == "*")
      node = graph_.apply(Op::unite, Kind::relation, {node, identity(place)}, place);
  }
  return node_value(node);
}

CatValue CatEvaluator::sequence(const CatTree& tree, CatScope scope) {
  std::vector<int> nodes;
  for (const CatTree& each : tree.children) nodes.push_back(operand(each, scope, Kind::relation, "';'"));
  int rest = nodes.back();
  for (std::size_t i = nodes.size() - 1; i-- > 0;) {
    rest = graph_.apply(Op::sequence, Kind::relation, {nodes[i], rest}, spanning(tree[i].location, tree.location));
  }
  return node_value(rest);
}

/// `|`, `&` or `\`.
CatValue CatEvaluator::set_operation(const CatTree& tree, CatScope scope) {
  const Op op = tree.kind == CatSyntax::alternatives   ? Op::unite
                : tree.kind == CatSyntax::intersection ? Op::intersect
                                                       : Op::subtract;
  const std::string_view sign = op == Op::unite ? "'|'" : op == Op::intersect ? "'&'" : "'\\'";
  std::vector<CatValue> values;
  std::optional<int> first_node;
  for (const CatTree& each : tree.children) {
    values.push_back(evaluate(each, scope));
    if (is_empty(values.back())) continue;
    const std::optional<Kind> wanted = first_node ? std::optional(graph_.kind_of(*first_node)) : std::nullopt;
    const int node =
        node_of(values.back(), each, wanted, first_node ? fmt::format("to go with what is before it, {}", sign) : sign);
    if (!first_node) first_node = node;
  }
  if (!first_node) return values[0];
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = node_value(node_of(values[i], tree[i], graph_.kind_of(*first_node), sign));
  }

  const Kind kind = graph_.kind_of(*first_node);
  const std::size_t count = values.size();
  int result = values[op == Op::subtract ? 0 : count - 1].index;
  for (std::size_t left = 1, right = count - 2; left < count; ++left, --right) {
    result = op == Op::subtract
                 ? graph_.apply(op, kind, {result, values[left].index}, spanning(tree.location, tree[left].location))
                 : graph_.apply(op, kind, {values[right].index, result}, spanning(tree[right].location, tree.location));
  }
  return node_value(result);
}

}  // namespace orcheck::frontend
