"""The benchmark's tables, and its page of the manual."""
import os
import platform
import re
import subprocess
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from measuring import REPEAT_BELOW_SECONDS, Bench, Cost, Row
from problems import ABC_CAT_DEPTH, Problem
from targets import SPIN_ORDERS, Figures, Target, seconds

PLOT = "benchmark.svg"
ROWS_HEAD = ("| Problem | Verdicts | orcheck | ABC `pdr` | ABC `scorr; dc2; pdr` | ABC `bmc3` | ABC, best "
             "| orcheck is |\n|---|---|---:|---:|---:|---:|---:|---|")


def cell(cost: Cost | None) -> str:
    return f"{seconds(cost)} ({cost.megabytes:.0f})" if cost else "–"


def outcome(row: Row) -> str:
    if not row.decided:
        return "**undecided: a loss**"
    if not row.abc or not row.ratio:
        return "–"
    if row.ratio > 1:
        return "**not known to be faster**" if row.abc.best.over else f"**{row.ratio:.1f} times slower**"
    return f"{'over ' if row.abc.best.over else ''}{1 / row.ratio:.1f} times faster"


def row_line(row: Row) -> str:
    counts = Counter(result["verdict"] for result in row.results)
    verdicts = "stopped" if row.cost.over else ", ".join(f"{counts[name]} {name}" for name in sorted(counts))
    if row.abc and row.abc.left_out:
        verdicts += f"; {len(row.abc.left_out)} not given to ABC"
    peers = [row.abc.pdr, row.abc.scorr, row.abc.bmc3, row.abc.best] if row.abc else [None] * 4
    cells = [f"`{row.problem.label}`", verdicts, *map(cell, [row.cost, *peers]), outcome(row)]
    return f"| {' | '.join(cells)} |"


def targets_table(targets: Iterable[Target]) -> str:
    return "\n".join(["| Work | Target | Measured | |", "|---|---|---|---|", *(
        f"| {target.work} | {target.goal} | {target.measured} | {'met' if target.met else '**missed**'} |"
        for target in targets)])


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2 ** 30
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {gigabytes:.0f} GB, "
            f"{platform.freedesktop_os_release()['PRETTY_NAME']}")


def version(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip().splitlines()[0]


def page(bench: Bench, figures: Figures, sections: dict[str, list[Problem]], targets: list[Target]) -> str:
    tables = "\n\n".join("\n".join([f"### {title}\n", ROWS_HEAD, *(row_line(figures.rows[one]) for one in members)])
                         for title, members in sections.items())
    return f"""# Benchmark

orcheck beside SPIN and ABC. It meets {sum(target.met for target in targets)} of its {len(targets)} targets.
Losses are in bold. `scripts/bench --write` measures that and writes it here; `--only PATTERN` runs some rows.

## Targets

{targets_table(targets)}

## Growth

![Seconds against size and depth, for orcheck and ABC]({PLOT})

## Figures

Seconds of wall time, with peak megabytes in brackets. The last column compares orcheck with "ABC, best".
SPIN's search of `bench/refund.pml` with {SPIN_ORDERS} orders takes {cell(figures.spin)}.

{tables}

## Method

- **orcheck** is the whole process of `orcheck check` with default flags: it reads the model, uses every core, and
  re-checks its proofs. A run under {REPEAT_BELOW_SECONDS} s is the median of {bench.runs}. Slower runs, the cases in
  `tests/models` and ABC's runs are taken once. On this virtual machine one command's time varies by up to a
  factor of 2, so a target near its limit may fall on either side.
- **ABC** runs on one core, on the AIGER that `orcheck export` writes for each goal, and the times are added up.
  Exporting is not counted, and ABC's start-up ({bench.abc_start_up:.3f} s) is counted once for each row. `bmc3` cannot
  prove, so it gets only the goals that have a trace. "Best" takes the fastest script for each goal. A goal with no
  AIGER form (an unbounded count) costs ABC nothing. The benchmark fails if an answer of ABC differs from ours.
  A dash means that it was not run, as on `cat` models beyond depth {ABC_CAT_DEPTH}, and for every size.
- **SPIN** is its search alone, on one core, without generating and compiling the verifier.
- **The limit** is {bench.limit:g} s for each tool and row, except where a target allows orcheck its default timeout.
  The geometric mean counts a time-out at its limit, and never counts an undecided run of orcheck as the faster.
- **The models.** The protocols (`bench/models/protocols`) are other people's designs, each written anew in this
  language from the benchmark that its first line names. The rest are ours. The orders of `refund.orch` are
  independent, which flatters orcheck; the agents in `bench/models` are not. `refund_wide.orch` is
  `refund.orch` with amounts and limits up to `MOST`. The models that grow come from `bench/families.py`.
  The `airline.orch` with strings and time is that of `tests/models/rules`, and the other that of `bench/models`.
- **Traces.** ABC stops at its first counterexample. orcheck goes on until it has ruled out all shorter ones of up to 8
  steps, which is nearly all its time on `ring_leader.orch -D BUG=true`.
- **The machine:** {machine()}.
- **Versions:** {version(str(bench.orcheck.binary), "--version")}; {version("spin", "-V")};
  {version("berkeley-abc", "-s", "-q", "version")}.
"""
