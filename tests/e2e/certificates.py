"""The z3 and cvc5 programs accept what `export --format certificate` writes, and not once it lacks a premise."""
import re
import shutil

from export import output_of
from harness import MODELS, ROOT
from project import REFUND_SPEC, Project, run_in_projects

PROOFS = [("specs/refund.orch", "enforcement"), ("specs/refund.orch", "enforcement --every-size"),
          ("tests/models/designs/budget.orch", "ranges"), ("tests/models/designs/readiness.orch", "enforcement"),
          ("tests/models/sizes/owners.orch", "reject_soundness"), ("tests/models/sizes/served.orch", "answered"),
          ("tests/models/sizes/served.orch", "answered --size Request=2"),
          ("tests/models/sizes/worker_pool.orch", "accept_soundness"),
          ("tests/models/sizes/one_refund_each.orch", "out_of_nowhere")]


def answers(project: Project, solver: str, script: str) -> list[str]:
    project.write("proof.smt2", script)
    return output_of([solver, str(project.folder / "proof.smt2")]).split()


def solvers_accept_them(project: Project) -> None:
    for model, goal in PROOFS:
        script = project.shows(f"export {ROOT / model} --format certificate --only {goal}")
        for solver in ("z3", "cvc5"):
            got = answers(project, solver, script)
            assert got == ["unsat"] * script.count("(check-sat)") and len(got) > 1, f"{model} {goal}: {solver}: {got}"


def the_lemmas_matter(project: Project) -> None:
    script = project.shows("export refund.orch --format certificate --only accept_soundness --every-size")
    assert "; The invariant:\n;   forall (order1: Order)" in script, "it does not name its invariant"
    gutted = re.sub(r"\(forall \(\(x\d+ Id0\)\) .*\)\)\n", "true)\n", script)
    assert "sat" in answers(project, "z3", gutted), "it holds without its quantified lemmas"


def no_proof_no_file(project: Project) -> None:
    shutil.copy(MODELS / "sizes/picks.orch", project.folder)
    project.shows("export refund.orch -D BUG=4 --format certificate --only accept_soundness --output p", 1,
                  ["has a run"])
    project.shows("export picks.orch --format certificate --only odd_below_five --output p", 1, ["has a run"])
    project.shows("export picks.orch --format certificate --only apart --output p", 3, ["not proved for every size"])
    assert not (project.folder / "p").exists(), "a file was written"


if __name__ == "__main__":
    run_in_projects(solvers_accept_them, the_lemmas_matter, no_proof_no_file, holding=REFUND_SPEC)
