#include "support.hpp"

namespace orcheck::test {
namespace {

const std::string knowledge_prelude = R"(
type Key = id[2]
world { var up: bool = any  event See(k: 0..1) }
neural llm { infer Say(k: 0..1, who: Key?) -> (sure: bool) }
spec { claim A  claim B  claim C(k: 0..1)  claim Owns(key: Key)  claim Lost { ignored } })";

std::string atom(const Model& model, Base base, int index) {
  const Knowledge& knowledge = model.knowledge;
  const bool is_declared_item = base != Base::universal && knowledge.items[index].item >= 0;
  const ClaimInstance& claim = knowledge.claims[base == Base::universal ? index : knowledge.items[index].claims[0]];
  std::string text = is_declared_item ? model.items[knowledge.items[index].item].name : model.claims[claim.claim].name;
  for (const Value& arg : is_declared_item ? knowledge.items[index].args : claim.args) text += arg.scalar.str();
  return text;
}

/// Each rule, after the letter of its origin.
std::string rules(const Model& model, Base base) {
  std::string text;
  for (const Rule& rule : model.knowledge.rules(base)) {
    text += std::string(text.empty() ? "" : " ") + "rhwsi"[static_cast<int>(rule.origin)] + ":";
    for (const Literal& premise : rule.premises)
      text += (premise.negated ? "!" : "") + atom(model, base, premise.atom) + ">";
    text += (rule.conclusion.negated ? "!" : "") + atom(model, base, rule.conclusion.atom);
  }
  return text;
}

Model with_spec(const std::string& lines) { return load(knowledge_prelude + " spec { " + lines + " }"); }

TEST_CASE("a claim that the knowledge layer does not mention stays plain, however large") {
  const Model model = with_spec(
      "claim Big(n: 0..999_999_999) { witnessed by See } policy Say { requires Big(k) allow source(A) == both }");
  CHECK(model.claims.back().instances.empty());
  CHECK(model.knowledge.claims.size() == 2);
  CHECK(model.knowledge.items.size() == 1);
  CHECK(model.knowledge.claims[1].item == -1);
}

TEST_CASE("membership in items is by instance") {
  const Model model =
      with_spec("item I { means C(1), A, A  asserts A when up  supports nothing  derives A from B, B }");
  const Knowledge& knowledge = model.knowledge;
  const ClaimInstance& meant = knowledge.claims[model.claims[2].instances.at({{1}})];
  const ClaimInstance& implicit = knowledge.claims[model.claims[2].instances.at({{0}})];
  CHECK(knowledge.items[meant.item].item == 0);
  CHECK(knowledge.items[meant.item].claims.size() == 2);
  CHECK(knowledge.items[meant.item].derivations.at(0).hypotheses == std::vector{1});
  CHECK(meant.asserted.empty());
  CHECK(meant.supported.empty());
  CHECK(knowledge.claims[0].asserted.at(0).condition->op == Expr::Op::variable);
  CHECK(knowledge.items[implicit.item].item == -1);
  CHECK(implicit.asserted.size() == 1);
  CHECK(implicit.supported.size() == 1);
}

TEST_CASE("rules are inherited with items for claims, unless one is ignored") {
  const Model model = with_spec(R"(item I { means A, B }
    universal { fact A  rule A -> Lost  rule Lost -> B  for k: 0..1 { rule A, not C(k) -> not B when up } })");
  CHECK(rules(model, Base::universal) == "r:A r:A>Lost r:Lost>B r:A>!C0>!B r:A>!C1>!B");
  CHECK(rules(model, Base::source) == "i:I>!C0>!I i:I>!C1>!I");
  CHECK(rules(model, Base::effective) == rules(model, Base::source));
  CHECK(model.knowledge.rules(Base::source)[1].guard.frame == std::vector<Value>{{1}});
}

TEST_CASE("a fact line for a name takes the place of its default facts in that base") {
  const Model model = with_spec(R"(
    claim W(k: 0..1) { witnessed by See(k) }  claim H { witnessed by See  holds when up }  item I { means H, A }
    source { fact not W(0) }  effective { fact A when false }
    policy Say { says W(1) when sure  says I when not sure })");
  CHECK(rules(model, Base::universal) == "w:W0 w:W1 h:H h:!H");
  CHECK(rules(model, Base::source) == "r:!W0 w:I");
  CHECK(rules(model, Base::effective) == "r:I w:W0 w:W1 s:W1");
}

TEST_CASE("a line is left out where its guard keeps an argument from not fitting") {
  const Model model = with_spec("universal { for key: Key? { fact Owns(key) when key != none } }");
  CHECK(rules(model, Base::universal) == "r:Owns0 r:Owns1");
}

TEST_CASE("a set parameter has an instance for each subset") {
  CHECK(with_spec("claim S(s: set[0..2]) universal { fact S({2, 0}) }").claims.back().instances.size() == 8);
}

TEST_CASE("says and items list their obligations, and unmet asks for completeness") {
  const Model model = with_spec(R"(item I { means A } policy Say { says nothing  provided p: sure } }
    safeguard { check Say { reject unmet p })");
  CHECK(names(model.goals) ==
        "accept_soundness reject_soundness totality diagnostic_coherence denotation abstraction ranges");
  CHECK(names(model.side_goals) == "completeness");
  CHECK(!model.events[1].says.at(0).item);
  CHECK(with_spec("").side_goals.empty());
}

TEST_CASE("the rules on items, bases and messages") {
  check_twins(knowledge_prelude,
              {
                  {"spec { item @I { $ } }", "means A", "", "no 'means'"},
                  {"spec { item I { means @$ } }", "A", "Lost", "ignored"},
                  {"spec { item I { means A } item J { means @$ } }", "B", "A", "one item"},
                  {"spec { item I(k: 0..1) { means @C($) } }", "k", "0", "both 'I(0)' and 'I(1)' mean 'C(0)'"},
                  {"spec { item I { means C(0) asserts @C($) } }", "0", "1", "does not mean 'C(1)'"},
                  {"spec { item I(k: 0..1) { means C(k) for j: 0..1 { supports @C(j) when j $ k } } }",
                   "==", "<=", "does not mean"},
                  {"spec { item I { means A derives @$ from C(0) } }", "A", "B", "does not mean"},
                  {"spec { item I { means A } universal { fact @$ } }", "A", "I", "not a claim"},
                  {"spec { $ { fact @Lost } }", "universal", "source", "cannot stand for an item"},
                  {"spec { policy Say { says @$ } }", "A", "Lost", "cannot stand for an item"},
                  {"invariant p: $(@Lost) == both", "universal", "effective", "cannot stand for an item"},
                  {"spec { source { fact C(if @$ then 0 else 1) } }", "true", "up", "must be constant"},
                  {"spec { policy Say { says A when @$ } }", "sure", "up", "fields"},
                  {"spec { policy Say { says Owns(@who) $ } }", "when who != none", "", "may be none"},
                  {"safeguard { check Say { reject reliance_failure A as @$ } }", "extrapolation", "extrapolaton",
                   "did you mean"},
                  {"spec { claim @N(n: 1..$) } invariant p: universal(N(1)) == both", "1000", "100_001", "'N'"},
                  {"spec { universal { for i: 1..400 { for j: 1..$ { @fact A } } } }", "2", "400", "100,000"},
                  {"spec { @context (n: 1..$) }", "2", "100_001", "too many values"},
              });
}

TEST_CASE("who may ask what about knowledge") {
  check_twins(
      knowledge_prelude,
      {
          {"orchestrator { call Say when @$(A) == both }", "effective", "source", "orchestrator"},
          {"def d = $(A) == both orchestrator { call Say when @d }", "effective", "universal", "through 'd'"},
          {"spec { source { fact A when @$ } }", "seen(See)", "universal(B) == both", "the guard of 'fact'"},
          {"spec { claim H { holds when @$ } }", "up", "source(B) == both", "'holds when'"},
          {"spec { authority G { granted when $ } item I { means A supports A when @granted(G) } }", "up",
           "reliable(B)", "through 'G'"},
          {"def d = diagnosed(A, stale_source) $", "spec { policy Say { allow d } }", "invariant p: @d", "'diagnosed'"},
          {"invariant p: @reliable(A) $", "", "spec { context (wide: bool) }", "with a 'context'"},
      });
}

TEST_CASE("who may read the context") {
  check_twins(
      knowledge_prelude + " spec { context (wide: bool) } def d = wide",
      {
          {"spec { $ { fact A when @wide } }", "effective", "source", "context"},
          {"spec { item I { means A  $ A when @d } }", "asserts", "supports", "through 'd'"},
          {"$", "safeguard { check Say { if d and reliable(A) { accept } } }", "spec { policy Say { allow @d } }",
           "context"},
          {"$", "spec { policy Say { allow effective(A) == both } }",
           "safeguard { on See { if @effective(A) == both { } } }", "'check'"},
          {"spec { context (@$: bool) }", "deep", "wide", "already"},
          {"spec { context (@$: bool) }", "deep", "up", "already"},
          {"def e(@$: bool) = true", "deep", "wide", "shadow"},
          {"service s { read R($: bool) } safeguard { check R { if @wide { accept } } }", "deep", "wide", "both"},
      });
}

TEST_CASE("the rules on relations") {
  check_twins(
      knowledge_prelude + " events Both = See | Say",
      {
          {"spec { relation r(a: See, b: Say) = a.k == b.@$ }", "k", "kk", "no field"},
          {"spec { relation r(a: See, b: @$) = true }", "Say", "Both", "'events' name"},
          {"spec { relation r(a: See, b: Say) = @$ }", "b.sure", "up", "fields"},
          {"spec { relation r(a: See, b: Say) = @$ }", "b.sure", "b", "not a value"},
          {"spec { relation r(a: See, b: Say) = @$.sure }", "b", "c", "not an event of this relation"},
          {"spec { relation r(a: See, @$: Say) = true }", "b", "a", "already"},
          {"spec { relation r@(a: See$) = true }", ", b: See", "", "two events"},
          {"spec { relation r(a: See, b: See) = true relation @$(a: See, b: See) = true }", "s", "r", "already"},
      });
}

}  // namespace
}  // namespace orcheck::test
