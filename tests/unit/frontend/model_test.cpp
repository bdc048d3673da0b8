#include <array>

#include "support.hpp"

namespace orcheck::test {
namespace {

using Op = Expr::Op;

TEST_CASE("types, symbols and cells are laid out as the model promises") {
  const Model model = load(R"(
    world { var grid: map[Key?, map[Mood, set[1..2]]] = {2, 1}  var mood: Mood? = any }
    safeguard { var key: Key? = none }
    type Key = id[2]
    enum Mood { sad, none, both })");
  CHECK(model.symbols == std::vector<std::string>{"positive", "negative", "both", "neither", "sad"});
  CHECK(model.id_types[0].size == 2);
  CHECK(model.cell_count == 11);

  const Variable& grid = model.variables[0];
  CHECK(grid.keys[0].scalars() == std::vector<Int>{0, 1, none_value});
  CHECK(grid.keys[1].scalars() == std::vector<Int>{4, none_value, 2});
  CHECK(grid.type.name == "set[1..2]");
  CHECK(grid.initial == set_value({{1}, {2}}));
  CHECK(model.variables[1].type.scalar_count() == 3);
  CHECK_FALSE(model.variables[1].initial);
  CHECK(model.variables[2].first_cell == 10);
  CHECK(model.variables[2].owner == Owner::safeguard);
}

TEST_CASE("expressions keep their shape, their text, and a type that no guard narrows") {
  const Model model = load(R"(
    const N = 1
    world { var n: 0..3 = 0  var s: set[0..3] = {}  step t(p: bool) when n < 2 { let x = n + N  s += x } }
    /// Small,
    /// always.
    invariant p: (n < 2) and N == 1 and forall (i: bool, j: bool) n / (N + 1) == 0)");
  const Goal& goal = model.goals.back();
  CHECK(goal.doc == "Small, always.");
  REQUIRE(goal.condition.args.size() == 3);
  CHECK(goal.condition.args[0].location.text() == "n < 2");
  CHECK(goal.condition.args[1].location.text() == "N == 1");
  const Expr& inner = goal.condition.args[2].args[0];
  CHECK(inner.binder->slot == 1);
  CHECK(inner.args[0].args[0].args[1].op == Op::constant);
  CHECK(inner.args[0].args[0].args[1].value == 2);

  const Block& body = model.actions[0].body;
  CHECK(body[0].local.slot == 1);
  CHECK(body[0].local.type.range == Interval{1, 4});
  CHECK(body[1].value.op == Op::set_union);
  CHECK(body[1].value.args[1].op == Op::set_literal);
}

TEST_CASE("an events name is expanded, with the tests of both places") {
  const Model model = load(R"(
    user { event A(x: bool, n: -1..3)  event B(n: 0..5) }
    events Some = A(x: exists (b: bool) b) | B
    def f = sum(n of Some(.n > 0)))");
  const Expr& sum = model.definitions[0].body;
  CHECK(sum.type.range == Interval::everything());
  REQUIRE(sum.pattern.size() == 2);
  CHECK(sum.pattern[0].tests.size() == 2);
  CHECK(sum.pattern[0].tests[0].operand.value == 1);
  CHECK(sum.pattern[0].value_field == 1);
  CHECK(sum.pattern[1].value_field == 0);
}

TEST_CASE("the orchestrator decides which calls there are, unless the scope is any") {
  const std::string services = "service s { write A(x: bool) write B } user { event E } def e = enabled(A) ";
  const std::string orchestrated = services + R"(
    orchestrator { fair(x) call A(x: true) when true  step t { }  call A  on E { } }
    invariant p: enabled(B))";
  CHECK(names(load(services).actions) == "A B E");
  CHECK(names(load(services + "orchestrator { }").actions) == "E");

  const Model system = load(orchestrated);
  CHECK(names(system.actions) == "E A t A");
  CHECK(system.actions[1].fair_params == std::vector{0});
  CHECK(system.actions[1].guard.args.size() == 2);
  CHECK(system.definitions[0].body.actions == std::vector{1, 3});
  CHECK(system.goals.back().condition.actions.empty());
  CHECK(system.events[2].orchestrator_handlers.size() == 1);

  const Model any = load(orchestrated, {.scope = Scope::any});
  CHECK(names(any.actions) == "A B E");
  CHECK(any.actions[0].owner == Owner::service);
  CHECK(any.events[2].orchestrator_handlers.empty());
  CHECK(names(any.goals) == "interface");
  CHECK(mentions(errors_in(services + "orchestrator { call A when nope }", {.scope = Scope::any}), "nope"));
}

TEST_CASE("an obligation is listed when the model has what it speaks of") {
  const std::pair<const char*, const char*> table[] = {
      {"", "ranges"},
      {"reachable z: true invariant a: true", "ranges z a"},
      {"service s { }", "interface ranges"},
      {"neural m { infer B records true }", "interface ranges"},
      {"neural m { infer B ensures true }", "conformance ranges"},
      {"safeguard ideal", "ranges"},
      {"safeguard { check A { } }", "reject_soundness totality ranges"},
      {"spec { }", "diagnostic_coherence ranges"},
      {"spec { policy A { } }", "accept_soundness diagnostic_coherence ranges"},
      {"spec { policy A { for b: bool { allow b } } }",
       "acceptance_adequacy accept_soundness diagnostic_coherence enforcement ranges"},
  };
  for (const auto& [text, goals] : table)
    CHECK(names(load(std::string("neural m { infer A } ") + text).goals) == goals);
}

TEST_CASE("-D overrides constants, and what depends on them") {
  const std::string text = R"(
    type T = 0..twice  def twice = 2 * SIZE  const SIZE = BASE + 1  const BASE = 1
    const FAST = false  const MODE = strict  enum Mode { strict, lax }
    invariant p: MODE != strict)";
  const Model plain = load(text);
  CHECK(plain.constants[0].sizes_a_type);
  CHECK(plain.constants[1].sizes_a_type);
  CHECK_FALSE(plain.constants[2].sizes_a_type);

  const Model changed = load(text, {{{"BASE", "7"}, {"BASE", "1_0"}, {"FAST", "true"}, {"MODE", "lax"}}});
  CHECK(changed.constants[0].value.scalar == 11);
  CHECK_FALSE(changed.constants[0].overridden);
  CHECK(changed.constants[1].overridden);
  CHECK(changed.constants[2].value.scalar == 1);
  CHECK(changed.symbols[changed.constants[3].value.scalar.small()] == "lax");
  CHECK_FALSE(load(text, {{{"SIZE", "3"}}}).constants[1].sizes_a_type);

  const std::array<const char*, 3> table[] = {
      {"BSAE", "1", "did you mean 'BASE'?"},
      {"twice", "1", "no constant"},
      {"BASE", "true", "an integer"},
      {"BASE", "", "an integer"},
      {"BASE", "-9", "empty"},
      {"FAST", "1", "'true' or 'false'"},
      {"MODE", "lux", "did you mean 'lax'?"},
      {"MODE", "3", "a symbol"},
  };
  for (const auto& [name, value, words] : table) {
    const std::vector<Diagnostic> errors = errors_in(text, {{{name, value}}});
    INFO(said(errors));
    CHECK(errors.size() == 1);
    CHECK(mentions(errors, words));
  }
}

}  // namespace
}  // namespace orcheck::test
