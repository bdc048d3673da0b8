// Models in which a safeguard mirrors the specification, as real ones do, with a slip now and then. They have what the
// general generator seldom writes, and what most reductions are for: copies, totals, stamps and exact amounts.
#include "tests/random/generator/writers.hpp"

namespace orcheck::random {
namespace {

/// Writes one rule with its tools and its safeguard. In the text, `@` stands for the number of the rule.
class Rules {
 public:
  explicit Rules(Dice& dice) : dice_(dice) {}

  std::string any_rule(int number) {
    key_ = dice_.word({"Order", "Order", "Agent", "Slot"});
    const auto rule = [this](int weight, std::string (Rules::*write)()) {
      return Option{weight, [this, write] { return (this->*write)(); }};
    };
    std::string text = dice_.one_of({rule(3, &Rules::cache), rule(4, &Rules::exact_amount), rule(2, &Rules::rate),
                                     rule(2, &Rules::budget), rule(1, &Rules::countdown), rule(2, &Rules::contacts),
                                     rule(2, &Rules::highest), rule(2, &Rules::owner), rule(2, &Rules::request)});
    std::ranges::replace(text, '@', static_cast<char>('0' + number));
    return text;
  }

 private:
  std::string slip(const std::string& right, const std::vector<std::string>& wrong) {
    return dice_.chance(12) ? dice_.word(wrong) : right;
  }
  std::string bound() { return dice_.word({"<", "<=", ">", ">=", "==", "!="}); }
  /// Few values pass, so that the reference search gets some steps deep.
  std::string few(const std::string& name) {
    return dice_.chance(70)
               ? fill(" when $ in {$, $, TOP}", {name, number(dice_.between(0, 1)), number(dice_.between(2, 19))})
               : "";
  }

  std::string cache() {
    const std::string test = bound();
    return fill(
        "world { var truth@: map[$, Wide] = 2  event Change@(k: $, v: Wide)$ { truth@[k] = v } }\n"
        "service s@ { read Get@(k: $) -> (v: Wide) { v = truth@[k] }  write Do@(k: $, x: Wide)$ }\n"
        "spec { claim Known@(k: $) { witnessed by Get@(k)  invalidated by Change@(k) | Reset }\n"
        "  policy Do@ { requires Known@(k)  provided fits: truth@[k] - x $ 1 } }\n"
        "safeguard { var got@: set[$] = {}  var fresh@: set[$] = {}  var copy@: map[$, Wide] = 0\n"
        "  on Get@ { got@ += k  fresh@ += k  $ }  on Change@ { $ }  on Reset { fresh@ = {} }\n"
        "  check Do@ { if k not in got@ { reject missing_claim Known@(k) }\n"
        "    if k not in fresh@ { reject stale_witness Known@(k) }\n"
        "    if copy@[k] - x $ $ { accept }  reject unmet fits } }\n",
        {key_, key_, few("v"), key_, key_, few("x"), key_, test, key_, key_, key_,
         slip("copy@[k] = v", {"copy@ = v", "copy@[k] = max(v, copy@[k])"}),
         slip("fresh@ -= k", {"if v < TOP { fresh@ -= k }", "fresh@ = {}"}), test, slip("1", {"0", "2"})});
  }

  std::string exact_amount() {
    const std::string revoked =
        dice_.word({"Pay@(k)", "Pay@(k, x)", "Pay@(k) | Reset", "Approve@(k, .x != x) | Pay@(k)"});
    const std::string query = dice_.one_of({
        {3, [] { return "granted(May@(k, x))"; }},
        {1, [] { return "count(Approve@(k, x)) > count(Pay@(k, x))"; }},
        {1, [] { return "last(k of Approve@(x) else k) == k and seen(Approve@(x))"; }},
        {1, [] { return "exists (j: Agent) seen(Vouch@(j, x))"; }},
        {1, [] { return "x > 1 and seen(Approve@(k, x: x - 1))"; }},
    });
    const std::string verdict = dice_.one_of({
        {3, [&] { return fill("ok@[k] $ x", {slip("==", {">="})}); }},
        {2,
         [&] {
           return slip(query, {"seen(Approve@(k, x))", "seen(Approve@(x))"});
         }},
    });
    return fill(
        "user { event Approve@(k: $, x: Wide)$  event Vouch@(j: Agent, x: Wide) when x == TOP }\n"
        "service s@ { write Pay@(k: $, x: Wide)$ }\n"
        "spec { authority May@(k: $, x: Wide) { granted by Approve@(k, x)  revoked by $ }\n"
        "  policy Pay@ { provided exact: $ } }\n"
        "safeguard { var ok@: map[$, -1..TOP] = -1  on Approve@ { ok@[k] = x }  on Pay@ { $ }  on Reset { $ }\n"
        "  $ }\n$",
        {key_, few("x"), key_, few("x"), key_, revoked, query, key_, slip("ok@[k] = -1", {""}), slip("ok@ = -1", {""}),
         dice_.chance(85) ? fill("check Pay@ { if $ { accept }  reject unmet exact }", {verdict}) : "",
         dice_.chance(40) ? "invariant paid@: count(Pay@) <= count(Approve@) or count(Pay@) > 2\n" : ""});
  }

  std::string rate() {
    const std::string most = number(dice_.between(1, 3));
    const bool resets = dice_.chance(40);
    const std::string since = resets ? " since Reset" : "";
    const std::string window = fill("count(Run@(.at $ clock@ - 9)$)", {slip(">", {">=", "<"}), since});
    return fill(
        "world { var clock@: Wide = 0  event Clock@(t: Wide) when t > clock@ and t % 9 <= 1 and t < 30 { clock@ = t } "
        "}\n"
        "service s@ { write Run@(at: Wide) when at == clock@ }\n"
        "spec { policy Run@ { provided calm: $ } }\n"
        "safeguard { var stamps@: map[1..$, -9..TOP] = -9  var next@: 1..$ = 1\n"
        "  on Run@ { stamps@[next@] = at  next@ = next@ % $ + 1 }  on Reset { $ }\n"
        "  check Run@ { if stamps@[next@] > clock@ - $ { reject unmet calm }  accept } }\n",
        {dice_.word(
             {window + " < " + most, most + " > " + window, window + " != " + most, window + " <= " + most + " - 1"}),
         most, most, most, resets ? slip("stamps@ = -9", {""}) : slip("", {"stamps@ = -9"}), slip("9", {"8", "10"})});
  }

  std::string budget() {
    return fill(
        "service s@ { write Spend@(x: Wide)$  write Buy@(k: $, x: Wide)$ }\n"
        "spec { policy Spend@, Buy@ { provided cap: sum(x of Spend@ | Buy@ since Reset) + x <= TOP + 3 } }\n"
        "safeguard { var spent@: 0..TOP + 3 = 0  on Reset { $ }  on Spend@ { spent@ += x }  on Buy@ { $ }\n"
        "  check Spend@, Buy@ { if spent@ + x $ TOP + 3 { reject unmet cap }  accept } }\n",
        {few("x"), key_, few("x"), slip("spent@ = 0", {"", "spent@ = spent@ / 2"}),
         slip("spent@ += x", {"", "if x > 1 { spent@ += x }"}), slip(">", {">="})});
  }

  std::string countdown() {
    const std::string ticks = number(dice_.pick<std::int64_t>({2, 18, 20}));
    return fill(
        "user { event Grant@  event Tick@ }\nservice s@ { write Act@() }\n"
        "spec { authority Fresh@ { granted when seen(Grant@) and count(Tick@ since Grant@) < $ }\n"
        "  policy Act@ { needs Fresh@ } }\n"
        "safeguard { var left@: 0..$ + 1 = 0  on Grant@ { left@ = $ + $ }  on Tick@ { if left@ > 0 { left@ -= 1 } }\n"
        "  check Act@ { if left@ > 0 { accept }  reject missing_authority Fresh@ } }\n",
        {ticks, ticks, ticks, slip("0", {"1", "-1"})});
  }

  std::string contacts() {
    return fill(
        "world { var inner@: set[Order] = {}  var sent@: map[Order, set[Order]] = {}  var known@: set[Order] = {}\n"
        "  step Enter@(a: Order) when $ { inner@ += a }\n"
        "  step Out@(a: Order, b: Order) when $ and b not in inner@ { sent@[a] += b  known@ += b }\n"
        "  step All@(a: Order) when a in inner@ { for b: Order { if b in known@ { sent@[$] += b } } }\n"
        "  step In@(a: Order, b: Order) when a not in inner@ and b in inner@ and a in known@ { sent@[a] += b } }\n"
        "invariant contacted@: forall (a: Order, b: Order) b in sent@[a] and b in inner@ implies\n"
        "  exists (c: Order) c in inner@ and a in sent@[c]\n",
        {slip("known@ == {}", {"a not in known@", "true"}), slip("a in inner@", {"true"}), slip("a", {"b"})});
  }

  std::string highest() {
    return fill(
        "world { var top@: map[$, 0..300] = 0  event Bid@(k: $, x: 0..300) when x in {1, 7, 300} { $ } }\n$\n",
        {key_, key_, slip("top@[k] = max(top@[k], x)", {"top@[k] = x"}),
         dice_.word(
             {fill("invariant most@: forall (k: $, x: 0..300) seen(Bid@(k, x)) implies x <= top@[k]", {key_}),
              fill("invariant again@: forall (x: 0..300) forall (k: $) count(Bid@(k, x)) < 2 or top@[k] >= x", {key_}),
              fill("reachable twice@: exists (k: $, x: 0..300) count(Bid@(k, x)) == 2 and x > top@[k] - 1", {key_}),
              fill("invariant met@: forall (k: $) top@[k] == 0 or seen(Bid@(k, x: top@[k]))", {key_})})});
  }

  std::string owner() {
    return fill(
        "world { var holder@: Order = any  event Hand@(to: Order) { holder@ = to } }\n"
        "service s@ { read Who@() -> (k: Order) { k = holder@ }  write Use@(k: Order, j: Agent) }\n"
        "spec { policy Use@ { provided own: k == holder@ and seen(Who@ since Hand@) } }\n"
        "safeguard { var seen@: $ var sure@: bool = false  on Who@ { seen@ = k  sure@ = true }  on Hand@ { $ }\n"
        "  check Use@ { if $ and seen@ == k { accept }  reject unmet own } }\n",
        {dice_.word({"Order = any", "Order? = none"}), slip("sure@ = false", {"", "sure@ = to == seen@"}),
         slip("sure@", {"true"})});
  }

  std::string request() {
    return fill(
        "world { var stage@: 0..2 = 0  event Ask@ when stage@ == 0 { stage@ = 1 }\n"
        "  $ step Review@ when stage@ == 1 { stage@ = 2 }  fair step Serve@ when stage@ == 2 $ { stage@ = $ } }\n"
        "progress served@: stage@ == 1 leadsto stage@ == 0\n",
        {slip("fair", {""}), slip("", {"and not just(Reset)"}), slip("0", {"1"})});
  }

  Dice& dice_;
  std::string key_;
};

}  // namespace

std::string mirrors(Dice& dice) {
  std::string text = fill(
      "const TOP = $\ntype Wide = 0..TOP\ntype Order = id[$]\ntype Agent = id[$]\ntype Slot = 1..2\nuser { event Reset "
      "}\n",
      {number(dice.pick<std::int64_t>({20, 70, 70})), number(dice.pick<std::int64_t>({1, 2, 2, 3, 3, 4, 6})),
       number(dice.between(1, 3))});
  Rules rules(dice);
  for (int number = 0; number < 3 && (number == 0 || dice.chance(40)); ++number) text += rules.any_rule(number);
  return text + (dice.chance(30) ? "safeguard ideal\n" : "");
}

}  // namespace orcheck::random
