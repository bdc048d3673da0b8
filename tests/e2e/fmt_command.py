"""`orcheck fmt`: its rules, every model in the tree with its spacing scrambled, and what it does to files."""
import random
import re
import subprocess
from difflib import unified_diff
from functools import partial
from pathlib import Path

from harness import HANG_SECONDS, MODELS, ROOT, Failure, Orcheck, argument_parser, differs, in_scratch, run_tests

PIECE = re.compile(r'//.*|#.*|/\*[\s\S]*?\*/|"[^"\n]*"|\w+|[=!<>+-]=|->|\.\.|\S')
UNTIDY, TIDY, BROKEN = "const A = 1\nconst B=2\n", "const A = 1\nconst B = 2\n", "const  A =\n"

# Scrambling this and formatting it must give it back.
STYLE = r"""/* A block comment
     keeps its inside. */
import "a  b.orch"
const LOW = -1 - -2 * (3 + 4)   // not  aligned
type Span = -1..LOW + 1   # nor is this
enum Tier { low, high }
enum Long {
  first,
  // ünïcode
  second,
}

world {
  /// A doc comment.
  var seen: map[Tier, set[Tier]] = {}  var last: Tier? = none
  fair(t) event Tick(t: Tier) when t in {low, high} and not (t == last)
      and seen[t] != {} {
    if t == low
        or t == high {
      last = t; seen[t] += t
    }
    else { either {} or { last = /* any */ any } }
    // before the end
  }
}
service shop {
  write Pay(
    amount: Span,
  ) -> (ok: bool)
    ensures seen'[low] == {
      low,
    }
  { ok = true }
  read Ask() -> (ok: bool) records ok { ok = true }
}
spec {
  context (wide: bool)
  authority May { granted by Tick(t, .t != low) | Ask(.ok == true)  revoked by Pay }
}
safeguard { check Pay { if ok { accept } reject invalid_message } }
def cases =
     (total (t: Tier) count(Tick(t: t))) > 1
  or just(Pay)
log {
  call "a", "b" for x in arguments.items[0].in
    is Pay(amount: x["k"] else -1)
}
"""

REWRITES = [
    ("", ""),
    ("\n \n", ""),
    ("\ufeff\r\n\r\nconst A=1 \r\n\r\n\t\r\nconst B=2// b \t", "const A = 1\n\nconst B = 2   // b\n"),
    ("const A=1    // a\n             // more\nconst BBB=2  // b\n// c\n",
     "const A = 1     // a\n                // more\nconst BBB = 2   // b\n// c\n"),
]


def piped(orcheck: Orcheck, text: str, *flags: str) -> tuple[int, str]:
    done = subprocess.run([orcheck.binary, "fmt", *flags, "-"], input=text.encode(), capture_output=True,
                          timeout=HANG_SECONDS)
    return done.returncode, done.stdout.decode()


def scrambled(text: str, chance: random.Random) -> str:
    """The same pieces on the same lines. Line comments get columns of their own, so that none are aligned."""
    result, done, column = "", 0, 0
    for piece in PIECE.finditer(text):
        between, done = text[done:piece.start()], piece.end()
        result += chance.choice(["\n", " \n", "\t\r\n"]) * between.count("\n")
        glues = PIECE.findall(result[-1:] + piece[0]) != [result[-1:], piece[0]]
        result += chance.choice([" ", "   ", "\t"] + ([] if glues else [""] * 3))
        if piece[0].startswith(("//", "#")):
            result += " " * (len(result.rpartition("\n")[2].encode()) == column)
            column = len(result.rpartition("\n")[2].encode())
        result += piece[0]
    return result


def unaligned(text: str) -> str:
    return re.sub(r" *(//|#)", r" \1", text)


def pieces_by_line(text: str) -> list[list[str]]:
    return [[piece.rstrip() for piece in PIECE.findall(line)] for line in text.splitlines() if line.strip()]


def rules(orcheck: Orcheck) -> list[str]:
    cases = [*REWRITES, *((scrambled(STYLE, random.Random(seed)), STYLE) for seed in range(10))]
    for before, after in cases:
        for text in (before, after):
            code, found = piped(orcheck, text)
            if (code, found) != (0, after):
                return [f"exit {code}\n" + "".join(unified_diff(after.splitlines(True), found.splitlines(True)))]
    return []


def whole_tree(orcheck: Orcheck, folder: Path) -> list[str]:
    models = [path for top in ("specs", "examples", "bench", "tests") for path in sorted((ROOT / top).rglob("*.orch"))
              if MODELS / "errors" not in path.parents]
    chance = random.Random(1)
    for number, model in enumerate(models):
        text = model.read_text("utf-8")
        for version, content in enumerate([text, scrambled(text, chance), scrambled(text, chance)]):
            (folder / f"{number}_{version}.orch").write_bytes(content.encode())
    for arguments in (["fmt", "."], ["fmt", "--check", "."]):
        if (done := orcheck.run(arguments, folder)).returncode != 0:
            raise Failure(f"{arguments}: exit {done.returncode}: {done.stdout}{done.stderr[-2000:]}")
    problems = [] if len(models) > 50 else ["too few models were found"]
    for number, model in enumerate(models):
        plain, first, second = ((folder / f"{number}_{version}.orch").read_text("utf-8") for version in range(3))
        if pieces_by_line(plain) != pieces_by_line(model.read_text("utf-8")):
            problems.append(f"{model}: a token, a comment or a line break has changed")
        if first != second or unaligned(first) != unaligned(plain):
            problems.append(f"{model}: the result depends on the old spacing")
    return problems


def files(orcheck: Orcheck, folder: Path) -> list[str]:
    before = {"in/broken.orch": BROKEN, "in/deep/part.orch": UNTIDY, "in/notes.txt": UNTIDY, "linked.orch": UNTIDY,
              "in/main.orch": 'import "deep/part.orch"\nimport "../outside.orch"\n', "outside.orch": UNTIDY}
    (folder / "in/deep").mkdir(parents=True)
    for name, text in before.items():
        (folder / name).write_text(text)
    (folder / "in/link.orch").symlink_to("../linked.orch")
    (folder / "linked.orch").chmod(0o640)
    tidy_inode = (folder / "in/main.orch").stat().st_ino

    def contents() -> dict[str, str]:
        return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*")
                if path.is_file() and not path.is_symlink()}

    checked = orcheck.run(["fmt", "--check", "in/deep", "in/link.orch", "in/main.orch"], folder)
    problems = differs("--check", (checked.returncode, checked.stdout),
                       (1, "in/deep/part.orch:2: not formatted\nin/link.orch:2: not formatted\n"))
    problems += differs("--check with a mistake", orcheck.run(["fmt", "--check", "in"], folder).returncode, 2)
    problems += differs("after --check", contents(), before)
    done = orcheck.run(["fmt", "in"], folder)
    problems += differs("the mistake", (done.returncode, "in/broken.orch:1:" in done.stderr), (2, True))
    problems += differs("after fmt", contents(), before | {"in/deep/part.orch": TIDY, "linked.orch": TIDY})
    problems += differs("the link is kept", (folder / "in/link.orch").is_symlink(), True)
    problems += differs("permissions", (folder / "linked.orch").stat().st_mode & 0o777, 0o640)
    return problems + differs("the tidy file's inode", (folder / "in/main.orch").stat().st_ino, tidy_inode)


def nothing_to_format(orcheck: Orcheck, folder: Path) -> list[str]:
    problems = []
    for path, cause in ((".", "there is no model below"), ("absent.orch", "there is no such file")):
        done = orcheck.run(["fmt", path], folder)
        problems += differs(path, (done.returncode, cause in done.stderr), (2, True))
    return problems


def standard_input(orcheck: Orcheck) -> list[str]:
    return (differs("broken", piped(orcheck, BROKEN), (2, ""))
            + differs("tidy", piped(orcheck, TIDY, "--check"), (0, ""))
            + differs("untidy", piped(orcheck, UNTIDY, "--check"), (1, "<stdin>:2: not formatted\n")))


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests([*((test.__name__, partial(test, orcheck)) for test in (rules, standard_input)),
               *((test.__name__, partial(in_scratch, partial(test, orcheck)))
                 for test in (whole_tree, files, nothing_to_format))])


if __name__ == "__main__":
    main()
