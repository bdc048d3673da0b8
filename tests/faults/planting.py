"""Plant faults one at a time in a copy of the tree, and say which test catches each. Exits 1 if one survives."""
import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from fault_table import FAULTS, Fault

ROOT = Path(__file__).resolve().parents[2]
# The tests that judge the results of `audit` and `guard`, and those of the encoder, the engines and `diff`.
MONITOR_TESTS = (r"unit\.monitor|(audit|guard)_agreement"
                 r"|e2e\.(audit.*|guard_(rules|hooks)|log_shapes|long_cat_runs|policies)")
SEARCH_TESTS = (r"unit\.(solver|engine|verify)|random_models.*|pattern_agreement"
                r"|e2e\.(.*/.*|examples|bench_models|diff|careless_edits|open_ids|real_rules)")
# The programs that hold only some of the code.
FOLDERS_IN = {"solver_tests": ("solver/",), "engine_tests": ("solver/", "engine/")}
# A test that is still running by then has no limit of its own, so it has caught nothing.
PATIENCE_SECONDS = 900
LINES_SHOWN = 10


@dataclass(frozen=True)
class Test:
    name: str
    target: str
    command: list[str]

    def may_notice(self, fault: Fault) -> bool:
        if re.fullmatch(MONITOR_TESTS, self.name):
            return fault.file.startswith(("monitor/", "model/cat_"))
        return fault.file.startswith(FOLDERS_IN.get(self.target, "")) and not fault.file.startswith("monitor/")


def misfits(faults: list[Fault]) -> list[str]:
    counts = ((fault, (ROOT / fault.file).read_text().count(fault.right)) for fault in faults)
    return [f"{fault.name}: {fault.file} has '{fault.right}' {count} times, not once"
            for fault, count in counts if count != 1]


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"error: {command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Copy:
    """The working tree's files, and a build of them."""

    def __init__(self, tree: Path) -> None:
        self.tree = tree
        self.build = tree / "build"
        for name in output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
            if (ROOT / name).is_file():
                (tree / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, tree / name)
        output_of("cmake", "-S", tree, "-B", self.build, "-G", "Ninja")

    @contextmanager
    def planted(self, fault: Fault) -> Iterator[None]:
        path = self.tree / fault.file
        sound = path.read_text()
        path.write_text(sound.replace(fault.right, fault.wrong))
        yield
        path.write_text(sound)

    def make(self, *targets: str) -> None:
        output_of("cmake", "--build", self.build, "--parallel", "2", "--target", *targets)

    def tests(self, pattern: str) -> list[Test]:
        # CTest lists no command for a program that is not built yet.
        self.make("orcheck", "random_models", "audit_agreement", "guard_agreement", "pattern_agreement",
                  "verify_tests", "engine_tests", "solver_tests", "monitor_tests")
        listed = json.loads(output_of("ctest", "--test-dir", self.build, "--show-only=json-v1"))["tests"]
        return [Test(test["name"], "orcheck" if test["name"].startswith("e2e.") else Path(test["command"][0]).name,
                     test["command"])
                for test in listed
                if re.fullmatch(f"{MONITOR_TESTS}|{SEARCH_TESTS}", test["name"]) and re.search(pattern, test["name"])]

    def failure(self, test: Test) -> str | None:
        """What the test prints, if it fails."""
        done = subprocess.run(test.command, cwd=self.build, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        return None if done.returncode == 0 else done.stdout + done.stderr


def quickest_first(copy: Copy, tests: list[Test]) -> list[Test]:
    """Also sees that each passes without a fault, since its failing would otherwise mean nothing."""
    seconds: dict[str, float] = {}
    for test in tests:
        start = time.monotonic()
        if (printed := copy.failure(test)) is not None:
            raise SystemExit(f"error: {test.name} fails without a fault:\n{printed}")
        seconds[test.name] = time.monotonic() - start
    print(f"{len(tests)} tests pass without a fault, in {sum(seconds.values()):.0f} s", flush=True)
    return sorted(tests, key=lambda test: seconds[test.name])


def is_caught(copy: Copy, fault: Fault, tests: list[Test]) -> bool:
    built: set[str] = set()
    with copy.planted(fault):
        for test in tests:
            if not test.may_notice(fault):
                continue
            if test.target not in built:
                copy.make(test.target)
                built.add(test.target)
            try:
                if (printed := copy.failure(test)) is not None:
                    print(f"{fault.name}: caught by {test.name}",
                          *printed.splitlines()[:LINES_SHOWN], sep="\n    ", flush=True)
                    return True
            except subprocess.TimeoutExpired:
                print(f"{fault.name}: {test.name} hangs, which does not count", flush=True)
    print(f"{fault.name}: SURVIVES: {fault.effect}", flush=True)
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FAULT", help="the faults to plant; all by default")
    parser.add_argument("--tests", default="", metavar="PATTERN", help="run only the tests whose names match")
    parser.add_argument("--check", action="store_true", help="only see that each fault still fits the code")
    options = parser.parse_args()
    known = [fault.name for fault in FAULTS]
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no fault is called '{unknown[0]}'; there are {', '.join(known)}")
    faults = [fault for fault in FAULTS if fault.name in (options.names or known)]
    if found := misfits(faults):
        raise SystemExit("\n".join(f"tests/faults/fault_table.py: error: {misfit}" for misfit in found))
    if options.check:
        return

    with tempfile.TemporaryDirectory() as folder:
        copy = Copy(Path(folder) / "orcheck")
        tests = copy.tests(options.tests)
        if not tests:
            parser.error(f"no test matches '{options.tests}'")
        tests = quickest_first(copy, tests)
        caught = sum(is_caught(copy, fault, tests) for fault in faults)
    print(f"{caught} of {len(faults)} caught")
    sys.exit(caught < len(faults))
