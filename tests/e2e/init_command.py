"""Check that `init --from` writes a model that passes `check`, and that fits what it was made from."""
import json
import shutil

from audit_command import LOGS, STORIES, Call, chat_line
from harness import Json
from project import REFUND_SPEC, Project, run_in_projects

REFUND_SCHEMA: Json = {
    "type": "object",
    "$defs": {"Reason": {"enum": ["No longer needed", "2-for-1", "any"]}, "Loop": {"$ref": "#/$defs/Loop"}},
    "properties": {
        "order_id": {"type": "string"},
        "reason": {"anyOf": [{"$ref": "#/$defs/Reason"}, {"type": "null"}]},
        "quantity": {"type": "integer", "minimum": 1, "exclusiveMaximum": 6},
        "amount": {"type": "number", "maximum": 99.5},
        "item_ids": {"type": "array", "items": {"type": "string"}},
        "address": {"type": "object"},
        "loop": {"$ref": "#/$defs/Loop"}}}
LOOKUP_SCHEMA: Json = {"type": "object", "properties": {"order_id": {"type": "string"}}}


def with_policy(model: str) -> str:
    before, block = model.split("// spec {")
    return before + "spec {" + block.replace("\n//", "\n")


def checked_model(project: Project, source: str, says: list[str]) -> str:
    """Leaves the model in first.orch, and with its policy in policy.orch."""
    model = project.shows(f"init --from {source}", 0, says)
    project.write("first.orch", model)
    project.write("policy.orch", with_policy(model))
    project.shows("check --strict --require-proof first.orch policy.orch")
    return model


def require_fit(project: Project, log: str, code: int) -> None:
    report = json.loads(project.shows(f"audit policy.orch {log} --format json", code))
    assert all(tool["named"] for tool in report["tools"]) and not report["doubts"], str(report)


def from_each_format(project: Project) -> None:
    for name in STORIES:
        shutil.copy(LOGS / name, project.folder)
        checked_model(project, name, ["type Order = id\n", "read get_order(order_id: Order)",
                                      "write refund(order_id: Order, amount: int)", "requires KnownOrder(order_id)"])
        require_fit(project, name, 1)


def from_awkward_names(project: Project) -> None:
    calls: list[Call] = [
        ("shop.get-order", {"order-id": 7}, {"status": "On Hold", "total": 12.5, "lines": [{}]}),
        ("shop.get-order", {"order-id": "B"}, {"status": "On Hold", "total": 130.25, "lines": []}),
        ("count", {"in": True, "on_hold": -3, "count": 1, "both": False}, "fine"),
        ("on_hold", {"order-id": 7, "Order": 2, "amount": 0.1}, {}),
        ("if", {}, {})]
    project.write("odd.jsonl", chat_line(calls))
    checked_model(project, "odd.jsonl", ["enum Status { on_hold }", "members: lines", "in cents", '"shop.get-order"'])
    require_fit(project, "odd.jsonl", 0)
    # A rule about every field leaves a call undecided unless each of them is found, and fits.
    rules = """spec {
      policy count_tool { allow in_value and on_hold_value == -3 and count == 1 and not both_value }
      policy on_hold_tool {
        allow amount == 10 and Order == 2 and seen(shop_get_order(order_id, status: on_hold, total: 1250))
      }
    }"""
    project.write("policy.orch", (project.folder / "first.orch").read_text() + rules)
    require_fit(project, "odd.jsonl", 0)


def from_definitions(project: Project) -> None:
    def tools(key: str) -> list[Json]:
        return [{"name": "get_order", "description": "Shows an\norder.", key: LOOKUP_SCHEMA},
                {"name": "refund", key: REFUND_SCHEMA}]

    models = set()
    for definitions in ({"jsonrpc": "2.0", "id": 1, "result": {"tools": tools("inputSchema")}},
                        {"tools": tools("inputSchema")},
                        tools("input_schema"),
                        [{"type": "function", "function": tool} for tool in tools("parameters")],
                        {"tools": [{"type": "web_search"}, *({"type": "function"} | t for t in tools("parameters"))]}):
        project.write("tools.json", json.dumps(definitions, indent=1))
        models.add(project.shows("init --from tools.json"))
    assert len(models) == 1, "\n".join(models)
    checked_model(project, "tools.json", ["/// Shows an order.", "reason: Reason?", "type Quantity = 1..5",
                                          "type Amount = 0..9950", "item_ids: set[Item]", "members: address",
                                          "enum Reason { no_longer_needed, _2_for_1, any_ }"])


def from_nested_values(project: Project) -> None:
    trip = {"flights": [{"number": "HAT1", "seats": 2}, {"number": "HAT2", "seats": 1}], "note": "by the window"}
    project.write("trips.jsonl", chat_line([("book", trip, {}), ("book", {"flights": []}, {})]))
    checked_model(project, "trips.jsonl", ["record Flight { number: string, seats: int }",
                                           "book(flights: list[Flight, 2], note: string?)"])
    require_fit(project, "trips.jsonl", 0)


def from_openapi_in_yaml(project: Project) -> None:
    project.write("api.yaml", """openapi: 3.1.0
paths:
  /orders/{order_id}:
    parameters: [{name: order_id, in: path, schema: {type: string}}]
    get: {operationId: show}
    delete:
      parameters: [{name: days, in: query, schema: {type: integer, minimum: 1, maximum: 30}}]
""")
    checked_model(project, "api.yaml", ["read show(order_id: Order)", "write delete_orders_order_id(", "= 1..30"])
    project.write("api.yaml", "openapi: 3.1.0\npaths:\n\t/orders: {}\n")
    project.shows("init --from api.yaml", 2, ["as YAML: line 3"])


def from_hints(project: Project) -> None:
    project.write("tools.json", {"tools": [
        {"name": "weather", "inputSchema": {}, "annotations": {"readOnlyHint": True},
         "outputSchema": {"properties": {"wet": {"type": "boolean"}}}},
        {"name": "get_ticket", "inputSchema": {}, "annotations": {"readOnlyHint": False}}]})
    checked_model(project, "tools.json", ["read weather()", "-> (wet: bool)", "write get_ticket()"])
    project.shows("init --from -", 0, ["read weather()"], typed=(project.folder / "tools.json").read_text())


def files_and_mistakes(project: Project) -> None:
    run = chat_line([("pay", {}, {})])
    project.write("log.jsonl", run)
    project.shows("init --from log.jsonl --output new.orch")
    project.shows("check new.orch")
    before = project.files(".")
    project.shows("init --from log.jsonl --output refund.orch", 2, ["already exists"])
    project.shows("init --from absent.json --output other.orch", 2, ["absent.json"])
    project.shows("init --from refund.orch --output other.orch", 2, ["refund.orch:1:"])
    assert project.files(".") == before, "a file was changed"
    project.shows("init --from -", 2, ["write pay()", ":2:"], typed=run + run[:40])


if __name__ == "__main__":
    run_in_projects(from_each_format, from_awkward_names, from_definitions, from_nested_values, from_openapi_in_yaml,
                    from_hints, files_and_mistakes, holding=REFUND_SPEC)
