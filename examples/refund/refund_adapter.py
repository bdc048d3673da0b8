"""Lets `orcheck conform`, and the test file that `orcheck scenarios` writes, drive RefundGuard."""
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from refund_guard import RefundGuard, Refusal

REASONS = {Refusal.NOT_LOOKED_UP: "missing_claim", Refusal.OUT_OF_DATE: "stale_witness",
           Refusal.NOT_APPROVED: "missing_authority"}


class Adapter:
    guard = RefundGuard()

    def handle(self, message: dict[str, Any]) -> dict[str, Any] | None:
        guard, fields = self.guard, message.get("fields", {})
        match message["type"], message.get("name"):
            case "start", _:
                self.guard = RefundGuard()
            case "event", "Lookup":
                guard.order_looked_up(fields["order"], fields["state"])
            case "event", "Ship":
                guard.order_shipped(fields["order"])
            case "event", "Approve":
                guard.customer_approved(fields["order"], fields["amount"])
            case "event", "Revoke":
                guard.customer_revoked(fields["order"])
            case "event", "Refund":
                guard.refund_paid(fields["order"])
            case "attempt", name:
                refusal = guard.refusal(fields["order"], fields["amount"]) if name == "Refund" else None
                return {"accept": False, "reason": REASONS[refusal]} if refusal else {"accept": True}
        return None


def answers(messages: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    return filter(None, map(Adapter().handle, messages))


if __name__ == "__main__":
    for answer in answers(map(json.loads, sys.stdin)):
        print(json.dumps(answer), flush=True)
