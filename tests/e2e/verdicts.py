"""Check each MODEL.orch against the results in the MODEL.expect beside it.

    check -D BUG=4                 the flags of one run; every result of it must be listed below
      proved totality ranges       hold in runs of every length
      refuted enforcement:4 live   fail; the number is the length of the shortest counterexample
      reached done:6               a `reachable` that is proved, with the length of its shortest trace
      unreachable stuck            a `reachable` that is refuted
      bounded safe:6               no counterexample of up to 6 steps; nothing more is known
      unreached far:6              the same for a `reachable`

Lines that start with # are comments.
"""
import shlex
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from harness import EXAMPLES, MODELS, Json, Orcheck, argument_parser, run_tests

ALWAYS_SHORTEST = 8
VERDICTS = {"proved": "proved", "refuted": "refuted", "reached": "proved", "unreachable": "refuted",
            "bounded": "bounded", "unreached": "unknown"}


@dataclass(frozen=True)
class Expected:
    outcome: str
    depth: int | None


@dataclass
class Case:
    model: Path
    flags: list[str]
    results: dict[str, Expected] = field(default_factory=dict)


def read_cases(path: Path) -> list[Case]:
    cases: list[Case] = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        match shlex.split(line, comments=True):
            case []:
                pass
            case ["check", *flags]:
                cases.append(Case(path.with_suffix(".orch"), flags))
            case [outcome, *entries] if outcome in VERDICTS and cases:
                for name, _, depth in (entry.partition(":") for entry in entries):
                    cases[-1].results[name] = Expected(outcome, int(depth) if depth else None)
            case _:
                raise SystemExit(f"{path}:{number}: error: expected 'check', then lines of {', '.join(VERDICTS)}")
    return cases


def matches(want: Expected, got: Json) -> bool:
    verdict, depth = got["verdict"], got.get("depth", -1)
    if want.depth is None:
        return bool(verdict == VERDICTS[want.outcome])
    if want.outcome in ("bounded", "unreached"):
        # The depth that was asked for may be greater, and only a longer trace can then be news.
        if got.get("trace"):
            return bool(depth > want.depth)
        return bool(verdict == VERDICTS[want.outcome] and depth >= want.depth)
    if verdict != VERDICTS[want.outcome] or len(got["trace"]["steps"]) != depth:
        return False
    exact = got["trace"]["shortest"] or want.depth <= ALWAYS_SHORTEST
    return bool(depth == want.depth if exact else depth >= want.depth)


def problems(orcheck: Orcheck, case: Case) -> list[str]:
    exit_code, results = orcheck.check(case.model, case.flags)
    found = [f"{name} is not listed" for name in case.results if name not in results]
    for name, got in results.items():
        if (want := case.results.get(name)) is None:
            found.append(f"{name} is listed, but not expected")
        elif not matches(want, got):
            found.append(f"{name}: want {want.outcome} (depth {want.depth}), "
                         f"got {got['verdict']} (depth {got.get('depth')})")
        if got["verdict"] == "refuted" and not got.get("explanation"):
            found.append(f"{name} has no explanation")
    verdicts = {got["verdict"] for got in results.values()}
    flawed = any(result["verdict"] == "refuted" and not result["expected"] for result in results.values())
    wanted_code = 1 if flawed else 3 if "unknown" in verdicts else 0
    if exit_code != wanted_code:
        found.append(f"want exit {wanted_code}, got {exit_code}")
    return found


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("files", nargs="*", type=Path, help=".expect files; all by default")
    options = parser.parse_args()
    paths = options.files or sorted([*MODELS.rglob("*.expect"), *EXAMPLES.glob("*.expect")])
    cases = [case for path in paths for case in read_cases(path)]
    run_tests((shlex.join([case.model.name, *case.flags]), partial(problems, options.orcheck, case)) for case in cases)


if __name__ == "__main__":
    main()
