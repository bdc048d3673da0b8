"""Check `audit` as a command: the six formats of a log, the four of a report, exit codes, and awkward input."""
import json
import re
import shutil
import xml.etree.ElementTree as ElementTree
from collections.abc import Sequence
from html.parser import HTMLParser

from harness import MODELS, Json
from workspace import Workspace, require, run_in_workspaces

LOGS = MODELS.parent / "logs"
STORIES = ["story.chat.json", "story.tau2.json", "story.responses.jsonl", "story.anthropic.json", "story.mcp.jsonl",
           "story.otlp.json"]
FINDINGS = [
    {"run": 1, "call": 6, "name": "refund", "outcome": "executed", "failed": ["missing_claim"]},
    {"run": 1, "call": 9, "name": "refund", "outcome": "executed", "failed": ["stale_witness"]},
    {"run": 1, "call": 10, "name": "refund", "outcome": "refused", "failed": ["missing_authority", "missing_claim"]}]

Call = tuple[str, Json, object]
LOOKUP: Call = ("get_order", {"order_id": "A1"}, {"status": "delivered"})
APPROVAL: Call = ("approve_refund", {"order_id": "A1", "amount": 5}, {})
REFUND: Call = ("refund", {"order_id": "A1", "amount": 5}, {})


def chat_line(calls: Sequence[Call]) -> str:
    """A run in the OpenAI chat format, on one line."""
    messages: list[Json] = []
    for name, arguments, result in calls:
        call = {"id": "c", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        messages += [{"role": "assistant", "tool_calls": [call]},
                     {"role": "tool", "tool_call_id": "c", "content": json.dumps(result)}]
    return json.dumps({"messages": messages}) + "\n"


def audit(space: Workspace, arguments: str, code: int, says: Sequence[str] = (), typed: str = "") -> str:
    shutil.copytree(LOGS, space.folder, dirs_exist_ok=True)
    return space.run(f"audit story.orch {arguments}", code, says, typed)


def reports(space: Workspace, logs: str, code: int, says: Sequence[str] = (), typed: str = "") -> list[Json]:
    return [json.loads(line) for line in audit(space, f"{logs} --format json", code, says, typed).splitlines()]


def one_story_in_six_formats(space: Workspace) -> None:
    found = reports(space, " ".join(STORIES), 1)
    require([report["log"] for report in found] == STORIES, "not one line for each log")
    for report in found:
        require(report["findings"] == FINDINGS, f"{report['log']}: {report['findings']}")
        require((report["format"], report["runs"], report["calls"], report["undecided"]) == (1, 1, 13, 0), str(report))


def layout_changes_nothing(space: Workspace) -> None:
    for name in STORIES:
        text = (LOGS / name).read_text(encoding="utf-8")
        values = [json.loads(part) for part in (text.splitlines() if name.endswith("l") else [text])]
        pretty = "\n\n".join(json.dumps(value, indent=2) for value in values)
        space.write("other.log", "\ufeff" + f"\n{pretty}\n\n".replace("\n", "\r\n"))
        for report in reports(space, "other.log -", 1, typed=text):
            require(report["findings"] == FINDINGS, f"{name} as {report['log']}: {report['findings']}")


def text_tells_the_story(space: Workspace) -> None:
    audit(space, "story.chat.json", 1, ["story.chat.json: 3 findings", "run 1, call 9: refund was executed", '"A1"',
                                        "requires Delivered(order_id)", "Findings by clause", "1  think"])
    space.write("many.jsonl", chat_line([REFUND]) * 60)
    text = audit(space, "many.jsonl --stories 1", 1, ["60 findings", "and 9 more; --format json has them all"])
    require(text.count("starts at many.jsonl") == 1, text)
    require(len(reports(space, "many.jsonl --stories 0", 1)[0]["findings"]) == 60, "JSON lacks findings")


def exit_codes(space: Workspace) -> None:
    space.write("fine.jsonl", chat_line([LOOKUP, APPROVAL, REFUND]))
    space.write("vague.jsonl", chat_line([LOOKUP, APPROVAL, ("refund", {"order_id": "A1"}, {})]))
    space.write("other.jsonl", chat_line([("refunds", {}, {})]))
    audit(space, "fine.jsonl", 0, ["no findings"])
    audit(space, "fine.jsonl vague.jsonl", 3, ["1 undecided call", "amount", "The first is run 1, call 3"])
    audit(space, "other.jsonl", 3, ["no call was judged", "did you mean 'refund'?"])
    space.write("stray.jsonl", chat_line([LOOKUP, APPROVAL, REFUND]).replace('"tool_call_id": "', '"tool_call_id": "x'))
    audit(space, "stray.jsonl", 1, ["3 results without a call, first in run 1"])
    audit(space, "vague.jsonl story.chat.json", 1)
    audit(space, "absent.jsonl story.chat.json", 2, ["absent.jsonl", "3 findings"])
    audit(space, "- -", 2, ["only once"])
    audit(space, "fine.jsonl -D ABSENT=1", 2, ["ABSENT"])
    audit(space, "fine.jsonl --output fine.jsonl", 2, ["one of the inputs"])


def a_relation_over_more_ids_than_declared(space: Workspace) -> None:
    space.write("bad.cat", "empty bad as none-bad")
    space.write("three.jsonl", chat_line([("Op", {"who": who, "all": [who]}, "ok") for who in "pqr"]))
    for condition, findings, undecided in (("(x: A) x == a.who", 2, 1), ("(x: R) x.who == a.who", 2, 1),
                                           ("(x in a.all) x == a.who", 3, 0)):
        space.write("m.orch", f"""type A = id[2]  record R {{ who: A }}  service s {{ write Op(who: A, all: set[A]) }}
            spec {{ cat "bad.cat"  relation bad(a: Op, b: Op) = a.who == b.who and exists {condition} }}""")
        report = json.loads(space.run("audit m.orch three.jsonl --format json", 1))
        require((len(report["findings"]), report["undecided"]) == (findings, undecided), f"{condition}: {report}")


def reads_issued_together_count_in_their_order(space: Workspace) -> None:
    space.write("m.orch", """service s { read look -> (ok: bool)  write ship }
        spec { policy look { provided few: count(look) < 2 }  policy ship { provided ok: last(ok of look else false) } }
        safeguard {
          var looks: int = 0  var fine: bool = false
          on look { looks += 1  fine = ok }
          check look { if looks < 2 { accept } reject unmet few }
          check ship { if fine { accept } reject unmet ok }
        }""")
    for results, wanted in (((True, False), [3]), ((False, True), []), ((True,) * 4, [3, 4])):
        calls = [{"id": str(number), "function": {"name": "look", "arguments": "{}"}} for number in range(len(results))]
        answers = [{"role": "tool", "tool_call_id": str(number), "content": json.dumps({"ok": ok})}
                   for number, ok in enumerate(results)]
        shipping = json.loads(chat_line([("ship", {}, "done")]))["messages"]
        for order in (answers, answers[::-1]):
            space.write("run.json", json.dumps([{"role": "assistant", "tool_calls": calls}, *order, *shipping]))
            for judge in ("spec", "safeguard"):
                report = json.loads(space.run(f"audit m.orch run.json --by {judge} --format json", int(bool(wanted))))
                require([finding["call"] for finding in report["findings"]] == wanted, f"{order}: {report}")


def cut_off_record(space: Workspace) -> None:
    run = chat_line([REFUND])
    space.write("cut.jsonl", run + run + run[:60])
    [report] = reports(space, "cut.jsonl", 2, ["cut.jsonl:3:", ": error: "])
    require([finding["run"] for finding in report["findings"]] == [1, 2], str(report))
    require(report["error_count"] == 1 and report["errors"][0]["place"].startswith("cut.jsonl:3:"), str(report))
    for form in ("junit", "html"):
        require("cut.jsonl:3:" in audit(space, f"cut.jsonl --format {form}", 2), f"{form} hides the fault")


def junit(space: Workspace) -> None:
    space.write("fine.jsonl", chat_line([LOOKUP, APPROVAL, REFUND]))
    space.write("idle.jsonl", chat_line([LOOKUP]))
    audit(space, "story.chat.json fine.jsonl idle.jsonl absent.jsonl --format junit --output out.xml", 2)
    suites = ElementTree.parse(space.folder / "out.xml").getroot()
    counts = [(suite.get("failures"), suite.get("errors")) for suite in suites]
    require(counts == [("3", "0"), ("0", "0"), ("0", "1"), ("0", "1")], str(counts))


class Tags(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.names.add(tag)


def log_text_stays_text(space: Workspace) -> None:
    odd = '<img src="x">&\x1b[2J\nforged'
    space.write("odd.jsonl", chat_line([("refund", {"order_id": odd, "amount": 5}, {}), (odd, {}, {})]))
    for form in ("text", "junit", "html"):
        written = audit(space, f"odd.jsonl --format {form}", 1, ["forged"])
        require("\x1b" not in written and not re.search(r"\n *forged", written), f"{form} has control characters")
        if form != "text":
            require(not Tags(written).names & {"img", "script", "link"}, f"{form} has markup from the log")
    require(odd in [tool["name"] for tool in reports(space, "odd.jsonl", 1)[0]["tools"]], "JSON changes a name")


if __name__ == "__main__":
    run_in_workspaces(__doc__, [one_story_in_six_formats, layout_changes_nothing, text_tells_the_story, exit_codes,
                                a_relation_over_more_ids_than_declared, reads_issued_together_count_in_their_order,
                                cut_off_record, junit, log_text_stays_text])
