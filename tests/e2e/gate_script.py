"""`scripts/gate`, which the GitHub action runs."""
import os
import subprocess

from harness import EXAMPLES, HANG_SECONDS, ROOT
from project import Project, run_in_projects


def warns_of_another_reading(project: Project) -> None:
    lines = 'call "r" for x in arguments.all is Refund(order: x)  user is Approve(order: found(text, "a"))  ignore "t"'
    proved = (EXAMPLES / "tutorial/4_proved.orch").read_text()
    project.write("old.orch", f"{proved}log {{ {lines} }}")
    for old, new, subject in ((" x", " y", ""), ('"a"', '"b"', "a turn of the user"), (".all", ".some", "the tool 'r'"),
                              ('ignore "t"', "", "the tool 't'"), ('"t"', '"t"  failed when true', "the outcome")):
        project.write("new.orch", f"{proved}log {{ {lines.replace(old, new)} }}")
        said = project.run(1 if subject else 0, "diff", "old.orch", "new.orch", "--strict").stdout
        assert said.count("[other_reading]") == bool(subject) and subject in said, said
    project.write("new.orch", f"{proved.replace('service shop', 'service live')}log {{ {lines} }}")
    assert "for a tool of 'live'" in project.run(1, "diff", "old.orch", "new.orch", "--strict").stdout


def passes_only_what_is_no_looser(project: Project) -> None:
    def gate(*base: str) -> int:
        path = f"{project.orcheck.binary.resolve().parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run([ROOT / "scripts/gate", "my specs", *base], cwd=project.folder, capture_output=True,
                              env=os.environ | {"PATH": path}, timeout=HANG_SECONDS).returncode

    flawed, proved, looser = ((EXAMPLES / f"tutorial/{name}.orch").read_text()
                              for name in ("2_guard", "4_proved", "5_looser"))
    project.write("my specs/a.orch", 'import "part.orch"')
    project.write("my specs/part.orch", proved)
    project.write(".gitattributes", "*.orch export-ignore")
    for words in (("init",), ("add", "."), ("commit", "-m", "first")):
        project.git(*words)
    assert project.run(0, "check", "my specs", "--list").stdout == "my specs/a.orch\n"
    project.write("my specs/new.orch", looser)
    assert (gate("HEAD"), gate("absent"), gate("")) == (0, 2, 2)
    project.write("my specs/part.orch", proved + 'log { ignore "Refund" }')
    assert gate("HEAD") == 1
    project.write("my specs/part.orch", looser)
    project.write("my specs/new.orch", 'import "a.orch"')
    assert (gate(), gate("HEAD")) == (0, 1)
    project.write("my specs/part.orch", flawed)
    assert gate() == 1
    project.write("my specs/part.orch", looser)
    (project.folder / "my specs/new.orch").unlink()
    project.git("mv", "my specs/a.orch", "my specs/b.orch")
    assert gate("HEAD") == 2
    project.git("mv", "my specs/b.orch", "my specs/a.orch")
    project.git("mv", "my specs", "moved")
    (project.folder / "my specs").symlink_to("moved")
    assert gate("HEAD") == 1
    (project.folder / "my specs").unlink()
    project.git("commit", "--all", "-m", "moved")
    project.write("my specs/a.orch", proved)
    assert gate("HEAD") == 2
    project.git("rm", "-r", "moved")
    project.git("commit", "-m", "no models")
    assert gate("HEAD") == 0
    project.git("add", ".")
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},my specs/nested")
    project.git("commit", "-m", "a submodule")
    assert (gate("HEAD"), gate()) == (2, 0)


if __name__ == "__main__":
    run_in_projects(warns_of_another_reading, passes_only_what_is_no_looser)
