"""Test `orcheck lsp` with Neovim, set up as the manual says, and with a small client for the corners."""
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import HANG_SECONDS, MODELS, Orcheck, argument_parser, run_tests
from lsp_client import Client, position

MODEL = """/// The most that one call may pay.
const LIMIT = 1 + 1
enum Mode { read, fast }
service bank { write Pay(amount: 1..3, mode: Mode) -> (ok: bool) }
spec { policy Pay { provided cap: amount <= 2  allow small: amount <= 2 } }
safeguard {
  check Pay {
    let wanted = amount
    if wanted <= LIMIT { accept }
    reject unmet cap
  }
}
/* é😀 */ invariant few: forall (m: Mode) not seen(Pay(mode: m, .amount > 2)) or m == read
"""
NAME = "a model é.orch"

# What is looked at, what it is, and what it should be.
Checks = Iterator[tuple[str, object, object]]


def start(client: Client) -> None:
    client.request("initialize", rootUri=client.folder.as_uri(), capabilities={"textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": [22, 24]}},
        "hover": {"contentFormat": ["markdown"]}, "publishDiagnostics": {"relatedInformation": True},
        "completion": {"completionItemKind": {"valueSet": [20, 21, 23]}}}})
    client.notify("initialized")


def life_cycle(client: Client) -> Checks:
    yield "too early", client.request("shutdown"), -32002
    start(client)
    yield "twice", client.request("initialize"), -32600
    yield "unknown", client.request("textDocument/rename"), -32601
    yield "no params", client.request("textDocument/hover"), -32602
    for body, code in ((b"{", -32700), (b'"\xff"', -32700), (b"[]", -32600), (b'{"id": [], "method": "x"}', -32600)):
        client.send(body)
        yield repr(body), client.response(), code
    client.write(b"Content-Length: many\r\n\r\n{}")
    yield "no length", client.response(), -32700
    client.notify("$/cancelRequest", id=7)
    client.notify("textDocument/didOpen")
    client.open(NAME, MODEL)
    yield "shutdown", client.request("shutdown"), None
    yield "too late", client.ask("hover", NAME), -32600
    client.notify("exit")
    yield "exit code", client.process.wait(HANG_SECONDS), 0


def exit_without_shutdown(client: Client) -> Checks:
    client.notify("exit")
    yield "exit code", client.process.wait(HANG_SECONDS), 1


def navigation(client: Client) -> Checks:
    start(client)
    text = MODEL.replace("\n", "\r\n")
    client.open(NAME, text)
    for use, declared in (("<= LIMIT|", "const |LIMIT"), ("== |read", "{ |read"), ("= am|ount", "Pay(|amount"),
                          ("if |wanted", "let |wanted"), ("or |m ==", "(|m: Mode"), ("Pay(|mode: m", "3, |mode"),
                          (".|amount", "Pay(|amount"), ("unmet |cap", "provided |cap"), ("check |Pay", "write |Pay")):
        found = [(each["uri"], each["range"]["start"]) for each in client.ask("definition", NAME, use)]
        yield use, found, [(client.uri(NAME), position(text, declared))]
    for place, words in (("<= |LIMIT", "one call may pay"), ("<= |LIMIT", "`2`"), ("|seen", "recorded event")):
        yield words, words in client.ask("hover", NAME, place)["contents"]["value"], True
    yield "in a comment", client.ask("hover", NAME, "one |call"), None
    outline = [(each["name"], [child["name"] for child in each["children"]])
               for each in client.ask("documentSymbol", NAME)]
    yield "outline", outline, [("LIMIT", []), ("Mode", ["read", "fast"]), ("bank", ["Pay"]), ("spec", ["policy Pay"]),
                               ("safeguard", ["check Pay"]), ("few", [])]
    client.edit(NAME, "const  A=1\r\n")
    yield "format", [edit["newText"] for edit in client.ask("formatting", NAME)], ["const A = 1\r\n"]
    client.edit(NAME, "const A = (")
    yield "format broken text", client.ask("formatting", NAME), -32803


def half_typed(client: Client) -> Checks:
    start(client)
    client.open(NAME, "invariant first: seen(Pay(\n" + MODEL.replace("reject unmet cap\n  }", "if (wanted + "))

    def offered(place: str) -> set[str]:
        return {item["label"] for item in client.ask("completion", NAME, place)}

    yield "fields", offered("seen(Pay(|\n"), {"amount", "mode", "ok"}
    yield "in scope", {"wanted", "amount", "LIMIT", "fast", "reject"} - offered("(wanted + |"), set()
    yield "out of scope", {"wanted", "amount", "m"} & offered("LIMIT = |"), set()
    for unfinished in ("var m: bool =", "var n: 0.. = 0", "var s: set["):
        client.edit(NAME, f"world {{ {unfinished}\n  event Put(x: bool) }}\ntype J {{ id[3]\nconst K = 1\n")
        outline = client.ask("documentSymbol", NAME)
        yield unfinished, (outline[0]["children"][-1]["name"], outline[-1]["name"]), ("Put", "K")
    client.edit(NAME, "world {\n  event E(p: bool) { let q = p\n  if ")
    yield "at the end", {"p", "q"} - offered("  if |"), set()
    for cut in range(0, len(MODEL), 3):
        for text in (MODEL[:cut], MODEL[cut:]):
            client.edit(NAME, text)
            for method in ("completion", "hover", "definition", "documentSymbol"):
                yield f"{method} fails on {text!r}", isinstance(client.ask(method, NAME, text + "|"), int), False


def verdicts(client: Client) -> Checks:
    start(client)
    text = MODEL.replace("<= LIMIT", "<= 3")
    client.open(NAME, text)
    client.wait_until(lambda: client.diagnostics)
    found = {each["code"]: each for each in client.errors(NAME)}["enforcement"]
    yield "clause", found["range"]["start"]["line"], position(text, "|allow")["line"]
    yield "story", "amount: 3" in found["message"], True
    client.notify("textDocument/didSave", textDocument={"uri": client.uri(NAME)})
    client.edit(NAME, MODEL)
    yield "after an edit", client.errors(NAME), []
    client.notify("textDocument/didSave", textDocument={"uri": client.uri(NAME)})
    client.wait_until(lambda: client.notices)
    yield "proved", ("proved" in client.notices[0], client.errors(NAME)), (True, [])


def imports(client: Client) -> Checks:
    main, part = "agents/main.orch", "common/part.orch"
    texts = {main: 'import "../common/part.orch"\nconst BASE = 1\nconst C = A\n', part: "const A = BASE\n"}
    for name, text in texts.items():
        (client.folder / name).parent.mkdir()
        (client.folder / name).write_text(text, encoding="utf-8")
    start(client)
    client.open(part, texts[part])
    yield "a part alone", client.errors(part), []
    yield "into the whole", client.ask("definition", part, "|BASE")[0]["uri"], client.uri(main)
    client.edit(part, "const B = BASE\n")
    yield "unsaved import", len(client.errors(main)), 1
    client.notify("textDocument/didClose", textDocument={"uri": client.uri(part)})
    client.open(main, texts[main])
    yield "discarded", client.errors(main), []
    yield "path", client.ask("definition", main, "common/|")[0]["uri"], client.uri(part)
    client.edit(main, texts[main].replace("BASE", "BAZE") + "const D = nowhere\n")
    yield "in both files", (len(client.errors(main)), len(client.errors(part))), (1, 1)
    client.edit(main, texts[main])
    yield "mended", client.errors(main) + client.errors(part), []


def plain_client(client: Client) -> Checks:
    client.request("initialize", capabilities={})
    client.open("m.orch", "user { event Go }\ninvariant calm: not seen(Go)")
    outline = client.request("textDocument/documentSymbol", textDocument={"uri": client.uri("m.orch")})
    yield "flat", [(each["name"], each["kind"] <= 18, each.get("containerName")) for each in outline], [
        ("user", True, None), ("Go", True, "user"), ("calm", True, None)]
    hover = client.request("textDocument/hover", textDocument={"uri": client.uri("m.orch")},
                           position={"line": 1, "character": 26})
    yield "plain", (hover["contents"]["kind"], "```" in hover["contents"]["value"]), ("plaintext", False)


def with_client(orcheck: Orcheck, test: Callable[[Client], Checks]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        client = Client(orcheck, Path(folder))
        try:
            return [f"{what}: {found}, not {wanted}" for what, found, wanted in test(client) if found != wanted]
        finally:
            client.process.kill()
            client.process.wait()


def with_neovim(orcheck: Orcheck) -> list[str]:
    manual = (MODELS.parent.parent / "docs/install.md").read_text(encoding="utf-8")
    current, old = re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "init.lua").write_text(f"if vim.lsp.enable then\n{current}else\n{old}end\n", encoding="utf-8")
        Path(folder, "model.orch").write_text(MODEL, encoding="utf-8")
        environment = {"HOME": folder, "PATH": f"{orcheck.binary.resolve().parent}:{os.environ['PATH']}"}
        done = subprocess.run(["nvim", "--headless", "-n", "-u", "init.lua", "-S", Path(__file__).parent.resolve() /
                               "neovim.lua"], cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=HANG_SECONDS)
    return [done.stderr] if done.returncode else []


if __name__ == "__main__":
    binary = argument_parser(__doc__).parse_args().orcheck
    corners = (life_cycle, exit_without_shutdown, navigation, half_typed, verdicts, imports, plain_client)
    run_tests([("neovim", partial(with_neovim, binary)),
               *((test.__name__, partial(with_client, binary, test)) for test in corners)])
