"""The commands in examples/refund/README.md work, and the scenarios there are up to date."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import HANG_SECONDS, PICKS_OTHER_RUNS, MODELS
from mutants import EXAMPLE, LANGUAGES, MODEL, PYTHON
from project import Project, run_in_projects


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def generate_scenarios(project: Project) -> Path:
    shutil.copy(MODEL, project.folder)
    project.run(0, "scenarios", "refund.orch", "--out", "scenarios")
    return project.folder / "scenarios"


def run_unit_tests(project: Project, sources: dict[str, str]) -> "subprocess.CompletedProcess[str]":
    for name, text in sources.items():
        project.write(name, text)
    shutil.copy(EXAMPLE / "test_refund_guard.py", project.folder)
    return subprocess.run([sys.executable, "-B", "-m", "unittest"], cwd=project.folder, capture_output=True, text=True,
                          timeout=HANG_SECONDS)


def the_model_is_proved(project: Project) -> None:
    project.run(0, "check", MODEL, "--strict", "--require-proof")


def the_safeguards_conform_with_and_without_partial_refunds(project: Project) -> None:
    for model in (MODEL, str(MODELS / "designs/refund.orch")):
        for language in LANGUAGES:
            project.run(0, "conform", model, "--run", language.command(EXAMPLE))


def the_unit_tests_pass_and_catch_a_mistake(project: Project) -> None:
    count = len(list(generate_scenarios(project).glob("*.json")))
    done = run_unit_tests(project, PYTHON.sources({}))
    assert done.returncode == 0 and f"Ran {count} tests" in done.stderr, done.stderr
    done = run_unit_tests(project, PYTHON.sources(PYTHON.mutants["shipping is ignored"]))
    assert done.returncode == 1 and "FAILED (failures=" in done.stderr, done.stderr


def the_written_test_files_pass_and_catch_a_mistake(project: Project) -> None:
    shutil.copy(MODEL, project.folder)
    runners = (("pytest", "refund_adapter.py:Adapter", ["pytest-3", "-q", "tests/test_refund_scenarios.py"]),
               ("node", "refund_adapter.mjs:handle", ["node", "--test", "tests/refund.test.mjs"]))
    for language, (form, safeguard, command) in zip(LANGUAGES, runners, strict=True):
        def passes(**environment: str) -> bool:
            return subprocess.run(command, cwd=project.folder, capture_output=True, timeout=HANG_SECONDS,
                                  env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **environment}).returncode == 0

        project.run(0, "scenarios", "refund.orch", "--out", "tests", "--format", form, "--safeguard", safeguard)
        assert not passes(), f"{form} passes without a safeguard"
        trials = [next(iter(language.mutants.values()))]
        for edits in trials + [{}]:
            for name, text in language.sources(edits).items():
                project.write(name, text)
            assert passes() == (not edits), (form, edits)
        assert not passes(ORCHECK_SAFEGUARD=safeguard + "x")
        (project.folder / "tests/all_refunded.json").unlink()
        assert not passes(), f"{form} passes without a scenario"


def the_stored_scenarios_are_up_to_date(project: Project) -> None:
    if PICKS_OTHER_RUNS:
        return print("skipped: this build picks other scenarios")
    stored, fresh = contents(EXAMPLE / "scenarios"), contents(generate_scenarios(project))
    differing = sorted(name for name in stored | fresh if stored.get(name) != fresh.get(name))
    assert not differing, f"in {EXAMPLE}, run `orcheck scenarios refund.orch --out scenarios`: {differing}"


if __name__ == "__main__":
    run_in_projects(the_model_is_proved, the_safeguards_conform_with_and_without_partial_refunds,
                    the_unit_tests_pass_and_catch_a_mistake, the_written_test_files_pass_and_catch_a_mistake,
                    the_stored_scenarios_are_up_to_date)
