"""Records, lists, strings, time and rejections, in each command but `check`, whose verdicts are in models/."""
import json
import shlex

from harness import MODELS, Json
from project import Project, run_in_projects

RULES = MODELS / "rules"
TIMED = """record Payment { card: string, amount: 1..9000, note: string? }
user { event Approve(payments: list[Payment, 2]) }
service shop { write Refund(payments: list[Payment, 2]) }
spec {
  authority May(payments: list[Payment, 2]) { granted by Approve(payments)  expires after 15min }
  policy Refund {
    needs May(payments)
    provided no_gift: forall (p in payments) not (p.card like "gift_*")
    provided not_probing: count(rejected Refund within 1h) < 2
  }
}
safeguard ideal
log { call "approve" is Approve }
"""
NESTED = """record Key { name: string, urgent: bool }
world {
  var due: map[Key, time?] = none
  var queue: list[Key?, 2] = []
  event Put(key: Key) when size(queue) < 2 { due[key] = now + 1s  queue += key }
}
reachable late: exists (k in queue) k != none and k.name matches "^é\\n" and due[k] != none and due[k] < now
"""


def stories_show_real_values(project: Project) -> None:
    text = project.run(1, "check", str(RULES / "approval_expires.orch"), "-D", "BUG=1").stdout
    assert "wait 15min" in text and "expires after 15min" in text, text
    report = project.json(1, "check", str(RULES / "shell_allow_list.orch"), "-D", "BUG=3",
                          "--only", "accept_soundness")[0]
    assert report["results"][0]["trace"]["steps"][0]["fields"]["command"].startswith("git "), report
    page = project.run(1, "check", str(RULES / "cool_down.orch"), "-D", "BUG=2", "--format", "html").stdout
    assert '"lane":"clock"' in page


def scenarios_catch_each_bug(project: Project) -> None:
    for model in sorted(set(RULES.glob("*.orch")) - {RULES / "airline.orch"}):
        project.run(0, "scenarios", str(model), "--out", model.stem)
        for bug in range(4):
            serve = shlex.join([str(project.orcheck.binary.resolve()), "serve", str(model), "-D", f"BUG={bug}"])
            # This one's counter overflows, at which `serve` ends.
            caught = 2 if (model.stem, bug) == ("lock_out", 3) else 1
            project.run(caught if bug else 0, "conform", str(model), "--scenarios", model.stem,
                        "--runs", "0", "--run", serve)


def stored_runs_play_again(project: Project) -> None:
    for name, text in (("timed", TIMED), ("nested", NESTED)):
        project.write(f"{name}.orch", text)
        for suffix in ("json", "itf.json"):
            project.run(0, "simulate", f"{name}.orch", "--steps", "30", "--save", f"{name}.{suffix}")
            project.run(0, "replay", f"{name}.orch", f"{name}.{suffix}")
    project.run(0, "check", "nested.orch", "--format", "json", "--output", "report.json")
    project.run(0, "replay", "nested.orch", "report.json")
    messages = json.loads((project.folder / "timed.json").read_text())["messages"]
    assert all("now" in message for message in messages) and "rejected" in {message["type"] for message in messages}


def a_start_that_decides_is_refused(project: Project) -> None:
    model = ("service s { write Go }\n"
             "safeguard { var on: bool = %s  check Go { if on { accept } reject invalid_message } }")
    project.write("free.orch", model % "any")
    project.write("fixed.orch", model % "true")
    serve = shlex.join([str(project.orcheck.binary.resolve()), "serve", "fixed.orch"])
    assert "chooses freely" in project.run(2, "conform", "free.orch", "--run", serve).stderr


def call(minute: int | None, tool: str, card: str, fails: bool = False) -> list[Json]:
    stamp = {} if minute is None else {"timestamp": f"2026-03-01T10:{minute:02}:00Z"}
    function = {"name": tool, "arguments": json.dumps({"payments": [{"card": card, "amount": 5}]})}
    return [{"role": "assistant", "tool_calls": [{"id": "c", "type": "function", "function": function}], **stamp},
            {"role": "tool", "tool_call_id": "c", "content": "Error" if fails else "ok"}]


def audits_read_time_and_structure(project: Project) -> None:
    def audit(exit_code: int, *calls: list[Json]) -> list[tuple[int, list[str]]]:
        project.write("log.json", json.dumps({"messages": [message for each in calls for message in each]}))
        report = json.loads(project.run(exit_code, "audit", "m.orch", "log.json", "--format", "json").stdout)
        return [(finding["call"], finding["failed"]) for finding in report["findings"]]

    project.write("m.orch", TIMED)
    assert audit(0, call(0, "approve", "visa"), call(14, "Refund", "visa")) == []
    assert audit(1, call(0, "approve", "visa"), call(15, "Refund", "visa")) == [(2, ["missing_authority"])]
    assert audit(1, call(0, "approve", "visa"), call(1, "Refund", "Visa")) == [(2, ["missing_authority"])]
    assert audit(1, call(0, "approve", "gift_1"), call(1, "Refund", "gift_1")) == [(2, ["unmet"])]
    refused = call(1, "Refund", "visa", fails=True)
    assert audit(1, call(0, "approve", "visa"), refused, refused, call(2, "Refund", "visa")) == [(4, ["unmet"])]
    assert audit(3, call(10, "approve", "visa"), call(30, "approve", "other"), call(0, "Refund", "visa")) == []
    assert audit(3, call(None, "approve", "visa"), call(None, "Refund", "visa")) == []


def diff_sees_a_longer_window_and_a_wider_pattern(project: Project) -> None:
    project.write("old.orch", TIMED)
    project.run(0, "diff", "old.orch", "old.orch")
    for old, new, shown in (("15min", "16min", "wait 15min"), ('"gift_*"', '"gift_?*"', '"gift_"')):
        project.write("new.orch", TIMED.replace(old, new))
        text = project.run(1, "diff", "old.orch", "new.orch", "--depth", "4", "--timeout", "4").stdout
        assert "looser" in text and shown in text, text


def diff_keeps_the_old_order(project: Project) -> None:
    model = "enum Level { %s }\nuser { event Set(level: Level) %s }\ninvariant low: not seen(Set(.level > b))"
    project.write("old.orch", model % ("a < b < c", "when level != c"))
    project.write("new.orch", model % ("c < a < b", ""))
    assert project.json(1, "diff", "old.orch", "new.orch")[0]["lost"] == ["low"]


def endless_strings_are_no_pass(project: Project) -> None:
    project.write("m.orch", """world { var known: set[string] = {}  var done: bool = false
      fair step learn(word: string) when word not in known { known += word } }
    progress ends: true leadsto done""")
    assert "ends is unknown" in project.run(3, "check", "m.orch", "--timeout", "3").stdout


def exports_say_what_they_cover(project: Project) -> None:
    timed = ("export", str(RULES / "cool_down.orch"), "--only", "accept_soundness", "--format")
    assert "no circuit can hold" in project.run(2, *timed, "aiger").stderr
    assert "(check-sat" in project.run(0, *timed, "smtlib").stdout
    strings = project.run(0, "export", str(RULES / "known_recipients.orch"), "--only", "accept_soundness",
                          "--format", "smtlib")
    assert "2 strings of each kind" in strings.stderr, strings.stderr


def mistakes_get_a_hint(project: Project) -> None:
    for line, hint in (('invariant a: s.startsWith("x")', "like"), ("invariant a: now < 15 min", "'15min'"),
                       ("safeguard { check Go { ask } }", "cannot 'ask'"),
                       ("user { event E(m: map[bool, bool]) }", "map"),
                       ("type L = list[bool, 1001]", "1,000"), ('invariant a: s matches "a.{14}$"', "10,000"),
                       ("record R0 { a: bool }" + "".join(f" record R{n + 1} {{ a: R{n} }}" for n in range(17)), "16")):
        project.write("m.orch", 'world { var s: string = "" }\nservice tool { write Go }\n' + line)
        error = project.run(2, "check", "m.orch").stderr
        assert "m.orch:3:" in error and hint in error.replace(line, ""), error


def many_patterns(project: Project) -> None:
    words = [f"{first}{second}x" for first in "abcde" for second in "fghijklmno"]
    denied = " or ".join(f'command matches "{word}"' for word in words)
    model = (f'service shell {{ write Run(command: string) }}\n'
             f'spec {{ policy Run {{ provided clean: not (command matches "{"|".join(words)}") }} }}\n'
             "safeguard { check Run { if %s { reject unmet clean } accept } }\n")
    project.write("m.orch", model % denied)
    project.run(0, "check", "m.orch", "--require-proof")
    project.write("m.orch", model % denied.replace('"cjx"', '"^cjx"'))
    assert "cjx" in project.run(1, "check", "m.orch").stdout


if __name__ == "__main__":
    run_in_projects(stories_show_real_values, scenarios_catch_each_bug, stored_runs_play_again,
                    a_start_that_decides_is_refused, audits_read_time_and_structure,
                    diff_sees_a_longer_window_and_a_wider_pattern, exports_say_what_they_cover, mistakes_get_a_hint,
                    diff_keeps_the_old_order, endless_strings_are_no_pass, many_patterns)
