"""A client of `orcheck guard`'s line protocol. It needs only the standard library; copy it into your project."""
import json
import subprocess
import threading
import uuid
from collections.abc import Callable
from typing import Any


class Rejected(Exception):
    """The call must not run. Its text is for the agent."""


class Guard:
    """One process serves any number of runs and threads. If it ends, every method raises."""

    def __init__(self, model: str, *flags: str, orcheck: str = "orcheck") -> None:
        self._process = subprocess.Popen([orcheck, "guard", model, *flags], stdin=subprocess.PIPE,
                                         stdout=subprocess.PIPE, encoding="utf-8")
        self._lock = threading.Lock()

    def __enter__(self) -> "Guard":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def send(self, **message: Any) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        with self._lock:
            print(json.dumps(message), file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        answer: dict[str, Any] = json.loads(line or '{"ok": false, "message": "the guard has ended"}')
        if answer.get("ok") is False:
            raise RuntimeError(answer["message"])
        return answer

    def event(self, run: str, name: str, /, **fields: Any) -> None:
        self.send(type="event", run=run, name=name, fields=fields)

    def call(self, run: str, name: str, arguments: dict[str, Any], tool: Callable[..., Any],
             ask: Callable[[str], bool] = lambda question: False) -> Any:
        """Gives what `tool(**arguments)` gives, or raises `Rejected`.

        A tool that raises may have done its work, so its call stays in flight.
        """
        call = {"run": run, "id": uuid.uuid4().hex}
        answer = self.send(type="call", name=name, arguments=arguments, **call)
        if answer["verdict"] == "ask":
            answer = self.send(type="answer", approved=ask(answer["message"]), **call)
        if answer["verdict"] != "accept":
            raise Rejected(answer["message"])
        result = tool(**arguments)
        self.send(type="result", result=result, **call)
        return result
