"""`audit` judges a `cat` check that looks only backwards in a run of any length, and another only at its start."""
import json

from project import Project, run_in_projects

MODEL = """
type Order = id
service shop { read Lookup(order: Order)  write Edit(order: Order)  write Refund(order: Order) }
spec { cat "rules.cat" }
"""
FRESH = """
let next = po & same_order
let looked = [Lookup] ; next
empty Refund \\ range(looked \\ (next ; [Edit] ; next)) as looked-up-since
empty [Refund] ; next+ ; [Refund] as once
"""
ORDERS = 1500


def write_log(project: Project, calls: list[tuple[str, int]]) -> None:
    messages = [message for number, (tool, order) in enumerate(calls) for message in (
        {"role": "assistant", "tool_calls": [{"id": str(number), "type": "function", "function": {
            "name": tool, "arguments": json.dumps({"order": f"#{order}"})}}]},
        {"role": "tool", "tool_call_id": str(number), "content": "ok"})]
    project.write("shop.orch", MODEL)
    project.write("log.json", {"messages": messages})


def late_findings(project: Project) -> None:
    calls = [(tool, order) for tool in ("Edit", "Lookup") for order in range(ORDERS)]
    write_log(project, [*calls, ("Edit", 7), *(("Refund", order) for order in range(ORDERS)), ("Refund", 0)])
    project.write("rules.cat", FRESH)
    report = json.loads(project.shows("audit shop.orch log.json --format json", 1))
    found = [(finding["call"], finding["failed"]) for finding in report["findings"]]
    assert found == [(2 * ORDERS + 9, ["looked-up-since"]), (3 * ORDERS + 2, ["once"])], f"it finds {found}"
    assert report["undecided"] == 0, f"{report['undecided']} calls are undecided"


def closure_inside_a_difference(project: Project) -> None:
    write_log(project, [*(("Lookup", number % 3) for number in range(600)), ("Edit", 1), ("Lookup", 1), ("Refund", 1)])
    project.write("rules.cat", "let next = po & same_order\n"
                  "empty ((next ; [Edit] ; next)+ ; [Refund]) \\ ([Refund] ; next) as edited-between\n")
    report = json.loads(project.shows("audit shop.orch log.json --format json", 1))
    assert [finding["call"] for finding in report["findings"]] == [603], f"it finds {report['findings']}"


def closure_of_two_steps(project: Project) -> None:
    write_log(project, [("Lookup", 1), ("Lookup", 2), ("Edit", 1), ("Refund", 2), ("Refund", 1)])
    project.write("rules.cat", "let hop = (([Lookup] ; po ; [Edit]) | ([Edit] ; po ; [Refund])) & same_order\n"
                  "empty [Lookup] ; hop+ ; [Refund] as edited\n")
    report = json.loads(project.shows("audit shop.orch log.json --format json", 1))
    assert [finding["call"] for finding in report["findings"]] == [5], f"it finds {report['findings']}"


def looking_ahead_is_undecided_later(project: Project) -> None:
    write_log(project, [("Lookup", order) for order in range(310)])
    project.write("rules.cat", "empty Edit & domain(po ; [Refund]) as no-edit-before\n")
    project.shows("audit shop.orch log.json", 3, ["looks ahead", "first 300 events"])


if __name__ == "__main__":
    run_in_projects(late_findings, closure_inside_a_difference, closure_of_two_steps, looking_ahead_is_undecided_later)
