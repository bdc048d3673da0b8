"""`audit` judges a `cat` check that looks only backwards in a run of any length, and another only at its start."""
import json

from workspace import Workspace, require, run_in_workspaces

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


def write_log(space: Workspace, calls: list[tuple[str, int]]) -> None:
    messages = [message for number, (tool, order) in enumerate(calls) for message in (
        {"role": "assistant", "tool_calls": [{"id": str(number), "type": "function", "function": {
            "name": tool, "arguments": json.dumps({"order": f"#{order}"})}}]},
        {"role": "tool", "tool_call_id": str(number), "content": "ok"})]
    space.write("shop.orch", MODEL)
    space.write("log.json", {"messages": messages})


def late_findings(space: Workspace) -> None:
    calls = [(tool, order) for tool in ("Edit", "Lookup") for order in range(ORDERS)]
    write_log(space, [*calls, ("Edit", 7), *(("Refund", order) for order in range(ORDERS)), ("Refund", 0)])
    space.write("rules.cat", FRESH)
    report = json.loads(space.run("audit shop.orch log.json --format json", 1))
    found = [(finding["call"], finding["failed"]) for finding in report["findings"]]
    require(found == [(2 * ORDERS + 9, ["looked-up-since"]), (3 * ORDERS + 2, ["once"])], f"it finds {found}")
    require(report["undecided"] == 0, f"{report['undecided']} calls are undecided")


def closure_inside_a_difference(space: Workspace) -> None:
    write_log(space, [*(("Lookup", number % 3) for number in range(600)), ("Edit", 1), ("Lookup", 1), ("Refund", 1)])
    space.write("rules.cat", "let next = po & same_order\n"
                "empty ((next ; [Edit] ; next)+ ; [Refund]) \\ ([Refund] ; next) as edited-between\n")
    report = json.loads(space.run("audit shop.orch log.json --format json", 1))
    require([finding["call"] for finding in report["findings"]] == [603], f"it finds {report['findings']}")


def closure_of_two_steps(space: Workspace) -> None:
    write_log(space, [("Lookup", 1), ("Lookup", 2), ("Edit", 1), ("Refund", 2), ("Refund", 1)])
    space.write("rules.cat", "let hop = (([Lookup] ; po ; [Edit]) | ([Edit] ; po ; [Refund])) & same_order\n"
                "empty [Lookup] ; hop+ ; [Refund] as edited\n")
    report = json.loads(space.run("audit shop.orch log.json --format json", 1))
    require([finding["call"] for finding in report["findings"]] == [5], f"it finds {report['findings']}")


def looking_ahead_is_undecided_later(space: Workspace) -> None:
    write_log(space, [("Lookup", order) for order in range(310)])
    space.write("rules.cat", "empty Edit & domain(po ; [Refund]) as no-edit-before\n")
    space.run("audit shop.orch log.json", 3, ["looks ahead", "first 300 events"])


if __name__ == "__main__":
    run_in_workspaces(__doc__, [late_findings, closure_inside_a_difference, closure_of_two_steps,
                                looking_ahead_is_undecided_later])
