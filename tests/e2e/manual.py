"""Run the commands and load the models of the manual, compare the output that it shows, and follow its links.

Each page is one session in a scratch copy of the repository. It starts at the root, and a `cd` holds to the page's end.
`orcheck` and `scripts/run` stand for the binary under test. The tag of a block says what is done with it:

    console        each `$ command` is run, and must print exactly what follows it. `…` stands for what is left out:
                   part of a line, or on a line of its own any number of lines
    orch           a verbatim excerpt of a model in the repository, or a whole model that loads, or a fragment
                   under a comment `<!-- part of WHAT -->`. Those of the guide must pass `check` strictly
    sh, indented   orcheck commands are held to `--help`, and are run unless they name files that do not exist.
                   An indented block must hold such a command
    yaml           orcheck commands are held to `--help`, as are those in code spans
    json, python   must parse
    ebnf, text, lua, vim, toml   nothing
    cmake, cpp     nothing here; installed.py builds them

Any other block fails.
"""
import ast
import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from harness import HANG_SECONDS, PICKS_OTHER_RUNS, ROOT, Orcheck, argument_parser, run_tests
from manual_pages import INDENTED, Block, Page, read_page

PAGES = ("README.md", "docs/*.md", "examples/**/*.md", "specs/**/*.md", "editors/*/README.md")
COPIED = ("examples", "specs", "tests/logs", "tests/models", "bench/models")
ONLY_SHOWN = ("ebnf", "text", "lua", "vim", "toml", "cmake", "cpp")
VERDICT_EXITS = (0, 1, 3)
OUTPUT_FLAGS = ("--output", "--out", ">", ">>")
COMMAND = re.compile(r"(?:^|(?<=[ /]))(?:orcheck|scripts/run) +(\S.*)", re.MULTILINE)


class Session:
    """A shell that remembers its folder and its last exit code."""

    def __init__(self, orcheck: Orcheck, scratch: Path) -> None:
        self.orcheck = orcheck
        self.scratch = scratch
        self.folder = scratch / "repository"
        self.exit_code = 0
        for name in COPIED:
            shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "node_modules").symlink_to(ROOT / "node_modules")
        for link in (scratch / "bin/orcheck", self.folder / "scripts/run"):
            link.parent.mkdir()
            link.symlink_to(orcheck.binary.resolve())

    def run(self, command: str) -> str:
        """Standard output and standard error together, as a terminal shows them."""
        last_folder = self.scratch / "folder"
        script = f"trap 'pwd > \"$LAST_FOLDER\"' EXIT\n(exit {self.exit_code})\n{command}"
        path = f"{self.scratch / 'bin'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", timeout=HANG_SECONDS,
                              env=os.environ | {"PATH": path, "LAST_FOLDER": str(last_folder)})
        self.folder = Path(last_folder.read_text().rstrip("\n"))
        self.exit_code = done.returncode
        return done.stdout

    def has_inputs(self, words: list[str]) -> bool:
        """False if a word is a placeholder such as FILE, or looks like a path and is not there."""
        return all((self.folder / word).exists() or any(self.folder.glob(word))
                   for before, word in zip(words, words[1:])
                   if before not in OUTPUT_FLAGS and re.fullmatch(r"[A-Z]+…?|[\w*.-]+[./][\w*./-]*[a-z/]", word))


def shows(shown: str, actual: str) -> bool:
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, actual) is not None


def transcript_problems(session: Session, text: str) -> Iterator[str]:
    before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", text, flags=re.MULTILINE)
    if before:
        yield "a console block must start with '$ '"
    for command, shown in zip(parts[::2], parts[1::2]):
        actual = session.run(command)
        is_picked = PICKS_OTHER_RUNS and command.startswith(("orcheck scenarios", "orcheck conform"))
        if not is_picked and not shows(shown, actual):
            difference = difflib.unified_diff(shown.splitlines(True), actual.splitlines(True), "shown", "actual")
            yield f"`{command}` prints something else\n" + "".join(difference)
        elif session.exit_code not in (*VERDICT_EXITS, 2):
            yield f"`{command}` exits with {session.exit_code}"


@cache
def model_files() -> list[list[str]]:
    return [path.read_text(encoding="utf-8", errors="replace").splitlines()
            for name in COPIED for path in (ROOT / name).rglob("*.orch")]


def is_excerpt(text: str) -> bool:
    wanted = text.splitlines()
    return any(textwrap.dedent("\n".join(lines[start:start + len(wanted)])).splitlines() == wanted
               for lines in model_files() for start, line in enumerate(lines) if line.strip() == wanted[0].strip())


def model_problems(session: Session, block: Block, must_pass: bool) -> Iterator[str]:
    if block.comment.startswith("part of ") or is_excerpt(block.text):
        return
    (session.folder / "shown.orch").write_text(block.text, encoding="utf-8")
    # With no messages to answer, `serve` only loads the model.
    command = ["check", "--strict", "--require-proof"] if must_pass else ["serve"]
    done = session.orcheck.run([*command, "shown.orch"], session.folder)
    (session.folder / "shown.orch").unlink()
    if done.returncode != 0:
        yield f"neither an excerpt, nor a model that loads, nor marked `<!-- part of … -->`\n{done.stderr}"


def words_of(arguments: str) -> list[str]:
    words = shlex.split(arguments, comments=True)
    return words[:next((index for index, word in enumerate(words) if word in ("|", "||", "&&")), len(words))]


def usage_problems(orcheck: Orcheck, arguments: str) -> Iterator[str]:
    subcommand, *rest = words_of(arguments)
    if subcommand not in orcheck.listed_in_help():
        yield f"`orcheck {arguments}`: there is no subcommand {subcommand}"
        return
    for word in rest:
        flag = re.match(r"\[?(--[\w-]+|-[A-Za-z])", word)
        if flag and flag[1] not in orcheck.listed_in_help(subcommand):
            yield f"`orcheck {arguments}`: {subcommand} has no flag {flag[1]}"


def script_problems(session: Session, text: str) -> Iterator[str]:
    for line in text.replace("\\\n", " ").splitlines():
        commands = COMMAND.findall(re.sub(r"(^|\s)#.*", "", line))
        for arguments in commands:
            yield from usage_problems(session.orcheck, arguments)
        if (commands or line.startswith("cd ")) and session.has_inputs(shlex.split(line, comments=True)):
            output = session.run(line)
            if session.exit_code not in (VERDICT_EXITS if commands else (0,)):
                yield f"`{line}` exits with {session.exit_code}\n{output[-1000:]}"


def block_problems(session: Session, block: Block, page: Page) -> Iterator[str]:
    if block.tag == "console":
        yield from transcript_problems(session, block.text)
    elif block.tag == "orch":
        yield from model_problems(session, block, page.path.name == "guide.md")
    elif block.tag == "sh" or (block.tag == INDENTED and COMMAND.search(block.text)):
        yield from script_problems(session, block.text)
    elif block.tag == "yaml":
        for arguments in COMMAND.findall(re.sub(r"\n +(?=--)", " ", block.text)):
            yield from usage_problems(session.orcheck, arguments)
    elif block.tag == "json":
        json.loads(block.text)
    elif block.tag == "python":
        ast.parse(block.text)
    elif block.tag not in ONLY_SHOWN:
        yield f"a block of unknown kind ({block.tag or 'no tag'}); give it a fence with a tag that manual.py lists"


def link_problems(page: Page) -> Iterator[str]:
    for link in page.links():
        if re.match(r"[a-z]+:", link):
            continue
        name, _, anchor = link.partition("#")
        target = page.path.parent / name if name else page.path
        if not target.exists() or not target.resolve().is_relative_to(ROOT):
            yield f"the link to {link} leads to no file"
        elif anchor and target.suffix == ".md" and anchor not in read_page(target).anchors():
            yield f"the link to {link} leads to no heading"


def page_problems(orcheck: Orcheck, path: Path) -> list[str]:
    page = read_page(path)
    problems = list(link_problems(page))
    if re.search(r"^[ >]*(```|~~~)", page.prose, re.MULTILINE):
        problems.append("a fence is not closed, or is inside a quotation")
    for span in page.code_spans():
        if command := COMMAND.match(span):
            problems += usage_problems(orcheck, command[1])
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(orcheck, Path(scratch))
        for block in page.blocks:
            try:
                problems += [f"line {block.line}: {problem}" for problem in block_problems(session, block, page)]
            except (ValueError, SyntaxError) as error:
                problems.append(f"line {block.line}: cannot be parsed: {error}")
    return problems


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="all of the manual by default")
    options = parser.parse_args()
    paths = options.pages or sorted(path for pattern in PAGES for path in ROOT.glob(pattern))
    run_tests((os.path.relpath(path, ROOT), partial(page_problems, options.orcheck, path)) for path in paths)


if __name__ == "__main__":
    main()
