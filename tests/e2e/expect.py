"""Check `expect refuted`, `--all` and `--no-warnings`."""
from project import COUNTER, Project, run_in_projects

TWO_FLAWS = """user { event Approve }
service mail { write Send  write Delete }
spec {
  authority May { granted by Approve }
  policy Send { needs May }
  policy Delete { needs May }
}
safeguard { check Send, Delete { accept } }
"""


def a_known_flaw_passes(project: Project) -> None:
    project.write("m.orch", COUNTER + "expect refuted small when TOP == 3")
    assert "small is refuted as expected" in project.run(0, "check", "m.orch", "-D", "TOP=3").stdout
    for top, verdict, expected in (("3", "refuted", "refuted"), ("2", "proved", None)):
        result = project.json(0, "check", "m.orch", "-D", f"TOP={top}")[0]["results"][-1]
        assert (result["verdict"], result["expected"]) == (verdict, expected), result


def a_flaw_that_is_gone_fails(project: Project) -> None:
    project.write("m.orch", COUNTER + "expect refuted small")
    text = project.run(1, "check", "m.orch").stdout
    assert "small is proved but expected to be refuted" in text and "m.orch:4 |" in text, text


def a_flaw_out_of_reach_is_undecided(project: Project) -> None:
    project.write("m.orch", COUNTER + "expect refuted small")
    text = project.run(3, "check", "m.orch", "-D", "TOP=3", "--engine", "bmc", "--depth", "1").stdout
    assert "small is bounded but expected to be refuted" in text, text


def another_flaw_fails(project: Project) -> None:
    project.write("m.orch", COUNTER + "invariant tiny: n < 1\nexpect refuted small")
    assert "1 refuted, 1 refuted as expected" in project.run(1, "check", "m.orch", "-D", "TOP=3").stdout


def scope_any_ignores_what_it_leaves_out(project: Project) -> None:
    project.write("m.orch", COUNTER + "expect refuted small, ranges")
    project.run(0, "check", "m.orch", "--scope", "any")


def mistakes_are_explained(project: Project) -> None:
    for line, words in (("expect refuted smal", "did you mean 'small'?"),
                        ("expect refuted smal when false", "did you mean 'small'?"),
                        ("expect refuted totality", "cannot be refuted"),
                        ("expect small", "expected 'refuted'"),
                        ("expect refuted small when TOP", "expected a condition"),
                        ("expect refuted small when (if true then none else false)", "expected a condition"),
                        ("expect refuted small when n == 1", "constant")):
        project.write("m.orch", COUNTER + line)
        said = project.run(2, "check", "m.orch").stderr
        assert words in said and "m.orch:4:" in said, said


def expect_is_not_reserved(project: Project) -> None:
    project.write("m.orch", "const expect = true\ninvariant refuted: not expect\nexpect refuted refuted when expect")
    project.run(0, "check", "m.orch")


def all_shows_each_failing_operation(project: Project) -> None:
    project.write("m.orch", TWO_FLAWS)
    command = ("check", "m.orch", "--only", "accept_soundness")
    assert project.json(1, *command)[0]["results"][0]["further"] == []
    result = project.json(1, *command, "--all")[0]["results"][0]
    assert sorted(each["trace"]["steps"][-1]["name"] for each in [result, *result["further"]]) == ["Delete", "Send"]
    for form in ("text", "junit", "sarif", "markdown"):
        text = project.run(1, *command, "--all", "--format", form).stdout
        assert "mail.Send" in text and "mail.Delete" in text, text


def a_line_covers_just_its_place(project: Project) -> None:
    two_clauses = TWO_FLAWS.replace("Send { needs May }", "Send { needs May  provided once: not seen(Send) }")
    for model, places, code, label in (
            (TWO_FLAWS, "Send", 1, "is refuted:"), (TWO_FLAWS, "Send, Delete.May", 0, "is refuted as expected"),
            (two_clauses, "Send.May, Delete", 1, "`provided once` fails"),
            (two_clauses, "Send, Delete", 0, "as expected"),
            (two_clauses, 'Send.May, Send."once", Delete', 0, "as expected"),
            (two_clauses.replace("not seen(Send)", "true"), "Send.May, Send.once, Delete", 1, "at Send.once is gone")):
        project.write("m.orch", f"{model}expect refuted accept_soundness at {places}")
        text = project.run(code, "check", "m.orch", "--strict").stdout
        assert label in text, (places, text)


def what_a_line_leaves_must_be_decided(project: Project) -> None:
    project.write("m.orch", TWO_FLAWS.replace("Delete { needs May }", "Delete { provided few: count(Send) < 9 }")
                  + "expect refuted accept_soundness at Send")
    command = ("check", "m.orch", "--only", "accept_soundness", "--engine", "bmc", "--depth", "3")
    assert "refuted as expected and otherwise bounded" in project.run(0, *command).stdout
    project.run(3, *command, "--require-proof")


def a_line_without_a_place_warns_of_what_it_hides(project: Project) -> None:
    project.write("m.orch", TWO_FLAWS + "expect refuted accept_soundness")
    project.run(0, "check", "m.orch")
    warning, = project.json(1, "check", "m.orch", "--strict")[0]["warnings"]
    assert warning["code"] == "hidden_flaws" and "Send.May (m.orch:5) and Delete.May (m.orch:6)" in warning["message"]


def clauses_of_one_name_are_told_apart(project: Project) -> None:
    model = """type K = id[2]  user { event Grant(k: K) }  service s { write Move(a: K, b: K) }
        spec { authority A(k: K) { granted by Grant(k) }  policy Move { needs A(a)  needs  A(b) } }
        expect refuted accept_soundness """
    for places, code, words in (("", 1, "hidden_flaws"), ("at Move.A", 2, 'Move."needs A(b)"'),
                                ('at Move."needs A(a)"', 1, "none of the known"),
                                ('at Move."needs A(a)", Move."needs A(b)"', 0, "as expected")):
        project.write("m.orch", model + places)
        done = project.run(code, "check", "m.orch", "--strict")
        assert words in done.stdout + done.stderr, done


def mistaken_places_are_explained(project: Project) -> None:
    for line, words in (("accept_soundness at Sent", "did you mean 'Send'?"),
                        ("accept_soundness at Send.Might", "Send.May"),
                        ("totality at Send.May", "name the operation alone"), ("sent at Send", "about states")):
        project.write("m.orch", f"{TWO_FLAWS}invariant sent: seen(Send)\nexpect refuted {line} when false")
        assert words in project.run(2, "check", "m.orch").stderr, line


def all_shows_a_clause_that_needs_a_change(project: Project) -> None:
    project.write("m.orch", """world { var x: 0..1 = 0  var armed: bool = false  event Arm { armed = true } }
        service s { write Set { if armed { x = 1 } } }
        spec { policy Set { provided is_armed: armed  permits never: false } }""")
    further, = project.json(1, "check", "m.orch", "--all")[0]["results"][0]["further"]
    assert "permits never" in further["explanation"]


def any_rule_that_goes_untested_is_warned_of(project: Project) -> None:
    for say, rule in (("", "spec { claim C  policy Say { says C } }"), ("ensures true", ""), ("records true", "")):
        project.write("m.orch", f"service s {{ read Say {say}  read Look }}  orchestrator {{ call Look }}  {rule}")
        assert "Say can never be attempted" in project.run(1, "check", "m.orch", "--strict").stdout


def warnings_can_be_left_out(project: Project) -> None:
    project.write("m.orch", COUNTER + "world { step stuck when n == 3 { n = 0 } }")
    assert [each["code"] for each in project.json(1, "check", "m.orch", "--strict")[0]["warnings"]] == ["never_enabled"]
    assert project.json(0, "check", "m.orch", "--no-warnings")[0]["warnings"] == []
    project.run(2, "check", "m.orch", "--no-warnings", "--strict")


if __name__ == "__main__":
    run_in_projects(a_known_flaw_passes, a_flaw_that_is_gone_fails, a_flaw_out_of_reach_is_undecided,
                    another_flaw_fails, scope_any_ignores_what_it_leaves_out, mistakes_are_explained,
                    expect_is_not_reserved, all_shows_each_failing_operation, warnings_can_be_left_out,
                    a_line_covers_just_its_place, what_a_line_leaves_must_be_decided, mistaken_places_are_explained,
                    a_line_without_a_place_warns_of_what_it_hides, all_shows_a_clause_that_needs_a_change,
                    any_rule_that_goes_untested_is_warned_of, clauses_of_one_name_are_told_apart)
