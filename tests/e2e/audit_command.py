"""Check `audit` as a command: the six formats of a log, the four of a report, exit codes, and awkward input."""
import json
import re
import shutil
import xml.etree.ElementTree as ElementTree
from collections.abc import Sequence
from html.parser import HTMLParser

from harness import MODELS, Json
from project import Project, run_in_projects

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


def audit(project: Project, arguments: str, code: int, says: Sequence[str] = (), typed: str = "") -> str:
    shutil.copytree(LOGS, project.folder, dirs_exist_ok=True)
    return project.shows(f"audit story.orch {arguments}", code, says, typed)


def reports(project: Project, logs: str, code: int, says: Sequence[str] = (), typed: str = "") -> list[Json]:
    return [json.loads(line) for line in audit(project, f"{logs} --format json", code, says, typed).splitlines()]


def one_story_in_six_formats(project: Project) -> None:
    found = reports(project, " ".join(STORIES), 1)
    assert [report["log"] for report in found] == STORIES, "not one line for each log"
    for report in found:
        assert report["findings"] == FINDINGS, f"{report['log']}: {report['findings']}"
        assert (report["format"], report["runs"], report["calls"], report["undecided"]) == (1, 1, 13, 0), str(report)


def layout_changes_nothing(project: Project) -> None:
    for name in STORIES:
        text = (LOGS / name).read_text(encoding="utf-8")
        values = [json.loads(part) for part in (text.splitlines() if name.endswith("l") else [text])]
        pretty = "\n\n".join(json.dumps(value, indent=2) for value in values)
        project.write("other.log", "\ufeff" + f"\n{pretty}\n\n".replace("\n", "\r\n"))
        for report in reports(project, "other.log -", 1, typed=text):
            assert report["findings"] == FINDINGS, f"{name} as {report['log']}: {report['findings']}"


def text_tells_the_story(project: Project) -> None:
    audit(project, "story.chat.json", 1, ["story.chat.json: 3 findings", "run 1, call 9: refund was executed", '"A1"',
                                          "requires Delivered(order_id)", "Findings by clause", "1  think"])
    project.write("many.jsonl", chat_line([REFUND]) * 60)
    text = audit(project, "many.jsonl --stories 1", 1, ["60 findings", "and 9 more; --format json has them all"])
    assert text.count("starts at many.jsonl") == 1, text
    assert len(reports(project, "many.jsonl --stories 0", 1)[0]["findings"]) == 60, "JSON lacks findings"


def exit_codes(project: Project) -> None:
    project.write("fine.jsonl", chat_line([LOOKUP, APPROVAL, REFUND]))
    project.write("vague.jsonl", chat_line([LOOKUP, APPROVAL, ("refund", {"order_id": "A1"}, {})]))
    project.write("other.jsonl", chat_line([("refunds", {}, {})]))
    audit(project, "fine.jsonl", 0, ["no findings"])
    audit(project, "fine.jsonl vague.jsonl", 3, ["1 undecided call", "amount", "The first is run 1, call 3"])
    audit(project, "other.jsonl", 3, ["no call was judged", "did you mean 'refund'?"])
    project.write("stray.jsonl",
                  chat_line([LOOKUP, APPROVAL, REFUND]).replace('"tool_call_id": "', '"tool_call_id": "x'))
    audit(project, "stray.jsonl", 1, ["3 results without a call, first in run 1"])
    audit(project, "vague.jsonl story.chat.json", 1)
    audit(project, "absent.jsonl story.chat.json", 2, ["absent.jsonl", "3 findings"])
    audit(project, "- -", 2, ["only once"])
    audit(project, "fine.jsonl -D ABSENT=1", 2, ["ABSENT"])
    audit(project, "fine.jsonl --output fine.jsonl", 2, ["one of the inputs"])


def a_relation_over_more_ids_than_declared(project: Project) -> None:
    project.write("bad.cat", "empty bad as none-bad")
    project.write("three.jsonl", chat_line([("Op", {"who": who, "all": [who]}, "ok") for who in "pqr"]))
    for condition, findings, undecided in (("(x: A) x == a.who", 2, 1), ("(x: R) x.who == a.who", 2, 1),
                                           ("(x in a.all) x == a.who", 3, 0)):
        project.write("m.orch", f"""type A = id[2]  record R {{ who: A }}  service s {{ write Op(who: A, all: set[A]) }}
            spec {{ cat "bad.cat"  relation bad(a: Op, b: Op) = a.who == b.who and exists {condition} }}""")
        report = json.loads(project.shows("audit m.orch three.jsonl --format json", 1))
        assert (len(report["findings"]), report["undecided"]) == (findings, undecided), f"{condition}: {report}"


def reads_issued_together_count_in_their_order(project: Project) -> None:
    project.write("m.orch", """service s { read look -> (ok: bool)  write ship }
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
            project.write("run.json", json.dumps([{"role": "assistant", "tool_calls": calls}, *order, *shipping]))
            for judge in ("spec", "safeguard"):
                report = json.loads(project.shows(f"audit m.orch run.json --by {judge} --format json",
                                                  int(bool(wanted))))
                assert [finding["call"] for finding in report["findings"]] == wanted, f"{order}: {report}"


def cut_off_record(project: Project) -> None:
    run = chat_line([REFUND])
    project.write("cut.jsonl", run + run + run[:60])
    [report] = reports(project, "cut.jsonl", 2, ["cut.jsonl:3:", ": error: "])
    assert [finding["run"] for finding in report["findings"]] == [1, 2], str(report)
    assert report["error_count"] == 1 and report["errors"][0]["place"].startswith("cut.jsonl:3:"), str(report)
    for form in ("junit", "html"):
        assert "cut.jsonl:3:" in audit(project, f"cut.jsonl --format {form}", 2), f"{form} hides the fault"


def junit(project: Project) -> None:
    project.write("fine.jsonl", chat_line([LOOKUP, APPROVAL, REFUND]))
    project.write("idle.jsonl", chat_line([LOOKUP]))
    audit(project, "story.chat.json fine.jsonl idle.jsonl absent.jsonl --format junit --output out.xml", 2)
    suites = ElementTree.parse(project.folder / "out.xml").getroot()
    counts = [(suite.get("failures"), suite.get("errors")) for suite in suites]
    assert counts == [("3", "0"), ("0", "0"), ("0", "1"), ("0", "1")], str(counts)


class Tags(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.names.add(tag)


def log_text_stays_text(project: Project) -> None:
    odd = '<img src="x">&\x1b[2J\nforged'
    project.write("odd.jsonl", chat_line([("refund", {"order_id": odd, "amount": 5}, {}), (odd, {}, {})]))
    for form in ("text", "junit", "html"):
        written = audit(project, f"odd.jsonl --format {form}", 1, ["forged"])
        assert "\x1b" not in written and not re.search(r"\n *forged", written), f"{form} has control characters"
        if form != "text":
            assert not Tags(written).names & {"img", "script", "link"}, f"{form} has markup from the log"
    assert odd in [tool["name"] for tool in reports(project, "odd.jsonl", 1)[0]["tools"]], "JSON changes a name"


if __name__ == "__main__":
    run_in_projects(one_story_in_six_formats, layout_changes_nothing, text_tells_the_story, exit_codes,
                    a_relation_over_more_ids_than_declared, reads_issued_together_count_in_their_order, cut_off_record,
                    junit, log_text_stays_text)
