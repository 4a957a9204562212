import type { Command } from "commander";
import { WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printJson, printToStdout } from "../output.js";

/** One word that sh, zsh and fish all read alike. Fish takes a backslash in single quotes for an escape, so none is in them. */
function quoted(value: string): string {
  if (/^[\w@+:,./-]+$/.test(value)) return value;
  return value.replace(/(['\\])|[^'\\]+/g, (text, special) => (special ? `\\${text}` : `'${text}'`)) || "''";
}

export function addEnv(program: Command, invocation: Invocation): void {
  program
    .command("env")
    .summary("print a worktree's variables")
    .description(
      `Print a worktree's variables, those of [env] and coppice's own, as export lines. To load them: eval "$(coppice env)", or in fish: coppice env | source`,
    )
    .argument("[worktree]", `${WORKTREE_HELP} (default: the one you are in)`)
    .action(async (worktree: string | undefined) => {
      const { worktreeEnv } = await import("../../commands/env.js");
      const result = await worktreeEnv({ ...invocation.options, worktree });
      if (invocation.json) return printJson(result);
      const lines = Object.entries(result.env).map(([name, value]) => `export ${name}=${quoted(value)}`);
      // A shell must get each value exactly. Only on a terminal are its control characters dropped.
      if (process.stdout.isTTY) printToStdout(lines);
      else process.stdout.write(lines.map((line) => `${line}\n`).join(""));
    });
}
