"""Check what `audit` makes of a log: parts that it does not understand, tools' names, the safeguard's verdicts."""
import json

from audit_command import APPROVAL, LOOKUP, REFUND, Call, audit, chat_line, reports
from harness import Json
from project import Project, run_in_projects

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


def failed_calls(project: Project, arguments: str, code: int) -> list[tuple[int, list[str]]]:
    report = json.loads(project.shows(f"audit {arguments} --format json", code))
    return [(finding["call"], finding["failed"]) for finding in report["findings"]]


def what_is_not_understood_does_not_pass(project: Project) -> None:
    for kind, message in UNKNOWN.items():
        project.write("odd.jsonl", "".join(json.dumps(each) + "\n" for each in [*CLEAN, message]))
        unread = reports(project, "odd.jsonl", 3)[0]["unread"]
        assert [(each["kind"], each["line"]) for each in unread] == [(kind, 7)], str(unread)
        for form in ("text", "junit", "html"):
            audit(project, f"odd.jsonl --format {form}", 3, ["not understood"])
        audit(project, f"odd.jsonl --skip {kind}", 0)


def only_the_persons_words_are_a_turn(project: Project) -> None:
    project.write("yes.orch", """user { event Yes }
        service bank { write pay }
        spec { policy pay { allow asked: seen(Yes) } }
        safeguard ideal
        log { user when text matches "yes" is Yes }""")
    note = "<system-reminder>{}</system-reminder>".format
    for text, code in ((note("a") + "yes", 0), ("yes" + note("a"), 0), ("hello " + note("yes"), 1),
                       (note("a</system-reminder>yes"), 1), ("<ide_selection>yes", 1), ("Observation: yes", 1)):
        project.write("turn.json", json.dumps([{"role": "user", "content": text}, *PAYMENT]))
        project.shows("audit yes.orch turn.json", code)


def a_payment_that_went_through_counts(project: Project) -> None:
    def span(number: int, parent: int, has_failed: bool) -> Json:
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "pay"}
        return {"traceId": "t", "spanId": str(number), "parentSpanId": str(parent), "status": {"code": 2 * has_failed},
                "startTimeUnixNano": 10 * number, "endTimeUnixNano": 10 * number + 5,
                "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in attributes.items()]}

    project.write("once.orch", "service bank { write pay } spec { policy pay { allow not seen(pay) } } safeguard ideal")
    for spans, code in (([span(1, 0, False), span(2, 1, False)], 0),
                        ([span(1, 0, False), span(2, 1, False), span(3, 1, False)], 1),
                        ([span(1, 0, True), span(2, 1, False), span(3, 0, False)], 3)):
        project.write("spans.json", {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})
        project.shows("audit once.orch spans.json", code)
    for error, code in ((False, 1), ("", 1), ("declined", 0)):
        parts = [{"functionCall": {"name": "pay"}}, {"functionResponse": {"name": "pay", "response": {"error": error}}}]
        project.write("gemini.json", {"contents": [{"role": "model", "parts": [part]} for part in parts * 2]})
        project.shows("audit once.orch gemini.json", code)
    project.write("linked.jsonl", (json.dumps({"conversation": "c", "input": PAYMENT}) + "\n") * 2)
    project.shows("audit once.orch linked.jsonl", 1)


def folders_and_unnamed_tools(project: Project) -> None:
    (project.folder / "runs/old").mkdir(parents=True)
    audit(project, "runs", 2, ["holds no log"])
    project.write("runs/a.jsonl", chat_line([LOOKUP, APPROVAL, REFUND, ("wire", {}, {})]))
    project.write("runs/notes.txt", "no log")
    audit(project, "runs", 0, ["wire"])
    audit(project, "runs --strict", 1, ["1 unnamed tool"])
    project.write("runs/old/b.json", chat_line([REFUND]))
    assert [each["log"] for each in reports(project, "runs", 1)] == ["runs/a.jsonl", "runs/old/b.json"], "other logs"


def the_safeguard_decides_what_the_spec_cannot(project: Project) -> None:
    calls: list[Call] = [(name, {"order": order}, {}) for name, order in
                         (("pay", "A"), ("mcp__shop__pay", "A"), ("pay", "B"), ("mcp__bank__pay", "A"))]
    project.write("till.orch", TILL)
    project.write("till.jsonl", chat_line(calls))
    project.shows("check till.orch --require-proof", 0, ["Theorem 7"])
    project.shows("audit till.orch till.jsonl", 3, ["3 undecided calls", "mcp__shop__pay"])
    found = failed_calls(project, "till.orch till.jsonl --by safeguard", 1)
    assert found == [(4, ["unmet"])], str(found)


def proposals_lists_records_and_yaml(project: Project) -> None:
    def booking(number: str, seats: int) -> Call:
        return "book", {"flights": [{"number": "HAT1"}, {"number": number}], "seats": seats}, {}

    messages = json.loads(chat_line([("search", {}, {}), booking("HAT2", 2), booking("HAT3", 3)]))["messages"]
    messages[1]["content"] = "best: &a {number: HAT1}\nflights:\n- *a\n- number: HAT2\n"
    messages[2:2] = [{"role": "assistant", "content": "Book HAT1 and HAT2?"}, {"role": "user", "content": "Yes"}]
    project.write("trips.orch", TRIPS)
    project.write("trips.json", {"messages": messages})
    found = failed_calls(project, "trips.orch trips.json", 1)
    assert found == [(3, ["agreed", "small"])], str(found)
    project.shows("fmt trips.orch")
    assert "result.flights[*].number" in (project.folder / "trips.orch").read_text(), "fmt takes [*] apart"


if __name__ == "__main__":
    run_in_projects(what_is_not_understood_does_not_pass, only_the_persons_words_are_a_turn,
                    a_payment_that_went_through_counts, folders_and_unnamed_tools,
                    the_safeguard_decides_what_the_spec_cannot, proposals_lists_records_and_yaml)
