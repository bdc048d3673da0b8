"""Check the files that `scenarios` writes, and that it leaves all others alone."""
from workspace import Workspace, require, run_in_workspaces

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


def same_every_time(space: Workspace) -> None:
    space.run("scenarios refund.orch -D BUG=4 --out a")
    space.run(f"scenarios {space.folder}/refund.orch -D BUG=4 --out deep/b --jobs 1")
    require(space.files("a") == space.files("deep/b"), "two runs differ")
    space.run("replay refund.orch -D BUG=4 a")
    scenarios = [space.read(f"a/{name}") for name in space.files("a") if name.endswith(".json")]
    require(any(each.get("goal") == "accept_soundness" for each in scenarios), "the counterexample is missing")
    for scenario in scenarios:
        require(scenario["format"] == 1 and scenario["model"] == "refund.orch" and scenario["shows"], "no heading")
        verdicts = [step["accepted"] for step in scenario["steps"] if step["kind"] == "attempt"]
        expected = [message["expect"]["accept"] for message in scenario["messages"] if message["type"] == "attempt"]
        require(scenario["messages"][0]["type"] == "start" and verdicts == expected, "messages and steps differ")


def itf(space: Workspace) -> None:
    space.write("door.orch", DOOR)
    space.run("scenarios door.orch --out out --format itf")
    trace = space.read("out/raised.itf.json")
    types = trace["#meta"]["varTypes"]
    require(list(types) == trace["vars"] and types["level"] == "(Bool -> Int)", f"wrong types: {types}")
    require(all(set(state) == {"#meta", *types} for state in trace["states"]), "a state lacks a variable")
    last = trace["states"][-1]
    require([True, {"#bigint": "2"}] in last["level"]["#map"], f"wrong map: {last}")
    require({"#bigint": "1"} in last["key"]["#set"], f"wrong set: {last}")
    require(set(last["mbt::nondetPicks"]) == {"Raise_side", "Cut_side"}, "fields of two types share a name")
    space.run("replay door.orch out")
    space.write("door.orch", DOOR.replace("level[side] + 1", "2"))
    space.run("replay door.orch out", 1, ["level[true] was 1 after it, and is now 2"])


def removes_only_its_own(space: Workspace) -> None:
    space.write("door.orch", DOOR + LOWERED + "reachable cut: 2 in key\n")
    space.run("scenarios door.orch --out out")
    space.run("scenarios door.orch --out out --format itf")
    space.write("gate.orch", "world { var up: bool = false  event Lift { up = true } }\nreachable lifted: up\n")
    space.run("scenarios gate.orch --out out")
    space.run("simulate door.orch --save out/saved.json")
    space.write("out/cut.json", {**space.read("out/cut.json"), "note": "mine now"})
    crlf = space.files("out")["other_side.json"].decode().replace("\n", "\r\n")
    space.write("out/other_side.json", crlf)
    before = space.files("out")
    space.write("door.orch", DOOR)
    space.run("scenarios door.orch --out out", says=["Kept cut.json", "Removed 2 stale scenarios"])
    after = space.files("out")
    removed = set(before) - set(after)
    require("other_side.json" in removed and all(name.startswith("other_side") for name in removed), f"{removed}")
    for name in ("cut.json", "saved.json", "lifted.json", "other_side.itf.json"):
        require(after[name] == before[name], f"{name} changed")


def refuses_a_clash(space: Workspace) -> None:
    space.write("door.orch", DOOR)
    space.run("scenarios door.orch --out out")
    space.write("gate.orch", DOOR + LOWERED)
    space.write("door.orch", DOOR + LOWERED)
    space.write("out/other_side.json", "mine")
    before = space.files("out")
    space.run("scenarios gate.orch --out out", 2, ["raised.json: it was written for door.orch"])
    space.run("scenarios door.orch --out out", 2, ["other_side.json: the manifest does not list it"])
    require(space.files("out") == before, "something was written")
    space.write("out/raised.json", "edited")
    space.run("scenarios door.orch --out out", 2, ["raised.json: it has been edited"])
    space.run("scenarios door.orch --out door.orch", 2, ["not a folder"])
    space.write("out/orcheck.manifest", before["orcheck.manifest"].decode() + "<<<<<<< HEAD\n")
    space.run("scenarios door.orch --out out", 2, ["orcheck.manifest:"])


def tells_models_of_one_name_apart(space: Workspace) -> None:
    for folder in ("a", "b", "a/c"):
        (space.folder / folder).mkdir()
    for first, second, out in (("a/m.orch", "b/m.orch", "x"), ("m.orch", "b/m.orch", "y"),
                               ("m.orch", "a/m.orch", "a/z")):
        space.write(first, DOOR)
        space.write(second, DOOR + LOWERED)
        space.run(f"scenarios {first} --out {out}")
        before = space.files(out)
        space.run(f"scenarios {second} --out {out}", 2, ["another model named 'm.orch'"])
        space.run(f"scenarios {first} --out {out}")
        require(space.files(out) == before, "something was written")
    (space.folder / "a/m.orch").rename(space.folder / "a/c/m.orch")
    space.run("scenarios a/c/m.orch --out x")


def misses_what_is_gone(space: Workspace) -> None:
    space.write("door.orch", DOOR + LOWERED)
    space.run("scenarios door.orch --out all/out")
    (space.folder / "all/out/raised.json").unlink()
    space.run("replay door.orch all", 2, ["raised.json is gone"])
    for in_step, in_trace, code in (('"chnges": {}', '"name": "t"', 2), ('"outcome": true', '"name": "t"', 2),
                                    ('"kind": "event"', '"intial": {}, "format": 1', 2),
                                    ('"comment": "first"', '"name": "t"', 0), ('"outcome": true', '"format": 1', 0)):
        space.write("trace.json", '{"steps": [{"name": "Cut", "fields": {"side": 1}, %s}], %s}' % (in_step, in_trace))
        space.run("replay door.orch trace.json", code)


def starts_beside_a_count(space: Workspace) -> None:
    model = ("user { event Ask() }\n"
             "world { var lit: bool = any  event Flip() when count(Ask) != count(Flip) { lit = any } }")
    space.write("some.orch", model + "\ninitially lit")
    space.run("scenarios some.orch --out some")
    space.run("replay some.orch some")
    space.write("none.orch", model + "\ninitially lit and not lit")
    space.run("scenarios none.orch --out none", 2, ["no initial state"])


if __name__ == "__main__":
    run_in_workspaces(__doc__, [same_every_time, itf, removes_only_its_own, refuses_a_clash,
                                tells_models_of_one_name_apart, misses_what_is_gone, starts_beside_a_count])
