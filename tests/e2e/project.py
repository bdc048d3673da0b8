"""A temporary folder of models, for tests that are written as functions with assertions."""
import json
import os
import shutil
import subprocess
import tempfile
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from harness import MODELS, ROOT, Json, Orcheck, argument_parser, run_tests

REFUND_SPEC = ROOT / "specs/refund.orch"
REFUND = (MODELS / "designs/refund.orch").read_text()
COUNTER = """const TOP = 2
world { var n: 0..3 = 0  step up when n < TOP { n = n + 1 } }
invariant small: n < 3
"""


@dataclass(frozen=True)
class Project:
    orcheck: Orcheck
    folder: Path

    def write(self, name: str, content: str | Json) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")

    def link(self, name: str, target: str | Path) -> None:
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).symlink_to(target)

    def read(self, name: str) -> Json:
        content: Json = json.loads((self.folder / name).read_bytes())
        return content

    def files(self, name: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in sorted((self.folder / name).iterdir())}

    def run(self, exit_code: int, *arguments: str, typed: str = "") -> "subprocess.CompletedProcess[str]":
        done = self.orcheck.run(arguments, self.folder, typed)
        assert done.returncode == exit_code, f"{arguments}: exit {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def shows(self, command: str, exit_code: int = 0, says: Sequence[str] = (), typed: str = "") -> str:
        """Standard output. It or standard error must hold each of `says`."""
        done = self.run(exit_code, *command.split(), typed=typed)
        said = done.stdout + done.stderr
        for text in says:
            assert text in said, f"{command}: does not say {text!r}\n{said}"
        return done.stdout

    def git(self, *arguments: str) -> str:
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments],
                              cwd=self.folder, env=environment, check=True, capture_output=True, text=True).stdout

    def commit(self, name: str = ".") -> None:
        """All that the folder holds, in a repository of its own."""
        for words in (("init",), ("add", "."), ("commit", "-m", "models")):
            self.git("-C", name, *words)

    def json(self, exit_code: int, *arguments: str) -> list[Json]:
        return [json.loads(line) for line in self.run(exit_code, *arguments, "--format", "json").stdout.splitlines()]


Test = Callable[[Project], None]


def problems(orcheck: Orcheck, test: Test, holding: Path | None = None) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        if holding:
            shutil.copy(holding, folder)
        try:
            test(Project(orcheck, Path(folder)))
        except AssertionError:
            return [traceback.format_exc()]
    return []


def run_in_projects(*tests: Test, holding: Path | None = None) -> NoReturn:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((test.__name__, partial(problems, orcheck, test, holding)) for test in tests)
