"""Check `orcheck check DIR` and `--shard`."""
from project import COUNTER, REFUND, Project, run_in_projects


def checked(project: Project, exit_code: int, *flags: str) -> list[str]:
    return [report["model"].removeprefix("s/") for report in project.json(exit_code, "check", "s", *flags)]


def parts_are_left_out(project: Project) -> None:
    project.write("s/a.orch", REFUND)
    project.write("s/z.orch", 'import /* the rest */ "lib/part.orch"\n// import "a.orch"')
    project.write("s/lib/part.orch", 'import "../../outside.orch"')
    project.write("outside.orch", 'import "s/lib/deep.orch"')
    project.write("s/lib/deep.orch", COUNTER)
    project.write("s/lib/own.orch", COUNTER)
    project.write("s/notes.txt", "no model")
    assert checked(project, 0, "--jobs", "3") == ["a.orch", "lib/own.orch", "z.orch"]
    assert project.run(0, "check", "s", "--jobs", "3").stdout == project.run(0, "check", "s", "--jobs", "1").stdout
    project.run(2, "check", "s", "--output", "outside.orch")
    project.run(2, "export", "s/z.orch", "--only", "small", "--output", "outside.orch")


def what_is_left_out_is_named(project: Project) -> None:
    project.write("s/a.orch", 'import "part.orch"')
    project.write("s/part.orch", COUNTER)
    project.write("elsewhere/b.orch", COUNTER)
    for link, target in (("linked", "../elsewhere"), ("twice", "../elsewhere"), ("loop", "."), ("same.orch", "a.orch")):
        (project.folder / "s" / link).symlink_to(target)
    assert checked(project, 0) == ["a.orch", "linked/b.orch"]
    said = project.run(0, "check", "s").stderr
    assert "s/part.orch is not checked on its own: s/a.orch imports it" in said, said
    assert "s/same.orch is left out: it is the same file as s/a.orch" in said, said


def a_link_may_be_another_model(project: Project) -> None:
    project.write("s/a/m.orch", 'import "limit.inc"  invariant small: N < 2')
    project.write("s/a/limit.inc", "const N = 1")
    project.write("s/b/limit.inc", "const N = 5")
    (project.folder / "s/b/m.orch").symlink_to("../a/m.orch")
    assert checked(project, 1) == ["a/m.orch", "b/m.orch"]


def broken_files_keep_their_parts(project: Project) -> None:
    project.write("s/a.orch", 'world { é "\nimport "part.orch"')
    project.write("s/part.orch", COUNTER)
    project.write("s/b.orch", 'import "broken.orch"')
    project.write("s/broken.orch", "const = 1")
    project.write("s/c.orch", COUNTER)
    assert checked(project, 2) == ["c.orch"]
    assert project.run(2, "check", "s").stderr.count("broken.orch:1:") == 1


def a_cycle_is_checked_once(project: Project) -> None:
    project.write("s/a.orch", 'import "b.orch"')
    project.write("s/b.orch", 'import "a.orch"\n' + COUNTER)
    assert checked(project, 1, "-D", "TOP=3") == ["a.orch"]


def a_variant_does_not_hide_its_base(project: Project) -> None:
    project.write("s/base.orch", "const N = 5  invariant small: N < 2")
    project.write("s/variant.orch", 'import "base.orch" import "./base.orch" with N = 1')
    assert checked(project, 1) == ["base.orch", "variant.orch"]
    assert "for N = 1" in project.run(0, "check", "s/variant.orch").stdout


def cat_files_are_inputs_too(project: Project) -> None:
    project.write("s/a.orch", 'spec { cat "a.cat" }' + COUNTER)
    project.write("s/a.cat", 'include "b.cat"')
    project.write("s/b.cat", "acyclic po")
    for name in ("s/a.cat", "s/b.cat"):
        assert "one of the inputs" in project.run(2, "check", "s", "--output", name).stderr


def an_include_runs_each_time(project: Project) -> None:
    project.write("m.orch", 'service s { write A  write B }  spec { cat "both.cat" }')
    project.write("both.cat", 'let S = A include "once.cat" let S = B include "once.cat"')
    project.write("once.cat", "empty [S]; po; [S]")
    result, = project.json(1, "check", "m.orch", "--only", "enforcement", "--depth", "2", "--all")[0]["results"]
    assert {each["trace"]["steps"][-1]["name"] for each in [result, *result["further"]]} == {"A", "B"}


def an_empty_folder_is_an_error(project: Project) -> None:
    project.write("s/notes.txt", "no model")
    project.write("m.orch", COUNTER)
    done = project.run(2, "check", "s", "m.orch")
    assert "no model below 's'" in done.stderr and "m.orch: 2 proved" in done.stdout


def shards_split_the_models(project: Project) -> None:
    for name in "abc":
        project.write(f"s/{name}.orch", COUNTER)
    assert checked(project, 0, "--shard", "1/2") == ["a.orch", "c.orch"]
    assert checked(project, 0, "--shard", "2/2") == ["b.orch"]
    assert checked(project, 0, "--shard", "4/4") == []
    for shard in ("0/2", "3/2", "1", "1/2x", "/"):
        assert "K/N" in project.run(2, "check", "s", "--shard", shard).stderr


def a_name_must_be_in_one_model(project: Project) -> None:
    project.write("s/a.orch", "invariant other: true")
    project.write("s/b.orch", COUNTER)
    assert checked(project, 1, "-D", "TOP=3") == ["a.orch", "b.orch"]
    assert checked(project, 0, "-D", "TOP=3", "--shard", "1/2") == ["a.orch"]
    assert checked(project, 0, "--only", "small") == ["b.orch"]
    assert "did you mean 'TOP'?" in project.run(2, "check", "s", "-D", "TOPP=3").stderr
    assert "did you mean 'small'?" in project.run(2, "check", "s", "--only", "smal").stderr
    assert "s/b.orch: -D TOP=x" in project.run(2, "check", "s", "-D", "TOP=x").stderr


if __name__ == "__main__":
    run_in_projects(parts_are_left_out, broken_files_keep_their_parts, a_cycle_is_checked_once,
                    an_empty_folder_is_an_error, shards_split_the_models, a_name_must_be_in_one_model,
                    a_variant_does_not_hide_its_base, cat_files_are_inputs_too, what_is_left_out_is_named,
                    an_include_runs_each_time, a_link_may_be_another_model)
