import type { Command } from "commander";
import { editorNames } from "../../commands/editors.js";
import { WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";

export function addOpen(program: Command, invocation: Invocation): void {
  program
    .command("open")
    .summary("open a worktree in an editor or a tmux window")
    .description("Open a worktree in an editor or a tmux window.")
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .option(
      "-w, --with <editor>",
      `${editorNames.join(", ")}, or any command (default: config, $VISUAL, the first installed, $EDITOR)`,
    )
    .action(async (worktree: string | undefined, flags: { with?: string }) => {
      const { open } = await import("../../commands/open.js");
      const result = await open({ ...invocation.options, worktree, editor: flags.with });
      invocation.result(result, ({ path, editor }) => [`Opened ${path} with ${editor}.`]);
    });
}
