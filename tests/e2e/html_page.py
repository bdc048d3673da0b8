"""Open the html format in headless Chromium, and check what it shows and how it answers the keyboard."""
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from harness import HANG_SECONDS, MODELS, Failure, Json, Orcheck, argument_parser, run_tests

REFUND = str(MODELS / "designs/refund.orch")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--window-size=1280,900", "--remote-debugging-pipe"]
MARKUP = "</script><!-- <script><img src=x onerror=\"document.title='run'\"> &amp; {} `<b>`"

# For each line that is drawn: the steps beside which it begins and ends, by where they are on the screen.
LINES = """[...document.querySelectorAll('.link .stroke')].map((path) => [0, path.getTotalLength()].map((length) => {
  const y = path.getPointAtLength(length).y + path.ownerSVGElement.getBoundingClientRect().top;
  const rows = [...path.closest('.sheet').querySelectorAll('.step-row')];
  return rows.findIndex((row) => row.getBoundingClientRect().bottom > y);
}))"""
CHOSEN_IS_IN_SIGHT = """(() => {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  const [row, head, box] = ['.chosen', '.head', '.diagram'].map(boxOf);
  return row.top >= head.bottom - 1 && row.bottom <= box.bottom + 1;
})()"""


class Browser:
    """One tab, driven by the DevTools protocol over a pipe."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.commands, self.replies = process.stdin, process.stdout.fileno()
        self.unread = b""
        self.events: list[Json] = []
        self.session: Json = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self) -> Json:
        while b"\0" not in self.unread:
            ready = select.select([self.replies], [], [], HANG_SECONDS)[0]
            if not ready or not (chunk := os.read(self.replies, 1 << 16)):
                raise Failure("Chromium does not answer")
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return dict(json.loads(message))

    def call(self, method: str, **params: Any) -> Json:
        self.commands.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.commands.flush()
        while "id" not in (message := self.receive()):
            self.events.append(message)
        if "error" in message:
            raise Failure(f"{method}: {message['error']}")
        return dict(message["result"])

    def seen(self, method: str) -> list[Json]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path) -> None:
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.events.append(self.receive())
        self.settle()

    def value(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise Failure(f"{script}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def settle(self) -> None:
        self.value("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))")

    def texts(self, selector: str) -> list[str]:
        return list(self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)"))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="rawKeyDown", key=key)

    def prefer(self, scheme: str) -> None:
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])


@contextmanager
def chromium(profile: Path) -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        sys.exit("This test needs chromium on PATH.")
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    # Chromium reads the protocol from descriptor 3 and writes it to 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *FLAGS, *sandbox,
               f"--user-data-dir={profile}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


@dataclass(frozen=True)
class Viewer:
    orcheck: Orcheck
    browser: Browser
    folder: Path

    def show(self, arguments: Sequence[str], code: int) -> Browser:
        page = self.folder / "report.html"
        done = self.orcheck.run([*arguments, "--format", "html", "--output", page.name], self.folder)
        if done.returncode != code:
            raise Failure(f"want exit {code}, got {done.returncode}: {done.stderr}")
        self.browser.open(page)
        return self.browser

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return name


Checks = Iterator[tuple[str, object, object]]


def stale_witness(viewer: Viewer) -> Checks:
    page = viewer.show(["check", REFUND, "-D", "BUG=4"], 1)
    verdicts = dict(zip(page.texts(".line .name"), page.texts(".line .verdict")))
    for name, verdict in (("accept_soundness", "refuted"), ("ranges", "proved"), ("all_refunded", "reached")):
        yield name, verdict, verdicts[name]
    yield "cover", True, all(part in page.texts(".notes")[0] for part in ("ORDERS = 2", "BUG = 4", "every length"))
    yield "lanes", ["user", "orchestrator", "safeguard", "shop", "world"], page.texts(".lane")
    step = {label.split("(")[0]: number for number, label in enumerate(page.texts(".label"), 1)}
    yield "steps", {"shop.Lookup", "world Ship", "user Approve", "shop.Refund"}, set(step)
    lines = [[step["shop.Lookup"], step["world Ship"]], [step["user Approve"], step["shop.Refund"]]]
    yield "lines", sorted(lines), sorted(page.value(LINES))
    yield "notes", ["witnessed", "invalidated"], [note.split()[-1] for note in page.texts(".note.witness.fails")]
    yield "source", ["if BUG != 8 or amount < 3 { accept }"], [line.strip() for line in page.texts(".here code")]
    yield "clause", True, "requires Open(order) when BUG != 2" in page.texts(".source-line code")

    yield "last state", True, "shipped → refunded" in page.texts(".changed .value")
    page.press(*["ArrowLeft"] * (4 - step["world Ship"]))
    yield "position", [f"After step {step['world Ship']} of 4"], page.texts(".position")
    yield "change", ["open → shipped"], page.texts(".changed .value")
    yield "source of the step", True, "event Ship" in page.texts(".here code")[0]
    page.value("document.querySelector('.trace').focus()")
    page.press("Home", "ArrowUp")
    yield "start", ["open", "open", "{}", "{}", "0", "0"], page.texts(".value")
    page.press("End", "ArrowDown")
    yield "end", ["4"], page.texts(".chosen .number")

    is_dark = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]) < 128"
    for scheme in ("dark", "light"):
        page.prefer(scheme)
        yield scheme, scheme == "dark", page.value(is_dark)
    page.value("document.querySelector('header button').click()")
    yield "switched", True, page.value(is_dark)


def revocation_in_a_diff(viewer: Viewer) -> Checks:
    page = viewer.show(["diff", REFUND, REFUND, "--new-define", "BUG=6"], 1)
    verdicts = dict(zip(page.texts(".line .name"), page.texts(".line .verdict")))
    yield "verdicts", ["looser", "equivalent"], [verdicts["accepted"], verdicts["certified"]]
    step = {label.split("(")[0]: number for number, label in enumerate(page.texts(".label"), 1)}
    yield "line", True, [step["user Approve"], step["user Revoke"]] in page.value(LINES)
    yield "notes", ["granted", "revoked"], [note.split()[-1] for note in page.texts(".note.grant.fails")]


def cat_cycle(viewer: Viewer) -> Checks:
    page = viewer.show(["check", str(MODELS / "corners/cat_cycle.orch"), "--only", "enforcement"], 1)
    lines = page.value(LINES)
    yield "a cycle", True, sorted(lines) in ([[1, 2], [2, 3], [3, 1]], [[1, 3], [2, 1], [3, 2]])
    names = [f"blocked_by {end}" for first, second in lines for end in (f"to {second}", f"from {first}")]
    yield "names", sorted(names), sorted(page.texts(".note"))
    yield "source", ["acyclic blocked_by as no-deadlock"], page.texts(".source-line code")


def long_trace(viewer: Viewer) -> Checks:
    model = viewer.write("long.orch", """
        world {
          var n: 0..768 = 0
          event Look when n == 0 { n = 1 }
          event Spoil when n == 1 { n = 2 }
          step tick when n >= 2 and n < 768 { n += 1 }
        }
        spec { claim Fine { witnessed by Look  invalidated by Spoil } }
        invariant early: n == 768 implies current(Fine)
        """)
    page = viewer.show(["check", model, "--only", "early"], 1)
    yield "steps", 768, len(page.texts(".label"))
    yield "line", [[1, 2]], page.value(LINES)
    page.value("document.querySelector('.trace').focus()")
    for keys, step in (("", 768), ("PageUp ArrowUp", 757), ("p", 2), ("Home n", 1)):
        page.press(*keys.split())
        yield f"after {keys}", ([f"{step - 1} → {step}"], True), (page.texts(".value"), page.value(CHOSEN_IS_IN_SIGHT))


def expectations_and_warnings(viewer: Viewer) -> Checks:
    model = viewer.write("known.orch", """
        world { var n: 0..2 = 0  step up when n == 0 { n = 1 }  step down when n == 2 { n = 0 } }
        invariant flawed: n == 0
        invariant mended: n < 2
        expect refuted flawed, mended
        """)
    page = viewer.show(["check", model], 1)
    yield "known", ["refuted as expected"], page.texts(".line .known")
    yield "gone", ["proved but expected to be refuted"], page.texts(".line .bad")
    yield "warning", "warning", dict(zip(page.texts(".line .name"), page.texts(".line .verdict"))).get("never_enabled")


def further_stories(viewer: Viewer) -> Checks:
    model = viewer.write("two.orch", """
        service door { write Open()  write Shut() }
        spec { policy Open { allow false }  policy Shut { allow false } }
        """)
    page = viewer.show(["check", model, "--all", "--only", "enforcement"], 1)
    yield "traces", ["door.Open()", "door.Shut()"], sorted(page.texts(".label"))
    page.value("document.querySelectorAll('.trace')[1].focus()")
    page.press("ArrowLeft")
    yield "only the focused one moves", ["After step 1 of 1", "At the start"], page.texts(".position")


def text_stays_text(viewer: Viewer) -> Checks:
    model = viewer.write("<img src=x>&amp;.orch", f"""
        world {{ var on_fire: bool = false  step ignite {{ on_fire = true }} }}  // {MARKUP}
        /// {MARKUP}
        invariant calm: not on_fire
        """)
    broken = viewer.write("<i>.orch", f"world $ // {MARKUP}\n")
    page = viewer.show(["check", model, broken], 2)
    yield "title", True, model in page.texts(".path")
    yield "comment", [MARKUP], page.texts(".doc")
    yield "source", True, page.texts(".here code")[0].endswith(MARKUP)
    yield "error", True, f"world $ // {MARKUP}" in page.texts(".source-line code") and broken in page.texts(".name")
    yield "elements", (0, 2), (len(page.texts("img, i")), len(page.texts("script")))


def problems(viewer: Viewer, checks: Checks) -> list[str]:
    found = [f"{what}: want {want!r}, got {got!r}" for what, want, got in checks if want != got]
    browser = viewer.browser
    for complaint in ("Runtime.exceptionThrown", "Log.entryAdded"):
        found += [f"the browser says {event}" for event in browser.seen(complaint)]
    fetched = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    return found + [f"the page asks for {url}" for url in fetched if not url.endswith("/report.html")]


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chromium(Path(folder, "user")) as browser:
        viewer = Viewer(orcheck, browser, Path(folder))
        run_tests((test.__name__, partial(problems, viewer, test(viewer)))
                  for test in (stale_witness, revocation_in_a_diff, cat_cycle, long_trace, expectations_and_warnings,
                               further_stories, text_stays_text))


if __name__ == "__main__":
    main()
