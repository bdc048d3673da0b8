"""Check random and interactive runs, and that they replay once saved."""
from project import REFUND_SPEC, Project, run_in_projects

COUNTER = """
world {
  var n: 0..2 = 0
  step up when n < 2 { n = n + 1 }
}
invariant small: n < 2
"""
WIDE = """
world {
  var n: 0..1000 = 0
  var tags: set[1..9] = {}
  event Set(to: 0..1000, more: set[1..9]) when to > 5 { tags = more; either { n = to } or { n = 1 } }
}
"""


def random_run(project: Project) -> None:
    story = project.shows("simulate refund.orch --seed 7 --save run.json", says=["20 steps"])
    assert story == project.shows("simulate refund.orch --seed 7 --save run.itf.json"), "a seed gives two runs"
    assert story.split("\n")[1:] != project.shows("simulate refund.orch").split("\n")[1:], "two seeds give one run"
    project.shows("replay refund.orch run.json run.itf.json", says=["2 traces"])
    project.shows("simulate refund.orch --save refund.orch", 2, ["one of the inputs"])


def endings(project: Project) -> None:
    project.write("stuck.orch", COUNTER)
    project.shows("simulate stuck.orch", says=["Step 2 breaks small", "stuck after step 2"])
    project.write("faulty.orch", COUNTER.replace(" when n < 2", ""))
    project.shows("simulate faulty.orch --save run.json", says=["Step 3 breaks ranges", "leads to no state"])
    project.shows("replay faulty.orch run.json")


def picking(project: Project) -> None:
    typed = ["undo", "99", "Shp", "Return", "Lookup", "1", "Approve", "Order#1", "7", "2", "random 3", "undo", "undo",
             "undo", "Ship", "1", "Refund", "1", "2", "state", "trace", "help", "save absent/run.json",
             "save run.json", "quit", "1"]
    project.shows("simulate refund.orch -i -D BUG=4 --save last.json", typed="\n".join(typed), says=[
        "no step to take back", "no step 99", "did you mean 'Ship'", "Return is not enabled", "not a value of Amount",
        "Step 4 breaks accept_soundness", "status[Order#1] = refunded", "cannot write absent/run.json"])
    for file in ("run.json", "last.json"):
        names = [step["name"] for step in project.read(file)["steps"]]
        assert names == ["Lookup", "Approve", "Ship", "Refund"], f"{file} has {names}"
    project.shows("replay refund.orch -D BUG=4 run.json")


def many_arguments(project: Project) -> None:
    project.write("wide.orch", WIDE)
    typed = ["1", "3", "{}", "1", "700", "{2, 9}", "0", "1", "8"]
    project.shows("simulate wide.orch -i --save run.json", typed="\n".join(typed),
                  says=["[1] world Set(...)", "not enabled with these arguments", "No step was taken"])
    changes = [step["changes"] for step in project.read("run.json")["steps"]]
    assert changes == [{"n": 700, "tags": [2, 9]}], f"the changes are {changes}"


if __name__ == "__main__":
    run_in_projects(random_run, endings, picking, many_arguments, holding=REFUND_SPEC)
