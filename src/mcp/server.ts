import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { agentRule } from "../integrations/rule.js";
import { removeTool, restoreTool, sweepTool } from "./cleanup.js";
import { finishTool, listTool, startTool } from "./daily.js";
import { DefaultDirectory } from "./default-directory.js";
import { compareTool, diffTool } from "./review.js";
import { retryTool, runTool, statusTool } from "./runs.js";
import { downTool, envTool, logsTool, upTool } from "./services.js";
import { peekTool, reportTool, sendTool, stopTool, waitTool } from "./sessions.js";
import { syncTool } from "./sync.js";

const TOOLS = [
  listTool,
  startTool,
  diffTool,
  compareTool,
  syncTool,
  finishTool,
  removeTool,
  sweepTool,
  restoreTool,
  runTool,
  statusTool,
  retryTool,
  sendTool,
  waitTool,
  peekTool,
  stopTool,
  reportTool,
  envTool,
  upTool,
  downTool,
  logsTool,
];

/** Serves until stdin closes or `signal` aborts. Either cancels the calls under way, which stop cleanly. */
export function serve(directory: string, signal: AbortSignal | undefined, onerror: (error: Error) => void): void {
  const defaultDirectory = new DefaultDirectory(directory);
  const instructions = `${agentRule}\nEach of these commands is a tool here, of the same name.`;
  const connection = serveStdio(
    () => {
      const server = new McpServer({ name: "coppice", version: COPPICE_VERSION }, { instructions });
      for (const register of TOOLS) register(server, defaultDirectory);
      return server;
    },
    { onerror },
  );
  signal?.addEventListener("abort", () => connection.close().catch(onerror));
}
