"""Check that files and -D values as people save and type them are read, or refused with the cause."""
import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import Orcheck, argument_parser, run_tests
from lsp_client import Client

MODEL = """import "the pärt.orch"
// Größe ≤ 3, “quoted” 🙂
user { event Ask }
service S { write Pay }
spec { cat "rules.cat" }
safeguard ideal
/* é🙂 */ invariant low: n < 2
"""
PART = "world {\n  var n: 0..3 = 0\n  step up when n < 3 { n += 1 }\n}\n"
CAT = '"Règles"\n(* é *) empty Pay \\ range([Ask]; po) as asked\n'
TOOLS = json.dumps([{"name": "refund", "description": "Rückgabe", "input_schema": {
    "type": "object", "properties": {"urgent": {"type": "boolean"}}}}], indent=1, ensure_ascii=False) + "\n"
FILES = {"my model.orch": MODEL, "the pärt.orch": PART, "rules.cat": CAT, "tools.json": TOOLS}

FORMS: dict[str, Callable[[str], bytes]] = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("\n  ", "\n\t\t").encode(),
    "no final line break": lambda text: text.rstrip().encode(),
    "UTF-16 from Windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16, high byte first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
}

STEP = "type Pr = id[2] world { var x: 0..3 = 0 var o: Pr? = none var m: map[Pr, bool] = false step s { %s } }"
# `§` marks where the error must point.
REFUSED = {
    "slip.orch": [
        ("import §“a.orch”", "curly quote"), ("const§\u00a0A = 1", "no-break space"),
        ("const A§\u200b = 1", "delete it"),
        ("/* é */ const A = 1 §≤ 2", "write '<='"), ("const A = §−1", "Unicode minus"),
        ("const A = true §&& true", "write 'and'"), ("const A = true §=> true", "write 'implies'"),
        ("const A = true §AND true", "write 'and'"), ("const A = §NOT true", "write 'not'"),
        ("const A = §True", "'true'"), ("§CONST A = 1", "'const'"), (STEP % "§IF x > 1 { x = 0 }", "write 'if'"),
        ("§```orch\nconst A = 1\n```", "Markdown fence"), ("const A = 1\n§<<<<<<< HEAD\n", "merge conflict"),
        ("world { var hour: 0..23 = any §when hour < 9 }", "'initially' and a condition on 'hour'"),
        (STEP % "x = any §where x > 1", "write 'any when'"), (STEP % "x = any §where (x > 1)", "write 'any when'"),
        (STEP % "o = any §Pr", "chooses from the type"), (STEP % "o = any §Pr\nif true {}", "chooses from the type"),
        (STEP % "let p = §any", "make it a parameter"), (STEP % "x = any when §x' >= x", "let old = x"),
        (STEP % "o = any when o != none m[§o] = true", "'any when' is no such guard"),
        ("world { var h: list[bool§] = [] }", "the most elements")],
    "rules.cat": [
        ("include §“a.cat”", "curly quote"), ("empty§\u00a0po", "no-break space"), ("empty po §∩ po", "write '&'"),
        ("empty po §&& po", "'&' intersects"), ("empty po §|| po", "'|' unites"), ("empty po §=> po", "empty a \\ b"),
        ("§EMPTY po", "write 'empty'"), ('§INCLUDE "a.cat"', "write 'include'"), ("§LET a = po", "write 'let'"),
        ("let a = po\n§ACYCLIC a", "'acyclic'"), ("let a = po\n§LET b = a", "'let'"), ("empty po §AS a", "'as'"),
        ("§```\nempty po\n```", "Markdown fence"), ("empty po\n§=======\n", "merge conflict")],
    "trace.json": [
        ("{§“steps”: []}", "curly quote"), ('{"steps":§\u00a0[]}', "no-break space"),
        ("{§'steps': []}", "double quotes"),
        ('{"steps": §True}', "lower case"), ("§// mine\n{}", "no comments"), ("§```json\n{}\n```", "Markdown fence"),
        ('{\n§<<<<<<< HEAD\n"steps": []}', "merge conflict")],
    "tools.json": [
        ('[{"name": §“a”}]', "curly quote"), ("§```json\n" + TOOLS + "```", "Markdown fence")],
}
COMMANDS = {"slip.orch": ["check", "slip.orch"], "rules.cat": ["check", "my model.orch"],
            "trace.json": ["replay", "my model.orch", "trace.json"],
            "tools.json": ["init", "--from", "tools.json", "--output", "new.orch"]}

CONSTANTS = "enum E { a, b } const N = 0 const B = false const S = a invariant set: %s"
DEFINES = [("N=\"3\"", "N == 3"), ("N=“3”", "N == 3"), ("N= 3\r", "N == 3"), ("N=3\u00a0", "N == 3"),
           ("N=+3", "N == 3"), ("N=−3", "N == -3"), ("B=True", "B"), ("B='TRUE'", "B"), ("S='b' ", "S == b")]
BAD_DEFINES = [("N=1,000", "1_000"), ("N=1\u00a0000", "1_000"), ("N=1.0", "whole number"), ("N=", "an integer"),
               ("N =3", "no space"), ("B=yes", "'true' or 'false'"), ("S=None", "'none'")]


def save(folder: Path, form: Callable[[str], bytes]) -> None:
    for name, text in FILES.items():
        (folder / name).write_bytes(form(text))


def outcomes(orcheck: Orcheck, folder: Path, form: Callable[[str], bytes]) -> dict[str, object]:
    save(folder, form)
    code, results = orcheck.check(folder / "my model.orch", ["--only", "low"])
    (folder / "trace.json").write_bytes(form(json.dumps(results["low"]["trace"], indent=2) + "\n"))
    (folder / "new.orch").unlink(missing_ok=True)
    found: dict[str, object] = {"check": (code, results["low"]["location"], len(results["low"]["trace"]["steps"]))}
    for command in (COMMANDS["trace.json"], COMMANDS["tools.json"]):
        done = orcheck.run(command, folder)
        found[command[0]] = (done.returncode, done.stdout)
    found["first model"] = (folder / "new.orch").read_bytes()
    (folder / "rules.cat").write_bytes(form(CAT.replace("Ask", "Asc")))
    found["error in cat"] = orcheck.run(COMMANDS["rules.cat"], folder).stderr
    orcheck.run(["fmt", "my model.orch"], folder)
    found["fmt"] = (folder / "my model.orch").read_bytes()
    return found


def same_as_clean(orcheck: Orcheck, folder: Path, form: Callable[[str], bytes]) -> list[str]:
    clean, saved = outcomes(orcheck, folder, str.encode), outcomes(orcheck, folder, form)
    if "rules.cat:2:28:" not in str(clean["error in cat"]) or not str(clean["replay"]).startswith("(0,"):
        return [f"the clean files give {clean}"]
    return [f"{what} gives {saved[what]}, and not {clean[what]}" for what in clean if saved[what] != clean[what]]


def refused(orcheck: Orcheck, folder: Path, name: str, marked: str, cause: str) -> list[str]:
    save(folder, str.encode)
    (folder / "new.orch").unlink(missing_ok=True)
    (folder / name).write_text(marked.replace("§", ""), "utf-8")
    before = marked.partition("§")[0].split("\n")
    place = f"{name}:{len(before)}:{len(before[-1]) + 1}:"
    done = orcheck.run(COMMANDS[name], folder)
    if done.returncode == 2 and place in done.stderr and cause in done.stderr:
        return []
    return [f"want exit 2 and '{cause}' at {place} got exit {done.returncode}:\n{done.stderr}"]


def defined(orcheck: Orcheck, folder: Path, define: str, condition: str, code: int, says: str) -> list[str]:
    (folder / "constants.orch").write_text(CONSTANTS % condition)
    done = orcheck.run(["check", "constants.orch", "-D", define], folder)
    return [] if done.returncode == code and says in done.stderr else [f"exit {done.returncode}: {done.stderr}"]


def fmt_keeps_what_it_refuses(orcheck: Orcheck, folder: Path) -> list[str]:
    problems = []
    for content in (b"// caf\xe9\nconst  A=1", "const  A=1".encode("utf-16")[:-1], "const  A=1".encode("utf-32"),
                    "const\u00a0A=1".encode(), b"```\nconst  A=1\n```"):
        (folder / "odd.orch").write_bytes(content)
        if orcheck.run(["fmt", "odd.orch"], folder).returncode != 2 or (folder / "odd.orch").read_bytes() != content:
            problems.append(f"{content!r} is not refused and left alone")
    return problems


def editor_formats_whole_buffer(orcheck: Orcheck, folder: Path) -> list[str]:
    client = Client(orcheck, folder)
    client.request("initialize", capabilities={})
    problems = []
    for text, line, character in (("\ufeffconst  A=12", 0, 12), ("// é\rconst  A=12", 1, 11),
                                  ("const  A=12\r\n", 1, 0)):
        client.open("buffer.orch", text)
        edit, = client.ask("formatting", "buffer.orch")
        if edit["range"]["end"] != {"line": line, "character": character} or "const A = 12" not in edit["newText"]:
            problems.append(f"{text!r} gets {edit}")
    client.request("shutdown")
    client.notify("exit")
    client.process.wait()
    return problems


def tests(orcheck: Orcheck, folder: Path) -> Iterator[tuple[str, Callable[[], list[str]]]]:
    for label, form in FORMS.items():
        yield label, partial(same_as_clean, orcheck, folder, form)
    for name, cases in REFUSED.items():
        for marked, cause in cases:
            yield repr(marked), partial(refused, orcheck, folder, name, marked, cause)
    for define, condition in DEFINES:
        yield repr(define), partial(defined, orcheck, folder, define, condition, 0, "")
    for define, cause in BAD_DEFINES:
        yield repr(define), partial(defined, orcheck, folder, define, "true", 2, cause)
    yield "fmt", partial(fmt_keeps_what_it_refuses, orcheck, folder)
    yield "lsp", partial(editor_formats_whole_buffer, orcheck, folder)


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    with tempfile.TemporaryDirectory(prefix="säved files ") as folder:
        run_tests(tests(orcheck, Path(folder)))


if __name__ == "__main__":
    main()
