import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { agentRule } from "../index.js";
import { removeTool, restoreTool, sweepTool } from "./cleanup.js";
import { finishTool, listTool, startTool } from "./daily.js";
import { runTool, statusTool } from "./runs.js";
import { Workplace } from "./default-directory.js";

const TOOLS = [listTool, startTool, finishTool, removeTool, sweepTool, restoreTool, runTool, statusTool];

/** Serves until stdin closes or `signal` aborts. Either cancels the calls under way, which stop cleanly. */
export function serve(directory: string, signal: AbortSignal | undefined, onerror: (error: Error) => void): void {
  const workplace = new Workplace(directory);
  const instructions = `${agentRule}\nEach of these commands is a tool here, of the same name.`;
  const connection = serveStdio(
    () => {
      const server = new McpServer({ name: "coppice", version: COPPICE_VERSION }, { instructions });
      for (const register of TOOLS) register(server, workplace);
      return server;
    },
    { onerror },
  );
  signal?.addEventListener("abort", () => connection.close().catch(onerror));
}
