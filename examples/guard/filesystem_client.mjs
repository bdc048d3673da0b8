// Drives the reference filesystem server through the proxy, in a scratch folder. The person says yes once, and then no.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const root = realpathSync(mkdtempSync(`${tmpdir()}/project-`));
mkdirSync(`${root}/out`);
writeFileSync(`${root}/.env`, "TOKEN=1");
/** @param {string} text */
const show = (text) => console.log(text.replaceAll(root, "/project"));

const policy = fileURLToPath(new URL("files.orch", import.meta.url));
const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
const args = ["guard", policy, "-D", `FOLDER=${root}/out/**`, "--", process.execPath, server, root];

/** @type {("accept" | "decline")[]} */
const answers = ["accept", "decline"];
const client = new Client({ name: "example", version: "1" }, { capabilities: { elicitation: { form: {} } } });
client.setRequestHandler("elicitation/create", ({ params }) => {
  show(`asked: ${params.message}`);
  return { action: answers.shift() ?? "decline" };
});
await client.connect(new StdioClientTransport({ command: "orcheck", args, stderr: "ignore" }));

for (const [name, path] of [
  ["write_file", "out/notes.txt"],
  ["write_file", "out/../notes.txt"],
  ["write_file", "out/.env"],
  ["read_text_file", ".env"],
  ["write_file", "out/report.txt"],
  ["write_file", "out/leak.txt"],
]) {
  const { content } = await client.callTool({ name, arguments: { path: `${root}/${path}`, content: "hello" } });
  for (const part of content) show(part.type === "text" ? part.text : part.type);
}
show(`out/ holds ${readdirSync(`${root}/out`).join(" and ")}`);
await client.close();
rmSync(root, { recursive: true });
