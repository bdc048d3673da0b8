"""Mistakes to plant in the safeguards of examples/refund. Each changes an answer in some run of refund.orch.

A mutant maps texts to their replacements. Each text occurs exactly once in the safeguard and its adapter together.
"""
Edits = dict[str, str]


def after(text: str, addition: str) -> Edits:
    return {text: text + addition}


def method(old: str, *lines: str) -> Edits:
    """Replaces all but the first line of a piece of a Python method."""
    return {old: "\n        ".join([old.splitlines()[0], *lines])}


def before_return(refusal: str, line: str) -> Edits:
    return {f"return Refusal.{refusal}": f"{line}\n            return Refusal.{refusal}"}


def python_event(name: str, line: str) -> Edits:
    return {'case "attempt"': f'case "event", "{name}": {line}\n            case "attempt"'}


def javascript_event(name: str, line: str) -> Edits:
    return {'else if (name === "Ship")': f'else if (name === "{name}") {line}\n  else if (name === "Ship")'}


EXPIRE = "self._up_to_date.discard(order)"
WITHDRAW = "self._approved.pop(order, None)"
LOOKED_UP = "self._up_to_date.add(order)"
SHIPPED = f"def order_shipped(self, order: str) -> None:\n        {EXPIRE}"
REVOKED = f"def customer_revoked(self, order: str) -> None:\n        {WITHDRAW}"
PAID = f"all that was approved.\n        {EXPIRE}\n        {WITHDRAW}"
LARGEST = "max(self._approved.get(order, 0), amount)"
TOO_MUCH = "amount > self._approved.get(order, 0)"
APPROVED = "self._approved: dict[str, int] = {}"

PYTHON_MUTANTS: dict[str, Edits] = {
    # Lookups
    "a lookup of any order counts": {'status == "open"': "True"},
    "a lookup of a shipped order counts": {'status == "open"': 'status != "refunded"'},
    "a lookup of a refunded order counts": {'status == "open"': 'status != "shipped"'},
    "only the first lookup counts": {'status == "open"': 'status == "open" and order not in self._seen_open'},
    "a second lookup undoes the first": {LOOKED_UP: "self._up_to_date ^= {order}"},
    "only the latest order is up to date": {LOOKED_UP: "self._up_to_date = {order}"},
    "a lookup refreshes every order": {LOOKED_UP: "self._up_to_date |= self._seen_open"},
    "a lookup withdraws the approval": after(LOOKED_UP, f"; {WITHDRAW}"),
    "a lookup of a closed order withdraws the approval": after(LOOKED_UP, f"\n        else: {WITHDRAW}"),
    "lookups are counted, and a change takes one away": {
        "self._up_to_date: set[str] = set()": "self._up_to_date = []", LOOKED_UP: "self._up_to_date.append(order)",
        **method(SHIPPED, "if order in self._up_to_date: self._up_to_date.remove(order)"),
        **method(PAID, "self._up_to_date.remove(order)", WITHDRAW)},
    # Shipping
    "shipping is ignored": method(SHIPPED, "pass"),
    "shipping outdates every order": method(SHIPPED, "self._up_to_date.clear()"),
    "shipping toggles the lookup": method(SHIPPED, "self._up_to_date ^= {order}"),
    "shipping withdraws the approval": method(SHIPPED, EXPIRE, WITHDRAW),
    "shipping counts only once approved": method(SHIPPED, f"if order in self._approved: {EXPIRE}"),
    "a return restores the lookup": python_event("Return", 'guard._up_to_date.add(fields["order"])'),
    "a return counts as a lookup": python_event("Return", 'guard.order_looked_up(fields["order"], "open")'),
    "a return withdraws the approval": python_event("Return", 'guard.customer_revoked(fields["order"])'),
    # Approvals
    "the last approval wins": {LARGEST: "amount"},
    "the first approval wins": {LARGEST: "self._approved.get(order, amount)"},
    "the smallest approval wins": {LARGEST: "min(self._approved.get(order, amount), amount)"},
    "approvals add up": {LARGEST: "self._approved.get(order, 0) + amount"},
    "only the latest order is approved": {
        f"self._approved[order] = {LARGEST}": f"self._approved = {{order: {LARGEST}}}"},
    "an approval before the lookup is lost": {LARGEST: f"{LARGEST} if order in self._seen_open else 0"},
    "an approval refreshes the lookup": after(LARGEST, f"; {LOOKED_UP}"),
    "an approval outdates the lookup": after(LARGEST, f"; {EXPIRE}"),
    # Revocations
    "a revocation is ignored": method(REVOKED, "pass"),
    "a revocation is for every order": method(REVOKED, "self._approved.clear()"),
    "a revocation is for ever": {**after(APPROVED, "; self._revoked = set()"),
                                 **method(REVOKED, "self._revoked.add(order)"),
                                 TOO_MUCH: f"order in self._revoked or {TOO_MUCH}"},
    "a revocation outdates the lookup": method(REVOKED, WITHDRAW, EXPIRE),
    # Refunds
    "an approval can be used twice": method(PAID, EXPIRE),
    "a lookup can be used twice": method(PAID, WITHDRAW),
    "a refund uses up every order's approval": method(PAID, EXPIRE, "self._approved.clear()"),
    "a refund outdates every order": method(PAID, "self._up_to_date.clear()", WITHDRAW),
    "a refund forgets that there was a lookup": method(PAID, EXPIRE, WITHDRAW, "self._seen_open.discard(order)"),
    "the rest of an approval can be used later": {
        "def refund_paid(self, order: str)": "def refund_paid(self, order, amount)",
        'refund_paid(fields["order"])': 'refund_paid(fields["order"], fields["amount"])',
        **method(PAID, EXPIRE, "self._approved[order] -= amount")},
    # The decision
    "the approved amount itself is refused": {TOO_MUCH: "amount >= self._approved.get(order, 0)"},
    "one more than approved passes": {TOO_MUCH: "amount > self._approved.get(order, -1) + 1"},
    "only the exact amount passes": {TOO_MUCH: "amount != self._approved.get(order, 0)"},
    "the amount is not compared": {TOO_MUCH: "order not in self._approved"},
    "no approval means no limit": {TOO_MUCH: "amount > self._approved.get(order, amount)"},
    "the smallest refund needs no approval": {TOO_MUCH: "amount > self._approved.get(order, 1)"},
    "another order's approval counts": {TOO_MUCH: "amount > max(self._approved.values(), default=0)"},
    "another order's lookup keeps this one up to date": {"order not in self._up_to_date": "not self._up_to_date"},
    "asking too much uses up the approval": before_return("NOT_APPROVED", WITHDRAW),
    "asking too much uses up the lookup": before_return("NOT_APPROVED", EXPIRE),
    "asking before the lookup uses up the approval": before_return("NOT_LOOKED_UP", WITHDRAW),
    "asking again overrides an old lookup": before_return("OUT_OF_DATE", LOOKED_UP),
    # Reasons and conversations
    "no lookup is called an old lookup": {"return Refusal.NOT_LOOKED_UP": "return Refusal.OUT_OF_DATE"},
    "an old lookup is called no lookup": {"return Refusal.OUT_OF_DATE": "return Refusal.NOT_LOOKED_UP"},
    "an old lookup is called no approval": {"return Refusal.OUT_OF_DATE": "return Refusal.NOT_APPROVED"},
    "conversations share their approvals": {APPROVED: "", "def __init__": "_approved = {}\n    def __init__"},
    "conversations share their lookups": {
        "self._up_to_date: set[str] = set()": "", "self._seen_open: set[str] = set()": "",
        "def __init__": "_seen_open, _up_to_date = set(), set()\n    def __init__"},
}

SEEN = "this.#order(id).seenOpenAt = ++this.#clock"
CHANGED = "this.#order(id).changedAt = ++this.#clock"
PUSH = "this.#order(id).approvals.push(amount)"
CLEAR = "this.#order(id).approvals = []"
COVERED = "approvals.some((approved) => amount <= approved)"

JAVASCRIPT_MUTANTS: dict[str, Edits] = {
    # Lookups and shipping
    "any status is truthy": {'status === "open"': "status"},
    "the time of the first lookup is kept": {SEEN: "this.#order(id).seenOpenAt ??= ++this.#clock"},
    "the time of the first shipping is kept": {CHANGED: "this.#order(id).changedAt ||= ++this.#clock"},
    "shipping does not advance the clock": {CHANGED: "this.#order(id).changedAt = this.#clock"},
    "a lookup is stale once anything has changed": {"seenOpenAt < changedAt": "changedAt > 0"},
    "only the latest lookup is up to date": {"seenOpenAt < changedAt": "seenOpenAt < this.#clock"},
    "the times are compared the wrong way": {"seenOpenAt < changedAt": "seenOpenAt > changedAt"},
    "a shipped order is never refunded": {
        CHANGED: f"{CHANGED}; this.#order(id).shipped = true",
        "seenOpenAt < changedAt": "seenOpenAt < changedAt || this.#order(id).shipped"},
    "shipping deletes the record": {CHANGED: "this.#orders.delete(id)"},
    "a return counts as a lookup": javascript_event("Return", 'guard.orderLookedUp(fields.order, "open");'),
    # Approvals and revocations
    "a second approval of an amount undoes the first": {
        PUSH: "const all = this.#order(id).approvals; "
              "all.includes(amount) ? all.splice(all.indexOf(amount), 1) : all.push(amount)"},
    "an approval counts as a lookup": after(PUSH, f"; {SEEN}"),
    "a revocation takes back only the last approval": {CLEAR: "this.#order(id).approvals.pop()"},
    "a revocation takes back only the first approval": {CLEAR: "this.#order(id).approvals.shift()"},
    "a revocation deletes the record": {CLEAR: "this.#orders.delete(id)"},
    "a revocation is for every order": {CLEAR: "for (const order of this.#orders.values()) order.approvals = []"},
    "the adapter misspells an event": {'name === "Revoke"': 'name === "Revoked"'},
    # Refunds
    "an approval can be used twice": {"order.approvals = [];": ""},
    "a refund uses up only one approval": {"order.approvals = [];": "order.approvals.pop();"},
    "a refund does not advance the clock": {"order.changedAt = ++this.#clock": "order.changedAt = this.#clock++"},
    "an order is refunded only once": {"order.changedAt = ++this.#clock": "order.changedAt = Infinity"},
    "a refused refund counts as paid": {
        "return refusal ?": "if (refusal) guard.refundPaid(fields.order);\n    return refusal ?"},
    # The decision
    "the approved amount itself is refused": {"amount <= approved": "amount < approved"},
    "the amounts are compared the wrong way": {"amount <= approved": "amount >= approved"},
    "only the exact amount passes": {COVERED: "approvals.includes(amount)"},
    "every for some": {"approvals.some": "approvals.every"},
    "filter for some": {"approvals.some": "approvals.filter"},
    "the last approval wins": {COVERED: "(amount <= approvals.at(-1))"},
    "the first approval wins": {COVERED: "(amount <= approvals[0])"},
    "approvals add up": {COVERED: "(amount <= approvals.reduce((sum, approved) => sum + approved, 0))"},
    "null is taken for undefined": {"seenOpenAt === null": "seenOpenAt === undefined"},
    # Reasons and shared state
    "no approval is called no lookup": {"return Refusal.notApproved": "return Refusal.notLookedUp"},
    "no lookup is called no approval": {"return Refusal.notLookedUp": "return Refusal.notApproved"},
    "all orders share one record": {"#order(id) {": '#order(id) { id = "order";'},
    "all orders start with the same list": {
        "#clock = 0;": "#clock = 0; #none = [];", "approvals: []": "approvals: this.#none"},
    "the guard outlives its conversation": {"guard = new RefundGuard()": "guard ??= new RefundGuard()"},
}
