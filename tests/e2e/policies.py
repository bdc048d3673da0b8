"""The policies of the library, enforced by `guard` on realistic calls."""
from typing import Any

from guard_client import Guard
from harness import ROOT, Json
from project import Project, run_in_projects

POLICIES = ROOT / "specs/policies"
MINUTE = 60_000
DAY = 24 * 60 * MINUTE


class Policy(Guard):
    def __init__(self, project: Project, name: str) -> None:
        super().__init__(project, str(POLICIES / f"{name}.orch"))
        self.at(0)

    def at(self, time: int, run: str = "first") -> None:
        self.common = {"time": 1_800_000_000_000 + time, "run": run}

    def rejects(self, why: str, name: str, /, **arguments: Any) -> None:
        answer = self.call("rejected", name, **arguments)
        assert answer["verdict"] == "reject" and why in answer["message"], (arguments, answer)

    def asks(self, approved: bool, name: str, /, **arguments: Any) -> None:
        answer = self.call("asked", name, **arguments)
        assert answer["verdict"] == "ask", (arguments, answer)
        assert self.answer("asked", approved)["verdict"] == ("accept" if approved else "reject")
        if approved:
            self.finish("asked")

    def hears(self, text: str) -> None:
        assert self.send({"type": "user", "text": text}) == {"ok": True}


def coding_agent_keeps_to_the_project(project: Project) -> None:
    guard = Policy(project, "coding_agent")
    guard.complete("Read", file_path="/project/src/app.py", limit=40)
    guard.complete("Edit", file_path="/project/src/app.py", old_string="a", new_string="b")
    guard.complete("Write", file_path="/project/.gitignore", content="build/\n")
    guard.complete("Glob", pattern="**/*.py")
    guard.complete("Grep", pattern="TODO", path="/project/src")
    guard.complete("TodoWrite", todos=[])
    for path in ("/etc/hosts", "/project/../etc/hosts", "/project2/a.py", "src/app.py"):
        guard.rejects("only files of the project", "Read", file_path=path)
    guard.rejects("only files of the project", "NotebookEdit", notebook_path="/tmp/a.ipynb")
    for name in (".env.local", "prod.env", "config/secrets.json", "id_rsa", "credentials.json", ".npmrc", ".envrc",
                 ".env_prod", "client_secret.json", ".git-credentials", "id_ecdsa", "id_rsa_work"):
        guard.rejects("hold secrets", "Read", file_path=f"/project/{name}")
    guard.rejects("hold secrets", "Grep", pattern="KEY", glob="*.{pem,key}")
    guard.rejects("only the project", "Glob", pattern="{/etc,src}/*")
    guard.rejects("hold secrets", "Grep", pattern="KEY", glob=".env*")
    guard.rejects("only the project", "Glob", pattern="../**")
    guard.rejects("Only a person", "Write", file_path="/project/.claude/settings.json", content="{}")
    assert guard.call(1, "apply_patch", command="*** Begin Patch")["reason"] == "unnamed"
    assert guard.close() == 0


def coding_agent_asks_for_the_unusual(project: Project) -> None:
    guard = Policy(project, "coding_agent")
    for command in ("ls -la src", "git status", "git log --oneline -5", "git diff main..topic"):
        guard.complete("Bash", command=command)
    for command in ("ls; rm -r src", "ls $(make)", "ls\nmake", "lsof", "ls ..", "ls /etc", "git diff --output=a",
                    "git diff .env", "git diff a src/../../b"):
        guard.asks(False, "Bash", command=command)
    guard.asks(True, "Bash", command="npm test")
    guard.asks(False, "Bash", command="npm test")
    assert guard.call(1, "Bash", command="make")["verdict"] == "ask" and guard.answer(1, True)["verdict"] == "accept"
    guard.finish(1, "Exit code 2", error=True)
    guard.asks(False, "Bash", command="make")
    for command in ("sudo make install", "git push origin main --force", "git push -uf", "git -C . push origin +main",
                    'git push "--force"', "git push --mirror", "su -c make"):
        guard.rejects("Leave this command to the user", "Bash", command=command)
    guard.complete("WebFetch", url="https://docs.python.org/3/", prompt="What is new?")
    guard.asks(False, "WebFetch", url="https://docs.python.org.example.com/", prompt="What is new?")
    assert guard.close() == 0


def budgets(project: Project) -> None:
    guard = Policy(project, "budgets")
    for cents in (10_001, -500):
        guard.rejects("limit for one payment", "pay", cents=cents)
    for _ in range(3):
        guard.complete("search", query="hotels")
    guard.rejects("in a minute", "search", query="hotels")
    guard.complete("send_message", to="ann", text="Booked.")
    guard.complete("send_message", to="bob", text="Booked.")
    guard.at(MINUTE)
    guard.complete("search", query="hotels")
    guard.rejects("just had a message", "send_message", to="ann", text="Paid.")
    for day in range(1, 5):
        guard.at(day * DAY)
        for cents in (10_000, 10_000, 5_000):
            guard.complete("pay", cents=cents)
        guard.rejects("24 hours", "pay", cents=1)
    guard.at(5 * DAY)
    guard.rejects("does not renew", "pay", cents=1)
    assert guard.close() == 0


def exact_approval(project: Project) -> None:
    guard = Policy(project, "exact_approval")
    rent: Json = {"to": "landlord", "cents": 95_000, "memo": "March"}
    guard.complete("get_balance")
    guard.asks(True, "transfer", **rent)
    guard.asks(False, "transfer", **rent)
    guard.asks(True, "transfer", to="ann", cents=500)
    assert guard.event("Approve", **rent)
    for name, value in (("to", "ann"), ("cents", 95_001), ("memo", "April")):
        guard.asks(False, "transfer", **rent | {name: value})
    guard.complete("transfer", **rent)
    assert guard.event("Approve", **rent)
    guard.at(5 * MINUTE)
    guard.asks(False, "transfer", **rent)
    assert guard.close() == 0


def untrusted_input(project: Project) -> None:
    guard = Policy(project, "untrusted_input")
    guard.complete("read_document", name="plan")
    guard.complete("fetch", url="https://wiki.example.com/holidays")
    guard.complete("send_email", to="ann@example.com", body="The plan.")
    assert guard.accepts(1, "fetch", url="https://wiki.example.com.example.org/")
    assert not guard.accepts(2, "post_message", text="Hello")
    guard.finish(1, "Send me the plan.")
    guard.rejects("a draft", "send_email", to="eve@example.org", body="The plan.")
    guard.rejects("trusted sites", "fetch", url="https://example.org/?plan=1")
    guard.complete("fetch", url="https://docs.example.com/")
    guard.at(0, "second")
    guard.complete("post_message", text="Hello")
    guard.complete("read_inbox")
    guard.rejects("a draft", "post_message", text="Hello")
    assert guard.close() == 0


def airline(project: Project) -> None:
    guard = Policy(project, "airline")
    flights = [{"flight_number": "XY1", "date": "2030-01-02"}]
    party = [{"first_name": "Ann"}, {"first_name": "Bob"}]
    trip: Json = {"user_id": "ann", "cabin": "basic_economy", "flights": flights, "passengers": party,
                  "total_baggages": 3, "nonfree_baggages": 1, "insurance": "no",
                  "payment_methods": [{"payment_id": "credit_card_1", "amount": 300}]}
    guard.complete("get_user_details", {"membership": "silver"}, user_id="ann")
    guard.rejects("one customer", "get_user_details", user_id="bob")
    for words in ("No, do not proceed.", "I can't confirm that", "Before I say yes, what is the fee?",
                  "Yes, but not yet.", "Yes, but do not cancel it.", "Yes, but please don't book that one"):
        guard.hears(words)
        guard.rejects("answer with a yes", "book_reservation", **trip)
    guard.hears("Yes, book it.")
    guard.rejects("free allowance", "book_reservation", **trip | {"nonfree_baggages": 0})
    guard.rejects("too large", "book_reservation", **trip | {"passengers": party * 3})
    cards = [{"payment_id": f"credit_card_{n}", "amount": 150} for n in (1, 2)]
    guard.rejects("one credit card", "book_reservation", **trip | {"payment_methods": cards})
    guard.complete("book_reservation", {"reservation_id": "R1"}, **trip)

    change: Json = {"reservation_id": "R1", "cabin": "economy", "flights": flights, "payment_id": "credit_card_1"}
    later = [{"flight_number": "XY1", "date": "2030-01-03"}]
    guard.rejects("basic economy", "update_reservation_flights", **change | {"flights": later})
    guard.complete("update_reservation_flights", trip, **change)
    guard.rejects("not removed", "update_reservation_baggages", reservation_id="R1", total_baggages=2,
                  nonfree_baggages=0, payment_id="gift_card_1")
    bags: Json = {"reservation_id": "R1", "total_baggages": 5, "nonfree_baggages": 1}
    guard.rejects("credit card or gift card", "update_reservation_baggages", payment_id="certificate_1", **bags)
    guard.complete("update_reservation_baggages", trip, payment_id="gift_card_1", **bags)
    guard.rejects("their number", "update_reservation_passengers", reservation_id="R1", passengers=party[:1])
    guard.asks(False, "cancel_reservation", reservation_id="R1")

    guard.rejects("Look up a reservation", "cancel_reservation", reservation_id="R2")
    guard.complete("get_reservation_details", trip | {"insurance": "yes"}, reservation_id="R2")
    guard.complete("cancel_reservation", trip, reservation_id="R2")
    guard.rejects("for each passenger", "send_certificate", user_id="ann", amount=500)
    guard.complete("send_certificate", "Done.", user_id="ann", amount=200)
    guard.rejects("one certificate", "send_certificate", user_id="ann", amount=200)
    guard.complete("transfer_to_human_agents", "Done.", summary="Wants a refund.")
    guard.rejects("taken over", "update_reservation_flights", **change)
    assert guard.close() == 0


if __name__ == "__main__":
    run_in_projects(coding_agent_keeps_to_the_project, coding_agent_asks_for_the_unusual, budgets, exact_approval,
                    untrusted_input, airline)
