"""Talks to `orcheck guard`, and has the models that its tests share."""
import json
import subprocess
from collections.abc import Callable
from typing import Any

from harness import EXAMPLES, HANG_SECONDS, MODELS, Json
from project import Project

SHOP = str(EXAMPLES / "guard/shop.orch")
REFUND = str(MODELS / "designs/refund.orch")
BUDGET = """const LIMIT = 100
service bank { write pay(amount: 1..1000)  write pay_ideally(amount: int)  read balance }
spec {
  policy pay { provided budget: sum(amount of pay) + amount <= LIMIT }
  policy pay_ideally { provided budget: sum(amount of pay_ideally) + amount <= LIMIT }
}
safeguard {
  var spent: 0..LIMIT = 0
  on pay { spent = min(spent + amount, LIMIT) }
  check pay { if spent + amount <= LIMIT { accept } reject unmet budget }
  check pay_ideally { if sum(amount of pay_ideally) + amount <= LIMIT { accept } reject unmet budget }
}
log { ignore "think" }
"""


class Lines:
    """A process that takes and gives JSON lines."""

    def __init__(self, project: Project, *arguments: str, before: Callable[[], None] | None = None) -> None:
        self.process = subprocess.Popen([str(project.orcheck.binary.resolve()), "guard", *arguments], bufsize=0,
                                        cwd=project.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE, preexec_fn=before)
        assert self.process.stdin and self.process.stdout
        self.input = open(self.process.stdin.fileno(), "wb", closefd=False)
        self.output = open(self.process.stdout.fileno(), "rb", closefd=False)

    def write(self, line: Json | bytes) -> None:
        self.input.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
        self.input.flush()

    def read(self) -> Json:
        answer: Json = json.loads(self.output.readline())
        return answer

    def close(self) -> int:
        self.process.communicate(timeout=HANG_SECONDS)
        return self.process.returncode


class Guard(Lines):
    common: Json = {}  # The members that every message gets.

    def send(self, line: Json | bytes) -> Json:
        self.write(line if isinstance(line, bytes) else self.common | line)
        return self.read()

    def call(self, id_: object, name: str, /, **arguments: Any) -> Json:
        return self.send({"type": "call", "id": id_, "name": name, "arguments": arguments})

    def accepts(self, id_: object, name: str, /, **arguments: Any) -> bool:
        return bool(self.call(id_, name, **arguments)["verdict"] == "accept")

    def finish(self, id_: object, result: object = None, error: bool = False) -> None:
        assert self.send({"type": "result", "id": id_, "result": result, "error": error}) == {"ok": True}

    def complete(self, name: str, result: object = None, /, **arguments: Any) -> None:
        assert self.accepts("whole", name, **arguments)
        self.finish("whole", result)

    def event(self, name: str, /, **fields: Any) -> bool:
        return bool(self.send({"type": "event", "name": name, "fields": fields})["ok"])

    def answer(self, id_: object, approved: bool) -> Json:
        return self.send({"type": "answer", "id": id_, "approved": approved})
