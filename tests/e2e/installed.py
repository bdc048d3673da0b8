"""Install a build in a scratch prefix, and use it from outside the checkout as a user would."""
import gzip
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness import EXAMPLES, HANG_SECONDS, Failure, Orcheck, argument_parser, differs, run_tests
from manual_pages import read_page


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=HANG_SECONDS)
    if done.returncode != 0:
        raise Failure(f"{command[0]} exits with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


class Installation:
    def __init__(self, cmake: str, build: Path, scratch: Path) -> None:
        self.cmake = cmake
        self.prefix = scratch / "a prefix"
        self.work = scratch / "work"
        self.work.mkdir()
        # It is moved, so that nothing can rest on where it was installed.
        run(cmake, "--install", build, "--prefix", scratch / "first")
        (scratch / "first").rename(self.prefix)
        self.orcheck = Orcheck(self.prefix / "bin/orcheck")
        self.manual = self.prefix / "share/doc/orcheck"
        shutil.copy(EXAMPLES / "approval.orch", self.work)

    def flags_by_command(self) -> dict[str, set[str]]:
        return {command: {name for name in self.orcheck.listed_in_help(command) if name.startswith("-")}
                for command in self.orcheck.listed_in_help() if not command.startswith("-")}

    def completions(self, *words: str) -> set[str]:
        script = ('source "$0"; COMP_WORDS=(orcheck "$@"); COMP_CWORD=$#; '
                  '_orcheck orcheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return set(run("bash", "-c", script, self.prefix / "share/bash-completion/completions/orcheck", *words).split())


def checks_a_model(installed: Installation) -> list[str]:
    code, results = installed.orcheck.check(installed.work / "approval.orch", [])
    return differs("the result", (code, results["accept_soundness"]["verdict"]), (1, "refuted"))


def starts_a_model(installed: Installation) -> list[str]:
    return (differs("the exit of init", installed.orcheck.run(["init"], installed.work).returncode, 0)
            + differs("the exit of check", installed.orcheck.check(installed.work / "refund.orch", [])[0], 0))


def has_its_files(installed: Installation) -> list[str]:
    wanted = ("doc/orcheck/LICENSE", "doc/orcheck/docs/tutorial.md", "doc/orcheck/examples/tutorial/guard.py",
              "orcheck/editors/nvim/syntax/orch.vim", "orcheck/editors/vscode/package.json",
              "fish/vendor_completions.d/orcheck.fish")
    links_cvc5 = "cvc5" in installed.orcheck.run(["--version"], installed.work).stdout
    names_gpl = "General Public License" in (installed.manual / "copyright").read_text(encoding="utf-8")
    return ([f"{name} is missing" for name in wanted if not (installed.prefix / "share" / name).is_file()]
            + differs("whether the terms name the GPL", names_gpl, links_cvc5))


def has_no_dead_links(installed: Installation) -> list[str]:
    pages = sorted(installed.prefix.rglob("*.md"))
    return [f"{page.name} links to {link}" for page in pages for link in read_page(page).links()
            if not re.match(r"[a-z]+:", link) and not (page.parent / link.partition("#")[0]).exists()]


def prints_the_guide(installed: Installation) -> list[str]:
    page = (installed.manual / "docs/guide.md").read_text(encoding="utf-8")
    printed = installed.orcheck.run(["guide"], installed.work).stdout
    return differs("whether it is the manual's page", printed == page, True)


def manual_page_has_every_flag(installed: Installation) -> list[str]:
    page = gzip.decompress((installed.prefix / "share/man/man1/orcheck.1.gz").read_bytes()).decode()
    parts = re.sub(r"\\f.|\\&", "", page).replace(r"\-", "-").split('.SS "')[1:]
    found = {re.split(r'[ "]', part)[0]: {"-h", "--help", *re.findall(r"(?:^|, )(-[\w-]+)", part, re.MULTILINE)}
             for part in parts}
    return differs("the flags", found, installed.flags_by_command())


def completes(installed: Installation) -> list[str]:
    problems = differs("the first word", installed.completions(""), installed.orcheck.listed_in_help())
    for command, flags in installed.flags_by_command().items():
        problems += differs(f"the flags of {command}", installed.completions(command, "-"), flags)
    return (problems
            + differs("check --format", installed.completions("check", "--format", "j"), {"json", "junit"})
            + differs("export --format=", installed.completions("export", "--format", "=", "a"), {"aiger"})
            + differs("a file, which is left to bash", installed.completions("check", "app"), set()))


def example_of_the_api_works(installed: Installation, settings: list[str]) -> list[str]:
    project = installed.work / "gate"
    project.mkdir()
    for block in read_page(installed.manual / "docs/install.md").blocks:
        if block.tag in ("cmake", "cpp"):
            (project / {"cmake": "CMakeLists.txt", "cpp": "gate.cpp"}[block.tag]).write_text(block.text, "utf-8")
    run(installed.cmake, "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={installed.prefix}", *settings)
    run(installed.cmake, "--build", project / "build")
    gate = Orcheck(project / "build/gate")
    refuted = gate.run(["approval.orch"], installed.work)
    absent = gate.run(["absent.orch"], installed.work)
    proved = gate.run(["specs/refund.orch"], installed.manual)
    first_line = ("approval.orch:5: accept_soundness is refuted: "
                  "the safeguard accepted a call that has no certificate.")
    return (differs("a flaw", (refuted.returncode, refuted.stdout.partition("\n")[0]), (1, first_line))
            + differs("its story is told", "2  user Edit" in refuted.stdout, True)
            + differs("a missing file", (absent.returncode, "absent.orch" in absent.stderr), (2, True))
            + differs("a proof", (proved.returncode, proved.stdout), (0, "")))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--cmake", default="cmake")
    parser.add_argument("settings", nargs="*", help="CMake's options for the example of the API, after --")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        installed = Installation(options.cmake, options.orcheck.binary.parent, Path(scratch))
        tests = (checks_a_model, starts_a_model, has_its_files, has_no_dead_links, prints_the_guide,
                 manual_page_has_every_flag, completes)
        run_tests([*((test.__name__, partial(test, installed)) for test in tests),
                   ("the example of the API", partial(example_of_the_api_works, installed, options.settings))])


if __name__ == "__main__":
    main()
