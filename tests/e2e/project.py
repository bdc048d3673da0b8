"""A temporary folder of models, for tests that are written as functions with assertions."""
import json
import os
import subprocess
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from harness import MODELS, Json, Orcheck, argument_parser, run_tests

REFUND = (MODELS / "designs/refund.orch").read_text()
COUNTER = """const TOP = 2
world { var n: 0..3 = 0  step up when n < TOP { n = n + 1 } }
invariant small: n < 3
"""


@dataclass(frozen=True)
class Project:
    orcheck: Orcheck
    folder: Path

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run(self, exit_code: int, *arguments: str) -> "subprocess.CompletedProcess[str]":
        done = self.orcheck.run(arguments, self.folder)
        assert done.returncode == exit_code, f"{arguments}: exit {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def git(self, *arguments: str) -> str:
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments],
                              cwd=self.folder, env=environment, check=True, capture_output=True, text=True).stdout

    def json(self, exit_code: int, *arguments: str) -> list[Json]:
        return [json.loads(line) for line in self.run(exit_code, *arguments, "--format", "json").stdout.splitlines()]


Test = Callable[[Project], None]


def problems(orcheck: Orcheck, test: Test) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            test(Project(orcheck, Path(folder)))
        except AssertionError:
            return [traceback.format_exc()]
    return []


def run_in_projects(*tests: Test) -> NoReturn:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((test.__name__, partial(problems, orcheck, test)) for test in tests)
