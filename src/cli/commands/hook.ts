import { resolve } from "node:path";
import { type Command, Option } from "commander";
import {
  type CommonOptions,
  detachSweep,
  remove,
  ruleForSession,
  startForClaude,
  sweepAfterSession,
  toCoppiceError,
} from "../../index.js";
import { type HookInput, readHookInput, textField } from "../hook-input.js";
import { sayPath, tell } from "../output.js";
import { preToolUse } from "../pre-tool-use.js";
import { ownCommand } from "../own-command.js";
import type { Session } from "../invocation.js";
import { outcomeLines } from "../views/outcomes.js";

type Hook = (input: HookInput, options: CommonOptions) => Promise<void> | void;

const hooks: Record<string, Hook> = {
  "pre-tool-use": (input, { cwd }) => preToolUse(input, cwd),
  async "session-start"(_input, options) {
    const hookSpecificOutput = { hookEventName: "SessionStart", additionalContext: await ruleForSession(options) };
    process.stdout.write(`${JSON.stringify({ hookSpecificOutput })}\n`);
  },
  "session-end"(_input, options) {
    detachSweep([...ownCommand(), "-C", resolve(options.cwd ?? "."), "hook", "session-end", "--detached"], options);
  },
  async "worktree-create"(input, options) {
    const name = textField(input, "name");
    if (name) sayPath(await startForClaude(name, options));
  },
  async "worktree-remove"(input, options) {
    const path = textField(input, "worktree_path");
    if (!path) return;
    const result = await remove({ ...options, worktrees: [path] });
    tell(...outcomeLines(result, result.root));
    // Otherwise Claude tells the user that it is gone.
    if (result.worktrees.some(({ action }) => action === "preserved")) process.exitCode = 1;
  },
};

async function runHook(event: string, session: Session): Promise<void> {
  const hook = Object.hasOwn(hooks, event) ? hooks[event] : undefined;
  if (!hook) return tell(`Ignoring the event "${event}". The events are: ${Object.keys(hooks).join(", ")}.`);
  try {
    const input = await readHookInput();
    if (input)
      await hook(input, { ...session.options, interactive: false, cwd: textField(input, "cwd") ?? session.cwd });
  } catch (thrown) {
    const error = toCoppiceError(thrown);
    session.complain(error);
    // Claude shows why it got no worktree only if the hook fails.
    process.exitCode = event === "worktree-create" && error.exitCode === 1 ? 1 : 0;
  }
}

export function addHook(program: Command, session: Session): void {
  program
    .command("hook")
    .summary("answer a Claude Code hook")
    .description(
      "Answer a Claude Code hook, whose JSON is on stdin. Bad input is ignored, and the exit code is 2 only to deny a command.",
    )
    .argument("[event]", Object.keys(hooks).join(", "))
    .addOption(new Option("--detached", "be the sweep that session-end leaves behind").hideHelp())
    .allowUnknownOption()
    .allowExcessArguments()
    .action((event: string | undefined, { detached }: { detached?: boolean }) =>
      detached ? sweepAfterSession(session.options) : runHook(event ?? "", session),
    );
}
