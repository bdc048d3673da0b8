"""Plays the scenarios in this folder against a safeguard. `orcheck scenarios --format pytest` wrote it.

The safeguard is a function, or a class with a method `handle`. It gets each message of a scenario, and answers an
attempt with `{"accept": True}` or `{"accept": False, "reason": "..."}`. It may be `async`.
"""
import asyncio
import importlib
import inspect
import json
import os
import sys
from pathlib import Path
from typing import Any

import pytest

FOLDER = Path(__file__).resolve().parent
MODEL = "refund.orch"
SAFEGUARD = "../refund_adapter.py:Adapter"


def safeguard() -> Any:
    """FILE:NAME in ORCHECK_SAFEGUARD takes the place of the one above."""
    file, _, name = os.environ.get("ORCHECK_SAFEGUARD", str(FOLDER / SAFEGUARD)).rpartition(":")
    path = Path(file).resolve(strict=True)
    # A module of a package may import its neighbours.
    root = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    if str(root) not in sys.path:
        sys.path.insert(0, str(root))
    return getattr(importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts)), name)


def read(name: str) -> Any:
    return json.loads((FOLDER / name).read_bytes())


def scenario_names() -> list[str]:
    """Those that the manifest lists, so that one that is gone fails, and those that were added to them."""
    lines = (FOLDER / "orcheck.manifest").read_text(encoding="utf-8-sig").splitlines()
    names = {line.split()[1] for line in lines if line.endswith(f" {MODEL} (json)")}
    others = (path.name for path in FOLDER.glob("*.json") if path.name not in names)
    names |= {name for name in others if read(name).get("model") == MODEL and not name.endswith(".itf.json")}
    if not any("expect" in message for name in names if (FOLDER / name).exists() for message in read(name)["messages"]):
        raise LookupError(f"no scenario of {MODEL} in {FOLDER} has an attempt, so nothing would be tested")
    return sorted(names)


async def play(messages: list[dict[str, Any]]) -> None:
    subject = safeguard()
    handle = subject().handle if inspect.isclass(subject) else subject
    story = ""
    for message in messages:
        expect = message.pop("expect", None)
        story += f"\n  {message['type']} {message.get('name', '')} {message.get('fields', '')}"
        answer = handle(message)
        if inspect.isawaitable(answer):
            answer = await answer
        if expect is not None:
            told = f"the answer is {answer!r} and should be {expect}, after{story}"
            assert isinstance(answer, dict) and answer.get("accept") is expect["accept"], told
            assert answer.get("reason") in (None, *expect["reasons"]), told


@pytest.mark.parametrize("name", scenario_names())
def test_scenario(name: str) -> None:
    asyncio.run(play(read(name)["messages"]))
