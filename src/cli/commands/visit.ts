import type { Command } from "commander";
import { CoppiceError, editorNames, execIn, list, locate, open } from "../../index.js";
import { changeDirectory } from "../cd.js";
import { yieldTo } from "../foreground.js";
import { sayJson, sayPath, styled, tell } from "../output.js";
import type { Session } from "../invocation.js";

const NAMED = "a path, a branch name or a directory name";

async function pick(session: Session): Promise<string> {
  if (!session.interactive)
    throw new CoppiceError("usage", "With no terminal, switch needs a worktree's name.", "See them: coppice list");
  const [{ worktrees }, { search }, { pickerChoices }] = await Promise.all([
    list(session.options),
    import("../prompts.js"),
    import("../views/list.js"),
  ]);
  return search(session, "Switch to", pickerChoices(worktrees, (process.stderr.columns || 80) - 8));
}

export function addSwitch(program: Command, session: Session): void {
  program
    .command("switch")
    .summary("change to a worktree's directory")
    .description(
      "Change to a worktree's directory. That needs the wrapper from shell-init; without it, the path is printed.",
    )
    .argument("[worktree]", `${NAMED} (default: pick one from a list)`)
    .action(async (name: string | undefined) => {
      const found = await locate({ ...session.options, worktree: name ?? (await pick(session)) });
      if (session.json) return sayJson(found);
      const changed = changeDirectory(found.path);
      if (!changed || !process.stdout.isTTY) sayPath(found.path);
      if (!changed && process.stdout.isTTY)
        tell(styled("dim", "To have your shell go there, set it up once: coppice shell-init --help"));
    });
}

export function addOpen(program: Command, session: Session): void {
  program
    .command("open")
    .summary("open a worktree in an editor or a tmux window")
    .description("Open a worktree in an editor or a tmux window.")
    .argument("[worktree]", `${NAMED} (default: the one you are in)`)
    .option(
      "-w, --with <editor>",
      `${editorNames.join(", ")}, or any command (default: config, $VISUAL, the first installed, $EDITOR)`,
    )
    .action(async (worktree: string | undefined, flags: { with?: string }) => {
      const result = await open({ ...session.options, worktree, editor: flags.with });
      session.result(result, ({ path, editor }) => [`Opened ${path} with ${editor}.`]);
    });
}

export function addExec(program: Command, session: Session): void {
  program
    .command("exec")
    .summary("run a command in a worktree, with its ports and variables")
    .description(
      "Run a command in a worktree, with COPPICE_PORT and the other variables set, and exit with its code: 127 if there is no such program.",
    )
    .usage("[options] <worktree> -- <command...>")
    .argument("<worktree>", NAMED)
    .argument("<command...>", "the program and its arguments, which no shell reads")
    .passThroughOptions()
    .action(async (worktree: string, words: string[], _flags: unknown, exec: Command) => {
      // Parsing stopped at the worktree's name, and flags between it and the program are still ours.
      const { operands: command, unknown } = exec.parseOptions(words);
      if (unknown.length > 0) exec.error(`unknown option '${unknown[0]}'`);
      try {
        const options = { ...session.options, worktree, command };
        process.exitCode = await execIn({ ...options, onSpawn: ({ path, kill }) => yieldTo(path, kill) });
      } catch (error) {
        if (!(error instanceof CoppiceError) || error.code !== "missing-program") throw error;
        session.fail(error);
        process.exitCode = 127;
      }
    });
}
