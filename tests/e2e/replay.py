"""Check that `replay` plays stored traces, and says where a changed model parts from them."""
import json
import shutil
from xml.etree import ElementTree

from harness import MODELS, Json
from project import REFUND_SPEC, Project, run_in_projects

LOOKUP: Json = {"kind": "attempt", "name": "Lookup", "fields": {"order": "Order#1", "state": "open"},
                "accepted": True, "reason": None}
SHIP: Json = {"kind": "event", "name": "Ship", "fields": {"order": "Order#1"}}
EARLY_REFUND: Json = {"kind": "attempt", "name": "Refund", "fields": {"order": "Order#1", "amount": 1},
                      "accepted": False, "reason": "missing_claim"}


def store(project: Project, command: str, code: int = 1) -> None:
    project.write("report.json", project.shows(command + " --format json", code))


def counterexample(project: Project) -> None:
    store(project, "check refund.orch -D BUG=4 --all")
    project.shows("replay refund.orch -D BUG=4 report.json", says=["the same as stored"])
    project.shows("replay refund.orch -D BUG=4 -D ORDERS=3 report.json", 1, ["no longer reaches all_refunded"])
    project.shows("replay refund.orch report.json", 1,
                  ["accept_soundness (report.json) ends otherwise at step", "Ship("])
    report = json.loads(project.shows("replay refund.orch report.json --format json", 1))
    outcomes = {trace["name"]: trace["outcome"] for trace in report["traces"]}
    assert outcomes["all_refunded"] == "same" and outcomes["enforcement"] == "ends_otherwise", str(outcomes)
    suites = ElementTree.fromstring(project.shows("replay refund.orch report.json --format junit", 1))
    assert suites.get("failures") == str(list(outcomes.values()).count("ends_otherwise")), "JUnit counts otherwise"


def difference(project: Project) -> None:
    store(project, "diff refund.orch refund.orch --new-define BUG=6")
    project.shows("replay refund.orch -D BUG=6 report.json")
    project.shows("replay refund.orch report.json", 1, ["accepted looser"])


def corners(project: Project) -> None:
    for name in ("choice_in_for", "fair_for_each", "store_out_of_range", "optional_ids", "contexts"):
        shutil.copy(MODELS / f"corners/{name}.orch", project.folder / "model.orch")
        store(project, "check model.orch", 0 if name == "contexts" else 1)
        project.shows("replay model.orch report.json")
        report = project.read("report.json")
        for result in report["results"]:
            for step in (result["trace"] or {}).get("steps", []):
                for key in ("choices", "call", "results_at_start"):
                    step.pop(key, None)
        project.write("plain.json", report)
        project.shows("replay model.orch plain.json")


def partings(project: Project) -> None:
    cases: list[tuple[Json, str]] = [
        ({"steps": [{**SHIP, "name": "Shipp"}]}, "no longer applies at step 1: the model has no step, event or call"),
        ({"steps": [{**SHIP, "fields": {"order": "Order#9"}}]}, "not a value of Order"),
        ({"steps": [{**SHIP, "fields": {}}]}, "needs a value for 'order'"),
        ({"steps": [SHIP, SHIP]}, "at step 2: world Ship(order: Order#1) does not pass its guard"),
        ({"initial": {"fresh": ["Order#1"]}, "steps": []}, "at the start: fresh started as {Order#1}"),
        ({"steps": [SHIP, LOOKUP]}, "the result 'state' was open after it, and is now shipped"),
        ({"steps": [LOOKUP, EARLY_REFUND]}, "with missing_claim, and is now rejected with missing_authority"),
        ({"steps": [{**EARLY_REFUND, "accepted": True, "reason": None}]}, "it was accepted, and is now rejected"),
        ({"initial": {"fresh": []}, "steps": [{**LOOKUP, "changes": {}}]}, "fresh was {} after it"),
        ({"goal": "no_double_refund", "steps": [SHIP]}, "it no longer breaks no_double_refund"),
    ]
    for trace, message in cases:
        project.write("trace.json", trace)
        project.shows("replay refund.orch trace.json", 1, [message])


def grown_model(project: Project) -> None:
    project.shows("simulate refund.orch --steps 40 --save run.json")
    trace = project.read("run.json")
    trace["initial"]["dropped"] = 1
    project.write("run.json", trace)
    grown = REFUND_SPEC.read_text().replace("world {", "world {\n  var late: bool = any\n", 1)
    project.write("grown.orch", grown.replace("{ status[order] = shipped }", "{ late = any; status[order] = shipped }"))
    project.shows("replay grown.orch -D ORDERS=3 run.json")


def bad_input(project: Project) -> None:
    project.write("good.json", "\ufeff" + json.dumps({"steps": [EARLY_REFUND]}, indent=1).replace("\n", "\r\n"))
    for text, message in [('{"steps": [\n  {"name": 3}]}', "bad.json:2:12: error: 'name' must be a string"),
                          ('{"steps": []}\n{"steps": [}', "bad.json:2:12: error: this is not JSON"),
                          ('{"steps": [', "bad.json:1:11: error: this is not JSON"),
                          ('{"steps": [], "loop": 1}', "'loop' lies beyond"),
                          ('{"steps": [], "format": 2}', "only format 1"),
                          ('{"states": [{}, {}]}', "bad.json:1:17: error: this needs 'mbt::actionTaken'"),
                          ("[" * 100000, "nested too deeply"), ("[]", "not a trace"), ("", "empty")]:
        project.write("bad.json", text)
        project.shows("replay refund.orch bad.json good.json", 2, [message, "1 trace played"])
    project.shows("replay refund.orch absent.json good.json", 2, ["absent.json", "1 trace played"])
    project.shows("replay refund.orch good.json --output good.json", 2, ["one of the inputs"])
    project.write("none.json", {"format": 1, "results": []})
    project.shows("replay refund.orch none.json", 2, ["there is no trace"])


if __name__ == "__main__":
    run_in_projects(counterexample, difference, corners, partings, grown_model, bad_input, holding=REFUND_SPEC)
