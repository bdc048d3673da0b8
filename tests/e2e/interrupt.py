"""Ctrl-C and --timeout end a check that would go on for hours. What is known is reported, and never as a pass."""
import json
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from harness import HANG_SECONDS, MODELS, SLOWDOWN, Json
from project import Project, run_in_projects

DELEGATION = [str(MODELS / "designs/delegation.orch"), "--depth", "30"]
# Every run of up to --depth steps is fine, and a far longer one is not.
DEEP = """const N = 1_000_000_000
service db { read Query()  write Drop()  write Keep() }
user { event Approve }
spec { authority May { granted by Approve }  policy Drop, Keep { needs May } }
safeguard {
  var ok: bool = false
  var calls: 0..N = 0
  on Approve { ok = true }
  on Query { calls = min(calls + 1, N) }
  check Drop { if ok or calls == N { accept } reject missing_authority May }
  check Keep { if ok { accept } reject missing_authority May }
}
"""
# Z3 stays in one question for as long as it is let.
SQUARES = """service s { write Try(a: 2..3) }
invariant irrational: count(Try) * count(Try) != 2 * count(Try(a: 2)) * count(Try(a: 2)) or count(Try) == 0
"""


def catches_interrupt(process_id: int) -> bool:
    status = Path(f"/proc/{process_id}/status").read_text()
    caught = next(line for line in status.splitlines() if line.startswith("SigCgt:"))
    return bool(int(caught.split()[1], 16) >> (signal.SIGINT - 1) & 1)


def cut_short(project: Project, words: Sequence[str], goal: str, cause: str, interrupts: int = 0,
              wait: float = 0) -> tuple[Json, Json]:
    """The report, and the goal's result in it."""
    command = [str(project.orcheck.binary.resolve()), "check", *words, "--format", "json"]
    with subprocess.Popen(command, cwd=project.folder, stdout=subprocess.PIPE, text=True) as process:
        while interrupts and not catches_interrupt(process.pid):
            time.sleep(0.01)
        time.sleep(wait)
        for _ in range(interrupts):
            process.send_signal(signal.SIGINT)
            time.sleep(0.001)
        output, _ = process.communicate(timeout=HANG_SECONDS)
    assert process.returncode == 3, f"want exit 3, got {process.returncode}"
    report = json.loads(output)
    result = next(each for each in report["results"] if each["name"] == goal)
    assert result["verdict"] == "unknown" and cause in result["limitation"], f"got {result}"
    return report, result


def ctrl_c_ends_a_check(project: Project) -> None:
    for interrupts in (1, 2):
        cut_short(project, [*DELEGATION, "--timeout", "600"], "enforcement", "interrupted", interrupts)


def ctrl_c_is_not_lost_to_the_solver(project: Project) -> None:
    project.write("squares.orch", SQUARES)
    for wait in (0.1, 0.3, 0.5):
        cut_short(project, ["squares.orch", "--timeout", "600", "--depth", "10000"], "irrational", "interrupted", 1,
                  wait)


def a_timeout_ends_a_check(project: Project) -> None:
    cut_short(project, [*DELEGATION, "--timeout", "0.5"], "enforcement", "Time ran out")


def a_search_that_is_cut_short_beyond_the_depth_says_what_is_open(project: Project) -> None:
    project.write("deep.orch", DEEP)
    words = ["deep.orch", "--timeout", str(8 * SLOWDOWN), "--depth", "3", "--stats"]
    report, result = cut_short(project, words, "accept_soundness",
                               "It is open for Drop at deep.orch:4; the one other case is proved.")
    assert result["depth"] == 3, f"got {result}"
    assert [(case["operation"], case["location"]["line"]) for case in result["open"]] == [("Drop", 4)], f"{result}"
    assert report["stats"]["state_bits"] > 30 and "ic3" in report["stats"]["work"], f"got {report['stats']}"
    project.shows("diff deep.orch deep.orch --old-define N=999999999 --timeout 0.5 --depth 3", 3)


if __name__ == "__main__":
    run_in_projects(ctrl_c_ends_a_check, ctrl_c_is_not_lost_to_the_solver, a_timeout_ends_a_check,
                    a_search_that_is_cut_short_beyond_the_depth_says_what_is_open)
