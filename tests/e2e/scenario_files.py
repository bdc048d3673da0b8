"""Check the files that `scenarios` writes, and that it leaves all others alone."""
from project import REFUND_SPEC, Project, run_in_projects

DOOR = """
world {
  var level: map[bool, 0..2] = 0
  var key: set[1..2] = {}
  event Raise(side: bool) when level[side] < 2 { level[side] = level[side] + 1 }
  event Cut(side: 1..2) { key += side }
}
reachable raised: level[true] == 2 and 1 in key
"""
LOWERED = "reachable other_side: level[false] == 1\n"


def same_every_time(project: Project) -> None:
    project.shows("scenarios refund.orch -D BUG=4 --out a")
    project.shows(f"scenarios {project.folder}/refund.orch -D BUG=4 --out deep/b --jobs 1")
    assert project.files("a") == project.files("deep/b"), "two runs differ"
    project.shows("replay refund.orch -D BUG=4 a")
    scenarios = [project.read(f"a/{name}") for name in project.files("a") if name.endswith(".json")]
    assert any(each.get("goal") == "accept_soundness" for each in scenarios), "the counterexample is missing"
    for scenario in scenarios:
        assert scenario["format"] == 1 and scenario["model"] == "refund.orch" and scenario["shows"], "no heading"
        verdicts = [step["accepted"] for step in scenario["steps"] if step["kind"] == "attempt"]
        expected = [message["expect"]["accept"] for message in scenario["messages"] if message["type"] == "attempt"]
        assert scenario["messages"][0]["type"] == "start" and verdicts == expected, "messages and steps differ"


def itf(project: Project) -> None:
    project.write("door.orch", DOOR)
    project.shows("scenarios door.orch --out out --format itf")
    trace = project.read("out/raised.itf.json")
    types = trace["#meta"]["varTypes"]
    assert list(types) == trace["vars"] and types["level"] == "(Bool -> Int)", f"wrong types: {types}"
    assert all(set(state) == {"#meta", *types} for state in trace["states"]), "a state lacks a variable"
    last = trace["states"][-1]
    assert [True, {"#bigint": "2"}] in last["level"]["#map"], f"wrong map: {last}"
    assert {"#bigint": "1"} in last["key"]["#set"], f"wrong set: {last}"
    assert set(last["mbt::nondetPicks"]) == {"Raise_side", "Cut_side"}, "fields of two types share a name"
    project.shows("replay door.orch out")
    project.write("door.orch", DOOR.replace("level[side] + 1", "2"))
    project.shows("replay door.orch out", 1, ["level[true] was 1 after it, and is now 2"])


def removes_only_its_own(project: Project) -> None:
    project.write("door.orch", DOOR + LOWERED + "reachable cut: 2 in key\n")
    project.shows("scenarios door.orch --out out")
    project.shows("scenarios door.orch --out out --format itf")
    project.write("gate.orch", "world { var up: bool = false  event Lift { up = true } }\nreachable lifted: up\n")
    project.shows("scenarios gate.orch --out out")
    project.shows("simulate door.orch --save out/saved.json")
    project.write("out/cut.json", {**project.read("out/cut.json"), "note": "mine now"})
    crlf = project.files("out")["other_side.json"].decode().replace("\n", "\r\n")
    project.write("out/other_side.json", crlf)
    before = project.files("out")
    project.write("door.orch", DOOR)
    project.shows("scenarios door.orch --out out", says=["Kept cut.json", "Removed 2 stale scenarios"])
    after = project.files("out")
    removed = set(before) - set(after)
    assert "other_side.json" in removed and all(name.startswith("other_side") for name in removed), f"{removed}"
    for name in ("cut.json", "saved.json", "lifted.json", "other_side.itf.json"):
        assert after[name] == before[name], f"{name} changed"


def refuses_a_clash(project: Project) -> None:
    project.write("door.orch", DOOR)
    project.shows("scenarios door.orch --out out")
    project.write("gate.orch", DOOR + LOWERED)
    project.write("door.orch", DOOR + LOWERED)
    project.write("out/other_side.json", "mine")
    before = project.files("out")
    project.shows("scenarios gate.orch --out out", 2, ["raised.json: it was written for door.orch"])
    project.shows("scenarios door.orch --out out", 2, ["other_side.json: the manifest does not list it"])
    assert project.files("out") == before, "something was written"
    project.write("out/raised.json", "edited")
    project.shows("scenarios door.orch --out out", 2, ["raised.json: it has been edited"])
    project.shows("scenarios door.orch --out door.orch", 2, ["not a folder"])
    project.write("out/orcheck.manifest", before["orcheck.manifest"].decode() + "<<<<<<< HEAD\n")
    project.shows("scenarios door.orch --out out", 2, ["orcheck.manifest:"])


def tells_models_of_one_name_apart(project: Project) -> None:
    for folder in ("a", "b", "a/c"):
        (project.folder / folder).mkdir()
    for first, second, out in (("a/m.orch", "b/m.orch", "x"), ("m.orch", "b/m.orch", "y"),
                               ("m.orch", "a/m.orch", "a/z")):
        project.write(first, DOOR)
        project.write(second, DOOR + LOWERED)
        project.shows(f"scenarios {first} --out {out}")
        before = project.files(out)
        project.shows(f"scenarios {second} --out {out}", 2, ["another model named 'm.orch'"])
        project.shows(f"scenarios {first} --out {out}")
        assert project.files(out) == before, "something was written"
    (project.folder / "a/m.orch").rename(project.folder / "a/c/m.orch")
    project.shows("scenarios a/c/m.orch --out x")


def misses_what_is_gone(project: Project) -> None:
    project.write("door.orch", DOOR + LOWERED)
    project.shows("scenarios door.orch --out all/out")
    (project.folder / "all/out/raised.json").unlink()
    project.shows("replay door.orch all", 2, ["raised.json is gone"])
    for in_step, in_trace, code in (('"chnges": {}', '"name": "t"', 2), ('"outcome": true', '"name": "t"', 2),
                                    ('"kind": "event"', '"intial": {}, "format": 1', 2),
                                    ('"comment": "first"', '"name": "t"', 0), ('"outcome": true', '"format": 1', 0)):
        project.write("trace.json", '{"steps": [{"name": "Cut", "fields": {"side": 1}, %s}], %s}' % (in_step, in_trace))
        project.shows("replay door.orch trace.json", code)


def starts_beside_a_count(project: Project) -> None:
    model = ("user { event Ask() }\n"
             "world { var lit: bool = any  event Flip() when count(Ask) != count(Flip) { lit = any } }")
    project.write("some.orch", model + "\ninitially lit")
    project.shows("scenarios some.orch --out some")
    project.shows("replay some.orch some")
    project.write("none.orch", model + "\ninitially lit and not lit")
    project.shows("scenarios none.orch --out none", 2, ["no initial state"])


if __name__ == "__main__":
    run_in_projects(same_every_time, itf, removes_only_its_own, refuses_a_clash, tells_models_of_one_name_apart,
                    misses_what_is_gone, starts_beside_a_count, holding=REFUND_SPEC)
