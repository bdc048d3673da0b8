"""The rules of `guard`, through its line protocol."""
from guard_client import BUDGET, REFUND, SHOP, Guard
from harness import MODELS
from project import Project, run_in_projects

UNSEEN = """const CASE = 0
world { var open: bool = any  var other: bool = false }
service shop { read Look -> (fine: bool)  write Pay(n: 0..3) { open = false  other = true } }
spec {
  context (wide: bool)
  policy Pay { provided small: n < 3 }
}
safeguard {
  var coin: bool = false
  var unset: bool = any
  var copy: bool = false
  on Look { if CASE == 4 { coin = any } if CASE == 6 { copy = open } }
  check Look { if CASE == 7 and not fine { reject invalid_message } accept }
  check Pay {
    if CASE == 1 and open { accept }
    if CASE == 2 and open' { accept }
    if CASE == 3 and wide { accept }
    if CASE == 5 and unset { accept }
    if coin or copy or n < 3 { accept }
  }
}
"""
OVERLAPS = """type Doc = id
world { event Change(doc: Doc)  event Bump }
user { event Trust }
service s { read Fetch(doc: Doc)  read Browse  write Save(doc: Doc)  write Publish  write Send }
spec { policy Save, Publish, Send { provided fine: true } }
safeguard {
  var fresh: map[Doc, bool?] = none
  var version: int = 0
  var seen_version: int = -1
  var tainted: bool = false
  on Fetch { fresh[doc] = true  seen_version = version }
  on Change { if fresh[doc] != none { fresh[doc] = false } }
  on Bump { version += 1 }
  on Browse { tainted = true }
  on Trust { tainted = false }
  check Save { if fresh[doc] == true { accept } reject unmet fine }
  check Publish { if seen_version == version { accept } reject unmet fine }
  check Send { if not tainted { accept } reject unmet fine }
}
"""
OWNERS = """type Doc = id[2]
user { event Share(doc: Doc, team: 1..2)  event Leave(team: 1..2) }
service s { write Open(doc: Doc) }
spec { policy Open { provided shared: true } }
safeguard {
  var with_team: map[Doc, 0..2] = 0
  on Share { with_team[doc] = team }
  on Leave { for each: Doc { if with_team[each] == team { with_team[each] = 0 } } }
  check Open { if with_team[doc] > 0 { accept } reject unmet shared }
}
"""


def refuses_what_it_cannot_see(project: Project) -> None:
    project.write("m.orch", UNSEEN)
    assert "can be enforced" in project.run(0, "guard", "m.orch", "--verify").stdout
    for case, line in enumerate((15, 16, 17, 12, 10, 12, 13), 1):
        assert f"m.orch:{line}:" in project.run(2, "guard", "m.orch", "-D", f"CASE={case}").stderr, case
    ideal = UNSEEN[:UNSEEN.index("safeguard")] + "safeguard ideal\n"
    for clause, code in (("writes open, other", 0), ("writes open", 2), ("allow open", 2),
                         ("allow open  provided small: n < 3", 0), ("permits n < 3", 2)):
        project.write("m.orch", ideal.replace("provided small: n < 3", clause))
        project.run(code, "guard", "m.orch", "--verify")
    project.write("m.orch", ideal + 'log { call "pay" is Pay(n: result.n) }')
    assert "the result of the call" in project.run(2, "guard", "m.orch", "--verify").stderr
    project.write("m.orch", UNSEEN[:UNSEEN.index("safeguard")])
    assert "every call would pass" in project.run(2, "guard", "m.orch").stderr


def fails_closed(project: Project) -> None:
    project.write("m.orch", BUDGET)
    guard = Guard(project, "m.orch")
    assert guard.call(1, "pay")["reason"] == "missing"
    assert [guard.call(1, "pay", amount=amount)["reason"] for amount in (0, 1.5)] == ["misfit", "misfit"]
    assert guard.call(1, "pai", amount=1)["reason"] == guard.call(1, "mcp__other__pay", amount=1)["reason"] == "unnamed"
    assert guard.accepts(1, "mcp__bank__pay", amount=1) and guard.accepts(2, "think")
    assert guard.send({"type": "call", "id": 3, "namespace": "bank", "name": "pay", "arguments": '{"amount": 1}'}) == {
        "id": 3, "verdict": "accept"}
    for line in (b'"amount": 1, "amount": 999}}', b'"amount": 1, "Amount": 999}}', b'"amount": 1',
                 b'"amount": "\xff"}}',
                 b'"amount": 1}} {}', b'"a": ' + b"[" * 100_000, b'"a": "' + b"x" * 2 ** 26 + b'", "amount": 1}}'):
        answer = guard.send(b'{"type": "call", "id": "x", "name": "pay", "arguments": {' + line)
        assert (answer["id"], answer["verdict"], answer["reason"]) == ("x", "reject", "unreadable"), line[:40]
    assert guard.send(b'\xef\xbb\xbf{"type": "call", "id": 4, "name": "balance"}\r')["verdict"] == "accept"
    assert guard.close() == 2
    assert Guard(project, "m.orch", "--unnamed", "accept").accepts(1, "pai")
    project.write("m.orch", BUDGET.replace("min(spent + amount, LIMIT)", "spent + 200"))
    assert Guard(project, "m.orch").call(1, "pay", amount=1)["reason"] == "fault"


def counts_calls_in_flight(project: Project) -> None:
    project.write("m.orch", BUDGET)
    for tool in ("pay", "pay_ideally"):
        guard = Guard(project, "m.orch", "-D", "LIMIT=1000")
        assert all(guard.accepts(number, tool, amount=1 + number % 2) for number in range(600))
        assert guard.accepts(0, tool, amount=1) and guard.call(0, tool, amount=2)["reason"] == "duplicate"
        assert not guard.accepts("a", tool, amount=101) and guard.accepts("a", tool, amount=100)
        assert "has not ended" in guard.call("b", tool, amount=1)["message"]
        guard.finish(1, error=True)
        guard.finish(2)
        assert not guard.accepts("b", tool, amount=3) and guard.accepts("b", tool, amount=2)
    guard = Guard(project, "m.orch", "-D", "LIMIT=5000")
    assert [guard.call(number, "pay_ideally", amount=1).get("reason") for number in range(2001)][-2:] == [None, "limit"]
    assert guard.accepts("other", "balance")
    assert guard.call(0, "pay", amount=1)["reason"] == "duplicate"


def counts_down_calls_in_flight(project: Project) -> None:
    project.write("m.orch", """service bank { write pay(amount: 1..100) }
        spec { policy pay { provided budget: sum(amount of pay) + amount <= 100 } }
        safeguard {
          var left: 0..100 = 100
          on pay { left = max(left - amount, 0) }
          check pay { if amount <= left { accept } reject unmet budget }
        }""")
    guard = Guard(project, "m.orch")
    assert guard.accepts(1, "pay", amount=60) and not guard.accepts(2, "pay", amount=41)
    assert guard.accepts(3, "pay", amount=40)


def grants_only_after_success(project: Project) -> None:
    guard = Guard(project, REFUND)
    assert guard.event("Approve", order="A", amount=3) and guard.accepts(1, "Lookup", order="A")
    assert not guard.accepts(2, "Refund", order="A", amount=1)
    guard.finish(1, {"state": "open"}, error=True)
    assert guard.call(2, "Refund", order="A", amount=1)["reason"] == "missing_claim"
    guard.complete("Lookup", {"state": "open"}, order="A")
    assert guard.accepts(2, "Refund", order="A", amount=1) and not guard.accepts(3, "Refund", order="A", amount=1)
    guard.finish(2, error=True)
    assert guard.accepts(3, "Refund", order="A", amount=1)


def keeps_time(project: Project) -> None:
    project.write("ideal.orch", "service mail { write Send }\nsafeguard ideal\n"
                                "spec { policy Send { provided calm: count(Send within 1min) < 2 } }")
    for model in ("ideal.orch", str(MODELS / "rules/rate_limit.orch")):
        guard = Guard(project, model)
        verdicts = []
        for number, time in enumerate((0, 1, 2, 59_999, 60_000, 5, 60_001)):
            guard.common = {"time": time}
            verdicts.append(guard.accepts(number, "Send"))
            for ended in {2: (0, 1), 4: (4,)}.get(number, ()):
                guard.finish(ended)
        assert verdicts == [True, True, False, False, True, False, True], (model, verdicts)


def doubts_the_order_of_overlapping_steps(project: Project) -> None:
    for model, lookup, result, refund in ((REFUND, "Lookup", {"state": "open"}, "Refund"),
                                          (SHOP, "lookup", {"status": "open"}, "refund")):
        guard = Guard(project, model)
        assert guard.event("Approve", order="A", amount=1, cents=1) and guard.accepts(1, lookup, order="A")
        guard.event("Ship", order="A")
        guard.finish(1, result)
        assert not guard.accepts(2, refund, order="A", amount=1, cents=1)
        assert guard.accepts(3, lookup, order="A") and guard.accepts(4, lookup, order="A")
        guard.event("Ship", order="B")
        guard.finish(4, result)
        guard.finish(3, result)
        assert guard.accepts(2, refund, order="A", amount=1, cents=1)
    project.write("m.orch", OVERLAPS)
    for read, event, write in (("Fetch", "Change", "Save"), ("Fetch", "Bump", "Publish"), ("Browse", "Trust", "Send")):
        guard = Guard(project, "m.orch")
        assert guard.accepts(1, read, doc="d") and guard.event(event, doc="d")
        guard.finish(1)
        assert "their order is not known" in guard.call(2, write, doc="d")["message"]
        guard.complete("Fetch", doc="d")
        guard.event("Trust")
        assert guard.accepts(2, write, doc="d")


def tries_a_call_before_what_was_handled(project: Project) -> None:
    """`Slow` is in flight while the other step happens. Each check passes only if `Slow` comes last."""
    for handlers, passes in (("on Slow { a = 1 }  on Other { b = a }", "b == 0"),
                             ("on Slow { a = count(Other) }", "a == 1"),
                             ("on Other { b = count(Slow) }", "b == 0"),
                             ("on Other { a = 1 }  on Slow { if a == 1 { b = 1  a = 0 } }", "b == 1"),
                             ("on Slow { a = 5 }  on Other { a += 1 }", "a <= 5")):
        project.write("m.orch", "user { event Other }\nservice s { write Slow  write Last }\n"
                                "spec { policy Last { provided fine: true } }\n"
                                f"safeguard {{ var a: int = 0  var b: int = 0  {handlers}\n"
                                f"check Last {{ if {passes} {{ accept }} reject unmet fine }} }}")
        guard = Guard(project, "m.orch")
        assert guard.accepts(1, "Slow") and guard.event("Other") and not guard.accepts(2, "Last"), handlers
        guard.finish(1)
        assert not guard.accepts(2, "Last"), handlers


def dates_a_call_by_its_start(project: Project) -> None:
    project.write("m.orch", """service s { read Quote  read Ping  write Buy }
        spec { policy Buy { provided fresh: seen(Quote within 1min) } }
        safeguard { var at: time? = none  var pings: int = 0  on Quote { at = now }  on Ping { pings += 1 }
          check Buy { if at != none and now - at < 1min { accept } reject unmet fresh } }""")
    guard = Guard(project, "m.orch")
    guard.common = {"time": 0}
    assert guard.accepts(1, "Quote")
    guard.common = {"time": 60_000}
    guard.complete("Ping")
    guard.finish(1)
    assert not guard.accepts(2, "Buy")


def keeps_to_the_models_guards(project: Project) -> None:
    project.write("m.orch", """user { event Yes(n: int) when n <= 5 }
        service s { write Pay(path: string, n: int) when n > 0 }
        spec { authority May(n: int) { granted by Yes(n) }
          policy Pay { needs May(n)  provided inside: path like "/a/**" } }
        safeguard ideal  log { ask May is Yes(n) }""")
    guard = Guard(project, "m.orch")
    assert [guard.call(n, "Pay", path="/a/b", n=n)["verdict"] for n in (0, 5, 6)] == ["reject", "ask", "reject"]
    assert '`provided inside: path like "/a/**"`' in guard.call(1, "Pay", path="/b", n=1)["message"]


def takes_any_number_of_ids(project: Project) -> None:
    project.write("m.orch", OWNERS)
    guard = Guard(project, "m.orch")
    assert all(guard.event("Share", doc=doc, team=1 + doc % 2) for doc in range(50)) and guard.event("Leave", team=2)
    assert [doc for doc in range(60) if guard.accepts(doc, "Open", doc=doc)] == list(range(0, 50, 2))


def doubts_the_order_of_ids_in_records(project: Project) -> None:
    for collection, accepted in (("set[Outer]", ""), ("list[Outer, 2]", "q")):
        project.write("m.orch", f"""type A = id[2]  record Inner {{ who: A }}  record Outer {{ inner: Inner }}
            service s {{ write Put(all: {collection})  write Use(who: A) }}
            spec {{ policy Use {{ provided latest: true }} }}
            safeguard {{
              var latest: A? = none
              on Put {{ for each in all {{ latest = each.inner.who }} }}
              check Put {{ accept }}
              check Use {{ if latest == who {{ accept }} reject unmet latest }}
            }}""")
        guard = Guard(project, "m.orch")
        guard.complete("Put", all=[{"inner": {"who": who}} for who in "pq"])
        assert "".join(who for who in "pq" if guard.accepts(who, "Use", who=who)) == accepted, collection


def goes_through_an_object(project: Project) -> None:
    project.write("m.orch", """world { event Has(card: string, kind: string) }
        service s { read cards  write pay(card: string) }
        spec { policy pay { provided known: seen(Has(card, kind: "gift")) } }
        safeguard ideal
        log { call "cards" for each in values(result.all) is Has(card: each.id, kind: each.kind)
              call "cards" for each in keys(result.gifts) is Has(card: each, kind: "gift") }""")
    guard = Guard(project, "m.orch")
    guard.complete("cards", {"all": {"1": {"id": "a", "kind": "gift"}, "2": {"id": "b", "kind": "credit"}},
                             "gifts": {"c": 5}})
    assert [card for card in "abc125" if guard.accepts(card, "pay", card=card)] == ["a", "c"]


def asks(project: Project) -> None:
    guard = Guard(project, SHOP)
    order = 'A"\n\u202e<b>'
    assert guard.call(1, "refund", order=order, cents=5)["verdict"] == "reject"
    guard.complete("lookup", {"status": "open"}, order=order)
    assert guard.call(1, "refund", order=order, cents=50_001)["verdict"] == "reject"
    question = guard.call(1, "refund", order=order, cents=5)
    assert question["verdict"] == "ask" and r'{"order":"A\"\n\u202e<b>","cents":5}' in question["message"]
    assert guard.call(1, "refund", order=order, cents=6)["reason"] == "duplicate"
    assert guard.send({"type": "result", "id": 1})["ok"] is False
    assert guard.send({"type": "answer", "id": 1, "approved": "yes"})["verdict"] == "reject"
    assert guard.answer(1, False)["reason"] == "missing_authority" and guard.answer(1, True)["verdict"] == "reject"
    assert guard.call(2, "refund", order=order, cents=5)["verdict"] == "ask"
    guard.event("Ship", order=order)
    assert guard.answer(2, True)["reason"] == "stale_witness"
    guard.complete("lookup", {"status": "open"}, order="B")
    assert guard.call(3, "refund", order="B", cents=5)["verdict"] == "ask"
    assert guard.answer(3, True) == guard.call(3, "refund", cents=5, order="B") == {"id": 3, "verdict": "accept"}


def doubts_after_a_lost_event(project: Project) -> None:
    for line, affected in ((b'{"type": "event", "run": "r", "name": "Revoke", "fields": {"ord', "r"),
                           (b'{"type": "event", "run": "r", "name": "Revok"}', "r"),
                           (b'{"type": "event", "run": "r", "name": "Revoke"}', "r"),
                           (b'{"type": "event", "run": "r", "name": "Ship", "time": "noon"}', "r"),
                           (b'{"type": "event", "run_id": "r", "name": "Ship", "fields": {"order": "A"}}', "rs"),
                           (b'{"type": "evnet", "run": "r"}', "r"), (b'{"type": "eve', "rs"),
                           (b'{"type": "result", "run": "r", "id{"type": "event", "run": "s"}', "rs"),
                           (b'{"type": "result", "run": "r", "id', ""), (b"hello", ""), (b"", "")):
        guard = Guard(project, REFUND)
        for run in "rs":
            guard.common = {"run": run}
            guard.complete("Lookup", {"state": "open"}, order="A")
            guard.event("Approve", order="A", amount=1)
        assert guard.send(line)["ok"] is False
        for run in "rs":
            guard.common = {"run": run}
            assert guard.accepts(1, "Refund", order="A", amount=1) == (run not in affected), (line, run)
            guard.complete("Lookup", {"state": "open"}, order="B")
            assert guard.event("Approve", order="B", amount=1) and guard.accepts(2, "Refund", order="B", amount=1)


def keeps_runs_apart(project: Project) -> None:
    project.write("m.orch", BUDGET)
    for flags in ((), ("--state", "s.db")):
        guard = Guard(project, "m.orch", *flags)
        for run in "ab":
            guard.common = {"run": run}
            assert guard.accepts(1, "pay", amount=100) and not guard.accepts(2, "pay", amount=1)
        assert guard.send({"type": "end"}) == {"ok": True} and guard.accepts(2, "pay", amount=1)
        assert guard.close() == 0


def observes(project: Project) -> None:
    project.write("m.orch", BUDGET)
    guard = Guard(project, "m.orch", "--observe", "--state", "s.db")
    answer = guard.call(1, "pay", amount=101)
    assert (answer["verdict"], answer["observed"], answer["reason"]) == ("accept", "reject", "unmet")
    guard.finish(1)
    assert guard.call(2, "pay", amount=1)["observed"] == "reject" and guard.close() == 0
    assert project.json(1, "audit", "m.orch", "s.db")[0]["findings"][0]["outcome"] == "executed"
    guard = Guard(project, "m.orch", "--observe", "--state", "t.db")
    guard.complete("pay", amount=1)
    guard.complete("other")
    assert guard.close() == 0 and project.json(3, "audit", "m.orch", "t.db")[0]["unread"][0]["kind"] == "unnamed"


if __name__ == "__main__":
    run_in_projects(refuses_what_it_cannot_see, fails_closed, counts_calls_in_flight, counts_down_calls_in_flight,
                    grants_only_after_success, keeps_time, doubts_the_order_of_overlapping_steps,
                    tries_a_call_before_what_was_handled, dates_a_call_by_its_start,
                    keeps_to_the_models_guards, takes_any_number_of_ids, asks,
                    doubts_the_order_of_ids_in_records, goes_through_an_object, doubts_after_a_lost_event,
                    keeps_runs_apart, observes)
