"""Slips that a maintainer could make. Each replaces a piece of text that occurs once in one file."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    name: str
    effect: str
    file: str
    right: str
    wrong: str


FAULTS = [
    # The encoder.
    Fault("monitors", "an operand above a field's range is taken for the field's highest value",
          "encode/monitors/monitors.cpp", "field.range + Interval{-1, 1}", "field.range + Interval{-1, 0}"),
    Fault("saturation", "a count stops at the bound of its last comparison, and not of its widest",
          "encode/monitors/saturation.cpp", "kept_[counter] = hull(kept_[counter], kept);", "kept_[counter] = kept;"),
    Fault("claims", "an event that both witnesses and invalidates a claim is no cause of its being stale",
          "encode/claims.cpp", "inside.filter(about.witnessed_by), true,", "inside.filter(about.witnessed_by), false,"),
    Fault("specification", "a reason may name a requirement whose condition does not hold",
          "encode/specification.cpp", "terms_.and_of(demand.applies, same_subject(terms_, demand.subject, subject))",
          "same_subject(terms_, demand.subject, subject)"),
    Fault("bases", "a rejected message counts as said",
          "encode/monitors/knowledge.cpp", "terms.and_of(recording.happens, says)", "says"),
    Fault("relations", "no path of a closure leads through the candidate",
          "encode/monitors/cat.cpp", "via < size(); ++via", "via < size() - 1; ++via"),
    Fault("statements", "`any` gives all entries of a map the same value",
          "encode/statements.cpp", "values[(cell - first_cell) % open_entries]",
          "values[(cell - first_cell) % open_entries / open_entries]"),
    Fault("any_when", "`any when` without a fitting value blocks the step, and so breaks no range",
          "encode/statements.cpp", "terms_.implies(some, passes(value))", "passes(value)"),
    # The reductions.
    Fault("cone", "the guard of a transition that stores a constant is left out of the cone",
          "solver/system.cpp", "if (!relevant[transition]) pending",
          "if (!relevant[transition] && !terms.is_constant(value)) pending"),
    Fault("symmetry", "a step brings in at most one new id, however many arguments it has",
          "engine/unroller.cpp", "{-1, std::ssize(earlier)}", "{-1, std::ssize(frames_) - 1}"),
    Fault("order_dependence", "a loop that runs after a rejection is taken to commute",
          "encode/order_dependence.cpp", "inspect(action.otherwise);", ""),
    Fault("conjectures", "a conjecture need not hold in the initial states",
          "engine/invariants/houdini.cpp", "state = counterexample(solver, true);", "state;"),
    Fault("freezing", "an operand is frozen only within its static type, even where its query is not reached",
          "encode/monitors/frozen_queries.cpp", "type.range = hull(type.range, range);", ""),
    Fault("ranks", "a count that is compared for equality stops at the value itself",
          "encode/expressions.cpp", "(splits_below ? 0 : 1)", "(splits_below ? 0 : 0)"),
    Fault("splitting", "an operation without clauses has no case",
          "encode/subgoals.cpp", "sites.back().condition = !terms.any(others);", ""),
    Fault("folding", "a clamped value equals its bound only if the value itself does",
          "solver/arithmetic.cpp", "Op::clamp && op == Op::at_most) return at_most(node.args[0],",
          "Op::clamp) return compare(op, node.args[0],"),
    # The engines.
    Fault("bmc", "the search for the shortest of the long traces starts one step late",
          "engine/portfolio/trace_worker.cpp", "Bmc(runs, first)", "Bmc(runs, first + 1)"),
    Fault("induction", "each step of a k-induction changes every variable, and not just some",
          "engine/kind.cpp", "!system.terms.all(unchanged)", "!system.terms.any(unchanged)"),
    Fault("ic3", "the invariant lacks the lemmas of one frame",
          "engine/ic3/frames.cpp", "if (later <= level)", "if (later <= level + 1)"),
    Fault("lasso", "a loop is fair only if it takes even the fair actions that it disables",
          "engine/liveness/liveness_to_safety.cpp", "{met, !demand.enabled, demand.taken}", "{met, demand.taken}"),
    Fault("rounds", "counting rounds overlooks a run that stops while a response is owed",
          "engine/liveness/k_liveness.cpp", "terms.or_of(pending.may_idle, terms.at_most(terms.number(limit), rounds))",
          "terms.at_most(terms.number(limit), rounds)"),
    Fault("certifier", "the re-check of a k-induction leaves out its last base case",
          "engine/certify/induction.cpp", "(is_base ? k : k + 1)", "(is_base ? k - 1 : k + 1)"),
    Fault("case_split", "the re-check by cases leaves out the upper half of the names",
          "engine/certify/case_split.cpp", "upper : {false, true}", "upper : {false}"),
    Fault("causality", "a `;` counts as causal even if it may pass through a later event",
          "model/cat_causality.cpp", "goes_both_ways && !stays(first) && !stays(last)", "goes_both_ways && false"),
    Fault("derivative", "the second half of a `;` may start where the first has not ended",
          "encode/monitors/cat_automaton.cpp", "accepts(residual.parts[0], letter)", "true"),
    Fault("backward", "a monitor misses the pairs that go back in time",
          "encode/monitors/cat_monitors.cpp", "{has_all, has_all}", "{has_all, false}"),
    Fault("unchanged", "`diff` skips a check that reads a variable which is kept otherwise",
          "verify/diff/rules.cpp", "return !overlap(footprint.reads, changed_);", "return !footprint.reads.empty();"),
]
