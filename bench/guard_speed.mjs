// Measures `orcheck guard`: late in a run against early, beside Cedar, and as a proxy beside none.
// Usage: node bench/guard_speed.mjs ORCHECK
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import cedar from "@cedar-policy/cedar-wasm/nodejs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const ROUNDS = 15;
const EARLY = 100;
const LATE = 100_000;
const orcheck = process.argv[2];
const onDisk = mkdtempSync(`${tmpdir()}/guard-`);
const inMemory = mkdtempSync("/dev/shm/guard-");
/** @param {string} path */
const own = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string[]} flags */
function start(...flags) {
  const guard = spawn(orcheck, ["guard", ...flags], { stdio: ["pipe", "pipe", "inherit"] });
  /** @type {((answer: {verdict?: string, ok?: boolean}) => void)[]} */
  const waiting = [];
  let answered = 0;
  createInterface({ input: guard.stdout }).on("line", (line) => waiting[answered++](JSON.parse(line)));
  return {
    /** @param {object} message @returns {Promise<{verdict?: string, ok?: boolean}>} */
    send: (message) => {
      guard.stdin.write(JSON.stringify(message) + "\n");
      return new Promise((resolve) => waiting.push(resolve));
    },
    close: () => guard.stdin.end() && once(guard, "exit"),
  };
}

/**
 * The median microseconds for one step of each job. They take turns, after a round to warm up.
 * @param {number} steps
 * @param {(() => unknown)[]} jobs
 */
async function race(steps, ...jobs) {
  const times = jobs.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const begun = performance.now();
      for (let step = 0; step < steps; step++) await job();
      if (round > 0) times[index].push(((performance.now() - begun) * 1000) / steps);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** @param {string} work @param {string} against @param {number[]} times @param {number} most */
function row(work, against, [other, ours], most) {
  const verdict =  `${most}: ${ours <= most * other ? "met" : "**missed**"}`;
  console.log(`| ${work} | ${ours.toFixed(0)} | ${against} | ${other.toFixed(0)} | ${(ours / other).toFixed(2)} | ${verdict} |`);
}

const SHOPS = [
  { name: "`safeguard ideal`", model: own("../examples/guard/shop.orch"), lookup: "lookup", refund: "refund" },
  { name: "handlers", model: own("../specs/refund.orch"), lookup: "Lookup", refund: "Refund" },
];
let orders = 0;

/** Two calls about a new order, with their results and an approval. @param {typeof SHOPS[0]} shop */
function newOrder(shop) {
  const fields = { order: `order-${orders++}`, amount: 1, cents: 1 };
  const common = { run: "r", id: "c", time: orders * 2000 };
  return [
    { ...common, type: "call", name: shop.lookup, arguments: fields },
    { ...common, type: "result", result: { status: "open", state: "open" } },
    { ...common, type: "event", name: "Approve", fields },
    { ...common, type: "call", name: shop.refund, arguments: fields },
    { ...common, type: "result" },
  ];
}

/** @param {{verdict?: string, ok?: boolean}} answer */
const assertFine = (answer) => assert(answer.ok ?? answer.verdict === "accept", JSON.stringify(answer));

/** @param {typeof SHOPS[0]} shop @param {number} calls @param {string[]} flags */
async function after(shop, calls, ...flags) {
  const guard = start(shop.model, ...flags);
  for (let done = 0; done < calls; done += 2) (await Promise.all(newOrder(shop).map(guard.send))).forEach(assertFine);
  return guard;
}

/** @param {typeof SHOPS[0]} shop */
async function growth(shop) {
  /** @param {ReturnType<typeof start>[]} guards @param {string} how */
  const compare = async (guards, how) => {
    const jobs = guards.map((guard) => async () => {
      for (const message of newOrder(shop)) assertFine(await guard.send(message));
    });
    row(`a message after 100,000 calls, ${shop.name}, ${how}`, "after 100", (await race(3, ...jobs)).map((time) => time / 5), 2);
    await Promise.all(guards.map((guard) => guard.close()));
  };
  await compare([await after(shop, EARLY), await after(shop, LATE)], "in memory");

  /** @type {string[]} */
  const files = [];
  for (const calls of [EARLY, LATE]) {
    const name = `${shop.refund}-${calls}.db`;
    await (await after(shop, calls, "--state", `${inMemory}/${name}`)).close();
    copyFileSync(`${inMemory}/${name}`, `${onDisk}/${name}`);
    files.push(`${onDisk}/${name}`);
    rmSync(`${inMemory}/${name}`);
  }
  await compare(files.map((file) => start(shop.model, "--state", file)), "`--state`");

  // No hook reports an approval, so this call is rejected, and its story is told too.
  const event = { hook_event_name: "PreToolUse", session_id: "r", tool_use_id: "h", tool_name: shop.refund };
  const input = JSON.stringify({ ...event, tool_input: { order: `order-${orders - 1}`, amount: 1, cents: 1 } });
  const hooks = files.map((file) => () =>
    assert.match(execFileSync(orcheck, ["guard", shop.model, "--hook", "claude-code", "--state", file], { input }).toString(), /deny/));
  row(`a hook after 100,000 calls, ${shop.name}`, "after 100", await race(3, ...hooks), 2);
}

async function besideCedar() {
  writeFileSync(`${onDisk}/pay.orch`, `service bank { write pay(to: string, amount: int) }
    spec { policy pay { provided fine: amount <= 100 and to like "**@example.com" } }
    safeguard ideal`);
  const staticPolicies = `permit(principal, action == Action::"pay", resource)
    when { context.amount <= 100 && context.to like "*@example.com" };`;
  assert.equal(cedar.preparsePolicySet("pay", { staticPolicies }).type, "success");
  let calls = 0;
  // One in ten is rejected.
  const next = () => ({ to: "someone@example.com", amount: calls++ % 10 === 0 ? 101 : 100 });
  const byCedar = () => {
    const context = next();
    const answer = cedar.statefulIsAuthorized({
      principal: { type: "Agent", id: "a" }, action: { type: "Action", id: "pay" }, resource: { type: "Tool", id: "pay" },
      context, preparsedPolicySetId: "pay", entities: [],
    });
    assert.equal(answer.type === "success" && answer.response.decision, context.amount <= 100 ? "allow" : "deny");
  };
  const guard = start(`${onDisk}/pay.orch`);
  const byGuard = async () => {
    const context = next();
    const { verdict } = await guard.send({ type: "call", id: calls, name: "pay", arguments: context });
    assert.equal(verdict, context.amount <= 100 ? "accept" : "reject");
  };
  row("a stateless verdict, there and back through the pipe", "Cedar in the process", await race(3000, byCedar, byGuard), 1);
  await guard.close();
}

async function besideNoProxy() {
  const server = [process.execPath, own("echo_server.mjs")];
  const proxy = [orcheck, "guard", own("../examples/guard/files.orch")];
  /** @type {Client[]} */
  const clients = [];
  for (const [command, ...args] of [server, [...proxy, "--", ...server], [...proxy, "--state", `${onDisk}/proxy.db`, "--", ...server]]) {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(new StdioClientTransport({ command, args }));
    clients.push(client);
  }
  const jobs = clients.map((client) => async () =>
    assert(!(await client.callTool({ name: "write_file", arguments: { path: "/project/out/a" } })).isError));
  const [bare, proxied, stored] = await race(1000, ...jobs);
  row("an MCP call through the proxy", "without it", [bare, proxied], 2);
  row("the same with `--state`", "without it", [bare, stored], 2);
  await Promise.all(clients.map((client) => client.close()));
}

try {
  console.log("| Work | µs | Against | µs | Ratio | At most |\n|---|---|---|---|---|---|");
  for (const shop of SHOPS) await growth(shop);
  await besideCedar();
  await besideNoProxy();
} finally {
  for (const folder of [onDisk, inMemory]) rmSync(folder, { recursive: true });
}
