"""The models and outputs in tests/stored/format1 are still read, and still mean the same."""
import json
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from harness import MODELS, Failure, Json, Orcheck, argument_parser, run_tests
from schema_reader import Schemas, values_in

SAMPLES = MODELS.parent / "stored/format1"
CHECKS = ("check.jsonl", "earliest_check.jsonl")
SCENARIOS = {"shop.orch": "shop_scenarios", "news.orch": "news_scenarios"}


def stored(name: str) -> list[Json]:
    return values_in((SAMPLES / name).read_text("utf-8"))


def report_of(orcheck: Orcheck, folder: Path, code: int, *arguments: str) -> Json:
    done = orcheck.run([*arguments, "--format", "json"], folder)
    if done.returncode != code:
        raise Failure(f"{shlex.join(arguments)}: exit {done.returncode}: {done.stderr}{done.stdout[:2000]}")
    return values_in(done.stdout)[0]


def differences(what: str, old: Any, new: Any) -> list[str]:
    return [] if old == new else [f"{what} was {old}, and is {new}"]


def serve(orcheck: Orcheck, model: str) -> str:
    return shlex.join([str(orcheck.binary.resolve()), "serve", model])


def verdicts(orcheck: Orcheck, folder: Path) -> Iterator[str]:
    for report in (report for name in CHECKS for report in stored(name)):
        code, results = orcheck.check(folder / report["model"], [])
        fails = any(result["verdict"] == "refuted" and not result["expected"] for result in report["results"])
        yield from differences(f"the exit code for {report['model']}", int(fails), code)
        for old in report["results"]:
            for member in ("kind", "verdict", "expected", "depth"):
                yield from differences(f"{report['model']}: the {member} of {old['name']}", old[member],
                                       results.get(old["name"], {}).get(member))


def diff_and_audit(orcheck: Orcheck, folder: Path) -> Iterator[str]:
    old, new = stored("diff.json")[0], report_of(orcheck, folder, 1, "diff", "shop.orch", "forgetful.orch")
    for name in ("accepted", "certified", "allowed"):
        yield from differences(name, old[name]["relation"], new[name]["relation"])
    old, new = stored("audit.json")[0], report_of(orcheck, folder, 1, "audit", "shop.orch", "chat.json")
    for name in ("runs", "calls", "judged", "undecided"):
        yield from differences(name, old[name], new[name])
    before, now = ([(each["run"], each["call"], each["failed"]) for each in side["findings"]] for side in (old, new))
    yield from differences("the findings", before, now)


def traces(folder: Path) -> Iterator[tuple[str, str, int]]:
    """Each file or folder of traces, after its model, and with their number."""
    for name in CHECKS:
        for line in (SAMPLES / name).read_text("utf-8").splitlines():
            report = json.loads(line)
            (folder / "one.json").write_text(line, "utf-8")
            yield report["model"], "one.json", sum(bool(of["trace"]) for of in report["results"] + report["warnings"])
    for model, name in SCENARIOS.items():
        yield model, name, len(list((SAMPLES / name).glob("*.json")))
    yield "forgetful.orch", "diff.json", 1
    yield "shop.orch", "simulation.json", 1
    yield "shop.orch", "conform.json", 1


def replays(orcheck: Orcheck, folder: Path) -> Iterator[str]:
    for model, path, count in traces(folder):
        played = report_of(orcheck, folder, 0, "replay", model, path)["traces"]
        yield from differences(f"{path} on {model}", ["same"] * count, [trace["outcome"] for trace in played])


def conforms(orcheck: Orcheck, folder: Path) -> Iterator[str]:
    def played(code: int, model: str, path: str, program: str) -> Json:
        return report_of(orcheck, folder, code, "conform", model, "--scenarios", path, "--runs", "0",
                         "--run", serve(orcheck, program))

    for model, path, count in traces(folder):
        done = orcheck.run(["conform", model, "--scenarios", path, "--runs", "0", "--run", serve(orcheck, model),
                            "--format", "json"], folder)
        report = json.loads(done.stdout)
        # A report may have too few traces to reach every verdict and clause.
        has_gaps = path.endswith("json") and any(each["reach"] == "reachable" for each in report["unreached"])
        yield from differences(f"the exit for {path}", 3 * has_gaps, done.returncode)
        results = [scenario["result"] for scenario in report["scenarios"]]
        yield from differences(f"{path} on {model}", ["matched"] * count, results)
    old = stored("conform.json")[0]["mismatches"][0]
    new = played(1, "shop.orch", "conform.json", "forgetful.orch")["mismatches"][0]
    for side in ("answer", "expected"):
        yield from differences(side, old[side], {name: new[side].get(name) for name in old[side]})


def manifests(orcheck: Orcheck, folder: Path) -> Iterator[str]:
    """A file is removed only if the manifest is understood and its hash is right, so the model is swapped."""
    for model, name in SCENARIOS.items():
        (folder / model).write_text("user { event Ring }\nreachable rung: seen(Ring)\n")
        for form in ("json", "itf"):
            if (done := orcheck.run(["scenarios", model, "--out", name, "--format", form], folder)).returncode != 0:
                raise Failure(f"{name}: exit {done.returncode}: {done.stderr}")
        yield from (f"{name}/{path.name} was not recognised" for path in (SAMPLES / name).glob("*.json")
                    if (folder / name / path.name).exists())


def fit(schemas: Schemas) -> list[str]:
    files = {**dict.fromkeys(CHECKS, "check"), "simulation.json": "scenario",
             **{f"{name}.json": name for name in ("diff", "conform", "audit")},
             **{f"{name}/{path.name}": "itf" if path.name.endswith(".itf.json") else "scenario"
                for name in SCENARIOS.values() for path in (SAMPLES / name).glob("*.json")}}
    return [f"{file}: {problem}" for file, schema in files.items() for value in stored(file)
            for problem in schemas.problems(schema, value)]


def in_a_copy(test: Callable[[Orcheck, Path], Iterator[str]], orcheck: Orcheck) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        return list(test(orcheck, Path(folder)))


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests([("schemas", partial(fit, Schemas())),
               *((test.__name__, partial(in_a_copy, test, orcheck))
                 for test in (verdicts, diff_and_audit, replays, conforms, manifests))])


if __name__ == "__main__":
    main()
