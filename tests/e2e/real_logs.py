"""Compare the findings in real logs with those of a separate implementation of the same rules.

For each SOURCE-NAME.expected.json, the folder holds the log SOURCE-NAME.json and the model NAME.orch.
"""
import json
import os
import sys
from functools import partial
from pathlib import Path

from harness import Orcheck, argument_parser, run_tests

SKIPPED = 77


def problems(orcheck: Orcheck, expectation: Path) -> list[str]:
    name = expectation.name.removesuffix(".expected.json")
    done = orcheck.run(["audit", f"{name.split('-')[-1]}.orch", f"{name}.json", "--format", "json"], expectation.parent)
    expected = json.loads(expectation.read_bytes())
    if done.returncode != (1 if expected else 0):
        return [f"exit {done.returncode}: {done.stderr}"]
    found = json.loads(done.stdout)["findings"]
    differences = [f"misses {finding}" for finding in expected if finding not in found]
    differences += [f"should not find {finding}" for finding in found if finding not in expected]
    return differences or ([] if found == expected else ["has the findings in another order, or twice"])


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=os.environ.get("ORCHECK_REAL_LOGS"))
    arguments = parser.parse_args()
    if not arguments.folder:
        print("skipped: ORCHECK_REAL_LOGS names no folder")
        sys.exit(SKIPPED)
    run_tests((path.name, partial(problems, arguments.orcheck, path))
              for path in sorted(arguments.folder.glob("*.expected.json")))
