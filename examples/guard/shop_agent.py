"""Tries to refund an order too early, too late, and at the right time."""
from pathlib import Path

from orcheck_guard import Guard, Rejected


def ask(question: str) -> bool:
    print("asked:", question)
    return True


def refund(guard: Guard, order: str) -> None:
    try:
        print(guard.call("chat-1", "refund", {"order": order, "cents": 1999}, lambda order, cents: "refunded", ask))
    except Rejected as rejection:
        print(rejection)


with Guard(str(Path(__file__).with_name("shop.orch"))) as shop:
    refund(shop, "A1")
    for looked_up in ("A1", "B2"):
        shop.call("chat-1", "lookup", {"order": looked_up}, lambda order: {"status": "open"})
    shop.event("chat-1", "Ship", order="B2")
    refund(shop, "B2")
    refund(shop, "A1")
