"""Compare the whole output of commands with the transcripts in golden/.

A transcript starts with a line `$ orcheck ARGS...`, which is run in tests/models/designs. Its standard output, its
standard error after a line `[stderr]`, and a line `[exit N]` follow. To add one, write its first line and use --update.
"""
import difflib
import shlex
from functools import partial
from pathlib import Path

from harness import MODELS, Orcheck, argument_parser, run_tests

PROMPT = "$ orcheck"


def problems(orcheck: Orcheck, path: Path, update: bool) -> list[str]:
    expected = path.read_text(encoding="utf-8")
    command = expected.partition("\n")[0]
    if not command.startswith(PROMPT):
        return [f"the first line must start with '{PROMPT}'"]
    done = orcheck.run(shlex.split(command.removeprefix(PROMPT)), MODELS / "designs")
    errors = f"[stderr]\n{done.stderr}" if done.stderr else ""
    actual = f"{command}\n{done.stdout}{errors}[exit {done.returncode}]\n"
    if update:
        path.write_text(actual, encoding="utf-8")
    if update or actual == expected:
        return []
    difference = difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), "expected", "actual")
    return ["the output differs; if it should, run golden.py --update\n" + "".join(difference)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="transcripts; all by default")
    parser.add_argument("--update", action="store_true", help="rewrite the transcripts with the actual output")
    options = parser.parse_args()
    paths = options.files or sorted((Path(__file__).parent / "golden").glob("*.txt"))
    run_tests((path.name, partial(problems, options.orcheck, path, options.update)) for path in paths)


if __name__ == "__main__":
    main()
