"""`scripts/gate`, which the GitHub action runs."""
import os
import shutil
import subprocess
from functools import partial

from harness import EXAMPLES, HANG_SECONDS, ROOT
from project import Project, run_in_projects

FLAWED, PROVED, LOOSER = ((EXAMPLES / f"tutorial/{name}.orch").read_text()
                          for name in ("2_guard", "4_proved", "5_looser"))


def exit_of_gate(project: Project, *arguments: str, inside: str = ".", **environment: str) -> int:
    path = f"{project.orcheck.binary.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run([ROOT / "scripts/gate", *arguments], cwd=project.folder / inside, capture_output=True,
                          env=os.environ | environment | {"PATH": path}, timeout=HANG_SECONDS).returncode


def warns_of_another_reading(project: Project) -> None:
    lines = 'call "r" for x in arguments.all is Refund(order: x)  user is Approve(order: found(text, "a"))  ignore "t"'
    project.write("old.orch", f"{PROVED}log {{ {lines} }}")
    for old, new, subject in ((" x", " y", ""), ('"a"', '"b"', "a turn of the user"), (".all", ".some", "the tool 'r'"),
                              ('ignore "t"', "", "the tool 't'"), ('"t"', '"t"  failed when true', "the outcome")):
        project.write("new.orch", f"{PROVED}log {{ {lines.replace(old, new)} }}")
        said = project.run(1 if subject else 0, "diff", "old.orch", "new.orch", "--strict").stdout
        assert said.count("[other_reading]") == bool(subject) and subject in said, said
    project.write("new.orch", f"{PROVED.replace('service shop', 'service live')}log {{ {lines} }}")
    assert "for a tool of 'live'" in project.run(1, "diff", "old.orch", "new.orch", "--strict").stdout


def passes_only_what_is_no_looser(project: Project) -> None:
    gate = partial(exit_of_gate, project, "my specs")
    project.write("my specs/a.orch", 'import "part.orch"')
    project.write("my specs/part.orch", PROVED)
    project.write(".gitattributes", "*.orch export-ignore")
    project.commit()
    assert project.run(0, "check", "my specs", "--list").stdout == "my specs/a.orch\n"
    project.write("my specs/new.orch", LOOSER)
    assert (gate("HEAD"), gate("absent"), gate("")) == (0, 2, 2)
    project.write("my specs/part.orch", PROVED + 'log { ignore "Refund" }')
    assert gate("HEAD") == 1
    project.write("my specs/part.orch", LOOSER)
    project.write("my specs/new.orch", 'import "a.orch"')
    assert (gate(), gate("HEAD")) == (0, 1)
    project.write("my specs/part.orch", FLAWED)
    assert gate() == 1
    project.write("my specs/part.orch", LOOSER)
    (project.folder / "my specs/new.orch").unlink()
    project.git("mv", "my specs/a.orch", "my specs/b.orch")
    assert gate("HEAD") == 2
    project.git("mv", "my specs/b.orch", "my specs/a.orch")
    project.git("mv", "my specs", "moved")
    project.link("my specs", "moved")
    assert gate("HEAD") == 1
    (project.folder / "my specs").unlink()
    project.write("my specs/a.orch", LOOSER)
    project.commit("my specs")
    assert gate("HEAD") == 1
    shutil.rmtree(project.folder / "my specs")
    project.git("commit", "--all", "-m", "moved")
    project.write("my specs/a.orch", PROVED)
    assert gate("HEAD") == 2
    project.git("rm", "-r", "moved")
    project.git("commit", "-m", "no models")
    assert gate("HEAD") == 0
    project.git("add", ".")
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},my specs/nested")
    project.git("commit", "-m", "a submodule")
    assert (gate("HEAD"), gate()) == (2, 0)


def every_path_to_the_models_gives_one_verdict(project: Project) -> None:
    project.write("top/specs/-m.orch", LOOSER)
    project.write("top/a/specs/-m.orch", PROVED)
    project.write("top/a/deep/kept", "")
    project.link("top/link", "a/deep")
    project.link("shortcut", "top")
    project.commit("top")
    (project.folder / "top/new").mkdir()
    for model, wanted in ((PROVED, 0), (LOOSER, 1)):
        project.write("top/a/specs/-m.orch", model)
        for inside, path in (("top", "link/../specs/"), ("top", f"{project.folder}/shortcut/a"), ("top", "../top/a"),
                             ("top/new", "../a/specs/-m.orch"), ("top/a/specs", "."), ("top", "."), ("top", ".//a")):
            assert exit_of_gate(project, path, ":/models", inside=inside) == wanted, path
        assert exit_of_gate(project, "specs", "HEAD", inside="top/a", GIT_DIR=f"{project.folder}/top/.git") == wanted
    project.write("outside/m.orch", PROVED)
    assert exit_of_gate(project, "../outside", "HEAD", inside="top") == 2


def models_that_the_revision_lacks_are_not_passed_over(project: Project) -> None:
    project.write("specs/m.orch", PROVED)
    project.write("other/m.orch", PROVED)
    project.link("specs/notes", ROOT / "README.md")
    (project.folder / "vendor").mkdir()
    project.commit()
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    for target, wanted in (("../other", 0), (f"{project.folder}/other", 2), ("../../absent", 0),
                           ("../vendor/specs", 2)):
        project.link("specs/shared", target)
        project.commit()
        assert exit_of_gate(project, "specs", "HEAD") == wanted, target
    (project.folder / "specs/shared").unlink()
    project.write("vendor/part.orch", PROVED)
    project.write("specs/m.orch", 'import "../vendor/part.orch"')
    project.git("commit", "-m", "an import", "specs/m.orch")
    assert "it lies in a submodule" in project.run(2, "diff", "--git", "HEAD", "specs/m.orch").stderr


def a_second_path_to_a_model_is_compared_once_it_leads_elsewhere(project: Project) -> None:
    project.write("specs/v1/m.orch", PROVED)
    project.write("specs/v2/m.orch", LOOSER)
    links = {"specs/z": "{}", "specs/z.orch": "{}/m.orch"}
    for name, target in links.items():
        project.link(name, target.format("v1"))
    project.commit()
    for name, target in links.items():
        for version, wanted in (("v2", 1), ("v1", 0)):
            project.link(name, target.format(version))
            assert exit_of_gate(project, "specs", "HEAD") == wanted, (name, version)


def the_first_models_pass(project: Project) -> None:
    project.write("specs/README", "")
    project.commit()
    project.write("specs/m.orch", PROVED)
    assert [exit_of_gate(project, path, "HEAD", inside="specs", TMPDIR="../specs") for path in (".", "..")] == [0, 0]


if __name__ == "__main__":
    run_in_projects(warns_of_another_reading, passes_only_what_is_no_looser, every_path_to_the_models_gives_one_verdict,
                    models_that_the_revision_lacks_are_not_passed_over, the_first_models_pass,
                    a_second_path_to_a_model_is_compared_once_it_leads_elsewhere)
