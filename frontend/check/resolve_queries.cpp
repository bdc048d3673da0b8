// Built-in functions, queries on the trace, and patterns.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "interpret/evaluate.hpp"
#include "model/cells.hpp"
#include "model/spelling.hpp"

namespace orcheck::frontend {
namespace {

using Op = Expr::Op;
using Kind = Global::Kind;

constexpr std::size_t most_alternatives = 100'000;

const auto reason_names = names_up_to(ReasonKind::unmet);

}  // namespace

bool has_line(const Node& declaration, std::string_view word) {
  return std::ranges::any_of(declaration.all(Syntax::clause), [&](const Node* line) { return line->text == word; });
}

std::optional<ReasonKind> reason_named(std::string_view word) {
  const auto found = std::ranges::find(reason_names, word);
  if (found == reason_names.end()) return std::nullopt;
  return static_cast<ReasonKind>(found - reason_names.begin());
}

Expr Resolver::application(const Node& node) {
  const std::string_view function = node.text;
  if (!is_builtin_function(function)) {
    Global* const own = names_.find(function);
    const Node* const params = own != nullptr && own->node != nullptr ? own->node->find(Syntax::params) : nullptr;
    const bool is_hidden =
        own != nullptr && (own->kind == Kind::type || (params != nullptr && !params->children.empty()) ||
                           (own->kind == Kind::definition && node.children.size() == 1));
    if ((function == "first" || function == "rest") && !is_hidden) return list_function(node);
    if (own != nullptr && own->kind == Kind::type && !own->declared_twice) return record(*own, node);
    if (find_local(function) != nullptr) fail(node[0].location, fmt::format("'{}' takes no arguments", function));
    if (names_.find(function) == nullptr) {
      std::vector<std::string_view> known = names_.of_kinds({Kind::definition});
      known.insert(known.end(), builtin_functions().begin(), builtin_functions().end());
      fail(node[0].location, fmt::format("'{}' is not declared", function), did_you_mean(function, known));
    }
    Global& callee = value_named(node[0]);
    if (callee.kind == Kind::definition) return definition_call(callee, node);
    fail(node[0].location, fmt::format("'{}' is {}, so it takes no arguments", function, frontend::describe(callee)),
         callee.kind == Kind::variable ? "the key of a map goes in square brackets" : "");
  }

  const bool takes_two = function == "min" || function == "max" || function == "diagnosed";
  if (node.from(1).size() != (takes_two ? 2 : 1)) {
    fail(node.location, fmt::format("'{}' takes {}", function, takes_two ? "two arguments" : "one argument"));
  }
  if (function == "enabled") return enabled(node);
  if (function == "rejected") return rejected(node);
  if (function == "diagnosed") return diagnosed(node);
  if (function == "universal" || function == "source" || function == "effective") return status(node);
  if (takes_two) return extreme(node);
  if (function != "size") return claim_query(node);
  Expr measured = expression(node[1]);
  if (!measured.type.is_collection()) {
    fail(node[1].location,
         fmt::format("'size' needs a set or a list, but {} is {}", quote(node[1].location), describe(measured.type)),
         measured.type.is_string() ? "ask about the length of a string with a pattern, as in 's matches \"^.{0,80}$\"'"
                                   : "");
  }
  check_present(measured);
  return make_operation(Op::size, operands(std::move(measured)), node.location);
}

Ref Resolver::reference(const Node& node, Kind kind) {
  const std::string_view what = kind == Kind::claim  ? "a claim"
                                : kind == Kind::item ? "an item or a claim"
                                                     : "an authority";
  if (node.kind != Syntax::name && node.kind != Syntax::application) {
    fail(node.location, fmt::format("expected {}, but found {}", what, quote(node.location)));
  }
  Global& global = names_.lookup(head(node), what, {kind, kind == Kind::item ? Kind::claim : kind});
  if (kind == Kind::item && has_line(*global.node, "ignored")) {
    fail(head(node).location, fmt::format("'{}' is ignored, so it cannot stand for an item", global.name),
         "only 'universal' knows of an ignored claim");
  }
  require(global, head(node).location);
  return {global.index, arguments(global, node), global.kind == Kind::item};
}

/// `current`, `stale`, `reliable` or `granted`.
Expr Resolver::claim_query(const Node& node) {
  const Op op = node.text == "current"    ? Op::current
                : node.text == "stale"    ? Op::stale
                : node.text == "reliable" ? Op::reliable
                                          : Op::granted;
  const Use use{op == Op::reliable ? Use::Kind::reliable : Use::Kind::trace, std::string(node.text)};
  note_use(use, node[0].location);
  Ref subject = reference(node[1], op == Op::granted ? Kind::authority : Kind::claim);

  const Global& global = *names_.find(node[1].text);
  if (op == Op::granted) {
    for (const Use& inner : global.uses) note_use(inner, node.location, global.name);
    const auto body = deeper(global.depth, node.location);
  } else if (op != Op::reliable && !has_line(*global.node, "witnessed")) {
    fail(node.location,
         fmt::format("'{}' needs a claim with 'witnessed by', and '{}' has none", node.text, global.name));
  }
  Expr expr = make_boolean(op, std::move(subject.args), node.location);
  expr.index = subject.index;
  return expr;
}

Expr Resolver::enabled(const Node& node) {
  note_use({Use::Kind::enabled, "enabled"}, node[0].location);
  asks_enabled_ = true;
  const Node& name = node[1];
  if (name.kind != Syntax::name) {
    fail(name.location, "'enabled' takes just the name of a step, an event or an operation, or 'orchestrator'");
  }
  const bool whole_orchestrator = name.text == "orchestrator";
  if (!whole_orchestrator && !steps_.contains(name.text)) {
    if (names_.find(name.text) == nullptr) {
      std::vector<std::string_view> known = names_.of_kinds({Kind::event});
      for (const auto& [step, place] : steps_) known.push_back(step);
      known.emplace_back("orchestrator");
      fail(name.location, fmt::format("'{}' is not the name of a step, an event or an operation", name.text),
           did_you_mean(name.text, known));
    }
    names_.lookup(name, "a step, an event or an operation", {Kind::event});
  }

  Expr expr = make_boolean(Op::enabled, {}, node.location);
  expr.actions_name = name.text;
  expr.actions = actions_named(model_, expr.actions_name);
  return expr;
}

Expr Resolver::rejected(const Node& node) {
  note_use({Use::Kind::rejected, "rejected"}, node[0].location);
  const std::optional<ReasonKind> kind = reason_named(node[1].text);
  if (!kind || node[1].kind != Syntax::name) {
    fail(node[1].location, fmt::format("'rejected' takes just a kind of reason: {}", one_of(reason_names)),
         did_you_mean(node[1].text, reason_names));
  }
  Expr expr = make_boolean(Op::rejected, {}, node.location);
  expr.reason = *kind;
  return expr;
}

Expr Resolver::query(const Node& node) {
  note_use({Use::Kind::trace, std::string(node.text)}, node.location);
  Expr expr = make_boolean(node.text == "just" ? Op::just : Op::seen, {}, node.location);
  bool sound = attempt([&] { expr.pattern = pattern(*node.find(Syntax::pattern)); });
  if (const Node* since = node.find(Syntax::since)) sound &= attempt([&] { expr.since = pattern((*since)[0]); });
  if (const Node* within = node.find(Syntax::within))
    sound &= attempt([&] { expr.window = duration((*within)[0], "the window after 'within'"); });
  if (const Node* fallback = node.find(Syntax::fallback)) expr.args = expressions(fallback->children);
  if (!sound) throw Abandoned{};

  if (node.text == "count") {
    expr.op = Op::count;
    expr.type = integer_type({0, Int::infinity()});
  } else if (node.text == "sum") {
    const Type terms = value_field(node, expr.pattern);
    expr.op = Op::sum;
    expr.type = integer_type(terms.range * Interval{0, Int::infinity()});
    expr.type.is_time = terms.is_time;
  } else if (node.text == "last") {
    const Type field = value_field(node, expr.pattern);
    const Expr& fallback = expr.args[0];
    if (!comparable(is_only_none(fallback.type) ? with_none(field) : field, fallback.type)) {
      fail(fallback.location, fmt::format("the field '{}' is {}, so its default cannot be {}", node[0].text,
                                          describe(field), describe(fallback.type)));
    }
    expr.op = Op::last;
    expr.type = united(field, fallback, "'last'");
  }
  return expr;
}

/// Points each alternative at the field that a `sum` or `last` reads, and gives the union of their types.
Type Resolver::value_field(const Node& query, Pattern& pattern) {
  const Node& name = query[0];
  std::optional<Type> type;
  for (Match& match : pattern) {
    Local found = field(match.event, name).local;
    match.value_path = field_path(found.type, name.location, query.from(1));
    found.type = part_type(found.type, match.value_path);
    if (query.text == "sum" && !is_integer(found.type)) {
      fail(name.location,
           fmt::format("'sum' adds up an integer field, but '{}' is {}", name.text, describe(found.type)));
    }
    match.value_field = found.slot;
    type =
        united(type.value_or(found.type), make_local(found, name.location), fmt::format("the field '{}'", name.text));
  }
  return *type;
}

Pattern Resolver::pattern(const Node& node) {
  Temporarily site(frame_.site);
  frame_.site.is_test_operand = true;
  Pattern all;
  bool sound = true;
  for (const Node& match : node.children) {
    sound &= attempt([&] {
      Global& global = names_.lookup(match[0], "an event", {Kind::event, Kind::events});
      require(global, match[0].location);
      for (Match alternative : global.kind == Kind::events ? global.pattern : Pattern{{global.index}}) {
        if (match.is_of_rejections()) {
          Global& operation = *events_[alternative.event];
          alternative.event = rejection_of(operation, match.location).index;
          for (const Test& test : alternative.tests) {
            if (test.field >= model_.events[operation.index].param_count)
              fail(match.location, fmt::format("'{}' tests the result '{}', which a rejected attempt does not have",
                                               global.name, operation.params[test.field].local.name));
          }
        }
        for (const Node& each : match.from(1)) {
          sound &= attempt([&] { alternative.tests.push_back(test(alternative.event, each)); });
        }
        all.push_back(std::move(alternative));
      }
    });
    if (all.size() > most_alternatives) fail(node.location, "this pattern has too many alternatives");
  }
  if (!sound) throw Abandoned{};
  return all;
}

const Binding& Resolver::field(int event, const Node& name) {
  const Global& global = *events_[event];
  std::vector<std::string_view> known;
  for (const Binding& binding : global.params) {
    if (binding.local.name == name.text) return binding.has_type ? binding : throw Abandoned{};
    known.emplace_back(binding.local.name);
  }
  std::string hint = did_you_mean(name.text, known);
  if (hint.empty() && model_.events[event].is_rejection())
    hint = "a rejected attempt has its parameters, and no results";
  if (hint.empty() && !known.empty()) hint = fmt::format("a test names {}, as in '{}: value'", one_of(known), known[0]);
  fail(name.location, fmt::format("'{}' has no field '{}'", global.name, name.text), hint);
}

Test Resolver::test(int event, const Node& node) {
  const Local& tested = field(event, node[0]).local;
  if (node.children.size() == 1 && find_local(tested.name) == nullptr) {
    fail(node.location, fmt::format("'{0}' is short for '{0}: {0}', but nothing here is named '{0}'", tested.name),
         fmt::format("write '{}: value', or leave it out to match any value", tested.name));
  }
  const Node* sign = node.find(Syntax::sign);
  const Compare compare = sign != nullptr ? compare_named(sign->text) : Compare::equal;
  Test test{tested.slot, compare, right_side(node.last(), compare)};
  if (sign != nullptr) test.path = field_path(tested.type, node[0].location, node.from(1));
  const Expr part{.op = Op::local,
                  .type = part_type(tested.type, test.path),
                  .location = spanning(node[0].location, node[test.path.size()].location)};
  test.order = check_comparison(part, compare, test.operand, node.location, true);
  return test;
}

/// In a `call` or an `on`, where the event's fields are the first locals.
Expr Resolver::test_as_guard(int event, const Node& node) {
  Expr tested = read_local(frame_.locals[field(event, node[0]).local.slot], node[0].location);
  Test found = test(event, node);
  for (const int& field : found.path) {
    const Location place = spanning(tested.location, node[&field - found.path.data() + 1].location);
    tested = typed({.op = Op::field, .location = place, .args = operands(std::move(tested)), .index = field});
  }
  Expr expr = make_boolean(Op::compare, operands(std::move(tested), std::move(found.operand)), node.location);
  expr.compare = found.compare;
  expr.order = std::move(found.order);
  return expr;
}

void Resolver::resolve_events_name(Global& global) {
  frame_.site = {Site::Kind::constant, "an operand in 'events'"};
  global.pattern = pattern(global.node->last());
  // The pattern is copied into other frames, where the slots of a binder could be taken.
  for (Match& match : global.pattern) {
    for (Test& each : match.tests) {
      const std::optional<Value> value = interpret::evaluate_constant(model_, each.operand);
      if (!value) fail(each.operand.location, "this operand takes too long to work out");
      each.operand = make_literal(each.operand.type, *value, each.operand.location);
    }
  }
}

}  // namespace orcheck::frontend
