"""The designs of the library: their flaws are the known ones, and each of their rules can fail."""
import json
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness import ROOT, Orcheck, argument_parser, run_tests

DESIGNS = ROOT / "specs/designs"

# Every model that checking a folder picks, with the length of each flaw's shortest story. All else holds.
FLAWS: dict[str, dict[str, dict[str, int]]] = {
    "passport": {"advice": {}, "assumption": {}, "forgetting": {"abstraction": 1}, "passport": {}},
    "tiered_memory": {
        "beliefs_as_written": {"winning_evidence_is_believed": 2}, "beliefs": {},
        "cycle_as_written": {"never_stuck": 6, "cycle_ends": 6}, "cycle_repaired": {},
        "hive_as_written": {"only_messages_inform": 7, "auction_ends": 2}, "hive_repaired": {},
        "tiers_as_written": {"doubtful_must_earn_its_tier": 1}, "tiers": {},
    },
    "call_batches": {
        "effects_implicit": {"answer_fits_prompt": 6, "mailed_once": 7}, "effects": {}, "lemma": {}, "order": {},
        "resume": {},
    },
    "claim_ledger": {
        "determinism_as_written": {"same_input_same_result": 6}, "determinism": {},
        "gate_as_written": {"inv9_nothing_unsupported_leaves": 4}, "gate": {}, "grounding": {},
        "tiers_as_written": {"inv8_tier_decides": 2, "l1_has_its_input": 1}, "tiers": {},
    },
}


class Mistake(NamedTuple):
    breaks: str
    right: str
    wrong: str


# By the file that is edited. Where it has a repaired variant, that is checked.
MISTAKES = {
    "passport/passport": [
        Mistake("ready_means_valid", "on PickRoute, ReplacePicture {", "on PickRoute {"),
        Mistake("enforcement", "EditForm, PopulateFields {", "EditForm {"),
        Mistake("enforcement", "not seen(ReadGuidance since PickRoute)", "false"),
        Mistake("ready_means_confirmed", "RevokeConfirmation when not submitted { ready = false }",
                "RevokeConfirmation"),
        Mistake("submitted_with_permission", "not seen(PermitSubmission since Unsettling)", "false"),
        Mistake("never_stuck", "call ReadGuidance when next == read_guidance", "call ReadGuidance when false"),
        Mistake("interruption_saves", "SaveDraft when interrupted", "SaveDraft when interrupted and next == none"),
    ],
    "passport/advice": [
        Mistake("enforcement", "if glasses_allowed and page_allows", "if page_allows"),
        Mistake("accept_soundness", "if glasses_allowed and page_allows", "if glasses_allowed"),
        Mistake("reject_soundness", "as spurious_support", "as stale_source"),
        Mistake("denotation", "says Guidance", "says Guidance  says nothing"),
    ],
    "passport/assumption": [
        Mistake("accept_soundness", "not seen(Scan(valid: true))", "not still_valid"),
        Mistake("enforcement", "not seen(Scan(valid: true))", "not seen(Scan)"),
        Mistake("reject_soundness", "not seen(Scan(valid: true))", "true"),
    ],
    "tiered_memory/beliefs": [
        Mistake("consistent", "not AS_WRITTEN and belief[topic][not stance] == 0", "not AS_WRITTEN"),
        Mistake("conformance", "and rival < conf", "and rival <= conf"),
    ],
    "tiered_memory/tiers": [
        Mistake("conformance", "tier[mem] = place", "tier[mem] = short_term"),
        Mistake("conformance", "if not seen(Corroborate(mem, by))", "if true"),
        Mistake("conformance", "moved += 1", "moved = 1"),
        Mistake("ids_are_fresh", "Tier, conf: Tenths) when tier[mem] == none", "Tier, conf: Tenths)"),
        Mistake("persistent_iff_sure_absolute", "c >= 9 then", "c >= 8 then"),
        Mistake("trusted_skips_short_term", "or c >= 6", "or c > 6"),
    ],
    "tiered_memory/cycle": [
        Mistake("conformance", "{ about = letter }", "{ }"),
        Mistake("conformance", "score[g] == TOP - below_top", "score[g] == 1 + below_top"),
        Mistake("conformance", "size(chosen) < room", "size(chosen) + 1 < room"),
        Mistake("enforcement", "Add when phase == revising and observed == fact", "Add when phase == revising"),
        Mistake("enforcement", "and observed == contradiction", "and observed != happening"),
        Mistake("enforcement", "and observed == happening", ""),
        Mistake("enforcement", "about; phase = revising", "about; phase = deliberating"),
        Mistake("enforcement", "phase == planning and goal in selected", "phase == revising"),
        Mistake("enforcement", "if confident {", "if true {"),
        Mistake("enforcement", "    phase = perceiving\n", "    if ok { phase = perceiving }\n"),
        Mistake("within_slots", "max(0, SLOTS - size(intentions))", "SLOTS"),
        Mistake("success_advances", "if ok { intentions -= goal }", "if ok { }"),
    ],
    "tiered_memory/hive": [
        Mistake("enforcement", "invited = able", "for a: Agent { invited += a }"),
        Mistake("enforcement", "if offer > best", "if true"),
        Mistake("accept_soundness", "mail[agent] = false", "mail = false"),
    ],
    "call_batches/lemma": [
        Mistake("same_projection", "results[slot] =", "results[1 - slot] ="),
    ],
    "call_batches/order": [
        Mistake("one_batch_at_a_time", "when landed == WIDTH", "when landed > 0"),
        Mistake("enforcement", "when landed == WIDTH", "when landed > 0"),
        Mistake("enforcement", "listed == exposed", "not listed"),
    ],
    "call_batches/resume": [
        Mistake("generation_fixed", "active = last(gen of Send else 0)", ""),
        Mistake("artifact_fixed", "artifact[1] = true", "artifact[0] = true"),
        Mistake("enforcement", "{ sent += s }", "{}"),
        Mistake("run_ends", "{ landed += s }", "{}"),
    ],
    "call_batches/effects": [
        Mistake("mail_goes_out", "not (keyed and seen(Mail(keyed: true)))", "not keyed"),
    ],
    "claim_ledger/determinism": [
        Mistake("inv3_l2_stands_alone", "l2 = entails[span][evidence]", "l2 = entails[span][evidence] and l3"),
        Mistake("inv3_l3_stands_alone", "l3 = repeats[span][seed]", "l3 = repeats[span][seed] and l2"),
        Mistake("inv2_same_text_same_spans", "{ span = cut[text] }", ""),
        Mistake("inv4_scores_decide", "passed = l2 and l3", "if l2 == l3 { passed = l2 }"),
        Mistake("inv7_record_suffices", "passed = l2 and l3", "if l2 == l3 { passed = l2 }"),
    ],
    "claim_ledger/gate": [
        Mistake("enforcement", "on Generate { ruling = none }", ""),
        Mistake("enforcement", "check Emit {", "check Emit { if just(RateSelf(pleased: true)) { accept }"),
        Mistake("inv7_record_kept", "journal[span] = verdict", ""),
    ],
    "claim_ledger/grounding": [
        Mistake("enforcement", "if seen(Retrieve(hit: true))", "if in_prior"),
        Mistake("accept_soundness", "TRUSTED = true", "TRUSTED = false"),
    ],
    "claim_ledger/tiers": [
        Mistake("inv8_no_l4_in_workshop", "if tier[site] != workshop", "if tier[site] != workshop or wants_l4[site]"),
        Mistake("steps_match_table", "if tier[site] != workshop", "if tier[site] != workshop or wants_l4[site]"),
        Mistake("self_hosted_is_deeper", "if tier[site] != workshop", "if tier[site] != workshop or wants_l4[site]"),
    ],
}


def flaws_are_known(orcheck: Orcheck, design: str) -> list[str]:
    done = orcheck.run(["check", design, "--strict", "--format", "json"], DESIGNS)
    if done.returncode != 0:
        return [f"exit {done.returncode}: {done.stderr}"]
    found = {Path(report["model"]).stem: {result["name"]: result["depth"] for result in report["results"]
                                          if result["verdict"] not in ("proved", "bounded")}
             for report in map(json.loads, done.stdout.splitlines())}
    return [] if found == FLAWS[design] else [f"want {FLAWS[design]}, got {found}"]


def is_caught(orcheck: Orcheck, file: str, mistake: Mistake) -> list[str]:
    original = DESIGNS / f"{file}.orch"
    text = original.read_text(encoding="utf-8")
    if text.count(mistake.right) != 1:
        return [f"{mistake.right!r} is not in the model exactly once"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(original.parent, folder, dirs_exist_ok=True)
        edited = Path(folder, original.name)
        edited.write_text(text.replace(mistake.right, mistake.wrong), encoding="utf-8")
        repaired = edited.with_stem(f"{edited.stem}_repaired")
        _, results = orcheck.check(repaired if repaired.exists() else edited, ["--only", mistake.breaks])
    verdict = results[mistake.breaks]["verdict"]
    return [] if verdict == "refuted" else [f"{mistake.breaks} is {verdict}"]


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests([
        *((design, partial(flaws_are_known, orcheck, design)) for design in FLAWS),
        *((f"{file}, without {mistake.right!r}", partial(is_caught, orcheck, file, mistake))
          for file, mistakes in MISTAKES.items() for mistake in mistakes),
    ])


if __name__ == "__main__":
    main()
