// The least that an MCP server does for a call, so that the proxy's share of a round trip is as large as it gets.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "echo", version: "1" });
  server.registerTool("write_file", { inputSchema: z.object({ path: z.string() }) }, ({ path }) => ({
    content: [{ type: "text", text: path }],
  }));
  return server;
});
