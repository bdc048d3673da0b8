"""The library of specs: it passes its own checks, and each of its specs starts a project."""
import re

from harness import ROOT
from workspace import Workspace, require, run_in_workspaces

SPECS = ROOT / "specs"
PATTERNS = sorted(path.stem for path in (SPECS / "patterns").glob("*.orch"))
POLICIES = sorted(path.stem for path in (SPECS / "policies").glob("*.orch"))
DESIGNS = sorted(path.name for path in (SPECS / "designs").iterdir())


def in_checkout(space: Workspace) -> Workspace:
    return Workspace(space.orcheck, SPECS.parent)


def passes_strictly(space: Workspace) -> None:
    in_checkout(space).run("check --strict specs examples")
    in_checkout(space).run("fmt --check specs examples")


def each_cure_is_proved(space: Workspace) -> None:
    said = in_checkout(space).run("check --strict --require-proof specs/patterns -D FIXED=true")
    require("refuted" not in said, said)


def each_policy_is_proved_and_enforceable(space: Workspace) -> None:
    said = in_checkout(space).run("check --every-size --strict --require-proof specs/policies")
    require("refuted" not in said, said)
    for name in POLICIES:
        in_checkout(space).run(f"guard specs/policies/{name}.orch --verify", says=["can be enforced"])


def the_indexes_are_complete(space: Workspace) -> None:
    for folder, names in (("patterns", PATTERNS), ("policies", POLICIES)):
        linked = re.findall(r"\]\((\w+)\.orch\)", (SPECS / folder / "README.md").read_text())
        require(sorted(linked) == names, f"the index of {folder} has {linked}")


def each_spec_starts_a_project(space: Workspace) -> None:
    listed = re.findall(r"^(\w+)\n    \S.*\.$", space.run("init --list"), re.MULTILINE)
    require(sorted(listed) == sorted([*DESIGNS, *PATTERNS, *POLICIES, "refund"]), f"the list has {listed}")
    for name in listed:
        space.run(f"init {name} --output new/{name}", says=["Next: orcheck check"])
        space.run(f"check new/{name} --only ranges")
    for name in DESIGNS:
        wanted = {path.name.replace("README", name): path.read_bytes() for path in (SPECS / "designs" / name).iterdir()
                  if path.suffix != ".expect"}
        require(space.files(f"new/{name}") == wanted, f"the files of {name} differ")


def nothing_is_overwritten(space: Workspace) -> None:
    before = space.files(".")
    space.run("init", 2, ["refund.orch already exists"])
    space.run("init lost_updat", 2, ["did you mean 'lost_update'?"])
    space.run("init refund --output refund.orch", 2, ["cannot write"])
    require(space.files(".") == before, "a file changed")
    (space.folder / "refund.orch").unlink()
    space.run("init")
    space.run("check --strict --require-proof refund.orch")


if __name__ == "__main__":
    run_in_workspaces(__doc__, [passes_strictly, each_cure_is_proved, each_policy_is_proved_and_enforceable,
                                the_indexes_are_complete, each_spec_starts_a_project, nothing_is_overwritten])
