"""What the benchmark runs."""
import re
from dataclasses import dataclass, replace
from pathlib import Path

from families import FAMILIES, cat_rules
from harness import MODELS
from verdicts import Case, read_cases

BENCH = Path(__file__).resolve().parent
REFUND = MODELS / "designs/refund.orch"
CAT_DEPTHS = (4, 8, 12, 20)
ABC_CAT_DEPTH = 12
DEFAULT_DEPTH = 20
WIDE = 1_000_000
FEW_GRANTS = 3
OPEN_PROTOCOLS = ("lock_service", "lock_server", "sharded_kv", "toy_consensus", "german")


@dataclass(frozen=True)
class Problem:
    model: Path
    flags: tuple[str, ...]
    without: str = ""  # A goal that is left out.
    patient: bool = False  # Its target allows orcheck the whole default timeout.
    with_abc: bool = True

    @property
    def label(self) -> str:
        return " ".join([self.model.name, *self.flags]) + (f", without {self.without}" if self.without else "")

    @property
    def arguments(self) -> list[str]:
        goals = read_cases(self.model.with_suffix(".expect"))[0].results if self.without else {}
        return [*self.flags, *(word for goal in goals if goal != self.without for word in ("--only", goal))]


@dataclass(frozen=True)
class Series:
    """One model at growing sizes: a panel of the plot."""
    title: str
    axis: str
    by_size: dict[int, Problem]


def defines(**constants: int | str) -> tuple[str, ...]:
    return tuple(word for name, value in constants.items() for word in ("-D", f"{name}={value}"))


def refund(orders: int) -> Problem:
    return Problem(REFUND, defines(ORDERS=orders))


def refund_proofs(orders: int) -> Problem:
    return Problem(REFUND, defines(ORDERS=orders), without="all_refunded")


def quota(orders: int, refunds: int) -> Problem:
    return Problem(MODELS / "designs/quota.orch", defines(ORDERS=orders, QUOTA=refunds))


def budget(limit: int, counts_reserved: str) -> Problem:
    return Problem(MODELS / "designs/budget.orch", defines(LIMIT=limit, COUNTS_RESERVED=counts_reserved))


def with_cat(name: str, depth: int) -> Problem:
    return Problem(MODELS / f"designs/{name}.orch", ("--depth", str(depth)), patient=depth == DEFAULT_DEPTH,
                   with_abc=depth <= ABC_CAT_DEPTH)


def own(name: str, **constants: int) -> Problem:
    return Problem(BENCH / f"models/{name}.orch", defines(**constants))


def library(name: str, **constants: int) -> Problem:
    return Problem(MODELS / f"library/{name}.orch", defines(**constants))


def wide_refund(folder: Path, most: int) -> Problem:
    return Problem(folder / "refund_wide.orch", defines(MOST=most))


def write_wide_refund(folder: Path) -> None:
    """refund.orch, with a constant where its amounts and limits end."""
    text, ranges = re.subn(r"\b([01])\.\.3\b", r"\1..MOST", REFUND.read_text())
    if ranges != 2:
        raise SystemExit(f"error: {REFUND} should have two ranges that end at 3, of Amount and of limit")
    wide_refund(folder, WIDE).model.write_text(f"const MOST = 3\n{text}")


def raced(name: str, goals: str, **constants: int | str) -> Problem:
    only = tuple(word for goal in goals.split() for word in ("--only", goal))
    return Problem(BENCH / f"models/{name}.orch", (*defines(**constants), *only))


def grown(folder: Path, family: str, size: int, bug: str) -> Problem:
    return Problem(folder / f"{family}{size}.orch", defines(BUG=bug), patient=True, with_abc=False)


def every_size(problem: Problem) -> Problem:
    return replace(problem, flags=(*problem.flags, "--every-size"), patient=True, with_abc=False)


def designs_with_ids(folder: Path) -> list[Problem]:
    """Each is measured at its own size and for every size."""
    return [refund_proofs(2), grown(folder, "tools", 30, "false"), grown(folder, "grants", FEW_GRANTS, "false"),
            AGENTS[0]]


def open_protocol(name: str, bug: str) -> Problem:
    return every_size(raced(f"protocols/{name}", "safe", BUG=bug))


def write_families(folder: Path) -> None:
    for family, (write, *sizes) in FAMILIES.items():
        for size in [*sizes, FEW_GRANTS] if family == "grants" else sizes:
            grown(folder, family, size, "false").model.write_text(f"const BUG = false\n{write(size)}")
    for size in FAMILIES["cat"][1:]:
        (folder / f"cat{size}.cat").write_text(cat_rules(size))


SOUNDNESS = "accept_soundness reject_soundness"
AGENTS = [
    raced("agents/airline", SOUNDNESS), *(raced("agents/airline", "accept_soundness", BUG=bug) for bug in range(1, 6)),
    raced("agents/cached_lookup", SOUNDNESS), raced("agents/coding_agent", SOUNDNESS),
    *(raced("agents/coding_agent", "accept_soundness", BUG=bug) for bug in (1, 4)),
    raced("agents/rate_gap", "accept_soundness")]
PROTOCOLS = [
    raced("protocols/client_server_db", "safe", N=4), raced("protocols/ewd840_live", "live", N=12),
    raced("protocols/firewall", "safe", N=8), raced("protocols/german", "safe", N=12),
    raced("protocols/learning_switch", "safe", N=4), raced("protocols/learning_switch", "safe", N=6, BUG="true"),
    raced("protocols/lock_server", "safe", N=12), raced("protocols/lock_service", "safe", N=12),
    raced("protocols/paxos", "safe", N=4), raced("protocols/ring_leader", "safe", N=8),
    raced("protocols/ring_leader", "safe", N=8, BUG="true"), raced("protocols/sharded_kv", "safe", N=4),
    raced("protocols/ticket_lock", "safe", N=6), raced("protocols/token_ring_live", "live", N=4),
    raced("protocols/toy_consensus", "safe", N=4)]
LONG_TRACE = Problem(REFUND, (*defines(ORDERS=256), "--only", "all_refunded"), patient=True, with_abc=False)
CLOSE_COUNTS = Problem(BENCH / "models/close_counts.orch", ("--only", "no_unasked_reply"), with_abc=False)
AIRLINE = [Problem(MODELS / "rules/airline.orch", defines(BUG=bug), patient=True, with_abc=False) for bug in (0, 2, 5)]
RATE_LIMIT = Problem(MODELS / "rules/rate_limit.orch", defines(LIMIT=10), patient=True, with_abc=False)
LARGE_RATE = Problem(BENCH / "models/large_rate.orch", (), with_abc=False)
SERIES = [
    Series("refund.orch, proofs", "orders", {size: refund_proofs(size) for size in (4, 32, 256)}),
    Series("shared_budget.orch", "agents",
           {size: own("shared_budget", AGENTS=size, CREDITS=2 * size) for size in (2, 4, 6)}),
    Series("queue_lock.orch", "agents", {size: own("queue_lock", AGENTS=size) for size in (3, 4, 6)}),
    Series("handover.orch", "agents", {size: own("handover", AGENTS=size) for size in (3, 5, 7)}),
    Series("readiness.orch", "depth", {depth: with_cat("readiness", depth) for depth in CAT_DEPTHS}),
    Series("delegation.orch", "depth", {depth: with_cat("delegation", depth) for depth in CAT_DEPTHS}),
]


def sections(folder: Path) -> dict[str, list[Problem]]:
    def series(axis: str) -> list[Problem]:
        return [problem for one in SERIES if one.axis == axis for problem in one.by_size.values()]

    return {
        "Protocols from other checkers' benchmarks": PROTOCOLS,
        "Whole agents": AGENTS,
        "Models that grow": [grown(folder, family, size, bug) for family, (_, *sizes) in FAMILIES.items()
                             for bug in ("false", "true") for size in sizes],
        "Independent orders": [refund(4), refund(64), *series("orders"), LONG_TRACE],
        "Deep bugs, wide numbers and counts": [
            quota(8, 5), quota(16, 10),
            *(budget(limit, counts) for counts in ("true", "false") for limit in (100, WIDE)),
            wide_refund(folder, 3), wide_refund(folder, WIDE), CLOSE_COUNTS],
        "Ids that interact": [
            *series("agents"), own("shared_budget", AGENTS=4, CREDITS=8, BUG=1), own("queue_lock", AGENTS=4, BUG=1),
            own("handover", AGENTS=5, BUG=1)],
        "Published designs at larger sizes": [
            library("batch_lemma", NODES=3), library("batch_resume", WIDTH=3, BATCHES=3),
            library("ledger_determinism", RUNS=4), library("ledger_gate", SPANS=6), library("ledger_tiers", SITES=8),
            library("memory_beliefs", TOPICS=4, LEVELS=3), library("memory_cycle", GOALS=4, SLOTS=2),
            library("memory_hive", AGENTS=4, TOP=4), library("memory_tiers", MEMORIES=3, SOURCES=3)],
        "Every number of ids": [
            *(one for design in designs_with_ids(folder) for one in (design, every_size(design))),
            *(open_protocol(name, bug) for name in OPEN_PROTOCOLS for bug in ("false", "true"))],
        "Records, strings and time": [*AIRLINE, RATE_LIMIT, LARGE_RATE],
        "`cat`, by depth": series("depth"),
    }


def uses_cat(model: Path) -> bool:
    text = model.read_text()
    return bool(re.search(r'\bcat\s+"', text)) or any(
        uses_cat(model.parent / name) for name in re.findall(r'^import\s+"([^"]+)"', text, re.MULTILINE))


def has_real_rules(model: Path) -> bool:
    return model.relative_to(MODELS).parts[0] in ("rules", "forms")


def acceptance_cases() -> list[Case]:
    return [case for path in sorted(MODELS.rglob("*.expect")) for case in read_cases(path)
            if not uses_cat(case.model) and case.model != AIRLINE[0].model]
