"""What the end-to-end tests share: running orcheck, and reporting what is wrong."""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "tests/models"
EXAMPLES = ROOT / "examples"
SLOWDOWN = int(os.environ.get("ORCHECK_SLOWDOWN", 1))
HANG_SECONDS = 300 * SLOWDOWN
# Which of several scenarios is picked depends on the order in which a compiler evaluates arguments. The stored ones
# are those of GCC.
PICKS_OTHER_RUNS = "ORCHECK_PICKS_OTHER_RUNS" in os.environ

Json = dict[str, Any]


class Failure(Exception):
    """The test cannot go on."""


@dataclass(frozen=True)
class Orcheck:
    binary: Path

    def run(self, arguments: Sequence[str], folder: Path, typed: str = "") -> "subprocess.CompletedProcess[str]":
        return subprocess.run([str(self.binary.resolve()), *arguments], cwd=folder, input=typed,
                              capture_output=True, encoding="utf-8", errors="replace", timeout=HANG_SECONDS)

    @cache
    def listed_in_help(self, *command: str) -> set[str]:
        """The flags and subcommands that `--help` lists."""
        text = self.run([*command, "--help"], ROOT).stdout.partition("Examples:")[0]
        return {name for row in re.findall(r"^  (\S+)", text, re.MULTILINE) for name in row.split(",")}

    def check(self, model: Path, flags: Sequence[str]) -> tuple[int, dict[str, Json]]:
        """The exit code, and the results by name."""
        if "--timeout" not in flags:
            flags = [*flags, "--timeout", str(60 * SLOWDOWN)]
        done = self.run(["check", model.name, *flags, "--format", "json"], model.parent)
        if done.returncode not in (0, 1, 3):
            raise Failure(f"exit {done.returncode}: {done.stderr}")
        return done.returncode, {result["name"]: result for result in json.loads(done.stdout)["results"]}


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--orcheck", type=lambda path: Orcheck(Path(path)),
                        default=Orcheck(ROOT / "build/orcheck"), help="the binary to test")
    return parser


def differs(what: str, found: object, expected: object) -> list[str]:
    return [] if found == expected else [f"{what}: {found!r}, expected {expected!r}"]


def in_scratch(test: Callable[[Path], list[str]]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        return test(Path(folder))


def run_tests(tests: Iterable[tuple[str, Callable[[], list[str]]]]) -> NoReturn:
    """Each test has a label, and returns what is wrong."""
    passed = failed = 0
    for label, test in tests:
        try:
            problems = test()
        except (Failure, subprocess.TimeoutExpired) as failure:
            problems = [str(failure)]
        for problem in problems:
            print(f"{label}: {problem}", flush=True)
        passed += not problems
        failed += bool(problems)
    print(f"{passed} passed, {failed} failed")
    sys.exit(0 if passed and not failed else 1)
