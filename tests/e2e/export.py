"""Check that z3, cvc5 and ABC give the verdicts of the .expect files on what `orcheck export` writes.

SMT-LIB must be sat at the depth of the shortest trace and unsat one below, or unsat at a small depth if there is no
trace. On AIGER, ABC's `pdr` must reach the output exactly if there is a trace.
"""
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness import HANG_SECONDS, MODELS, Failure, Orcheck, argument_parser, run_tests
from verdicts import Case, Expected, read_cases

SMALL_DEPTH = 3
LOOP_DEPTH = 20
EXPORT_FLAGS = ("-D", "--define", "--scope", "--depth")
# Between them: bugs and proofs, wide numbers, counts, knowledge, cat, progress, a faulty step, and both scopes.
SAMPLE = ["designs/budget", "designs/delegation", "designs/forgetting", "designs/quota", "designs/readiness",
          "designs/refund", "corners/count_with_offset", "corners/fairness", "corners/negative_division",
          "corners/optional_ids", "corners/scope_any", "corners/sets", "corners/store_out_of_range",
          "patterns/lost_update"]
SAMPLED_CASES = 4


def export_flags(flags: Sequence[str], depth: int | None = None) -> list[str]:
    """The flags of a check that `export` takes too, with another depth if one is given."""
    kept = [word for flag, value in zip(flags, flags[1:])
            if flag in EXPORT_FLAGS and (flag != "--depth" or depth is None) for word in (flag, value)]
    return kept if depth is None else [*kept, "--depth", str(depth)]


def export(orcheck: Orcheck, model: Path, goal: str, form: str, flags: Sequence[str], output: Path) -> bool:
    """False if the format cannot express the goal."""
    done = orcheck.run(["export", model.name, "--only", goal, "--format", form, *flags, "--output", str(output)],
                       model.parent)
    if done.returncode == 2 and "without a bound" in done.stderr:
        return False
    if done.returncode != 0:
        raise Failure(f"export of {goal}: exit {done.returncode}: {done.stderr}")
    return True


def abc_command(circuit: Path, engine: str) -> list[str]:
    return ["berkeley-abc", "-s", "-q", f"read_aiger {circuit}; {engine}"]


def abc_found_trace(printed: str) -> bool:
    if "was asserted in frame" in printed:
        return True
    if "Property proved" in printed or "Explored all reachable states" in printed:
        return False
    raise Failure(f"ABC gave no answer: {printed}")


def output_of(command: Sequence[str]) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=HANG_SECONDS)
    return (done.stdout + done.stderr).strip()


def has_trace(want: Expected) -> bool:
    return want.outcome in ("refuted", "reached")


def smt_answers(want: Expected) -> dict[int, str]:
    """By depth. The .expect files give none for the loop that refutes a `progress`."""
    if not has_trace(want):
        return {min(SMALL_DEPTH, want.depth or SMALL_DEPTH): "unsat"}
    if want.depth is None:
        return {LOOP_DEPTH: "sat"}
    return {want.depth: "sat", want.depth - 1: "unsat"} if want.depth else {0: "sat"}


def problems(orcheck: Orcheck, case: Case, goal: str, folder: Path) -> list[str]:
    want, found = case.results[goal], []
    script, circuit = folder / "goal.smt2", folder / "goal.aig"
    for depth, answer in smt_answers(want).items():
        if not export(orcheck, case.model, goal, "smtlib", export_flags(case.flags, depth), script):
            raise Failure("SMT-LIB has integers, and must take any count")
        found += [f"{solver} at depth {depth}: want {answer}, got {got}"
                  for solver in ("z3", "cvc5") if (got := output_of([solver, str(script)])) != answer]
    if export(orcheck, case.model, goal, "aiger", export_flags(case.flags, want.depth or None), circuit):
        if abc_found_trace(output_of(abc_command(circuit, "pdr"))) != has_trace(want):
            found.append("ABC finds no trace" if has_trace(want) else "ABC finds a trace")
    else:
        print(f"{case.model.name}: {goal} has no AIGER form")
    return found


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("files", nargs="*", type=Path, help=".expect files; a fixed sample by default")
    parser.add_argument("--all", action="store_true", help="every case in tests/models")
    options = parser.parse_args()
    if paths := sorted(MODELS.rglob("*.expect")) if options.all else options.files:
        cases = [case for path in paths for case in read_cases(path.resolve())]
    else:
        cases = [case for name in SAMPLE for case in read_cases(MODELS / f"{name}.expect")[:SAMPLED_CASES]]
    with tempfile.TemporaryDirectory() as folder:
        run_tests((shlex.join([case.model.name, *case.flags, "--only", goal]),
                   partial(problems, options.orcheck, case, goal, Path(folder)))
                  for case in cases for goal in case.results)


if __name__ == "__main__":
    main()
