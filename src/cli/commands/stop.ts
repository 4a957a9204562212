import type { Command } from "commander";
import { nameOfWorktree } from "../../base/command-line.js";
import type { Invocation } from "../invocation.js";

export function addStop(program: Command, invocation: Invocation): void {
  program
    .command("stop")
    .summary("end a worktree's agent, and keep the worktree")
    .description(
      "End each worktree's agent and all that it started. The worktree stays, and attach resumes the conversation.",
    )
    .argument("<worktree...>", "paths, branch names or directory names")
    .action(async (worktrees: string[]) => {
      const { stop } = await import("../../commands/sessions/stop.js");
      invocation.result(await stop({ ...invocation.options, worktrees }), (result) =>
        result.worktrees.map(
          (worktree) => `${nameOfWorktree(worktree)}: ${worktree.stopped ? "stopped" : "no session to stop"}`,
        ),
      );
    });
}
