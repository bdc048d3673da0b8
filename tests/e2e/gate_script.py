"""`scripts/gate`, which the GitHub action runs."""
import os
import subprocess

from harness import EXAMPLES, HANG_SECONDS, ROOT
from project import Project, run_in_projects


def passes_only_what_is_no_looser(project: Project) -> None:
    def git(*words: str) -> None:
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test", *words], cwd=project.folder,
                       check=True, capture_output=True)

    def gate(*base: str) -> int:
        path = f"{project.orcheck.binary.resolve().parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run([ROOT / "scripts/gate", "my specs", *base], cwd=project.folder, capture_output=True,
                              env=os.environ | {"PATH": path}, timeout=HANG_SECONDS).returncode

    flawed, proved, looser = ((EXAMPLES / f"tutorial/{name}.orch").read_text()
                              for name in ("2_guard", "4_proved", "5_looser"))
    project.write("my specs/a.orch", 'import "part.orch"')
    project.write("my specs/part.orch", proved)
    for words in (("init",), ("add", "."), ("commit", "-m", "first")):
        git(*words)
    assert project.run(0, "check", "my specs", "--list").stdout == "my specs/a.orch\n"
    project.write("my specs/new.orch", looser)
    assert (gate("HEAD"), gate("absent")) == (0, 2)
    project.write("my specs/part.orch", looser)
    assert (gate(), gate("HEAD")) == (0, 1)
    project.write("my specs/part.orch", flawed)
    assert gate() == 1
    project.write("my specs/part.orch", looser)
    git("mv", "my specs/a.orch", "my specs/b.orch")
    assert gate("HEAD") == 1


if __name__ == "__main__":
    run_in_projects(passes_only_what_is_no_looser)
