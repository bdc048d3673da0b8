#include "support.hpp"

namespace orcheck::test {
namespace {

const std::string prelude = R"(
const N = 2
type Order = id[N]
type Person = id[2]
enum Colour { red, green }
enum Light { green, amber }
enum Size { small, large }
world {
  var w: 0..3 = 0
  var pick: Order? = none
  var colour: Colour? = none
  var paid: map[Order, bool] = false
  var slots: map[0..2, bool] = false
  var orders: set[Order] = {}
}
user { event Ask(order: Order, k: 0..3)  event Tick }
service shop { var stock: 0..3 = 0  write Sell(item: Order?) -> (ok: bool) }
orchestrator { var plan: 0..3 = 0 }
safeguard { var memo: 0..3 = 0 }
spec {
  claim Open(o: Order) { witnessed by Ask(order: o) }
  claim Plain
  authority May { granted by Tick }
  authority Low { granted when w < 2 }
}
def reads_world = w > 0
def grows = w' > w
def asked = seen(Ask)
)";

TEST_CASE("names") {
  check_twins(prelude,
              {
                  {"const $ = 1", "M", "@red", "already declared"},
                  {"enum More { $ }", "red, positive", "@N", "already declared"},
                  {"enum More { $ }", "red", "red, @red", "twice"},
                  {"$ { }", "service shop", "neural @shop", "already declared"},
                  {"world { step Tick { } step $ { } }", "w", "@Tick", "already a step"},
                  {"invariant w: true reachable $: true", "Tick", "@w", "already a property"},
                  {"invariant $: true", "range", "@ranges", "obligation"},
                  {"invariant $: true", "abstract", "@abstraction", "obligation"},
                  {"def f($: bool) = true", "order", "@small", "shadow"},
                  {"def f($: bool) = true", "source", "@both", "built-in symbol"},
                  {"def f(x: bool) = forall ($: bool) x", "y", "@x", "shadow"},
                  {"safeguard { on Ask { let $ = 1 } }", "j", "@k", "shadow"},
                  {"world { step t { $ let x = 2 } }", "if true { let x = 1 }", "let y = @x", "not declared"},
                  {"service shop { read Get(x: bool) -> ($: bool) }", "y", "@x", "already"},
                  {"def $ = true", "size", "@size(x: bool)", "built-in function"},
                  {"user { event $ }", "count", "@count(x: bool)", "built-in function"},
                  {"def f = $ safeguard { on Ask { memo = f } }", "1", "@k", "not declared"},
                  {"def f = g def g = $", "1", "@f", "itself"},
                  {"const A = B + 1 const B = $", "N", "@A", "itself"},
                  {"type A = set[B] type B = $", "bool", "@A", "itself"},
                  {"events A = B events B = $", "Tick", "@A", "itself"},
                  {"spec { authority A { granted when granted($) } }", "May", "@A", "itself"},
                  {"invariant p: $", "reads_world", "@read_world", "did you mean 'reads_world'?"},
                  {"invariant p: $", "seen(Tick)", "@Tick", "seen(Tick)"},
                  {"invariant p: forall (x: $) true", "Order", "@order", "did you mean 'Order'?"},
                  {"invariant p: enabled($)", "orchestrator", "@Tock", "did you mean 'Tick'?"},
                  {"events Any = Tick events Some = Tick | E(b: true) user { event E(b: bool) } safeguard { on $ { } }",
                   "Any", "@Some", "has a test"},
                  {"safeguard { on $ { memo = @k } }", "Ask", "Ask, Tick", "'k'"},
                  {"orchestrator { call $ }", "Sell", "@Tick", "operation"},
                  {"safeguard { check $ { } }", "Sell", "@Tick", "operation"},
                  {"orchestrator { fair($) call Sell }", "item", "@ok", "not a parameter"},
              });
}

TEST_CASE("types") {
  check_twins(prelude, {
                           {"type T = $", "N..N", "@N..N - 1", "empty"},
                           {"type T = $", "id[N - 1]", "@id[N - 2]", "empty"},
                           {"enum $", "T { none }", "@T { }", "empty"},
                           {"type T = 0..$", "N", "@w", "constant"},
                           {"type T = 0..$", "N", "@true", "integer"},
                           {"def f(i: 0..3) = forall (j: 0..$) true", "N", "@i", "constant"},
                           {"type R = 0..1 type S = set[R] type T = $", "R?", "@S?", "set"},
                           {"type T = set[$]", "Order?", "@set[bool]", "scalar"},
                           {"type T = map[$, map[bool, set[bool]]]", "bool", "@set[bool]", "scalar"},
                           {"invariant p: forall (x: $) true", "Order?", "@set[bool]", "scalar"},
                           {"type M = map[bool, bool] user { event E(x: $) }", "set[bool]", "@M", "only a variable"},
                           {"world { var v: $ = any }", "Order", "@id[2]", "name of its own"},
                           {"world { var big: $ = any }", "map[1..1000, map[1..1000, bool]]",
                            "@map[0..1000, map[1..1000, bool]]", "'big'"},
                           {"type Big = $", "set[1..1_000_000]", "@set[0..1_000_000]", "'Big'"},
                           {"type Big = $", "id[1_000_000]", "@id[1_000_001]", "'Big'"},
                           {"const C = $", "size({1})", "@{1}", "'def'"},
                           {"world { var v: set[1..2] = $ }", "{1, 2} - 3", "@{1, 3}", "does not fit"},
                           {"world { var v: 0..1 = $ }", "if N > 1 then 1 else 7", "@true", "does not fit"},
                           {"world { var v: Order$ = @none }", "?", "", "'any'"},
                           {"world { var v: 0..3 = $ }", "N", "@w", "constant"},
                           {"invariant p: @colour == $", "none", "amber", "cannot compare"},
                           {"invariant p: forall (l: Light, z: Size?) @colour == $", "l", "z", "cannot compare"},
                           {"invariant p: forall (o: Order$) @o != none", "?", "", "never none"},
                           {"invariant p: forall (o: $?) @o == pick", "Order", "Person", "cannot compare"},
                           {"invariant p: @w == $", "17", "true", "cannot compare"},
                           {"invariant p: @orders == $", "{}", "{1}", "cannot compare"},
                           {"def f(x: set[$]) = @x == orders", "Order?", "Person", "cannot compare"},
                           {"invariant p: @orders $ orders", "<=", "<", "'<='"},
                           {"invariant p: @colour $ red", "!=", "<", "ordered"},
                           {"invariant p: @$ in orders", "pick", "w", "cannot be in"},
                           {"invariant p: w in $", "{w}", "@w", "needs a set"},
                           {"invariant p: size($) > 0", "orders", "@w", "needs a set"},
                           {"invariant p: $", "forall (o: Order) paid[o]", "@paid == false", "map"},
                           {"invariant p: $[0]", "slots", "@w", "not a map"},
                           {"const MODE = red invariant p: @MODE == $", "green", "small", "cannot compare"},
                           {"def f(o: Order, q: Person) = if true then o else $", "none", "@q", "cannot mix"},
                           {"def f(o: Order) = {o, $}", "none", "@red", "cannot mix"},
                           {"def f = if true then 1 else $", "w", "@true", "cannot mix"},
                           {"def f = if true then {} else $", "{red} + {small}", "@red", "cannot mix"},
                           {"def f = {$}", "1", "@{1}", "scalar"},
                           {"def f = orders + $", "pick", "@1", "cannot be added"},
                           {"def f = 1 + $", "w", "@orders", "integer"},
                           {"def f = total (o: Order) $", "w", "@paid[o]", "integer"},
                           {"def f = $", "min(1, 2)", "@min(1)", "two arguments"},
                           {"def f = w / $", "(N + 1)", "@(N - 2)", "positive"},
                           {"def f(d: 2..2) = w % $", "N", "@d", "constant"},
                           {"world { step t { w = $ } }", "9", "@red", "cannot assign"},
                           {"world { step t { paid = $ } }", "true", "@paid", "never copied"},
                           {"world { step t { $ += 1 } }", "w", "@colour", "integer"},
                       });
}

TEST_CASE("keys and arguments fit, by intervals and narrowing") {
  check_twins(
      prelude,
      {
          {"invariant p: slots[$]", "w % 3", "@w", "0..2"},
          {"invariant p: slots[$]", "w / 2 + 1", "@w - 1", "-1..2"},
          {"invariant p: slots[$]", "min(count(Tick), 2)", "@count(Tick)", "upwards"},
          {"invariant p: slots[$]", "size(orders)", "@total (o: Order?) 1", "3"},
          {"invariant p: w $ slots[@w]", "< N + 1 and", "< N + 1 or", "0..2"},
          {"invariant p: $ implies slots[@w]", "3 > w", "3 >= w", "0..2"},
          {"invariant p: w != $ and slots[@w]", "3", "2", "0..2"},
          {"invariant p: w < $ and slots[@w]", "N", "plan", "0..2"},
          {"invariant p: w > $ and slots[@w + 9]", "3", "2", "0..2"},
          {"invariant p: ($ and true) and paid[@pick]", "none != pick", "pick == none", "none"},
          {"invariant p: if pick != none then $", "paid[pick] else true", "true else paid[@pick]", "none"},
          {"invariant p: slots[@if w < $ then w else 0]", "3", "4", "0..2"},
          {"def f = if w < $ then w else 0 invariant p: slots[@f]", "3", "4", "0..2"},
          {"const K = 5 invariant p: K < $ and slots[@K]", "3", "6", "0..2"},
          {"def f(c: Colour) = true invariant p: $ f(@colour)", "colour != none and", "", "none"},
          {"def f(x: set[0..2]) = true invariant p: f(@{$})", "2", "w", "set[0..2]"},
          {"const C = red def f(c: $) = true invariant p: f(@C)", "Colour", "Light", "Light"},
          {"invariant p: $", "pick != none and pick != none", "paid[@pick] and pick != none", "none"},
          {"world { step t when pick != none { $ paid[@pick] = true } }", "w = 1", "pick = any", "none"},
          {"world { step t when pick != none { if w > 0 { pick = none } $ } }", "else { paid[pick] = true }",
           "paid[@pick] = true", "none"},
          {"world { step t when w < 3 { either { w = 3 } or { $ } }", "slots[w] = true }", "} slots[@w] = true",
           "0..2"},
          {"world { step t when w < 3 { for i: bool { slots[@w] = i $ } } }", "", "if i { w += 1 }", "0..2"},
          {"world { step t when w < 3 { let x = w w = 3 slots[$] = true } }", "x", "@w", "0..2"},
          {"world { step t { if w < 3 { $ slots[@w] = true } } }", "if true { } ", "} if true {", "0..2"},
          {"service shop { write Op() records $ paid[@pick] }", "pick != none implies", "pick != none records", "none"},
          {"service shop { write Op() ensures pick != none and paid[$] }", "pick", "@pick'", "none"},
          {"spec { policy Sell { requires Open(@item) $ } }", "when item != none", "", "none"},
          {"orchestrator { var got: map[Order, bool] = false call Sell$ { got[@item] = ok } }", "(.item != none)", "",
           "none"},
          {"def n = count(Sell) orchestrator { var m: map[0..1, bool] = false call Sell when n < 2 $ { m[@n] = true } "
           "}",
           "else", "", "0..1"},
          {"invariant p: $ and paid[pick]", "pick != none", "@pock != none", "did you mean 'pick'?"},
      });
}

TEST_CASE("who may read and write what") {
  check_twins(
      prelude,
      {
          {"user { event E when $ > 0 { w = 1 } }", "w", "@stock", "cannot read"},
          {"user { event E { $ = 1 } }", "w", "@memo", "cannot write"},
          {"service $ { write Op when @stock > 0 }", "shop", "bank", "the service 'shop'"},
          {"service $ { read Op { w = 1 @stock = 1 } }", "shop", "bank", "cannot write"},
          {"neural llm { infer Op(x: 0..3) -> (y: 0..3) { y = $ } }", "x + N", "@w", "its arguments"},
          {"symbolic solver { infer Op when $ }", "true", "@asked", "trace"},
          {"neural llm { infer Op -> (y: 0..3) records y == memo + plan + stock' { $ = 1 } }", "y", "@w",
           "its results"},
          {"orchestrator { step t when $ { } }", "asked", "@reads_world", "through 'reads_world'"},
          {"orchestrator { step t when $ { } }", "granted(May)", "@granted(Low)", "through 'Low'"},
          {"orchestrator { on Ask { if $(Open(order)) { } } }", "current", "@reliable", "orchestrator"},
          {"orchestrator { step t { $ = 1 } }", "plan", "@w", "cannot write"},
          {"orchestrator { call Sell(item: $) }", "none", "@pick", "cannot read"},
          {"safeguard { on Tick { memo = $ } }", "w", "@plan", "cannot read"},
          {"safeguard { check Sell { if $ > memo' { accept } } }", "w'", "@stock'", "cannot read"},
          {"safeguard { $ Sell { if @grows { } } }", "check", "on", "w'"},
          {"safeguard { check Sell { if $ { } } }", "ok", "@ok'", "not a variable"},
          {"spec { policy Sell { $ @grows } }", "permits", "allow", "w'"},
          {"spec { policy Sell { $ @w' == w } }", "actuation_ok", "authority_ok", "w'"},
          {"spec { claim C { holds when $ } }", "w > 0", "@stock > 0", "cannot read"},
          {"spec { claim C { witnessed by Tick holds when $(C) } }", "current", "@reliable", "'holds when'"},
          {"def e = enabled(Tick) $ @e", "invariant p:", "initially", "property"},
          {"def r = rejected(unmet) orchestrator { call Sell $ { if @r { } } }", "else", "", "'else'"},
          {"orchestrator { call Sell else { if rejected($) { } } }", "unmet", "@umnet", "did you mean 'unmet'?"},
          {"orchestrator { call Sell $ { if @ok { } } }", "", "else", "no results"},
          {"orchestrator { call Sell($) }", "item: none", "@ok: true", "result"},
          {"service shop { read Op(x: bool) -> (y: bool) when $ }", "x", "@y", "result"},
          {"service shop { read Op(x: bool) -> (y: bool) { $ = any } }", "y", "@x", "parameter"},
          {"orchestrator { call Sell { $ } }", "plan = 1", "@ok = true", "result"},
          {"world { step t { let x = 1 $ = 2 } }", "w", "@x", "cannot be assigned"},
          {"world { step t { $ = 2 } }", "w", "@N", "a constant"},
          {"safeguard { $ Sell { @either { } or { } } }", "on", "check", "'either'"},
          {"safeguard { $ Sell { for i: bool { @memo = any } } }", "on", "check", "assigns nothing"},
          {"safeguard { $ Sell { @reject forbidden_actuation } }", "check", "on", "'check'"},
      });
}

TEST_CASE("queries and the specification") {
  check_twins(
      prelude,
      {
          {"invariant p: seen(Ask(k: $))", "w + 9", "@count(Tick)", "query"},
          {"invariant p: seen(Sell(ok: $))", "reads_world", "@asked", "through 'asked'"},
          {"invariant p: seen(Ask(@$))", "order: pick", "order: 1", "cannot compare"},
          {"invariant p: forall ($: Order) seen(Ask(@order))", "order", "o", "short for"},
          {"invariant p: sum($ of Ask) > 0", "k", "@order", "integer"},
          {"invariant p: sum(@k of Ask $ Tick) > 0", "since", "|", "'Tick' has no field"},
          {"invariant p: last(k of Ask else $) > 0", "count(Tick)", "@true", "default"},
          {"invariant p: last(order of Ask else $) == pick", "none", "@red", "default"},
          {"invariant p: slots[@last(k of Ask else 0) $]", "% 3", "", "0..2"},
          {"events Big = Ask(.k > $) invariant p: seen(Big(order: pick))", "N", "@w", "constant"},
          {"orchestrator { on Ask(k: count(Tick)) { if seen(Ask(k: $)) { } } }", "k", "@count(Tick)", "query"},
          {"spec { claim C(j: 0..3) { witnessed by Ask(k: $) } }", "j", "@w", "constant"},
          {"spec { authority A { granted by Tick revoked by Ask(k: $) } }", "N", "@w", "constant"},
          {"spec { claim C { witnessed by Tick $ by Ask } }", "invalidated", "@witnessed", "already has"},
          {"invariant p: @$(Plain)", "reliable", "stale", "'witnessed by'"},
          {"invariant p: granted($)", "May", "@Plain", "not an authority"},
          {"spec { policy Sell { $ @May } }", "needs", "requires", "not a claim"},
          {"spec { policy Sell { requires @Plain$ } }", "", "(1)", "no arguments"},
          {"spec { policy Sell { for o: Order { writes paid[o], slots, $ } } }", "w", "@stock", "world's variables"},

          {"safeguard { check Sell { reject unmet $ } } spec { policy Sell { permits cheap: true } }", "cheap",
           "@chaep", "'cheap'"},
          {"service shop { write Op } spec { policy Op { allow cheap: true } } safeguard { check $ { reject unmet "
           "@cheap } }",
           "Op", "Sell", "no clause"},
          {"safeguard { check Sell { reject missing_claim $ } }", "Plain", "@May", "not a claim"},
          {"safeguard { check Sell { for o: Order { reject stale_witness Open(o) by $ } } }", "Tick", "@Tock",
           "'Tick'"},
      });
}

}  // namespace
}  // namespace orcheck::test
