"""The targets of `scenarios` and `diff`."""
import shlex
from collections.abc import Iterator
from pathlib import Path

from families import tools
from harness import Failure
from measuring import DEFAULT_TIMEOUT, Bench, Cost
from problems import BENCH
from targets import Target, seconds

LABEL = "scenarios and diff"
PLANTED = {"airline": 5, "coding_agent": 4}


def timed(bench: Bench, code: int, *arguments: str) -> Cost:
    cost, done = bench.run([str(bench.orcheck.binary), *arguments], DEFAULT_TIMEOUT)
    if done.returncode != code and not cost.over:
        raise Failure(f"{shlex.join(arguments)}: exit {done.returncode}\n{done.stderr}")
    return cost


def scenarios(bench: Bench, model: Path) -> tuple[Cost, int]:
    cost = timed(bench, 0, "scenarios", str(model), "--out", model.stem)
    return cost, len(list((bench.folder / model.stem).glob("*.json")))


def of_agent(bench: Bench, name: str, bugs: int) -> Target:
    model = BENCH / f"models/agents/{name}.orch"
    cost, files = scenarios(bench, model)

    def conform(bug: int) -> int:
        serve = shlex.join([str(bench.orcheck.binary), "serve", str(model), "-D", f"BUG={bug}"])
        return bench.orcheck.run(["conform", str(model), "--scenarios", name, "--runs", "0", "--run", serve],
                                 bench.folder).returncode

    caught = [conform(bug) for bug in range(1, bugs + 1)].count(1)
    return Target(f"`scenarios {model.name}`", "within the default timeout; they alone catch each `BUG`",
                  f"{seconds(cost)} s for {files} files; {caught} of {bugs} caught",
                  not cost.over and caught == bugs and conform(0) == 0)


def judge(bench: Bench) -> Iterator[Target]:
    for name, bugs in PLANTED.items():
        yield of_agent(bench, name, bugs)
    for size in (3, 30, 100):
        (bench.folder / f"tools{size}.orch").write_text(f"const BUG = false\n{tools(size)}", encoding="utf-8")
    (few, few_files), (many, many_files) = (scenarios(bench, bench.folder / f"tools{size}.orch") for size in (3, 30))
    ratio = many.seconds / few.seconds
    yield Target("`scenarios tools30.orch`", "at most 15 times the time and the files of `tools3.orch`",
                 f"{seconds(many)} s against {seconds(few)} s: {ratio:.1f} times; {many_files} files against "
                 f"{few_files}", not many.over and ratio <= 15 and many_files <= 15 * few_files)
    model = "tools100.orch"
    check = timed(bench, 0, "check", model)
    for other, bug, share in (("its `BUG=true`", "true", 1.0), ("itself", "false", 0.2)):
        cost = timed(bench, int(bug == "true"), "diff", model, model, "--new-define", f"BUG={bug}")
        yield Target(f"`diff` of `{model}` with {other}", f"at most {share:g} times the time of `check`",
                     f"{seconds(cost)} s against {seconds(check)} s: {cost.seconds / check.seconds:.2f} times",
                     cost.seconds <= share * check.seconds)
