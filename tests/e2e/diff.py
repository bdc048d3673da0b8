"""Check `orcheck diff`, between files and against git."""
import json
import os
from unittest import mock
from urllib.parse import unquote

from project import COUNTER, REFUND, Project, run_in_projects

# The old and the new value of BUG, and what becomes of the accepted and the certified attempts.
REFUND_CHANGES = [
    (0, 6, "looser", "equivalent"), (5, 6, "looser", "equivalent"),
    (0, 5, "stricter", "equivalent"), (6, 0, "stricter", "equivalent"), (0, 8, "stricter", "equivalent"),
    (0, 7, "equivalent", "equivalent"), (4, 6, "incomparable", "equivalent"),
    (0, 2, "equivalent", "looser"), (0, 3, "equivalent", "looser"),
]
LOOSER = ("looser", "incomparable")


def refund_changes(project: Project) -> None:
    project.write("m.orch", REFUND)
    for old, new, accepted, certified in REFUND_CHANGES:
        report, = project.json(int(accepted in LOOSER or certified in LOOSER), "diff", "m.orch", "m.orch",
                               "--old-define", f"BUG={old}", "--new-define", f"BUG={new}", "--require-proof")
        for name, relation in (("accepted", accepted), ("certified", certified)):
            found = report[name]
            assert (found["relation"], found["proved"]) == (relation, True), (old, new, name, found)
            for way in ("looser", "stricter"):
                assert bool(found[way]) == (relation in (way, "incomparable")), (old, new, name, way)
                assert not found[way] or found[way]["steps"][-1]["name"] == "Refund"


def text_tells_the_story(project: Project) -> None:
    project.write("m.orch", REFUND)
    text = project.run(1, "diff", "m.orch", "m.orch", "-D", "BUG=6", "--old-define", "BUG=0").stdout
    assert "accepted is looser" in text and "user Revoke" in text and "certified is equivalent" in text, text


def bounded_is_not_proved(project: Project) -> None:
    project.write("m.orch", REFUND.partition("reachable")[0])
    command = ("diff", "m.orch", "m.orch", "--new-define", "BUG=6", "--engine", "bmc", "--depth", "1")
    assert project.json(0, *command)[0]["accepted"]["proved"] is False
    project.run(3, *command, "--require-proof")
    project.write("m.orch", REFUND)
    assert project.json(3, *command)[0]["undecided"] == ["all_refunded"]


def properties_are_lost(project: Project) -> None:
    project.write("old.orch", COUNTER + "invariant whole: n >= 0")
    project.write("new.orch", COUNTER)
    assert project.json(1, "diff", "old.orch", "new.orch")[0]["lost"] == ["whole"]
    assert project.json(0, "diff", "new.orch", "old.orch")[0]["lost"] == []
    project.write("m.orch", REFUND.replace("on Refund { fresh -= order; limit[order] = 0 }", "on Refund { if BUG == 0 "
                                           "{ fresh -= order; limit[order] = 0 } }"))
    report, = project.json(1, "diff", "m.orch", "m.orch", "--new-define", "BUG=9")
    loss, = (each for each in report["losses"] if each["name"] == "no_double_refund")
    assert loss["now"]["trace"]["steps"][-1]["name"] == "Refund"


def what_the_old_model_said_is_checked_on_the_new(project: Project) -> None:
    project.write("old.orch", COUNTER.replace("n < 3", "fine") + "def fine = n < 3")
    project.write("new.orch", COUNTER.replace("n < 3", "fine").replace("TOP = 2", "TOP = 3") + "def fine = true")
    loss, = project.json(1, "diff", "old.orch", "new.orch")[0]["losses"]
    assert (loss["name"], loss["now"]["depth"], loss["now"]["location"]["file"]) == ("small", 3, "old.orch")
    adder = "service calc { read Add(a: 0..3) -> (r: 0..3) %s { r = %s } }"
    for keyword in ("ensures", "records"):
        project.write("old.orch", adder % (f"{keyword} same: r == a", "a"))
        for contract, body, lost in (("", "a", True), (f"{keyword} same: r <= a", "a", False),
                                     (f"{keyword} same: r <= a", "0", True), (f"{keyword} a == r", "a", False)):
            project.write("new.orch", adder % (contract, body))
            assert project.json(int(lost), "diff", "old.orch", "new.orch")[0]["lost"] == ["Add.same"] * lost, contract


def a_known_flaw_stands_in_for_nothing(project: Project) -> None:
    project.write("old.orch", COUNTER)
    project.write("new.orch", COUNTER.replace("small: n < 3", "tiny: n < 1  expect refuted tiny"))
    assert project.json(1, "diff", "old.orch", "new.orch")[0]["lost"] == ["small"]


def flags_are_compared_by_what_they_say(project: Project) -> None:
    for name in ("old", "new"):
        project.write(f"{name}.orch", f'service s {{ write Run }}  spec {{ cat "{name}.cat" }}')
    project.write("old.cat", "flag ~empty [Run]; po; [Run] as again")
    for text, code in (("let twice = [Run]; po; [Run] flag ~empty twice as other", 0),
                       ("flag ~empty Run \\ Run as again", 1)):
        project.write("new.cat", text)
        project.run(code, "diff", "old.orch", "new.orch", "--strict")


def a_check_that_no_run_breaks_is_missed(project: Project) -> None:
    for name, text in (("old", "empty [Run]; po; [Run]"), ("new", "let unused = po")):
        project.write(f"{name}.orch", f'service s {{ write Run when not seen(Run) }}  spec {{ cat "{name}.cat" }}')
        project.write(f"{name}.cat", text)
    assert "is gone" in project.run(1, "diff", "old.orch", "new.orch", "--strict").stdout


def just_sees_a_new_event(project: Project) -> None:
    model = """user { event Approve %s }  service s { write Pay }
        safeguard { check Pay { if %s { accept } reject invalid_message } }"""
    project.write("old.orch", model % ("", "just(Approve)"))
    project.write("new.orch", model % ("event Cancel", "seen(Approve since Pay)"))
    steps = project.json(1, "diff", "old.orch", "new.orch")[0]["accepted"]["looser"]["steps"]
    assert [step["name"] for step in steps] == ["Approve", "Cancel", "Pay"]


def a_property_may_be_only_bounded(project: Project) -> None:
    project.write("m.orch", COUNTER)
    command = ("diff", "m.orch", "m.orch", "--new-define", "TOP=3", "--engine", "bmc", "--depth", "1")
    assert project.json(0, *command)[0]["bounded"] == ["small"]
    project.run(3, *command, "--require-proof")


def usage_is_checked(project: Project) -> None:
    project.write("old.orch", COUNTER)
    project.write("new.orch", COUNTER + "const EXTRA = 1")
    project.run(0, "diff", "old.orch", "new.orch", "-D", "EXTRA=2")
    assert "EXTRA" in project.run(2, "diff", "old.orch", "new.orch", "--old-define", "EXTRA=2").stderr
    assert "did you mean 'TOP'?" in project.run(2, "diff", "old.orch", "new.orch", "-D", "TOPP=2").stderr
    assert "two models" in project.run(2, "diff", "old.orch").stderr
    project.run(2, "diff", "old.orch", "new.orch", "--output", "old.orch")


def old_comes_from_git(project: Project) -> None:
    main = "my specs/main.orch"
    project.write(main, 'import "../parts/refund.orch"\nspec { cat "old.cat" }\ninvariant kept: true')
    project.write("my specs/old.cat", 'include "base.cat"')
    project.write("my specs/base.cat", "let x = po")
    project.write("parts/real.orch", REFUND)
    project.link("parts/refund.orch", "real.orch")
    project.commit()
    project.run(0, "diff", "--git", "HEAD", main)

    project.write(main, 'import "../parts/refund.orch"')
    project.write("parts/real.orch", REFUND.replace("BUG = 0", "BUG = 6"))
    project.write("added.orch", COUNTER)
    for name in ("old.cat", "base.cat"):
        (project.folder / "my specs" / name).unlink()
    before = project.git("status", "--porcelain")
    report, = project.json(1, "diff", "--git", "HEAD", main)
    assert report["accepted"]["relation"] == "looser"
    assert f"HEAD:{main}" in [loss["location"]["file"] for loss in report["losses"] if loss["location"]]
    assert project.git("status", "--porcelain") == before
    inside = Project(project.orcheck, project.folder / "my specs")
    run, = json.loads(inside.run(1, "diff", "--git", "HEAD", "main.orch", "--format", "sarif").stdout)["runs"]
    uris = {result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]}
    assert "my%20specs/main.orch" in uris and all((project.folder / unquote(uri)).exists() for uri in uris), uris
    assert "revision 'no such'" in project.run(2, "diff", "--git", "no such", main).stderr
    assert "'HEAD:added.orch': there is no such file" in project.run(2, "diff", "--git", "HEAD", "added.orch").stderr


def links_lead_where_they_did_in_the_revision(project: Project) -> None:
    def relation(exit_code: int, path: str) -> object:
        return project.json(exit_code, "diff", "--git", "HEAD", path)[0]["accepted"]["relation"]

    project.write("repo/strict/part.orch", REFUND)
    project.write("repo/part.orch", REFUND.replace("BUG = 0", "BUG = 6"))
    for folder in ("strict/specs", "specs"):
        project.write(f"repo/{folder}/main.orch", 'import "../part.orch"')
    project.write("repo/twice.orch", 'import "strict/part.orch"  import "current/../part.orch"')
    project.link("repo/current", "strict/specs")
    project.link("repo/absolute", project.folder / "repo/current")
    project.link("repo/circle.orch", "circle.orch")
    project.link("repo/away.orch", "../outside.orch")
    project.link("shortcut", "repo")
    project.commit("repo")
    paths = ("repo/current/main.orch", "repo/absolute/main.orch", "shortcut/../shortcut/./current//main.orch")
    assert {relation(0, path) for path in (*paths, "repo/twice.orch")} == {"equivalent"}
    project.link("repo/current", "specs")
    project.link("repo/untracked", "current")
    assert {relation(1, path) for path in (*paths, "repo/untracked/main.orch")} == {"looser"}
    with mock.patch.dict(os.environ, GIT_DIR="repo/.git", GIT_WORK_TREE="repo"):
        assert relation(1, paths[0]) == "looser"
    for name, cause in (("circle.orch", "in a circle"), ("away.orch", "outside the repository")):
        project.link(f"repo/{name}", "part.orch")
        assert cause in project.run(2, "diff", "--git", "HEAD", f"repo/{name}").stderr


if __name__ == "__main__":
    run_in_projects(refund_changes, text_tells_the_story, bounded_is_not_proved, properties_are_lost, usage_is_checked,
                    old_comes_from_git, what_the_old_model_said_is_checked_on_the_new, just_sees_a_new_event,
                    a_property_may_be_only_bounded, a_known_flaw_stands_in_for_nothing,
                    flags_are_compared_by_what_they_say, a_check_that_no_run_breaks_is_missed,
                    links_lead_where_they_did_in_the_revision)
