"""The library of specs: it passes its own checks, and each of its specs starts a project."""
import re

from harness import ROOT
from project import REFUND_SPEC, Project, run_in_projects

SPECS = ROOT / "specs"
PATTERNS = sorted(path.stem for path in (SPECS / "patterns").glob("*.orch"))
POLICIES = sorted(path.stem for path in (SPECS / "policies").glob("*.orch"))
DESIGNS = sorted(path.name for path in (SPECS / "designs").iterdir())


def in_checkout(project: Project) -> Project:
    return Project(project.orcheck, SPECS.parent)


def passes_strictly(project: Project) -> None:
    in_checkout(project).shows("check --strict specs examples")
    in_checkout(project).shows("fmt --check specs examples")


def each_cure_is_proved(project: Project) -> None:
    said = in_checkout(project).shows("check --strict --require-proof specs/patterns -D FIXED=true")
    assert "refuted" not in said, said


def each_policy_is_proved_and_enforceable(project: Project) -> None:
    said = in_checkout(project).shows("check --every-size --strict --require-proof specs/policies")
    assert "refuted" not in said, said
    for name in POLICIES:
        in_checkout(project).shows(f"guard specs/policies/{name}.orch --verify", says=["can be enforced"])


def the_indexes_are_complete(project: Project) -> None:
    for folder, names in (("patterns", PATTERNS), ("policies", POLICIES)):
        linked = re.findall(r"\]\((\w+)\.orch\)", (SPECS / folder / "README.md").read_text())
        assert sorted(linked) == names, f"the index of {folder} has {linked}"


def each_spec_starts_a_project(project: Project) -> None:
    listed = re.findall(r"^(\w+)\n    \S.*\.$", project.shows("init --list"), re.MULTILINE)
    assert sorted(listed) == sorted([*DESIGNS, *PATTERNS, *POLICIES, "refund"]), f"the list has {listed}"
    for name in listed:
        project.shows(f"init {name} --output new/{name}", says=["Next: orcheck check"])
        project.shows(f"check new/{name} --only ranges")
    for name in DESIGNS:
        wanted = {path.name.replace("README", name): path.read_bytes() for path in (SPECS / "designs" / name).iterdir()
                  if path.suffix != ".expect"}
        assert project.files(f"new/{name}") == wanted, f"the files of {name} differ"


def nothing_is_overwritten(project: Project) -> None:
    before = project.files(".")
    project.shows("init", 2, ["refund.orch already exists"])
    project.shows("init lost_updat", 2, ["did you mean 'lost_update'?"])
    project.shows("init refund --output refund.orch", 2, ["cannot write"])
    assert project.files(".") == before, "a file changed"
    (project.folder / "refund.orch").unlink()
    project.shows("init")
    project.shows("check --strict --require-proof refund.orch")


if __name__ == "__main__":
    run_in_projects(passes_strictly, each_cure_is_proved, each_policy_is_proved_and_enforceable,
                    the_indexes_are_complete, each_spec_starts_a_project, nothing_is_overwritten, holding=REFUND_SPEC)
