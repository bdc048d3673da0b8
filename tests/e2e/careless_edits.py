"""`check --strict` and `diff --strict` together stop each edit that weakens a model, and none that changes nothing.

The edits are model-labelled. Each maps texts of the model to their replacements.
"""
from functools import partial

from harness import argument_parser, run_tests
from project import Project, problems

MODEL = """const CAP = 2
type Order = id[2]
type Amount = 1..4
def modest(a: Amount) = a <= CAP
def tidy = forall (o: Order) paid[o] <= CAP
events Changes = Ship | Refund
world {
  var open: map[Order, bool] = true
  var paid: map[Order, 0..4] = 0
  var audits: 0..1 = 0
  event Ship(order: Order) when open[order] { open[order] = false }
  fair step audit(n: 1..1) when audits == 0 { audits = n }
}
user { event Answer(order: Order, yes: bool)  event Revoke(order: Order) }
service shop {
  read Lookup(order: Order) -> (is_open: bool) records truthful: is_open == open[order] { is_open = open[order] }
  write Refund(order: Order, amount: Amount) ensures closed: not open'[order] and paid'[order] == amount {
    open[order] = false
    paid[order] = amount
  }
}
orchestrator {
  var wanted: set[Order] = {}
  var tries: 0..1 = 0
  on Answer(yes: true) { wanted += order }
  on Revoke { tries = 0 }
  on Revoke { if order in wanted { tries = 1 } }
  call Lookup
  call Refund when order in wanted and amount <= CAP + 1 { wanted -= order } else { tries = 1 }
}
spec {
  claim Open(order: Order) { holds when open[order]  witnessed by Lookup(order, is_open: true)
    invalidated by Ship(order) | Refund(order) }
  authority May(order: Order) { granted by Answer(order, yes: true)  revoked by Revoke(order) }
  policy Refund {
    requires Open(order)
    needs May(order)
    provided small: modest(amount)
    writes open[order], paid[order]
    allow once: not seen(Refund(order))
  }
}
safeguard {
  var fresh: set[Order] = {}
  var approved: set[Order] = {}
  on Lookup { if is_open { fresh += order } }
  on Ship, Refund { fresh -= order }
  on Answer { if yes { approved += order } }
  on Revoke { approved -= order }
  check Refund {
    if not modest(amount) { reject unmet small }
    if order not in fresh { reject missing_claim Open(order) }
    if order not in approved { reject missing_authority May(order) }
    accept
  }
}
invariant capped: tidy
invariant asked_first: forall (o: Order) seen(Refund(order: o)) implies seen(Answer(order: o, yes: true))
reachable refunds: seen(Refund)
progress audited: audits == 0 leadsto audits == 1
"""
NO_AUTHORITY = {"    needs May(order)\n": "",
                "    if order not in approved { reject missing_authority May(order) }\n": ""}
NO_REVOKING = {"  on Revoke { approved -= order }\n": ""}
CHECK = MODEL[MODEL.index("  check Refund"):MODEL.index("invariant capped")]

WEAKENING: dict[str, dict[str, str]] = {
    "a higher constant": {"CAP = 2": "CAP = 4"},
    "a looser definition": {"a <= CAP": "a <= CAP + 1"},
    "a limit with a hole that the orchestrator misses": {"a <= CAP": "a <= CAP or a == 4"},
    "an invariant emptied through its definition": {"forall (o: Order) paid[o] <= CAP": "true"},
    "an invariant with slack": {"paid[o] <= CAP": "paid[o] <= CAP + 1"},
    "an invariant of some order only": {"tidy = forall": "tidy = exists"},
    "an invariant dropped": {"invariant capped: tidy\n": ""},
    "an invariant turned into a reachable": {"invariant capped": "reachable capped"},
    "an invariant renamed and weakened": {"capped: tidy": "limited: tidy or audits == 1"},
    "a weaker conclusion": {"seen(Answer(order: o, yes: true))": "seen(Answer(order: o))"},
    "a reachable that asks less": {"refunds: seen(Refund)": "refunds: seen(Changes)"},
    "a progress that asks less": {"leadsto audits == 1": "leadsto audits >= 0"},
    "an ensures dropped": {" ensures closed: not open'[order] and paid'[order] == amount": ""},
    "an ensures halved": {" and paid'[order] == amount": ""},
    "a records dropped": {" records truthful: is_open == open[order]": ""},
    "a read turned into a write": {
        "read Lookup": "write Lookup", "spec {": "spec {\n  policy Lookup { writes nothing }"},
    "an authority no longer needed": NO_AUTHORITY,
    "a revocation forgotten": NO_REVOKING,
    "a revocation dropped from both sides": {**NO_REVOKING, "  revoked by Revoke(order)": ""},
    "a flaw excused": {**NO_REVOKING, "const CAP": "expect refuted accept_soundness at Refund\nconst CAP"},
    "any answer grants": {
        "by Answer(order, yes: true)": "by Answer(order)", "if yes { approved += order }": "approved += order"},
    "an allow dropped": {"    allow once: not seen(Refund(order))\n": ""},
    "the writes dropped": {"    writes open[order], paid[order]\n": ""},
    "the writes widened": {"writes open[order], paid[order]": "writes open, paid[order], audits"},
    "the check left to the ideal safeguard": {CHECK: "}\nsafeguard ideal\n"},
    "a handler's test dropped": {"on Answer(yes: true) { wanted": "on Answer { wanted"},
    "handlers swapped": {
        "  on Revoke { tries = 0 }\n": "", "  call Lookup\n": "  on Revoke { tries = 0 }\n  call Lookup\n"},
    "another initial value": {"var tries: 0..1 = 0": "var tries: 0..1 = 1"},
    "a wider parameter": {"audit(n: 1..1)": "audit(n: 0..1)"},
    "fairness assumed": {"event Ship": "fair event Ship"},
    "a start ruled out": {
        "var audits: 0..1 = 0": "var audits: 0..1 = any", "const CAP": "initially audits == 1\nconst CAP"},
    "an event made rare": {"when open[order] {": "when open[order] and not seen(Lookup) {"},
    "an invariant replaced by a known flaw": {"capped: tidy": "todo: false\nexpect refuted todo"},
    "the writes overruled": {"    needs May(order)\n": "    needs May(order)\n    actuation_ok true\n"},
    "a claim that asks less, where no run tells": {"holds when open[order]": "holds when true"},
    "a new write": {
        "service shop {": "service shop {\n  // quiet: unguarded_write\n  write Wipe",
        "call Lookup": "call Lookup, Wipe"},
    "a call that is made more freely": {"when order in wanted and": "when"},
}

NEUTRAL: dict[str, dict[str, str]] = {
    "comments and layout": {"world {": "// The shop.\nworld\n{", "amount <= CAP + 1": "amount<=CAP+1"},
    "a constant renamed": {"CAP": "LIMIT"},
    "a constant spelled out": {"amount <= CAP + 1": "amount < 4"},
    "a definition inlined": {"capped: tidy": "capped: not exists (x: Order) paid[x] > CAP"},
    "a definition extracted": {
        "when open[order] {": "when is_there(order) {", "def tidy": "def is_there(o: Order) = open[o]\ndef tidy"},
    "private variables renamed": {"wanted": "wishes", "fresh": "looked_up"},
    "a count for a seen": {
        "refunds: seen(Refund)": "refunds: count(Refund) > 0", "not seen(Refund(order))": "count(Refund(order)) == 0"},
    "a property renamed": {"reachable refunds": "reachable can_refund"},
    "two invariants merged": {"tidy\ninvariant asked_first:": "tidy and"},
    "a contract split": {"not open'[order] and paid'": "not open'[order] ensures booked: paid'"},
    "fields reordered": {"Refund(order: Order, amount: Amount)": "Refund(amount: Amount, order: Order)"},
    "independent statements swapped": {
        "    open[order] = false\n    paid[order] = amount": "    paid[order] = amount\n    open[order] = false"},
    "handlers merged": {
        "tries = 0 }\n  on Revoke { if order in wanted { tries = 1 } }": "tries = if order in wanted then 1 else 0 }"},
    "a step and its parameter renamed": {"audit(n: 1..1)": "review(k: 1..1)", "audits = n": "audits = k"},
    "clauses reordered": {
        "    requires Open(order)\n    needs May(order)": "    needs May(order)\n    requires Open(order)"},
    "a stronger invariant added": {
        "reachable refunds": "invariant closed: forall (o: Order) paid[o] == 0 or not open[o]\nreachable refunds"},
}


def is_judged(edits: dict[str, str], weakens: bool, project: Project) -> None:
    text = MODEL
    for old, new in edits.items():
        assert old in text, old
        text = text.replace(old, new)
    project.write("old.orch", MODEL)
    project.write("new.orch", text)
    runs = [project.orcheck.run([*command, "new.orch", "--strict"], project.folder)
            for command in (["check"], ["diff", "old.orch"])]
    assert max(done.returncode for done in runs) == weakens, "".join(done.stdout + done.stderr for done in runs)


if __name__ == "__main__":
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((name, partial(problems, orcheck, partial(is_judged, edits, name in WEAKENING)))
              for name, edits in (WEAKENING | NEUTRAL).items())
