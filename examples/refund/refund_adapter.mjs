// Lets `orcheck conform`, and the test file that `orcheck scenarios` writes, drive RefundGuard.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { RefundGuard, Refusal } from "./refund_guard.mjs";

const reasons = {
  [Refusal.notLookedUp]: "missing_claim",
  [Refusal.outOfDate]: "stale_witness",
  [Refusal.notApproved]: "missing_authority",
};

/** @type {RefundGuard} */
let guard;

/** @param {{ type: string, name: string, fields: { order: string, amount: number, state: string } }} message */
export function handle({ type, name, fields }) {
  if (type === "start") guard = new RefundGuard();
  else if (type === "attempt") {
    const refusal = name === "Refund" ? guard.refusal(fields.order, fields.amount) : null;
    return refusal ? { accept: false, reason: reasons[refusal] } : { accept: true };
  } else if (name === "Lookup") guard.orderLookedUp(fields.order, fields.state);
  else if (name === "Ship") guard.orderShipped(fields.order);
  else if (name === "Approve") guard.customerApproved(fields.order, fields.amount);
  else if (name === "Revoke") guard.customerRevoked(fields.order);
  else if (name === "Refund") guard.refundPaid(fields.order);
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for await (const line of createInterface({ input: process.stdin })) {
    const answer = handle(JSON.parse(line));
    if (answer) console.log(JSON.stringify(answer));
  }
}
