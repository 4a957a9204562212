import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { BIN } from "./sandbox.js";

/** The SDK's client, which checks each result against the tool's schema. */
export async function connected(box, cwd = box.root) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env: box.env }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name, args = {}, options = {}) => {
    const { isError, structuredContent, content } = await client.callTool({ name, arguments: args }, options);
    return { isError, text: content[0].text, ...structuredContent };
  };
  return { tools, call };
}
