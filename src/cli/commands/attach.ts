import type { Command } from "commander";
import { WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printJson } from "../output.js";

export function addAttach(program: Command, invocation: Invocation): void {
  program
    .command("attach")
    .summary("go to a worktree's agent")
    .description(
      "Go to a worktree's agent. If none is running, resume the last conversation there. Ctrl-b d comes back, and leaves it running.",
    )
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .option("-s, --service <name>", "go to this service's terminal instead")
    .action(async (worktree: string | undefined, { service }: { service?: string }) => {
      const options = { ...invocation.options, worktree };
      const result =
        service === undefined
          ? await (await import("../../commands/sessions/attach.js")).attach(options)
          : await (await import("../../commands/services/attach.js")).attachService({ ...options, service });
      if (invocation.json) printJson(result);
    });
}
