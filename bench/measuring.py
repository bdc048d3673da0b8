"""Runs orcheck, SPIN and ABC, and takes their wall time and peak memory."""
import json
import math
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from export import abc_command, abc_found_trace, export, export_flags
from harness import Failure, Json, Orcheck
from problems import BENCH, Problem

DEFAULT_TIMEOUT = 60
REPEAT_BELOW_SECONDS = 0.3
TIMED_OUT = (124, 137, -9)  # How timeout(1) ends.


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    over: bool = False  # Stopped at the limit, which `seconds` then holds.


@dataclass(frozen=True)
class Abc:
    pdr: Cost
    scorr: Cost  # The same after `scorr; dc2`.
    bmc3: Cost | None  # Over the goals that have a trace, if any has.
    best: Cost
    left_out: list[str]  # The goals that have no AIGER form.


@dataclass(frozen=True)
class Row:
    problem: Problem
    cost: Cost
    results: list[Json]
    abc: Abc | None = None

    @property
    def decided(self) -> bool:
        """`bounded` is all that can be said under a cat check, and so counts where a depth was asked for."""
        flags = self.problem.flags
        asked = int(flags[flags.index("--depth") + 1]) if "--depth" in flags else math.inf
        return not self.cost.over and all(
            result["verdict"] in ("proved", "refuted") or result["verdict"] == "bounded" and result["depth"] >= asked
            for result in self.results)

    @property
    def ratio(self) -> float | None:
        """Our time over ABC's. An undecided run is never counted as the faster."""
        if not self.abc:
            return None
        ratio = self.cost.seconds / self.abc.best.seconds
        return ratio if self.decided else max(ratio, 1)


def has_trace(result: Json) -> bool | None:
    """None if orcheck does not know."""
    return bool(result["trace"]) if result["verdict"] in ("proved", "refuted") else None


def has_latches(circuit: Path) -> bool:
    """bmc3 refuses a circuit without any."""
    with circuit.open("rb") as file:
        return int(file.readline().split()[3]) > 0


def total(costs: Sequence[Cost], start_up: float, limit: float) -> Cost:
    seconds = start_up + sum(cost.seconds for cost in costs)
    over = seconds >= limit or any(cost.over for cost in costs)
    return Cost(limit if over else seconds, max(cost.megabytes for cost in costs), over)


@dataclass(frozen=True)
class Bench:
    orcheck: Orcheck
    folder: Path
    runs: int
    limit: float

    def run_once(self, command: Sequence[str], limit: float) -> tuple[Cost, "subprocess.CompletedProcess[str]"]:
        """GNU time reads the memory, since a child of Python starts with Python's own peak."""
        memory = self.folder / "memory"
        start = time.perf_counter()
        done = subprocess.run(["time", "--quiet", "--format=%M", f"--output={memory}",
                               "timeout", "--foreground", "--kill-after=1", f"{limit:.3f}", *command],
                              cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        over = done.returncode in TIMED_OUT and seconds >= limit
        return Cost(limit if over else seconds, int(memory.read_text()) / 1024, over), done

    def run(self, command: Sequence[str], limit: float) -> tuple[Cost, "subprocess.CompletedProcess[str]"]:
        """The median of several runs, unless the first is slow."""
        first, done = self.run_once(command, limit)
        if first.over or first.seconds > REPEAT_BELOW_SECONDS:
            return first, done
        costs = [first, *(self.run_once(command, limit)[0] for _ in range(self.runs - 1))]
        return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs)), done

    def check(self, problem: Problem) -> Row:
        command = [str(self.orcheck.binary), "check", str(problem.model), *problem.arguments, "--format", "json"]
        cost, done = self.run(command, DEFAULT_TIMEOUT + 2 if problem.patient else self.limit)
        if cost.over:
            # A stopped run prints nothing, and ABC needs the names of the goals.
            _, done = self.run_once([*command, "--timeout", "1"], DEFAULT_TIMEOUT)
        if done.returncode in TIMED_OUT:
            return Row(problem, replace(cost, over=True), [])
        if done.returncode not in (0, 1, 3):
            raise Failure(f"{problem.label}: exit {done.returncode}: {done.stderr}")
        return Row(problem, cost, json.loads(done.stdout)["results"])

    @cached_property
    def abc_start_up(self) -> float:
        return min(self.run_once(["berkeley-abc", "-s", "-q", "quit"], self.limit)[0].seconds for _ in range(5))

    def circuit(self, goal: Json) -> Path:
        return self.folder / f"{goal['name']}.aig"

    def abc_engine(self, engine: str, row: Row, goals: list[Json]) -> dict[str, Cost]:
        """The cost of each goal without ABC's start-up. The goals share one time limit."""
        costs: dict[str, Cost] = {}
        for goal in goals:
            name, left = goal["name"], self.limit - sum(cost.seconds for cost in costs.values())
            if left <= self.abc_start_up or any(cost.over for cost in costs.values()):
                costs[name] = Cost(self.limit, 0, over=True)
                continue
            cost, done = self.run_once(abc_command(self.circuit(goal), engine), left)
            costs[name] = replace(cost, seconds=max(cost.seconds - self.abc_start_up, 0))
            ours = False if row.decided and goal["verdict"] == "bounded" else has_trace(goal)
            if not cost.over and ours not in (None, abc_found_trace(done.stdout + done.stderr)):
                raise Failure(f"{row.problem.label}: ABC's {engine} and orcheck disagree on {name}")
        return costs

    def abc(self, row: Row) -> Abc | None:
        flags = export_flags(row.problem.flags)
        goals = [goal for goal in row.results if export(
            self.orcheck, row.problem.model, goal["name"], "aiger", flags, self.circuit(goal))]
        if not goals:
            return None
        # Only pdr proves, so it does the proofs first, and a long trace cannot take their time.
        goals.sort(key=lambda goal: bool(goal["trace"]) or goal["kind"] == "reachable")
        traces = [goal for goal in goals if has_latches(self.circuit(goal))
                  and (goal["trace"] or goal["kind"] == "reachable" and has_trace(goal) is None)]
        pdr, bmc3 = self.abc_engine("pdr", row, goals), self.abc_engine("bmc3", row, traces)
        scorr = self.abc_engine("scorr; dc2; pdr", row, goals)
        best = [min(cost, scorr[name], bmc3.get(name, cost), key=lambda one: (one.over, one.seconds))
                for name, cost in pdr.items()]
        return Abc(total(list(pdr.values()), self.abc_start_up, self.limit),
                   total(list(scorr.values()), self.abc_start_up, self.limit),
                   total(list(bmc3.values()), self.abc_start_up, self.limit) if bmc3 else None,
                   total(best, self.abc_start_up, self.limit),
                   [goal["name"] for goal in row.results if goal not in goals])

    def compare(self, problem: Problem) -> Row:
        row = self.check(problem)
        return replace(row, abc=self.abc(row)) if problem.with_abc else row

    def spin(self, orders: int) -> Cost:
        """The search alone: generating and compiling the verifier is not measured."""
        subprocess.run(["spin", f"-DN={orders}", "-a", BENCH / "refund.pml"], cwd=self.folder, check=True,
                       stdout=subprocess.DEVNULL)
        subprocess.run(["cc", "-w", "-O2", "-DSAFETY", "-DBFS", "-o", "pan", "pan.c"], cwd=self.folder, check=True)
        cost, done = self.run(["./pan"], self.limit)
        if not cost.over and not re.search(rf"errors: 0\s+{24 ** orders} states, stored", done.stdout):
            raise Failure(f"SPIN does not prove refund.pml:\n{done.stdout}{done.stderr}")
        return cost
