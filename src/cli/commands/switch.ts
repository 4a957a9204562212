import type { Command } from "commander";
import { CoppiceError } from "../../base/errors.js";
import { WORKTREE_HELP } from "../arguments.js";
import { changeDirectory } from "../cd.js";
import type { Invocation } from "../invocation.js";
import { printJson, printPath, printToStderr, styled } from "../output.js";

async function pick(invocation: Invocation): Promise<string> {
  if (!invocation.interactive)
    throw new CoppiceError("usage", "With no terminal, switch needs a worktree's name.", "See them: coppice list");
  const { list } = await import("../../commands/list/list.js");
  const { search } = await import("../prompts.js");
  const { pickerChoices } = await import("../views/list.js");
  const { worktrees } = await list(invocation.options);
  return search(invocation, "Switch to", pickerChoices(worktrees, (process.stderr.columns || 80) - 8));
}

export function addSwitch(program: Command, invocation: Invocation): void {
  program
    .command("switch")
    .summary("change to a worktree's directory")
    .description(
      "Change to a worktree's directory, and export its variables there. That needs the wrapper from shell-init; without it, the path is printed.",
    )
    .argument("[worktree]", `${WORKTREE_HELP} (default: pick one from a list)`)
    .action(async (name: string | undefined) => {
      const { locate } = await import("../../commands/locate.js");
      const found = await locate({ ...invocation.options, worktree: name ?? (await pick(invocation)) });
      if (invocation.json) return printJson(found);
      const changed = changeDirectory(found.path);
      if (!changed || !process.stdout.isTTY) printPath(found.path);
      if (!changed && process.stdout.isTTY)
        printToStderr(styled("dim", "To have your shell go there, set it up once: coppice shell-init --help"));
    });
}
