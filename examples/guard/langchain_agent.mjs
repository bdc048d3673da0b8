// A LangChain agent whose scripted model refunds before it looks, and then tries to refund twice at once.
import { fileURLToPath } from "node:url";
import { createAgent, FakeToolCallingModel, tool, ToolMessage } from "langchain";
import { z } from "zod";
import { startGuard } from "./guard_middleware.mjs";

const lookup = tool(() => JSON.stringify({ status: "open" }), { name: "lookup", schema: z.object({ order: z.string() }) });
const refund = tool(({ order, cents }) => `refunded ${cents} for ${order}`, {
  name: "refund",
  schema: z.object({ order: z.string(), cents: z.number() }),
});

/** @param {string} id */
const refunding = (id) => ({ id, name: "refund", args: { order: "A1", cents: 1999 } });
const model = new FakeToolCallingModel({
  toolCalls: [[refunding("1")], [{ id: "2", name: "lookup", args: { order: "A1" } }], [refunding("3"), refunding("4")], []],
});

const guard = startGuard([fileURLToPath(new URL("shop.orch", import.meta.url))], async () => true);
const agent = createAgent({ model, tools: [lookup, refund], middleware: [guard.middleware] });
const { messages } = await agent.invoke({ messages: "Please refund A1." }, { configurable: { thread_id: "chat-1" } });
for (const message of messages.filter(ToolMessage.isInstance)) console.log(`${message.tool_call_id}: ${message.content}`);
guard.close();
