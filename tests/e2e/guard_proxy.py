"""`guard` as an MCP proxy. The test plays the server too, through two named pipes."""
import json
import os
import signal
import time
from pathlib import Path

from guard_client import BUDGET, SHOP, Lines
from harness import Json
from project import Project, run_in_projects

STATELESS = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
             "io.modelcontextprotocol/clientCapabilities": {"elicitation": {"form": {}}}}
OPEN = {"content": [{"type": "text", "text": '{"status": "open"}'}]}
REFUND = {"order": "A", "cents": 5}


def request(id_: object, method: str, **params: object) -> Json:
    return {"jsonrpc": "2.0", "id": id_, "method": method, "params": params}


def call(id_: object, name: str, arguments: Json, **more: object) -> Json:
    return request(id_, "tools/call", name=name, arguments=arguments, **more)


class Proxy(Lines):
    def __init__(self, project: Project, *flags: str) -> None:
        project.write("m.orch", BUDGET)
        for name in ("up", "down"):
            (project.folder / name).unlink(missing_ok=True)
            os.mkfifo(project.folder / name)
        super().__init__(project, *flags, "--", "sh", "-c", "cat down & cat > up")
        self.to_server = (project.folder / "up").open("rb")
        self.from_server = (project.folder / "down").open("wb")

    def served(self) -> Json:
        message: Json = json.loads(self.to_server.readline())
        return message

    def passes(self, message: Json) -> None:
        self.write(message)
        assert self.served() == message

    def respond(self, id_: object, **body: object) -> None:
        response = {"jsonrpc": "2.0", "id": id_, **body}
        self.from_server.write(json.dumps(response).encode() + b"\n")
        self.from_server.flush()
        assert self.read() == response

    def is_quiet(self) -> None:
        """Nothing else is on its way to either side."""
        self.passes(request("ping", "ping"))
        self.respond("ping", result={})

    def rejects(self, message: Json | bytes) -> str:
        self.write(message)
        answer = self.read()
        assert "error" in answer or answer["result"]["isError"]
        self.is_quiet()
        return json.dumps(answer)


def passes_the_rest_on_unchanged(project: Project) -> None:
    proxy = Proxy(project, "m.orch")
    for line in (b'{ "method":"tools/list" , "id":1.0, "x":"\\u00e9"}\r', b'[{"method": "ping", "id": 2}]',
                 b'{"method":"tools/call","id":3,"params":{"name":"pay","arguments":{"amount":1e1}}}'):
        proxy.write(line)
        assert proxy.to_server.readline() == line + b"\n"
    for line in (b"not JSON\n", b'{"id": 9, "result": "' + b"x" * (2 ** 26 + 100_000) + b'"}\n'):
        proxy.from_server.write(line)
        proxy.from_server.flush()
        assert proxy.output.readline() == line


def lets_no_call_slip_past(project: Project) -> None:
    proxy = Proxy(project, "m.orch")
    big = json.dumps(call(1, "pay", {"amount": 500})).encode()
    assert "provided budget" in proxy.rejects(big)
    for line in (b"[" + big + b"]", big + big, big[:-1], big.replace(b'"id": 1, ', b""),
                 big.replace(b'"method"', b'"Method"'),
                 big.replace(b'"method"', b'"method": "ping", "method"'),
                 big.replace(b'"arguments"', b'"argument\xc5\xbf"'),
                 big.replace(b'"name"', b'"name": "balance", "name"')):
        proxy.rejects(line)
    proxy.write(b'{"method": "ping", "x":\r' + big + b"\r}")
    assert b"\r" not in proxy.to_server.readline()
    proxy.passes(call(2, "pay", {"amount": 100}))
    assert "has this id" in proxy.rejects(request(2, "ping"))
    proxy.respond(2, result=None)
    assert "spent is 100" in proxy.rejects(call(3, "pay", {"amount": 1}))
    proxy.write(b'[{"method": "ping", "id": 4}]')
    proxy.served()
    assert "has this id" in proxy.rejects(call(4, "balance", {}))


def holds_a_call(project: Project) -> None:
    proxy = Proxy(project, "m.orch")
    proxy.passes(call(1, "pay", {"amount": 60}))
    for id_ in (2, 3):
        proxy.write(call(id_, "pay", {"amount": 60}))
    proxy.is_quiet()
    proxy.respond(1, result={"content": [], "isError": True})
    assert proxy.served()["id"] == 2
    proxy.passes({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 2}})
    assert proxy.read()["id"] == 3
    proxy.respond(2, error={"code": 0, "message": "cancelled"})
    assert "has not ended" in proxy.rejects(call(4, "pay", {"amount": 60}))


def follows_tasks_and_retries(project: Project) -> None:
    proxy = Proxy(project, "m.orch")
    proxy.passes(call(1, "pay", {"amount": 60}))
    proxy.respond(1, result={"resultType": "input_required", "requestState": "its own"})
    proxy.passes(call(2, "pay", {"amount": 60}, requestState="its own", inputResponses={}))
    proxy.respond(2, result={"task": {"taskId": "t", "status": "working"}})
    proxy.write(call(3, "pay", {"amount": 60}, requestState="its own", inputResponses={}))
    proxy.passes(request(4, "tasks/get", taskId="t"))
    proxy.respond(4, result={"taskId": "t", "status": "failed"})
    assert proxy.served()["id"] == 3
    proxy.respond(3, result={"resultType": "task", "taskId": "u", "status": "working"})
    proxy.passes(request(5, "tasks/result", taskId="u"))
    proxy.respond(5, result={"content": []})
    assert "spent is 60" in proxy.rejects(call(6, "pay", {"amount": 60}))


def gives_up_on_an_abandoned_retry(project: Project) -> None:
    proxy = Proxy(project, "m.orch")
    proxy.passes(call(1, "pay", {"amount": 60}))
    proxy.respond(1, result={"resultType": "input_required", "requestState": "its own"})
    proxy.write(call(2, "pay", {"amount": 60}))
    proxy.passes({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}})
    assert proxy.read()["result"]["isError"]


def asks_by_elicitation(project: Project) -> None:
    proxy = Proxy(project, SHOP)
    proxy.passes(call(1, "lookup", {"order": "A"}))
    proxy.respond(1, result=OPEN)
    assert "cannot ask" in proxy.rejects(call(2, "refund", REFUND))
    proxy.passes(request(0, "initialize", capabilities={"elicitation": {}}))
    for action in ("cancel", "accept"):
        proxy.write(call(2, "refund", REFUND))
        question = proxy.read()
        assert question["method"] == "elicitation/create" and '"cents":5' in question["params"]["message"]
        proxy.write({"jsonrpc": "2.0", "id": question["id"], "result": {"action": action}})
        assert proxy.served() == call(2, "refund", REFUND) if action == "accept" else proxy.read()["result"]["isError"]


def asks_by_a_result(project: Project) -> None:
    proxy = Proxy(project, SHOP)
    proxy.passes(call(1, "lookup", {"order": "A"}, _meta=STATELESS))
    proxy.respond(1, result=OPEN)

    def yes() -> Json:
        proxy.write(call(2, "refund", REFUND, _meta=STATELESS))
        result = proxy.read()["result"]
        assert result["resultType"] == "input_required"
        return {"requestState": result["requestState"], "_meta": STATELESS,
                "inputResponses": {key: {"action": "accept"} for key in result["inputRequests"]}}

    proxy.rejects(call(3, "refund", REFUND | {"cents": 6}, **yes()))
    proxy.rejects(call(3, "refund", REFUND, **yes() | {"requestState": yes()["requestState"] + "0"}))
    proxy.write(call(3, "refund", REFUND, **yes() | {"requestState": "another guard's"}))
    assert proxy.read()["result"]["resultType"] == "input_required"
    retry = yes()
    proxy.write(call(3, "refund", REFUND, **retry))
    assert proxy.served() == call(3, "refund", REFUND, _meta=STATELESS)
    proxy.respond(3, result={"content": [], "isError": True})
    proxy.rejects(call(4, "refund", REFUND, **retry))


def retries_with_the_same_text(project: Project) -> None:
    proxy = Proxy(project, SHOP)
    proxy.passes(call(1, "lookup", {"order": "A"}))
    proxy.respond(1, result=OPEN)
    arguments = REFUND | {"id": 2 ** 70, "note": "\ud800"}
    proxy.write(call(2, "refund", arguments, _meta=STATELESS))
    state = proxy.read()["result"]["requestState"]
    proxy.write(call("again", "refund", arguments, requestState=state,
                     inputResponses={"orcheck": {"action": "accept"}}))
    assert proxy.served() == call("again", "refund", arguments, _meta=STATELESS)


def continues_a_run(project: Project) -> None:
    for run, is_new in ((("--run", "r"), True), ((), True), (("--run", "r"), False)):
        proxy = Proxy(project, "m.orch", "--state", "s.db", *run)
        (proxy.passes if is_new else proxy.rejects)(call(1, "pay", {"amount": 60}))
        assert proxy.close() == 0


def is_running(pid: str) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def leaves_no_process(project: Project) -> None:
    project.write("m.orch", BUDGET)
    assert "cannot start" in project.run(2, "guard", "m.orch", "--", "./absent").stderr
    for ending, stop, code in (("exit 7", None, 7), ("wait", None, 0), ("wait", signal.SIGTERM, 137),
                               ("wait", signal.SIGKILL, -9)):
        proxy = Lines(project, "m.orch", "--", "sh", "-c", f"trap '' TERM; sleep 600 & read line; echo $$ $!; {ending}")
        proxy.write(b"{}")
        pids = proxy.output.readline().decode().split()
        if stop:
            proxy.process.send_signal(stop)
            proxy.process.wait()
        assert proxy.close() == code, ending
        deadline = time.monotonic() + 20
        while any(map(is_running, pids)):
            assert time.monotonic() < deadline, ending
            time.sleep(0.01)


if __name__ == "__main__":
    run_in_projects(passes_the_rest_on_unchanged, lets_no_call_slip_past, holds_a_call, follows_tasks_and_retries,
                    gives_up_on_an_abandoned_retry, asks_by_elicitation, asks_by_a_result, continues_a_run,
                    retries_with_the_same_text, leaves_no_process)
