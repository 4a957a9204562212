import type { Command } from "commander";
import type { Session } from "../invocation.js";

export function addMcp(program: Command, session: Session): void {
  program
    .command("mcp")
    .summary("serve coppice to an agent, over MCP")
    .description("Serve list, start, finish, remove, sweep, restore, run and status as MCP tools, on stdin and stdout.")
    .action(async () => {
      // Even a failure must stay off stdout, which is the protocol's.
      session.json = false;
      const { serve } = await import("../../mcp/server.js");
      serve(session.cwd ?? process.cwd(), session.options.signal, ({ message }) =>
        session.show({ type: "warning", message }),
      );
    });
}
