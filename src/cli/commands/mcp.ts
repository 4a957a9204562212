import type { Command } from "commander";
import type { Invocation } from "../invocation.js";

export function addMcp(program: Command, invocation: Invocation): void {
  program
    .command("mcp")
    .summary("serve coppice to an agent, over MCP")
    .description("Serve the commands for worktrees, runs, agents and services as MCP tools, on stdin and stdout.")
    .action(async () => {
      if (invocation.json) invocation.warn("--json has no effect on mcp, whose stdout carries the protocol.");
      if (invocation.verbose) invocation.warn("--verbose has no effect on mcp, which traces nothing.");
      // Even a failure must stay off stdout, which is the protocol's.
      invocation.json = false;
      const { serve } = await import("../../mcp/server.js");
      serve(invocation.cwd ?? process.cwd(), invocation.options.signal, ({ message }) => invocation.warn(message));
    });
}
