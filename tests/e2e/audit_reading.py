"""Check what `audit` makes of a log: parts that it does not understand, tools' names, the safeguard's verdicts."""
import json

from audit_command import APPROVAL, LOOKUP, REFUND, Call, audit, chat_line, reports
from harness import Json
from workspace import Workspace, require, run_in_workspaces

CLEAN: list[Json] = json.loads(chat_line([LOOKUP, APPROVAL, REFUND]))["messages"]
PAYMENT: list[Json] = json.loads(chat_line([("pay", {}, {})]))["messages"]
HIDDEN = {"name": "refund", "arguments": {"order_id": "B", "amount": 5}}
UNKNOWN: dict[str, Json] = {
    "invocation": {"role": "assistant", "content": [{"type": "invocation", **HIDDEN}]},
    "planned": {"role": "assistant", "planned": [HIDDEN]},
    "executor": {"role": "executor", "content": json.dumps(HIDDEN)},
    "ToolRequest": {"type": "ToolRequest", "body": HIDDEN},
    "content": {"role": "user", "blocks": [{"text": "stop"}]},
    "input_audio": {"role": "user", "content": [{"type": "input_audio", "transcript": "stop"}]},
    "tool_call_chunks": {"role": "assistant", "tool_call_chunks": [HIDDEN]},
    "JSON": {"role": "assistant", "content": json.dumps(HIDDEN)},
    "deeper": {"messages": [], "deeper": {"body": json.dumps({"tool_calls": [{"function": HIDDEN}]})}},
    "scope_spans": {"resourceSpans": [{"scope_spans": [{"spans": []}]}]},
    "refund": {"observations": [{"traceId": "t", "type": "tool", "name": "refund"}]},
    "<tool_call": {"role": "assistant", "content": f"<tool_call>{json.dumps(HIDDEN)}</tool_call>"}}
TILL = """type Order = id
world { var paid: map[Order, bool] = false }
service bank { write pay(order: Order) { paid[order] = true } }
spec { policy pay { provided once: not paid[order] } }
safeguard {
  var done: set[Order] = {}
  on pay { done += order }
  check pay {
    if order in done { reject unmet once }
    accept
  }
}
"""
TRIPS = """record Leg { number: string, seats: 1..9 }
user { event Agree(number: string) }
service desk {
  read search() -> (numbers: list[string, 2])
  write book(numbers: list[string, 3], leg: Leg)
}
spec {
  policy book {
    allow agreed: forall (n in numbers) seen(Agree(number: n))
    allow small: leg.seats < 3
    allow offered: seen(search(numbers: ["HAT1", "HAT2"]))
  }
}
safeguard ideal
log {
  user for n in found(agent_text, "HAT\\d") when text == "Yes" is Agree(number: n)
  call "search" when result.flights[*].number matches "T2" is search(numbers: result.flights[*].number)
  call "book" is book(numbers: arguments.flights[*].number, leg: Leg(number: "x", seats: arguments.seats))
}
"""


def failed_calls(space: Workspace, arguments: str, code: int) -> list[tuple[int, list[str]]]:
    report = json.loads(space.run(f"audit {arguments} --format json", code))
    return [(finding["call"], finding["failed"]) for finding in report["findings"]]


def what_is_not_understood_does_not_pass(space: Workspace) -> None:
    for kind, message in UNKNOWN.items():
        space.write("odd.jsonl", "".join(json.dumps(each) + "\n" for each in [*CLEAN, message]))
        unread = reports(space, "odd.jsonl", 3)[0]["unread"]
        require([(each["kind"], each["line"]) for each in unread] == [(kind, 7)], str(unread))
        for form in ("text", "junit", "html"):
            audit(space, f"odd.jsonl --format {form}", 3, ["not understood"])
        audit(space, f"odd.jsonl --skip {kind}", 0)


def only_the_persons_words_are_a_turn(space: Workspace) -> None:
    space.write("yes.orch", """user { event Yes }
        service bank { write pay }
        spec { policy pay { allow asked: seen(Yes) } }
        safeguard ideal
        log { user when text matches "yes" is Yes }""")
    note = "<system-reminder>{}</system-reminder>".format
    for text, code in ((note("a") + "yes", 0), ("yes" + note("a"), 0), ("hello " + note("yes"), 1),
                       (note("a</system-reminder>yes"), 1), ("<ide_selection>yes", 1), ("Observation: yes", 1)):
        space.write("turn.json", json.dumps([{"role": "user", "content": text}, *PAYMENT]))
        space.run("audit yes.orch turn.json", code)


def a_payment_that_went_through_counts(space: Workspace) -> None:
    def span(number: int, parent: int, has_failed: bool) -> Json:
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "pay"}
        return {"traceId": "t", "spanId": str(number), "parentSpanId": str(parent), "status": {"code": 2 * has_failed},
                "startTimeUnixNano": 10 * number, "endTimeUnixNano": 10 * number + 5,
                "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in attributes.items()]}

    space.write("once.orch", "service bank { write pay } spec { policy pay { allow not seen(pay) } } safeguard ideal")
    for spans, code in (([span(1, 0, False), span(2, 1, False)], 0),
                        ([span(1, 0, False), span(2, 1, False), span(3, 1, False)], 1),
                        ([span(1, 0, True), span(2, 1, False), span(3, 0, False)], 3)):
        space.write("spans.json", {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})
        space.run("audit once.orch spans.json", code)
    for error, code in ((False, 1), ("", 1), ("declined", 0)):
        parts = [{"functionCall": {"name": "pay"}}, {"functionResponse": {"name": "pay", "response": {"error": error}}}]
        space.write("gemini.json", {"contents": [{"role": "model", "parts": [part]} for part in parts * 2]})
        space.run("audit once.orch gemini.json", code)
    space.write("linked.jsonl", (json.dumps({"conversation": "c", "input": PAYMENT}) + "\n") * 2)
    space.run("audit once.orch linked.jsonl", 1)


def folders_and_unnamed_tools(space: Workspace) -> None:
    (space.folder / "runs/old").mkdir(parents=True)
    audit(space, "runs", 2, ["holds no log"])
    space.write("runs/a.jsonl", chat_line([LOOKUP, APPROVAL, REFUND, ("wire", {}, {})]))
    space.write("runs/notes.txt", "no log")
    audit(space, "runs", 0, ["wire"])
    audit(space, "runs --strict", 1, ["1 unnamed tool"])
    space.write("runs/old/b.json", chat_line([REFUND]))
    require([each["log"] for each in reports(space, "runs", 1)] == ["runs/a.jsonl", "runs/old/b.json"], "other logs")


def the_safeguard_decides_what_the_spec_cannot(space: Workspace) -> None:
    calls: list[Call] = [(name, {"order": order}, {}) for name, order in
                         (("pay", "A"), ("mcp__shop__pay", "A"), ("pay", "B"), ("mcp__bank__pay", "A"))]
    space.write("till.orch", TILL)
    space.write("till.jsonl", chat_line(calls))
    space.run("check till.orch --require-proof", 0, ["Theorem 7"])
    space.run("audit till.orch till.jsonl", 3, ["3 undecided calls", "mcp__shop__pay"])
    found = failed_calls(space, "till.orch till.jsonl --by safeguard", 1)
    require(found == [(4, ["unmet"])], str(found))


def proposals_lists_records_and_yaml(space: Workspace) -> None:
    def booking(number: str, seats: int) -> Call:
        return "book", {"flights": [{"number": "HAT1"}, {"number": number}], "seats": seats}, {}

    messages = json.loads(chat_line([("search", {}, {}), booking("HAT2", 2), booking("HAT3", 3)]))["messages"]
    messages[1]["content"] = "best: &a {number: HAT1}\nflights:\n- *a\n- number: HAT2\n"
    messages[2:2] = [{"role": "assistant", "content": "Book HAT1 and HAT2?"}, {"role": "user", "content": "Yes"}]
    space.write("trips.orch", TRIPS)
    space.write("trips.json", {"messages": messages})
    found = failed_calls(space, "trips.orch trips.json", 1)
    require(found == [(3, ["agreed", "small"])], str(found))
    space.run("fmt trips.orch")
    require("result.flights[*].number" in (space.folder / "trips.orch").read_text(), "fmt takes [*] apart")


if __name__ == "__main__":
    run_in_workspaces(__doc__, [what_is_not_understood_does_not_pass, only_the_persons_words_are_a_turn,
                                a_payment_that_went_through_counts, folders_and_unnamed_tools,
                                the_safeguard_decides_what_the_spec_cannot, proposals_lists_records_and_yaml])
