"""Measure the wall time and peak memory of `orcheck check` beside SPIN and ABC, and judge the speed targets."""
import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import audit_speed
import gate_speed
import page
import problems
import reading_speed
import targets
from growth_plot import plot
from harness import Failure, Orcheck
from measuring import Bench
from problems import Problem
from targets import SPIN_ORDERS, Figures
from verdicts import matches

ROOT = problems.BENCH.parent
ACCEPTANCE = "acceptance"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orcheck", type=Path, help="the binary to measure; by default it is built first")
    parser.add_argument("--runs", type=int, default=3, help="how often to run a quick row (3)")
    parser.add_argument("--limit", type=float, default=5, metavar="SECONDS", help="for each tool and row (5)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", default="", metavar="PATTERN",
                        help=f"the rows that this regular expression finds; '{ACCEPTANCE}' is the row of tests/models, "
                             f"and '{gate_speed.LABEL}' has their targets")
    choice.add_argument("--write", action="store_true", help="write docs/benchmark.md and its plot")
    choice.add_argument("--audit", action="store_true", help="measure `audit` instead, on 1 GB of generated logs")
    choice.add_argument("--guard", action="store_true", help="measure `guard` instead, beside Cedar and bare MCP")
    choice.add_argument("--reading", action="store_true", help="measure instead how long large models take to read")
    options = parser.parse_args()
    if options.runs < 1 or options.limit < 0.1:
        parser.error("--runs must be at least 1, and --limit at least 0.1")
    try:
        options.only = re.compile(options.only)
    except re.error as error:
        parser.error(f"--only: {error}")
    return options


def measure_acceptance(bench: Bench, figures: Figures) -> None:
    for case in problems.acceptance_cases():
        row = replace(bench, runs=1).check(Problem(case.model, tuple(case.flags)))
        figures.acceptance.append(row)
        if not all(matches(case.results[result["name"]], result) for result in row.results):
            figures.wrong_cases.append(row.problem.label)


def measure(bench: Bench, sections: dict[str, list[Problem]], only: re.Pattern[str]) -> Figures:
    figures = Figures()
    listed = dict.fromkeys(problem for members in sections.values() for problem in members)
    chosen = [problem for problem in listed if only.search(problem.label)]
    if not chosen and not only.search(ACCEPTANCE) and not only.search(gate_speed.LABEL):
        raise Failure(f"no row matches '{only.pattern}'")
    if chosen:
        print(f"Seconds, with peak megabytes in brackets.\n\n{page.ROWS_HEAD}")
    for problem in chosen:
        figures.rows[problem] = bench.compare(problem)
        print(page.row_line(figures.rows[problem]), flush=True)
    if problems.refund(SPIN_ORDERS) in chosen:
        figures.spin = bench.spin(SPIN_ORDERS)
        print(f"\nSPIN's search with {SPIN_ORDERS} orders: {page.cell(figures.spin)}")
    if only.search(ACCEPTANCE):
        measure_acceptance(bench, figures)
    return figures


def main() -> None:
    options = parse_options()
    subprocess.run([ROOT / "scripts/install", "build", "bench"], check=True)
    binary = options.orcheck or Path(
        subprocess.check_output([ROOT / "scripts/build", "orcheck"], text=True).strip()) / "orcheck"
    if not binary.is_file():
        sys.exit(f"error: there is no {binary}")
    if options.guard:
        subprocess.run([ROOT / "scripts/install", "npm"], check=True)
        # Node.js 20 can crash when it undoes such an inlining.
        node = ["node", "--no-turbo-inline-js-wasm-calls"]
        sys.exit(subprocess.run([*node, problems.BENCH / "guard_speed.mjs", binary.resolve()]).returncode)
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Orcheck(binary.resolve()), Path(name), options.runs, options.limit)
        if options.audit or options.reading:
            try:
                print(audit_speed.report(bench) if options.audit else reading_speed.report(bench))
            except Failure as failure:
                sys.exit(f"error: {failure}")
            return
        problems.write_wide_refund(bench.folder)
        problems.write_families(bench.folder)
        sections = problems.sections(bench.folder)
        try:
            figures = measure(bench, sections, options.only)
            of_gate = list(gate_speed.judge(bench)) if options.only.search(gate_speed.LABEL) else []
        except Failure as failure:
            sys.exit(f"error: {failure}")
        judged = [*targets.judge(figures, bench.folder), *of_gate]
        print(f"\n{page.targets_table(judged)}")
        if options.write:
            before = (ROOT / "docs/benchmark.md").read_text(encoding="utf-8")
            kept = "".join(before.partition("\n## Other commands")[1:])
            files = {"benchmark.md": page.page(bench, figures, sections, judged) + kept, page.PLOT: plot(figures.rows)}
            for file, content in files.items():
                (ROOT / "docs" / file).write_text(content, encoding="utf-8")
