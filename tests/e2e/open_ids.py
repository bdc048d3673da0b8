"""Every command on a model whose ids have no size."""
import json
import shlex
import shutil

from harness import MODELS, Json
from project import REFUND_SPEC, Project, run_in_projects

REVIEWS = """
type Reviewer = id
user { event Approve(reviewer: Reviewer) }
service repo { write Object(reviewer: Reviewer)  write Merge  write Close }
spec {
  policy Merge { provided all_agree: forall (r: Reviewer) not seen(Object(reviewer: r)) }
  policy Close { provided all_object: forall (r: Reviewer) seen(Object(reviewer: r)) }
}
"""


def take(project: Project, *names: str) -> None:
    for name in names:
        shutil.copy(MODELS / f"sizes/{name}.orch", project.folder)


def results(project: Project, command: str, code: int) -> dict[str, Json]:
    return {result["name"]: result for result in json.loads(project.shows(f"{command} --format json", code))["results"]}


def traces_name_their_sizes(project: Project) -> None:
    take(project, "table_of_eight", "owners")
    found = results(project, "check table_of_eight.orch", 1)["accept_soundness"]
    assert found["trace"]["sizes"] == {"Invoice": 9}, f"the sizes are {found['trace']['sizes']}"
    found = results(project, "check owners.orch -D BUG=2", 1)["accept_soundness"]
    assert found["trace"]["sizes"] == {"Document": 2, "Person": 1}, f"the sizes are {found['trace']['sizes']}"
    project.shows("check table_of_eight.orch --size Invoice=8", 0, ["Proved for Invoice = 8, runs"])
    for form in ("html", "junit", "sarif", "markdown"):
        project.shows(f"check table_of_eight.orch --format {form}", 1, ["Invoice = 9"])


def bounded_says_what_it_covers(project: Project) -> None:
    take(project, "picks")
    project.shows("check picks.orch --only apart", 0, ["with 1 to 12 of Node", "a `for` whose rounds", "picks.orch:13"])
    found = results(project, "check picks.orch --only apart --require-proof", 3)["apart"]
    assert found["sizes_covered"] == [{"Node": size} for size in range(1, 13)], f"it covers {found['sizes_covered']}"
    project.shows("check refund.orch --every-size --engine bmc --depth 2 --only enforcement", 0,
                  ["bounded", "BMC alone"])


def declared_sizes_are_searched(project: Project) -> None:
    project.write("big.orch", "type A = id[20]\ninvariant not_twenty: (total (a: A) 1) != 20\n")
    project.shows("check big.orch --every-size", 1, ["with A = 20"])


def warnings_are_for_every_size(project: Project) -> None:
    project.write("crowd.orch", """type A = id
world { var s: set[A] = {}  step Add(a: A) { s += a }  step Many when size(s) > 5 {}
  step Never(a: A) when a in s and s == {} {} }
""")
    said = project.shows("check crowd.orch --strict", 1, ["world Never can never be taken [never_enabled]"])
    assert "Many" not in said, said


def bad_input(project: Project) -> None:
    project.shows("check refund.orch --size Ordr=3", 2, ["no id type named 'Ordr'", "Order"])
    project.shows("check refund.orch --size Order=0", 2, ["from 1 up"])
    project.shows("diff refund.orch refund.orch --size Amount=2", 2, ["neither model has an id type"])
    project.shows("export refund.orch --only totality --every-size", 2, ["--format certificate"])
    project.write("key.orch", "type A = id[2]\nworld { var s: set[A] = {}  var m: map[0..2, bool] = false }\n"
                  "invariant i: not m[size(s)]\n")
    project.shows("check key.orch")
    project.shows("check key.orch --every-size", 2, ["key.orch:3:"])
    project.write("const.orch", "type A = id\nconst N = total (a: A) 1\n")
    project.shows("check const.orch", 2, ["const.orch:2:", "the same at every size"])
    project.write("start.orch", "type A = id\ninitially (total (a: A) 1) > 4\n")
    project.shows("check start.orch", 2, ["no initial state", "up to 4 ids"])


def a_type_named_id_hides_it(project: Project) -> None:
    project.write("own.orch", "type A = id\ntype id = 0..1\ninvariant small: forall (a: A) a < 2\n")
    project.shows("check own.orch", 0, ["Proved for runs"])


def lemmas_are_invariants(project: Project) -> None:
    for name in ("owners", "worker_pool", "per_user", "every_attachment"):
        take(project, name)
        lemmas = results(project, f"check {name}.orch --proof", 0)["accept_soundness"]["invariant"]
        assert lemmas != ["true"], f"{name} needs no lemma"
        lines = "".join(f"invariant lemma{number}: {lemma}\n" for number, lemma in enumerate(lemmas))
        project.write("told.orch", f'import "{name}.orch"\n{lines}')
        project.shows("check told.orch --require-proof")


def diff_is_for_every_size(project: Project) -> None:
    take(project, "half_the_reviewers")
    change = "diff half_the_reviewers.orch half_the_reviewers.orch --old-define FIXED=true"
    project.shows(change, 1, ["accepted is looser", "with Reviewer = 5"])
    project.shows(f"{change} --size Reviewer=4 --require-proof", 0, ["accepted equivalent"])
    project.shows("diff refund.orch refund.orch --every-size --new-define BUG=5 --require-proof", 0,
                  ["accepted stricter"])
    guard = "type A = id\nworld {{ var s: set[A] = {{}}  step Add(a: A) when {} {{ s += a }} }}\n"
    project.write("old.orch", guard.format("size(s) < 7"))
    project.write("new.orch", guard.format("size(s) < 8"))
    project.shows("diff old.orch new.orch --strict", 1, ["other_runs"])
    project.write("new.orch", guard.format("not (size(s) >= 7)"))
    project.shows("diff old.orch new.orch --strict")
    policy = "service s {{ write Go }}\nspec {{ policy Go {{ provided p: {} }} }}\nsafeguard ideal\n"
    project.write("old.orch", "type Gone = id\n" + policy.format("(total (g: Gone) 1) < 5"))
    project.write("new.orch", policy.format("true"))
    project.shows("diff old.orch new.orch", 1, ["accepted is looser"])


def conform_covers_each_case_at_its_own_size(project: Project) -> None:
    def conform(*arguments: str, served: str, code: int) -> str:
        serve = shlex.join([str(project.orcheck.binary.resolve()), "serve", *served.split()])
        done = project.orcheck.run(["conform", *arguments, "--runs", "8", "--run", serve], project.folder)
        assert done.returncode == code, f"against {served}: exit {done.returncode}\n{done.stdout}{done.stderr}"
        return done.stdout

    project.write("few.orch", """
        const FEWEST = 2
        const MOST = 6
        type T = id
        user { event Name(t: T) }
        service v { write Go write Pair }
        def named = total (t: T) (if seen(Name(t)) then 1 else 0)
        def all = total (t: T) 1
        spec { policy Go { provided few: named < MOST } policy Pair { provided many: all >= FEWEST } }
        safeguard {
          check Go { if named < MOST { accept } reject unmet few }
          check Pair { if all >= FEWEST { accept } reject unmet many }
        }""")
    assert "Never reached" not in conform("few.orch", served="few.orch", code=0), "something is never reached"
    assert "with T = 6" in conform("few.orch", served="few.orch -D MOST=99", code=1), "the mismatch names no size"
    conform("few.orch", served="few.orch -D FEWEST=1", code=1)
    project.shows("scenarios few.orch --size T=2 --out two")
    conform("few.orch", "--scenarios", "two", served="few.orch", code=3)


def uneven_sizes_are_told_apart(project: Project) -> None:
    counts = "".join(f"type {name} = id\ndef all{name} = total (x: {name}) 1\n" for name in "ABC")
    project.write("three.orch", counts + "invariant odd: not (allA == 2 and allB == 3 and allC == 1)\n"
                  "invariant large: not (allA == 5 and allB == 2)\n")
    project.shows("check three.orch --no-warnings", 1, ["A = 2, B = 3, C = 1", "A = B = C = 1 to 12, and"])
    project.write("late.orch", "type A = id\ninitially (total (x: A) 1) > 2\ninvariant few: (total (x: A) 1) < 99\n")
    project.shows("check late.orch --no-warnings", 0, ["with 3 to 12 of A"])
    project.shows("simulate late.orch", 2, ["with A = 2"])
    project.shows("export late.orch --only few --size A=3", 0, ["breaks it, with A = 3"])


def stored_runs_keep_their_sizes(project: Project) -> None:
    take(project, "half_the_reviewers")
    project.shows("check half_the_reviewers.orch --format json --output report.json", 1)
    project.shows("replay half_the_reviewers.orch report.json")
    project.shows("replay half_the_reviewers.orch report.json -D FIXED=true", 1, ["with Reviewer = 5"])
    for form in ("json", "itf"):
        project.shows(f"scenarios half_the_reviewers.orch --format {form} --out {form}")
        project.shows(f"replay half_the_reviewers.orch {form}")
    assert project.read("json/accept_soundness_refuted.json")["sizes"] == {"Reviewer": 5}, "a scenario lacks its sizes"
    serve = shlex.join([str(project.orcheck.binary.resolve()), "serve", "half_the_reviewers.orch"])
    for flags, code in (("", 0), (" -D FIXED=true", 1)):
        for stored in ("", "--scenarios json"):
            command = ["conform", "half_the_reviewers.orch", *stored.split(), "--run", serve + flags]
            done = project.orcheck.run(command, project.folder)
            assert done.returncode == code, f"conform{flags}: exit {done.returncode}\n{done.stdout}{done.stderr}"
    project.shows("simulate half_the_reviewers.orch --steps 3", 0, ["Reviewer#"])
    project.write("bad.json", {"steps": [], "sizes": {"Reviewer": 0}})
    project.shows("replay half_the_reviewers.orch bad.json", 2, ["'sizes' must"])


def scenarios_take_the_ids_that_a_case_needs(project: Project) -> None:
    project.write("pool.orch", """type A = id
world { var busy: set[A] = {} }
service pool { write Spawn(a: A) when a not in busy { busy += a } }
spec { policy Spawn { provided room: size(busy) < 2 } }
safeguard { check Spawn { if size(busy) >= 2 { reject unmet room }  accept } }
""")
    project.shows("scenarios pool.orch --out found")
    found = [json.loads(text) for name, text in project.files("found").items() if name.endswith(".json")]
    kinds = {(scenario["sizes"]["A"], scenario["steps"][-1]["reason"]) for scenario in found}
    assert {(2, None), (3, "unmet")} <= kinds, f"the sizes and reasons are {kinds}"


def audit_does_not_know_the_other_ids(project: Project) -> None:
    project.write("reviews.orch", REVIEWS)

    def audit(code: int, says: str, *tools: str, flags: str = "") -> None:
        calls = [{"id": str(number), "type": "function", "function": {"name": tool, "arguments": '{"reviewer": "ann"}'}}
                 for number, tool in enumerate(tools)]
        messages = [message for call in calls for message in (
            {"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": call["id"], "content": "ok"})]
        project.write("log.json", {"messages": messages})
        project.shows(f"audit reviews.orch log.json{flags}", code, [says])

    audit(0, "judged", "Merge")
    audit(1, "all_agree", "Object", "Merge")
    audit(3, "whether there is another Reviewer", "Object", "Close")
    audit(0, "judged", "Object", "Close", flags=" --size Reviewer=1")


if __name__ == "__main__":
    run_in_projects(traces_name_their_sizes, bounded_says_what_it_covers, declared_sizes_are_searched,
                    warnings_are_for_every_size, bad_input, a_type_named_id_hides_it, lemmas_are_invariants,
                    diff_is_for_every_size, conform_covers_each_case_at_its_own_size, uneven_sizes_are_told_apart,
                    stored_runs_keep_their_sizes, scenarios_take_the_ids_that_a_case_needs,
                    audit_does_not_know_the_other_ids, holding=REFUND_SPEC)
