"""Real outputs fit schemas/, have no member that is not described there, and between them have every one that is."""
import json
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import HANG_SECONDS, MODELS, Failure, Json, Orcheck, argument_parser, run_tests
from real_rules import TIMED
from schema_reader import Schemas, values_in

VALUES = """
const BIG = 100_000_000_000_000_000_000
const MOOD = calm
enum Mood { calm, cross }
world {
  var huge: BIG..BIG + 1 = BIG
  var moods: map[bool, map[0..1, set[Mood]]] = {}
  var low: -1..0 = 0
  step Grow { either { huge += 1 } or { moods[true][1] += MOOD } }
  step Sink { low -= 1 }
}
service desk { write Ask(loud: bool)  write Tell() }
orchestrator { call Ask(loud: true)  call Ask(loud: false)  call Tell }
spec { policy Ask { allow not loud }  policy Tell { allow false } }
reachable grown: huge > BIG and size(moods[true][1]) == 1
invariant afloat: low == 0 or huge >= BIG
"""
OLD = """
world { var n: 0..2 = 0  step Up when n < 1 { n += 1 } }
service desk { write Ask(loud: bool) }
spec { policy Ask { allow loud } }
safeguard { check Ask { if loud { accept } } }
invariant small: n < 2
invariant dropped: n >= 0
"""
NEW = OLD.replace("n < 1", "n < 2").replace("if loud", "if not loud").replace("invariant dropped: n >= 0", "")
SEEN = """
world { var open: bool = any }
service shop { write think() }
spec { policy think { allow open } }
"""

Outputs = Iterator[tuple[str, Json]]


class Session:
    """A scratch folder with the models."""

    def __init__(self, orcheck: Orcheck, folder: Path) -> None:
        self.orcheck, self.folder = orcheck, folder
        self.serve = shlex.join([str(orcheck.binary.resolve()), "serve"])
        for source in (MODELS.parent / "stored/format1", MODELS.parent / "logs", MODELS / "sizes"):
            shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*_scenarios"))
        for name, text in (("values", VALUES), ("old", OLD), ("new", NEW), ("seen", SEEN)):
            (folder / f"{name}.orch").write_text(text)

    def run(self, code: int, command: str, *more: str) -> str:
        done = self.orcheck.run([*command.split(), *more], self.folder)
        if done.returncode != code:
            raise Failure(f"{command}: exit {done.returncode}, not {code}: {done.stderr}")
        return done.stdout

    def reports(self, code: int, command: str, *more: str) -> Outputs:
        if not (reports := values_in(self.run(code, command, *more, "--format", "json"))):
            raise Failure(f"{command}: no output")
        yield from ((command.split()[0], report) for report in reports)


def check(session: Session) -> Outputs:
    yield from session.reports(1, "check values.orch shop.orch news.orch --all --stats")
    yield from session.reports(1, "check news.orch --scope any")
    yield from session.reports(3, "check shop.orch --engine bmc --depth 1")
    yield from session.reports(1, "check uneven.orch picks.orch --size Seat=1 --proof")
    yield from session.reports(2, "check old.orch missing.orch")


def diff(session: Session) -> Outputs:
    yield from session.reports(1, "diff old.orch new.orch")
    yield from session.reports(0, "diff shop.orch shop.orch --engine bmc --depth 3")


def scenarios(session: Session) -> Outputs:
    (session.folder / "timed.orch").write_text(TIMED)
    for schema, flag in (("scenario", "json"), ("itf", "itf")):
        for model in ("values", "shop", "news"):
            session.run(0, f"scenarios {model}.orch --depth 3 --format {flag} --out {flag}/{model}")
        session.run(0, f"simulate timed.orch --steps 90 --save {flag}/timed.{flag.replace('itf', 'itf.json')}")
        session.run(0, f"simulate shop.orch --steps 5 --save {flag}/simulated.{flag.replace('itf', 'itf.json')}")
        yield from ((schema, json.loads(path.read_text())) for path in (session.folder / flag).rglob("*.json"))


def replay(session: Session) -> Outputs:
    yield from session.reports(1, "replay shop.orch check.jsonl")
    yield from session.reports(2, "replay shop.orch simulation.json missing.json")


def conform(session: Session) -> Outputs:
    test = "conform shop.orch --depth 4 --runs 3 --steps 10 --run"
    yield from session.reports(1, test, f"{session.serve} forgetful.orch")
    yield from session.reports(2, test, "echo broken >&2; exit 1")
    yield from session.reports(3, "conform shop.orch --scenarios earliest_check.jsonl --runs 0 --run",
                               f"{session.serve} shop.orch")


def protocol(session: Session) -> Outputs:
    (session.folder / "rung.orch").write_text('import "news.orch"\ntype Bell = id\nuser { event Ring(bell: Bell) }\n')
    session.run(0, "conform rung.orch --depth 3 --runs 20 --steps 4 --run", f"tee sent | {session.serve} rung.orch")
    sent = (session.folder / "sent").read_text()
    (session.folder / "timed.orch").write_text(TIMED)
    session.run(0, "simulate timed.orch --save timed.json")
    yield from (("message", each) for each in json.loads((session.folder / "timed.json").read_text())["messages"]
                if each.pop("expect", True))
    answers = subprocess.run(f"{session.serve} rung.orch", shell=True, cwd=session.folder, input=sent, check=True,
                             capture_output=True, encoding="utf-8", timeout=HANG_SECONDS).stdout
    for schema, lines in (("message", sent), ("answer", answers)):
        yield from ((schema, json.loads(line)) for line in set(lines.splitlines()))


def audit(session: Session) -> Outputs:
    (session.folder / "torn.jsonl").write_text((session.folder / "story.mcp.jsonl").read_text() + '{"torn": \n')
    (session.folder / "empty.json").write_text("[]")
    yield from session.reports(1, "audit story.orch story.chat.json story.otlp.json story.tau2.json")
    (session.folder / "odd.json").write_text('[{"role": "user", "content": [{"type": "invocation", "tool": "a"}]}]')
    yield from session.reports(3, "audit story.orch odd.json --by safeguard")
    yield from session.reports(1, "audit shop.orch chat.json")
    yield from session.reports(3, "audit seen.orch chat.json")
    yield from session.reports(3, "audit seen.orch chat.json --stories 0")
    yield from session.reports(2, "audit story.orch torn.jsonl empty.json")


def fits(schemas: Schemas, session: Session, outputs: Callable[[Session], Outputs]) -> list[str]:
    return [problem for name, value in outputs(session) for problem in schemas.problems(name, value)]


def tells_apart(schemas: Schemas, session: Session) -> list[str]:
    """A new member passes the published schema and not this test. A wrong report passes neither."""
    report = values_in((session.folder / "check.jsonl").read_text())[0]
    result = report["results"][0]
    problems = []
    for grown in ({**report, "later": 1}, {**report, "results": [{**result, "later": 1}]}):
        problems += schemas.errors("check", grown)
        problems += [] if schemas.problems("check", grown) else ["a member without a description passes"]
    wrong: list[tuple[str, Json]] = [
        ("check", {**report, "format": 2}), ("check", {**report, "results": [{**result, "verdict": "fine"}]}),
        ("check", {**report, "results": [{**result, "trace": {"shortest": True}}]}), ("diff", report),
        ("answer", {"accept": True, "reason": "unmet"}), ("message", {"type": "attempt", "world": {}})]
    return problems + [f"{name} accepts {value}" for name, value in wrong if not schemas.errors(name, value)]


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    schemas = Schemas()
    with tempfile.TemporaryDirectory() as folder:
        session = Session(orcheck, Path(folder))
        run_tests([("schemas", schemas.flaws),
                   *((outputs.__name__, partial(fits, schemas, session, outputs))
                     for outputs in (check, diff, scenarios, replay, conform, protocol, audit)),
                   ("coverage", schemas.unused), ("tells_apart", partial(tells_apart, schemas, session))])


if __name__ == "__main__":
    main()
