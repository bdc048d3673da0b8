"""Check `audit` on each producer's log, and `init --from` on each set of definitions, of logs/shapes/cases.json.

The logs and the expected results are model-labelled.
"""
import json
import re
from functools import partial

from harness import MODELS, Json, Orcheck, argument_parser, run_tests

SHAPES = MODELS.parent / "logs/shapes"


def audit_problems(orcheck: Orcheck, case: Json) -> list[str]:
    done = orcheck.run(["audit", case["model"], case["log"], "--format", "json"], SHAPES)
    if done.returncode not in case["exit"]:
        return [f"exit {done.returncode}: {case['why']}\n{done.stderr}"]
    report = json.loads(done.stdout)
    if done.returncode == 3:
        report.pop("findings")
    else:
        report["findings"] = sorted([each["run"], each["call"], each["failed"]] for each in report["findings"])
        report["count"] = len(report["findings"])
    return [f"{key} is {report[key]}, not {case[key]}" for key in ("calls", "undecided", "findings", "count")
            if key in case and key in report and case[key] != report[key]]


def init_problems(orcheck: Orcheck, case: Json) -> list[str]:
    done = orcheck.run(["init", "--from", case["definitions"]], SHAPES)
    if done.returncode != 0:
        return [f"exit {done.returncode}: {done.stderr}"]
    return ([f"nothing matches {pattern}" for pattern in case["has"] if not re.search(pattern, done.stdout)]
            + [f"something matches {pattern}" for pattern in case["lacks"] if re.search(pattern, done.stdout)])


if __name__ == "__main__":
    program = argument_parser(__doc__).parse_args().orcheck
    run_tests((case.get("log") or case["definitions"],
               partial(audit_problems if "log" in case else init_problems, program, case))
              for case in json.loads((SHAPES / "cases.json").read_bytes()))
