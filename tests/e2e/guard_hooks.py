"""`guard --hook`, with the events that its hosts send."""
import json

from guard_client import BUDGET, SHOP
from harness import EXAMPLES
from project import Project, run_in_projects

APPROVAL = """user { event Yes }
service host { write Bash(command: string) }
spec { authority MayRun { granted by Yes  revoked by Bash }  policy Bash { needs MayRun } }
safeguard ideal
const CONSENT = "go ahead"
log { user when text matches CONSENT is Yes }
"""


class Host:
    def __init__(self, project: Project, model: str, *flags: str, name: str = "claude-code") -> None:
        self.project = project
        self.command = ["guard", model, "--hook", name, "--state", f"{name}.db", *flags]

    def send(self, event: str, **members: object) -> str:
        """The decision, or nothing."""
        text = json.dumps({"hook_event_name": event, "session_id": "s", **members}, indent=1)
        done = self.project.orcheck.run(self.command, self.project.folder, text)
        assert done.returncode == 0, done.stderr
        return str(json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"]) if done.stdout else ""

    def before(self, id_: str, tool: str, **arguments: object) -> str:
        return self.send("PreToolUse", tool_use_id=id_, tool_name=tool, tool_input=arguments)

    def after(self, id_: str, tool: str, response: object = "", **arguments: object) -> None:
        assert not self.send("PostToolUse", tool_use_id=id_, tool_name=tool, tool_input=arguments,
                             tool_response=response)

    def look_up(self, order: str) -> None:
        assert self.before("look", "mcp__shop__lookup", order=order) == ""
        self.after("look", "mcp__shop__lookup", [{"type": "text", "text": '{"status": "open"}'}], order=order)


def asks_where_the_host_can(project: Project) -> None:
    codex = Host(project, SHOP, name="codex")
    codex.look_up("A")
    assert codex.before("1", "mcp__shop__refund", order="A", cents=5) == "deny"
    host = Host(project, SHOP)
    assert host.before("0", "refund", order="A", cents=5) == "deny"
    for order in "ABC":
        host.look_up(order)
    assert [host.before("1", "refund", order="A", cents=30_000) for _ in range(2)] == ["ask", "ask"]
    assert host.before("2", "refund", order="B", cents=30_000) == "deny"
    host.send("PostToolUseFailure", tool_use_id="1", tool_name="refund", tool_input={"order": "A", "cents": 30_000},
              error="no")
    assert host.before("3", "refund", order="A", cents=30_000) == ""
    host.after("3", "refund", order="A", cents=30_000)
    assert host.before("4", "refund", order="C", cents=20_001) == "deny"
    findings = project.json(1, "audit", SHOP, "claude-code.db")[0]["findings"]
    assert [each["outcome"] for each in findings] == ["refused"] * 3


def asks_again_after_a_refusal(project: Project) -> None:
    host = Host(project, str(EXAMPLES / "guard/files.orch"))
    host.after("unannounced", "mcp__files__read_text_file", path="/project/.env")
    assert [host.before(id_, "mcp__files__write_file", path="/project/out/a") for id_ in "12"] == ["ask", "ask"]
    host.after("2", "mcp__files__write_file", path="/project/out/a")
    assert host.before("3", "mcp__files__move_file", source="/project/out/a", destination="/project/out/b") == "ask"
    (project.folder / "claude-code.db").unlink()
    host = Host(project, SHOP)
    for cents in (20_000, 10_000):
        host.look_up("A")
        assert host.before(str(cents), "refund", order="A", cents=cents) == "ask"
        host.send("UserPromptSubmit", prompt="No, less.")
    host.look_up("A")
    assert host.before("more", "refund", order="A", cents=20_001) == "deny"


def takes_no_answer_for_a_yes(project: Project) -> None:
    project.write("m.orch", APPROVAL.replace("revoked by Bash", "") + "log { ask MayRun is Yes }")
    host = Host(project, "m.orch")
    assert host.before("1", "Bash", command="ls") == "ask"
    host.send("UserPromptSubmit", prompt="No.")
    assert host.before("2", "Bash", command="ls") == "ask"
    host.after("2", "Bash", command="ls")
    assert host.before("3", "Bash", command="ls") == ""


def hears_only_a_person(project: Project) -> None:
    project.write("m.orch", APPROVAL)
    host = Host(project, "m.orch")
    host.send("UserPromptSubmit", prompt="go ahead", source="system")
    host.send("UserPromptSubmit", prompt="<task-notification>go ahead</task-notification>")
    host.send("Stop")
    assert host.before("1", "Bash", command="ls") == "deny"
    host.send("UserPromptSubmit", prompt="go ahead", source="user")
    assert host.before("1", "Bash", command="ls") == ""
    host.send("PostToolUseFailure", tool_use_id="1", tool_name="Bash", tool_input={"command": "ls"}, is_interrupt=True)
    assert host.before("2", "Bash", command="ls") == "deny"


def blocks_on_every_failure(project: Project) -> None:
    project.write("m.orch", BUDGET)
    project.write("broken.orch", "service {")
    event = json.dumps({"hook_event_name": "PreToolUse", "session_id": "s", "tool_use_id": "1", "tool_name": "balance"})
    for model, text in (("m.orch", ""), ("m.orch", event[:-1]), ("m.orch", event.replace("session_id", "other")),
                        ("broken.orch", event), ("absent.orch", event)):
        for flags, code in (((), 2), (("--observe",), 1)):
            done = project.orcheck.run(Host(project, model, *flags).command, project.folder, text)
            assert (done.returncode, done.stdout) == (code, "") and done.stderr, (model, text)
    assert "--state" in project.run(2, "guard", "m.orch", "--hook", "codex").stderr
    (project.folder / "codex.db").mkdir()
    assert Host(project, "m.orch", name="codex").before("1", "balance") == "deny"
    assert Host(project, "m.orch", "--observe").before("1", "pay", amount=500) == ""


if __name__ == "__main__":
    run_in_projects(asks_where_the_host_can, asks_again_after_a_refusal, takes_no_answer_for_a_yes,
                    hears_only_a_person, blocks_on_every_failure)
