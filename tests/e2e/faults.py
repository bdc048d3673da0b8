"""Too little memory or time, a closed pipe, a full disk and bad input each end in a message and the right exit code."""
import json
import os
import resource
import subprocess
from typing import IO

from harness import HANG_SECONDS
from project import REFUND_SPEC, Project, run_in_projects

GUARD = "--runs 1 --run true"
WRITERS = ("--help", "--version", "check refund.orch --only totality", "diff refund.orch refund.orch --timeout 0.01",
           "export refund.orch --only totality", "simulate refund.orch", "simulate refund.orch -i", "init --list",
           "fmt -", "lsp")
READERS = ("check {}", "diff {} refund.orch", "export {} --only totality", "scenarios {} --out out", "simulate {}",
           "serve {}", "replay {} .", "audit {} -", "conform {} " + GUARD, "fmt {}")
TYPED = {"fmt -": "const   A = 1\n", "lsp": 'Content-Length: 28\r\n\r\n{"id":1,"method":"shutdown"}'}
# The thread sanitizer would start by writing a temporary file, which a limit on file size forbids.
ENVIRONMENT = {**os.environ, "TMPDIR": os.devnull}
FAR = """world {
  var n: 0..100000000 = 0
  event Tick() when n < 100000000 { n += 1 }
}
invariant near: n < 1
invariant far: n < 99999999
"""


def run(project: Project, command: str, stdout: int | IO[bytes] = subprocess.PIPE,
        limit: tuple[int, int] | None = None) -> "subprocess.CompletedProcess[str]":
    def set_limit() -> None:
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))

    return subprocess.run([str(project.orcheck.binary.resolve()), *command.split()], cwd=project.folder, stdout=stdout,
                          stderr=subprocess.PIPE, input=TYPED.get(command, ""), encoding="utf-8", errors="replace",
                          env=ENVIRONMENT, preexec_fn=set_limit, timeout=HANG_SECONDS)


def require_refusal(done: "subprocess.CompletedProcess[str]", says: str) -> None:
    assert done.returncode == 2 and says in done.stderr, f"{done.args}: exit {done.returncode}\n{done.stderr}"


def a_closed_pipe_or_full_device_is_an_error(project: Project) -> None:
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed, open("/dev/full", "wb") as full:
        for command in WRITERS:
            for stream in (closed, full):
                require_refusal(run(project, command, stream), "cannot write")


def a_file_is_written_whole_or_not_at_all(project: Project) -> None:
    project.write("result", "as it was")
    project.write("untidy.orch", "".join(f"const   C{number} = 1\n" for number in range(20)))
    before = project.files(".")
    for command in ("check refund.orch --only totality --format json --output result", "fmt untidy.orch",
                    "export refund.orch --only totality --output result", "simulate refund.orch --save result",
                    "init passport"):
        require_refusal(run(project, command, limit=(resource.RLIMIT_FSIZE, 50)), "cannot write")
        assert project.files(".") == before, f"{command} changed the folder"


def what_is_no_model_is_refused(project: Project) -> None:
    (project.folder / "folder.orch").mkdir()
    (project.folder / "binary.orch").write_bytes(bytes(range(256)))
    for command in READERS:
        for name in ("missing.orch", "folder.orch", "binary.orch"):
            require_refusal(run(project, command.format(name)), name)


def bad_numbers_are_refused(project: Project) -> None:
    for flag in ("--timeout nan", "--timeout 0", "--timeout -1", "--timeout 1s", "--jobs 0.5", "--jobs inf",
                 "--jobs 99999999999", "--depth -1", "--depth 1e9"):
        require_refusal(run(project, f"check refund.orch {flag}"), flag.split()[0])
    require_refusal(run(project, "simulate refund.orch --seed 99999999999999999999"), "too large")
    require_refusal(run(project, "--"), "a command is needed")


def an_import_is_not_overwritten(project: Project) -> None:
    project.write("whole.orch", 'import "refund.orch"')
    project.shows("export whole.orch --only totality --output refund.orch", 2, ["one of the inputs"])


def a_broken_model_hides_no_wrong_name(project: Project) -> None:
    project.write("z.orch", "const ONLY_HERE = ")
    project.shows("check . --shard 1/2 --only totality -D TYPO=1", 2, ["a constant named 'TYPO'"])
    project.shows("check . --shard 1/2 --only typo", 2, ["property named 'typo'"])
    project.shows("check . --shard 1/2 --only totality -D ONLY_HERE=1")


def a_piped_model_is_checked_among_others(project: Project) -> None:
    command = [str(project.orcheck.binary.resolve()), "check", "/dev/stdin", "refund.orch"]
    for text, exit_code in ((FAR, 1), ("const BROKEN = ", 2)):
        for flags in (["--only", "near"], ["-D", "BUG=0", "--only", "near", "--only", "totality"]):
            done = subprocess.run(command + flags, cwd=project.folder, input=text, capture_output=True, text=True)
            assert done.returncode == exit_code, f"{flags}: exit {done.returncode}\n{done.stdout}{done.stderr}"


def reading_that_never_ends_is_given_up(project: Project) -> None:
    os.mkfifo(project.folder / "slow.orch")
    for command in ("check slow.orch", "diff slow.orch refund.orch", "scenarios slow.orch --out out",
                    "conform slow.orch " + GUARD):
        project.shows(command + " --timeout 0.01", 3, ["time ran out while the model was read"])
    assert "time ran out" in project.shows("check slow.orch --timeout 0.01 --format junit", 3), "no report"


def a_lack_of_memory_is_no_verdict(project: Project) -> None:
    if run(project, "--version", limit=(resource.RLIMIT_AS, 1 << 30)).returncode != 0:
        return print("skipped: a sanitizer needs more addresses than this")
    project.write("far.orch", FAR)
    solvers = [line.split()[0] for line in project.shows("--version").splitlines()[1:]]
    for solver in solvers:
        # With more memory than the least, time may run out first.
        for megabytes, seconds, cause in ((90, 60, "emory ran out"), (130, 0.5, "ran out"), (180, 0.5, "ran out")):
            command = f"check far.orch --only far --depth 10000 --timeout {seconds} --format json --solver {solver}"
            done = run(project, command, limit=(resource.RLIMIT_AS, megabytes << 20))
            where = f"{solver} in {megabytes} MB: exit {done.returncode}\n{done.stdout}{done.stderr}"
            assert done.returncode == 3, where
            if cause not in done.stderr:
                result, = json.loads(done.stdout)["results"]
                assert result["verdict"] == "unknown" and cause in result["limitation"], where


if __name__ == "__main__":
    run_in_projects(a_closed_pipe_or_full_device_is_an_error, a_file_is_written_whole_or_not_at_all,
                    what_is_no_model_is_refused, bad_numbers_are_refused, an_import_is_not_overwritten,
                    a_broken_model_hides_no_wrong_name, a_piped_model_is_checked_among_others,
                    reading_that_never_ends_is_given_up, a_lack_of_memory_is_no_verdict, holding=REFUND_SPEC)
