"""The speed targets, each judged by what was measured."""
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import problems
from families import FAMILIES
from measuring import Cost, Row
from problems import WIDE, Problem

SPIN_ORDERS = 4
MEMORY_MEGABYTES = 2048


@dataclass
class Figures:
    rows: dict[Problem, Row] = field(default_factory=dict)
    acceptance: list[Row] = field(default_factory=list)
    wrong_cases: list[str] = field(default_factory=list)
    spin: Cost | None = None


@dataclass(frozen=True)
class Target:
    work: str
    goal: str
    measured: str
    met: bool


Judgement = tuple[str, bool]


def seconds(cost: Cost) -> str:
    if cost.over:
        return f"over {cost.seconds:g}"
    return f"{cost.seconds:.3f}" if cost.seconds < 1 else f"{cost.seconds:.1f}"


def our_time(row: Row) -> str:
    return f"{seconds(row.cost)} s" + ("" if row.decided else " (undecided)")


def decided(row: Row) -> Judgement:
    return our_time(row), row.decided


def proved(row: Row) -> bool:
    return row.decided and all(result["verdict"] == "proved" for result in row.results)


def proved_and_refuted(right: Row, wrong: Row) -> Judgement:
    is_refuted = wrong.decided and not proved(wrong)
    return f"{our_time(right)} and {our_time(wrong)}", proved(right) and is_refuted


def within(factor: int, large: Row, small: Row, is_right: bool) -> Judgement:
    ratio = large.cost.seconds / small.cost.seconds
    return f"{our_time(large)} against {our_time(small)}: {ratio:.1f} times", is_right and ratio <= factor


def faster(row: Row, peer: Cost | None, factor: int = 1) -> Judgement:
    if peer is None:
        return f"{our_time(row)}; the other tool has no figure", False
    ratio = peer.seconds / row.cost.seconds
    speed = f": {'over ' if peer.over else ''}{ratio:.1f} times as fast" if row.decided else ""
    return f"{our_time(row)} against {seconds(peer)} s{speed}", row.decided and ratio >= factor


def acceptance(figures: Figures) -> Iterator[Target]:
    for are_real, work, most, usual in ((False, "any case in `tests/models` without `cat`, strings or time", 1, 0.1),
                                        (True, "any case in `tests/models/rules` and `forms` but the airline", 5, 0.3)):
        rows = [row for row in figures.acceptance if problems.has_real_rules(row.problem.model) == are_real]
        slowest = max(rows, key=lambda row: row.cost.seconds)
        median = statistics.median(row.cost.seconds for row in rows)
        wrong = "".join(f"; `{row.problem.label}` is not as expected" for row in rows
                        if row.problem.label in figures.wrong_cases)
        yield Target(work, f"under {most} s, and the median under {usual} s",
                     f"{len(rows)} cases: median {median:.3f} s, slowest {seconds(slowest.cost)} s "
                     f"(`{slowest.problem.label}`){wrong}",
                     slowest.cost.seconds < most and median < usual and not wrong)


def of_rows(figures: Figures, folder: Path) -> Iterator[Target]:
    """Each target is about its first problem, and is left out unless all of its problems were run."""
    def target(goal: str, judge: Callable[..., Judgement], *needed: Problem) -> Iterator[Target]:
        if all(problem in figures.rows for problem in needed):
            yield Target(f"`{needed[0].label}`", goal, *judge(*(figures.rows[problem] for problem in needed)))

    yield from target("20 times as fast as SPIN's search", lambda row: faster(row, figures.spin, 20),
                      problems.refund(SPIN_ORDERS))
    yield from target("faster than ABC's `pdr`", lambda row: faster(row, row.abc and row.abc.pdr), problems.refund(64))
    yield from target("at most 10 times the time of `ORDERS=32`",
                      lambda large, small: within(10, large, small, proved(large)),
                      problems.refund_proofs(256), problems.refund_proofs(32))
    yield from target("768 steps, found within the default timeout", decided, problems.LONG_TRACE)
    yield from target("a bug 32 steps deep, found faster than by ABC",
                      lambda row: faster(row, row.abc and row.abc.best), problems.quota(16, 10))
    for counts in ("true", "false"):
        yield from target("decided, in at most 20 times the time of `LIMIT=100`",
                          lambda large, small: within(20, large, small, large.decided),
                          problems.budget(WIDE, counts), problems.budget(100, counts))
    yield from target("proved, in at most 10 times the time of `MOST=3`",
                      lambda large, small: within(10, large, small, proved(large)),
                      problems.wide_refund(folder, WIDE), problems.wide_refund(folder, 3))
    yield from target("`count(A) <= count(B)` is proved, not `bounded`",
                      lambda row: (f"{'proved' if proved(row) else 'not proved'}, {our_time(row)}", proved(row)),
                      problems.CLOSE_COUNTS)
    for family, (_, few, many) in FAMILIES.items():
        for bug in ("false", "true"):
            yield from target(f"decided, in at most 15 times the time of `{family}{few}.orch`",
                              lambda large, small: within(15, large, small, large.decided),
                              problems.grown(folder, family, many, bug), problems.grown(folder, family, few, bug))
    for name in ("readiness", "delegation"):
        yield from target("within the default timeout", decided, problems.with_cat(name, problems.DEFAULT_DEPTH))
    for design in problems.designs_with_ids(folder):
        yield from target("proved, in at most 5 times the time of its own size",
                          lambda every, own: within(5, every, own, proved(every)), problems.every_size(design), design)
    for problem in (problems.RATE_LIMIT, problems.LARGE_RATE):
        yield from target("proved within the default timeout", lambda row: (our_time(row), proved(row)), problem)
    for name in problems.OPEN_PROTOCOLS:
        yield from target("proved, and refuted with `BUG=true`, within the default timeout", proved_and_refuted,
                          problems.open_protocol(name, "false"), problems.open_protocol(name, "true"))


def race(figures: Figures, work: str, members: list[Problem], factor: float) -> Iterator[Target]:
    rows = [figures.rows[problem] for problem in members if problem in figures.rows]
    if len(rows) < len(members):
        return
    ratios = [row.ratio or 1 for row in rows]
    mean, undecided = statistics.geometric_mean(ratios), sum(not row.decided for row in rows)
    yield Target(f"the {len(rows)} {work}", f"at most {factor} times ABC's time by the geometric mean, all decided",
                 f"{mean:.2f} times; {undecided} undecided", mean <= factor and not undecided)
    yield Target(f"each of the {work}", "at most twice ABC's time",
                 f"{sum(ratio > 2 for ratio in ratios)} over; at worst {max(ratios):.1f} times", max(ratios) <= 2)


def judge(figures: Figures, folder: Path) -> Iterator[Target]:
    yield from race(figures, "protocols", problems.PROTOCOLS, 0.5)
    yield from race(figures, "agents", problems.AGENTS, 0.25)
    if figures.acceptance:
        yield from acceptance(figures)
    yield from of_rows(figures, folder)
    if ratios := [row.ratio for problem, row in figures.rows.items()
                  if row.ratio and problem not in problems.PROTOCOLS + problems.AGENTS]:
        mean = statistics.geometric_mean(ratios)
        yield Target(f"the other rows with a figure for ABC ({len(ratios)})", "geometric mean at or below ABC's time",
                     f"{mean:.2f} times ABC's time; slower in {sum(ratio > 1 for ratio in ratios)}", mean <= 1)
    if peak := max((row.cost.megabytes for row in [*figures.rows.values(), *figures.acceptance]), default=0):
        yield Target("every run of `check`", "under 2 GB", f"at most {peak:.0f} MB", peak < MEMORY_MEGABYTES)
