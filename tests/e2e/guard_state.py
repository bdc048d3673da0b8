"""The state file of `guard`. ORCHECK_KILLS sets how often the guard is killed."""
import os
import random
import resource
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from guard_client import BUDGET, REFUND, Guard
from harness import MODELS
from project import Project, run_in_projects

STATE = ("m.orch", "--state", "s.db")
STORED = MODELS.parent / "stored/state1"


def sql(project: Project, statement: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(project.folder / "s.db", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def survives_being_killed(project: Project) -> None:
    project.write("m.orch", BUDGET)
    dice = random.Random(1)
    answered: set[tuple[object, ...]] = set()
    for life in range(int(os.environ.get("ORCHECK_KILLS", "60"))):
        guard = Guard(project, *STATE, "-D", "LIMIT=1000000")
        if life % 4 != 3:
            guard.complete("balance")
        threading.Timer(dice.uniform(0, 0.03), guard.process.kill).start()
        try:
            for number in range(100_000):
                assert guard.accepts(f"{life}.{number}", "pay_ideally", amount=1)
                answered.add(("call", f"{life}.{number}"))
                guard.finish(f"{life}.{number}")
                answered.add(("result", f"{life}.{number}"))
        except (BrokenPipeError, ValueError):
            guard.process.wait()
    assert len(answered) > 50 and answered <= set(sql(project, "SELECT type, id FROM messages"))
    assert sql(project, "PRAGMA integrity_check") == [("ok",)]
    left = 1_000_000 - len(sql(project, "SELECT 1 FROM messages WHERE type = 'call' AND name = 'pay_ideally'"))
    guard = Guard(project, *STATE, "-D", "LIMIT=1000000")
    assert not guard.accepts("a", "pay_ideally", amount=left + 1) and guard.accepts("a", "pay_ideally", amount=left)


def shares_a_budget(project: Project) -> None:
    project.write("m.orch", BUDGET)

    def spend(worker: int) -> list[str]:
        guard = Guard(project, *STATE)
        paid = []
        for number in range(40):
            tool = ("pay", "pay_ideally")[number % 2]
            answer = guard.call(f"{worker}.{number}", tool, amount=1)
            assert answer.get("reason", "unmet") == "unmet", answer
            if answer["verdict"] == "accept":
                paid.append(tool)
                guard.finish(f"{worker}.{number}")
        assert guard.close() == 0
        return paid

    with ThreadPoolExecutor(16) as pool:
        paid = [tool for tools in pool.map(spend, range(16)) for tool in tools]
    assert paid.count("pay") == paid.count("pay_ideally") == 100


def rejects_on_a_full_disk(project: Project) -> None:
    guard = Guard(project, REFUND, "--state", "s.db")
    guard.complete("Lookup", {"state": "open"}, order="A")
    assert guard.event("Approve", order="A", amount=1)
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(guard.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    assert "s.db" in guard.call(1, "Refund", order="A", amount=1)["message"]
    assert not guard.event("Revoke", order="A")
    resource.prlimit(guard.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "whether Revoke happened" in guard.call(1, "Refund", order="A", amount=1)["message"]
    assert guard.event("Approve", order="A", amount=1) and guard.accepts(1, "Refund", order="A", amount=1)
    assert guard.close() == 2


def leaves_other_files_alone(project: Project) -> None:
    project.write("m.orch", BUDGET)
    path = project.folder / "s.db"
    for start, statement, cause in ((b"notes\n" * 100, "", "not a database"),
                                    (b"", "CREATE TABLE notes (text)", "another program"),
                                    ((STORED / "state.db").read_bytes(), "PRAGMA user_version = 2", "later release")):
        path.write_bytes(start)
        if statement:
            sql(project, statement)
        before = path.read_bytes()
        guard = Guard(project, *STATE)
        assert cause in guard.call(1, "balance")["message"] and guard.close() == 2 and path.read_bytes() == before
        path.unlink()
    path.touch(0o644)
    guard = Guard(project, *STATE)
    assert guard.accepts(1, "balance")
    assert {each.stat().st_mode & 0o777 for each in project.folder.glob("s.db*")} == {0o600}


def reads_messages_anew(project: Project) -> None:
    project.write("rules.orch", BUDGET.replace("spent + amount, LIMIT", "spent, LIMIT"))
    project.write("m.orch", 'import "rules.orch"')
    guard = Guard(project, *STATE)
    guard.complete("pay", amount=60)
    assert guard.accepts(1, "pay", amount=60) and not guard.accepts(2, "pay", amount=101) and guard.close() == 0
    project.write("rules.orch", BUDGET)
    assert not Guard(project, *STATE).accepts(2, "pay", amount=1)
    guard = Guard(project, *STATE, "-D", "LIMIT=125")
    assert not guard.accepts(2, "pay", amount=6) and guard.accepts(2, "pay", amount=5)


def doubts_what_no_longer_fits(project: Project) -> None:
    project.write("m.orch", BUDGET)
    guard = Guard(project, *STATE)
    guard.complete("pay_ideally", amount=100)
    project.write("m.orch", BUDGET.replace("amount: int", "amount: 1..10"))
    assert not Guard(project, *STATE).accepts(1, "pay_ideally", amount=10)
    guard = Guard(project, REFUND, "--state", "t.db")
    guard.complete("Lookup", {"state": "open"}, order="A")
    assert guard.event("Approve", order="A", amount=1) and guard.event("Revoke", order="A")
    project.write("m.orch", Path(REFUND).read_text().replace("Revoke", "Withdraw"))
    assert not Guard(project, "m.orch", "--state", "t.db").accepts(1, "Refund", order="A", amount=1)


def opens_the_stored_sample(project: Project) -> None:
    shutil.copytree(STORED, project.folder, dirs_exist_ok=True)
    report = project.json(1, "audit", "shop.orch", "state.db")[0]
    assert (report["runs"], report["calls"], report["unread_count"]) == (3, 8, 1), report
    assert [(each["run"], each["call"], each["outcome"]) for each in report["findings"]] == [
        (1, 1, "refused"), (2, 6, "refused")]
    guard = Guard(project, "shop.orch", "--state", "state.db")
    guard.common = {"run": "open", "time": 0}
    again = {"id": "flying", "namespace": "shop", "name": "refund", "arguments": {"order": "B", "cents": 20_000}}
    assert guard.send({"type": "call", **again})["verdict"] == "accept"
    assert guard.call("more", "refund", order="C", cents=10_001)["verdict"] == "reject"
    assert guard.answer("waiting", True)["verdict"] == "accept"


if __name__ == "__main__":
    run_in_projects(survives_being_killed, shares_a_budget, rejects_on_a_full_disk, leaves_other_files_alone,
                    reads_messages_anew, doubts_what_no_longer_fits, opens_the_stored_sample)
