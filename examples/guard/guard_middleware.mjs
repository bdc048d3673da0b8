// A LangChain middleware that puts every tool call to `orcheck guard`. If the guard ends, every call throws.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { createMiddleware, ToolMessage } from "langchain";

/**
 * @param {string[]} flags The model, and any flags of `orcheck guard`.
 * @param {(question: string) => Promise<boolean>} ask
 */
export function startGuard(flags, ask) {
  const guard = spawn("orcheck", ["guard", ...flags], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: guard.stdout })[Symbol.asyncIterator]();
  /** @param {object} message */
  const send = async (message) => {
    guard.stdin.write(JSON.stringify(message) + "\n");
    return JSON.parse((await answers.next()).value);
  };
  const middleware = createMiddleware({
    name: "orcheck",
    wrapToolCall: async (request, runTool) => {
      const { id = "", name, args } = request.toolCall;
      const call = { run: request.runtime.configurable?.thread_id, id };
      let answer = await send({ type: "call", ...call, name, arguments: args });
      if (answer.verdict === "ask") answer = await send({ type: "answer", ...call, approved: await ask(answer.message) });
      if (answer.verdict !== "accept") return new ToolMessage({ tool_call_id: id, content: answer.message, status: "error" });
      const result = await runTool(request);
      const told = ToolMessage.isInstance(result) ? { result: result.content, error: result.status === "error" } : {};
      await send({ type: "result", ...call, ...told });
      return result;
    },
  });
  return { middleware, send, close: () => guard.stdin.end() };
}
