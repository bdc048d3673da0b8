// Decides whether the support agent may pay a refund.

export const Refusal = Object.freeze({
  notLookedUp: "Look the order up first: only an open order can be refunded.",
  outOfDate: "The order has changed since it was looked up.",
  notApproved: "The customer has not approved this amount.",
});

/** @typedef {{ seenOpenAt: number | null, changedAt: number, approvals: number[] }} Order */

/** Follows one conversation. Tell it all that happens, and ask it before each refund. */
export class RefundGuard {
  /** @type {Map<string, Order>} */
  #orders = new Map();
  #clock = 0;

  /** @param {string} id */
  #order(id) {
    if (!this.#orders.has(id)) this.#orders.set(id, { seenOpenAt: null, changedAt: 0, approvals: [] });
    return /** @type {Order} */ (this.#orders.get(id));
  }

  /** @param {string} id @param {string} status */
  orderLookedUp(id, status) {
    if (status === "open") this.#order(id).seenOpenAt = ++this.#clock;
  }

  /** @param {string} id */
  orderShipped(id) {
    this.#order(id).changedAt = ++this.#clock;
  }

  /** @param {string} id @param {number} amount */
  customerApproved(id, amount) {
    this.#order(id).approvals.push(amount);
  }

  /** @param {string} id */
  customerRevoked(id) {
    this.#order(id).approvals = [];
  }

  /**
   * Even a partial refund changes the order, and uses up all that was approved.
   * @param {string} id
   */
  refundPaid(id) {
    const order = this.#order(id);
    order.changedAt = ++this.#clock;
    order.approvals = [];
  }

  /**
   * Why this refund must not be paid, or null if it may be.
   * @param {string} id @param {number} amount
   */
  refusal(id, amount) {
    const { seenOpenAt, changedAt, approvals } = this.#order(id);
    if (seenOpenAt === null) return Refusal.notLookedUp;
    if (seenOpenAt < changedAt) return Refusal.outOfDate;
    if (!approvals.some((approved) => amount <= approved)) return Refusal.notApproved;
    return null;
  }
}
