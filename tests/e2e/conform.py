"""Check `conform` against `serve`, and against programs that misbehave in each way."""
import json
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from harness import HANG_SECONDS, MODELS, Failure, Orcheck, argument_parser, in_scratch, run_tests

REFUND = str(MODELS / "designs/refund.orch")
ONE_CALL = "service shop { write Pay() }\n"
READ_TO_ATTEMPT = "grep -q attempt"
ACCEPT = """echo '{"accept": true}'"""
ACCEPT_ALL = f"while read -r line; do case $line in *attempt*) {ACCEPT};; esac; done"

# The command, and a part of the message that it must earn.
MISBEHAVING = {
    "missing": ("./no-such-program", "cannot be started"),
    "dies": (f"{READ_TO_ATTEMPT}; echo last words >&2; exit 7", "  | last words"),
    "killed": (f"{READ_TO_ATTEMPT}; kill -9 $$", "killed by signal 9"),
    "quits": ("true", "exited without an answer"),
    "dies at the end": (f"{ACCEPT_ALL}; exit 5", "exited with status 5, at the end"),
    "floods a line": ("cat /dev/zero", "floods its output"),
    "floods answers": ("""yes '{"accept": true}'""", "answers no attempt"),
    "floods errors": ("yes complaint >&2", "floods its standard error"),
    "nonsense": (f"{READ_TO_ATTEMPT}; echo yes", "answered `yes` (it is not a JSON object)"),
    "no verdict": (f"""{READ_TO_ATTEMPT}; echo '{{"accept": 1}}'""", "'accept' must be true or false"),
    "odd reason": (f"""{READ_TO_ATTEMPT}; echo '{{"accept": false, "reason": "no"}}'""", "'reason' must be"),
    "answers events": (f"while read -r line; do {ACCEPT}; done", "answers no attempt"),
    "last word": (f"{ACCEPT_ALL}; echo bye", "answers no attempt: `bye`"),
}
SILENT = {
    "hangs": ("cat >/dev/null", "no answer within"),
    "never reads": ("sleep 1000", "did not read its input"),
    "no line break": ("printf x; sleep 1000", "no line break"),
}
# Leaves a child behind, which must not outlive orcheck.
WITH_CHILD = "sleep 1000 & echo $! >child.new; mv child.new child; "


def serve(orcheck: Orcheck, model: str, *flags: str) -> str:
    return shlex.join([str(orcheck.binary.resolve()), "serve", model, *flags])


def expect(done: "subprocess.CompletedProcess[str]", code: int, *parts: str) -> list[str]:
    said = done.stdout + done.stderr
    problems = [f"exit {done.returncode}, not {code}: {said}"] if done.returncode != code else []
    return problems + [f"no {part!r} in {said}" for part in parts if part not in said]


def comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + HANG_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def child_survives(folder: Path) -> list[str]:
    status = Path("/proc", (folder / "child").read_text().strip(), "status")

    def is_gone() -> bool:
        try:
            return "zombie" in status.read_text()
        except OSError:
            return True
    return [] if comes_true(is_gone) else ["a child was left running"]


def passes(orcheck: Orcheck, model: str, flags: list[str], folder: Path) -> list[str]:
    path = str(MODELS / model)
    done = orcheck.run(["conform", path, *flags, "--runs", "30", "--run", serve(orcheck, path, *flags)], folder)
    return expect(done, 0, "the program conforms")


def cuts_down(orcheck: Orcheck, bug: int, steps: list[str], folder: Path) -> list[str]:
    command = serve(orcheck, REFUND, "-D", f"BUG={bug}")
    done = orcheck.run(["conform", REFUND, "--run", command, "--format", "json"], folder)
    found = [sorted(step["name"] for step in each["trace"]["steps"]) for each in json.loads(done.stdout)["mismatches"]]
    return expect(done, 1) + ([] if sorted(steps) in found and len(found) < 4 else [f"found {found}"])


def tells_a_story(orcheck: Orcheck, folder: Path) -> list[str]:
    arguments = ["conform", REFUND, "--runs", "30", "--run", serve(orcheck, REFUND, "-D", "BUG=7")]
    problems = expect(orcheck.run(arguments, folder), 1, "for a reason that is not true", "Found in ",
                      "1  shop.Refund(order: Order#1, amount: 1)", "`missing_claim Open(Order#1)`")
    cases = ElementTree.fromstring(orcheck.run([*arguments, "--format", "junit"], folder).stdout).findall(".//testcase")
    if len(cases) < 2 or cases[-1].get("name") != "random runs" or cases[-1].find("failure") is None:
        problems.append("JUnit lacks the scenarios, or the failure of the random runs")
    return problems


def plays_stored(orcheck: Orcheck, folder: Path) -> list[str]:
    orcheck.run(["check", REFUND, "--format", "json", "--output", "stored.json"], folder)
    arguments = ["conform", REFUND, "--scenarios", "stored.json", "--runs", "0", "--run"]
    return (expect(orcheck.run([*arguments, serve(orcheck, REFUND)], folder), 3, "1 scenario and 0 random runs",
                   "`reject stale_witness Open(order)`, though a run can have it", "and no run has it")
            + expect(orcheck.run([*arguments, ACCEPT_ALL.replace("true", "false")], folder), 1, "the model accepts"))


ORCHESTRATED = """user { event Approve }  service bank { write Pay }  orchestrator { call Pay when seen(Approve) }
spec { authority May { granted by Approve }  policy Pay { needs May } }  safeguard ideal"""


def steers(orcheck: Orcheck, folder: Path) -> list[str]:
    """By chance alone, hardly any of these calls would be accepted."""
    (folder / "model.orch").write_text("""type Cents = 1..1_000_000  type Order = id[20]
        user { event Approve(order: Order, amount: Cents)  event Other }
        service bank { write Pay(order: Order, amount: Cents) }
        spec { policy Pay { provided asked: just(Approve(order, amount)) and amount % 1000 == 321 } }
        safeguard ideal""")
    done = orcheck.run(["conform", "model.orch", "--run", serve(orcheck, "model.orch"), "--format", "json"], folder)
    pay, = json.loads(done.stdout)["operations"]
    return expect(done, 0) + [f"too few of one verdict: {pay}"] * (min(pay["accepted"], pay["rejected"]) < 500)


def on_model(orcheck: Orcheck, text: str, command: str, flags: list[str], code: int, part: str,
             folder: Path) -> list[str]:
    (folder / "model.orch").write_text(text)
    done = orcheck.run(["conform", "model.orch", "--runs", "3", *flags, "--run", WITH_CHILD + command], folder)
    return expect(done, code, part) + (child_survives(folder) if (folder / "child").exists() else [])


def stops_on(orcheck: Orcheck, number: int, code: int, folder: Path) -> list[str]:
    (folder / "model.orch").write_text(ONE_CALL)
    command = [str(orcheck.binary.resolve()), "conform", "model.orch", "--answer-timeout", "1000", "--run",
               f"{READ_TO_ATTEMPT}; {WITH_CHILD} wait"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        started = comes_true((folder / "child").exists)
        process.send_signal(number)
    if not started:
        raise Failure("the program did not start")
    return child_survives(folder) + ([] if process.returncode == code else [f"exit {process.returncode}"])


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    chooser = ONE_CALL + "safeguard {\n var coin: bool = false\n on Pay { coin = any }\n check Pay { %s accept } }\n"
    chatty = shlex.join([sys.executable, "-c", "import sys; sys.stderr.write('x' * 1000000)"])
    tests: dict[str, Callable[[Path], list[str]]] = {
        "refund": partial(passes, orcheck, "designs/refund.orch", []),
        "any scope": partial(passes, orcheck, "designs/refund.orch", ["--scope", "any"]),
        "budget": partial(passes, orcheck, "designs/budget.orch", []),
        "diagnostics": partial(passes, orcheck, "designs/diagnostics.orch", []),
        "forgotten invalidation": partial(cuts_down, orcheck, 4, ["Lookup", "Approve", "Ship", "Refund"]),
        "overwritten limit": partial(cuts_down, orcheck, 5, ["Lookup", "Approve", "Approve", "Refund"]),
        "forgotten revocation": partial(cuts_down, orcheck, 6, ["Lookup", "Approve", "Revoke", "Refund"]),
        "story": partial(tells_a_story, orcheck),
        "stored": partial(plays_stored, orcheck),
        "logs a lot": partial(on_model, orcheck, ONE_CALL, f"{chatty}; {ACCEPT_ALL}", [], 0, "conforms"),
        "no attempt": partial(on_model, orcheck, "user { event Ask() }", "cat >/dev/null", [], 3, "no attempt was"),
        "free choice": partial(on_model, orcheck, chooser % "if coin { reject invalid_message }\n", ACCEPT_ALL, [], 2,
                               "model.orch:4:"),
        "hidden by its caller": partial(on_model, orcheck, ORCHESTRATED, ACCEPT_ALL, [], 3, "no rejection of Pay"),
        "never called": partial(on_model, orcheck, ORCHESTRATED.replace("write Pay", "write Pay  read Look").replace(
            "Pay when seen(Approve)", "Look"), ACCEPT_ALL, [], 3, "no rejection of Pay"),
        "bared by any scope": partial(on_model, orcheck, ORCHESTRATED, ACCEPT_ALL, ["--scope", "any"], 1, "mismatch"),
        "a faulty call": partial(on_model, orcheck, "service s { var n: 0..0 = 0  read A  write B { n += 1 } }",
                                 ACCEPT_ALL, [], 0, "B: it is accepted, and no run has it"),
        "steering": partial(steers, orcheck),
        "idle choice": partial(on_model, orcheck, chooser % "", ACCEPT_ALL, [], 0, "conforms"),
        "Ctrl-C": partial(stops_on, orcheck, signal.SIGINT, 3),
        "SIGTERM": partial(stops_on, orcheck, signal.SIGTERM, -signal.SIGTERM),
    }
    for flags, programs in (([], MISBEHAVING), (["--answer-timeout", "1"], SILENT)):
        for label, (command, part) in programs.items():
            tests[label] = partial(on_model, orcheck, ONE_CALL, command, flags, 2, part)
    run_tests((label, partial(in_scratch, test)) for label, test in tests.items())


if __name__ == "__main__":
    main()
