"""Check that input past a limit of docs/formats.md is refused, with the limit and the place at fault."""
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import Orcheck, argument_parser, run_tests

CHAIN = 1100
WITH_CAT = 'service S { write Pay } spec { cat "%s" }'
MAPS = "".join(f"var m{number}: map[K, bool] = false\n" for number in range(101))
FILES = {
    "fine.orch": "invariant p: true",
    "endless_import.orch": 'import "/dev/zero"',
    "large_cat.orch": WITH_CAT % "large",
    "brackets.orch": "const A = " + "(" * 300,
    "definitions.orch": "".join(f"def d{number} = not d{number + 1}\n" for number in range(CHAIN)),
    "ids.orch": "type K = id[1_000_001]",
    "set.orch": "world { var s: set[0..1_000_000] = {} }",
    "maps.orch": "type K = id[1001] world { var m: map[K, map[K, bool]] = false }",
    "cells.orch": f"type K = id[1_000_000] world {{ {MAPS} }}",
    "members.orch": "type K = id[10_000] world { var m: map[K, set[K]] = {} }",
    "monitors.orch": "type K = id[10_000] user { event E(k: K, s: set[K]) } world { var at: K = any }\n"
                     "invariant p: last(s of E(k: at) else {}) == {}",
    "cat_brackets.orch": WITH_CAT % "brackets.cat",
    "brackets.cat": "empty " + "(" * 300,
    "includes.orch": WITH_CAT % "0.cat",
    "brackets.json": "[" * 300,
    **{f"{number}.cat": f'include "{number + 1}.cat"' for number in range(CHAIN)},
    **{f"{number}.orch": f'import "{number + 1}.orch"' for number in range(CHAIN)},
    f"{CHAIN}.orch": 'import "0.orch" invariant p: false',
}
REFUSALS = {
    "check large": ["'large'", "256 MiB"],
    "check endless_import.orch": ["endless_import.orch:1:8:", "256 MiB"],
    "check large_cat.orch": ["large_cat.orch:1:36:", "256 MiB"],
    "replay fine.orch large": ["'large'", "256 MiB"],
    "check brackets.orch": ["brackets.orch:1:", "256 levels"],
    "check definitions.orch": ["definitions.orch:", "1000 levels"],
    "check ids.orch": ["'K'", "1,000,000"],
    "check set.orch": ["'s'", "1,000,000"],
    "check maps.orch": ["'m'", "1,000,000"],
    "simulate cells.orch": ["'m100'", "100,000,000"],
    "check members.orch": ["the variable m,", "50,000,000"],
    "check monitors.orch": ["monitors.orch:2:14:", "50,000,000"],
    "check cat_brackets.orch": ["brackets.cat:1:", "200 levels"],
    "check includes.orch": [".cat:1:", "1,000 levels"],
    "replay fine.orch brackets.json": ["brackets.json:1:201:", "200 levels"],
    "check fine.orch --depth 10001": ["--depth", "10000"],
}


def ends(orcheck: Orcheck, folder: Path, command: str, code: int, says: list[str]) -> list[str]:
    done = orcheck.run(command.split(), folder)
    if done.returncode == code and all(part in done.stderr for part in says):
        return []
    return [f"want exit {code} and {says}; got exit {done.returncode}: {done.stderr[:500]}"]


def endless_pipe(orcheck: Orcheck, folder: Path) -> list[str]:
    os.mkfifo(folder / "pipe")
    with subprocess.Popen(["sh", "-c", "exec yes > pipe"], cwd=folder) as writer:
        try:
            return ends(orcheck, folder, "check pipe", 2, ["'pipe'", "256 MiB"])
        finally:
            writer.kill()


def tests(orcheck: Orcheck, folder: Path) -> Iterator[tuple[str, Callable[[], list[str]]]]:
    for command, says in REFUSALS.items():
        yield command, partial(ends, orcheck, folder, command, 2, says)
    yield "an endless pipe", partial(endless_pipe, orcheck, folder)
    yield "imports have no greatest depth", partial(ends, orcheck, folder, "check 0.orch", 1, [])
    yield "a state too large to search can be played", partial(ends, orcheck, folder, "simulate members.orch", 0, [])


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in FILES.items():
            (folder / file).write_text(text)
        with (folder / "large").open("wb") as large:
            large.truncate((256 << 20) + 1)
        run_tests(tests(orcheck, folder))


if __name__ == "__main__":
    main()
