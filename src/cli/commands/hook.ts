import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { textAt } from "../../agents/events.js";
import { toCoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { type HookInput, readHookInput } from "../hook-input.js";
import type { Invocation } from "../invocation.js";
import { printPath, printToStderr, setHintDirectory } from "../output.js";
import { ownCommand } from "../own-command.js";
import { outcomeLines } from "../views/outcomes.js";

type Hook = (input: HookInput, options: CommonOptions) => Promise<void>;

const hooks: Record<string, Hook> = {
  async "pre-tool-use"(input, { cwd }) {
    const { preToolUse } = await import("../pre-tool-use.js");
    await preToolUse(input, cwd);
  },
  async "session-start"(_input, options) {
    const { ruleForSession } = await import("../../integrations/claude/hooks.js");
    const hookSpecificOutput = { hookEventName: "SessionStart", additionalContext: await ruleForSession(options) };
    process.stdout.write(`${JSON.stringify({ hookSpecificOutput })}\n`);
  },
  async "session-end"(_input, options) {
    const { detachSweep } = await import("../../integrations/claude/hooks.js");
    detachSweep([...ownCommand(), "-C", resolve(options.cwd ?? "."), "hook", "session-end", "--detached"], options);
  },
  async "worktree-create"(input, options) {
    const name = textAt(input, "name");
    const { startForClaude } = await import("../../integrations/claude/worktree-create.js");
    if (name) printPath(await startForClaude(name, options));
  },
  async "worktree-remove"(input, options) {
    const path = textAt(input, "worktree_path");
    if (!path) return;
    const { remove } = await import("../../commands/remove.js");
    const result = await remove({ ...options, worktrees: [path] });
    printToStderr(...outcomeLines(result, result.root));
    // Otherwise Claude tells the user that it is gone.
    if (result.worktrees.some(({ action }) => action === "preserved")) process.exitCode = 1;
  },
};

/** A hook must not fail on words that it does not know, since a newer plugin may send them. */
function warnOfUnusedWords(extra: readonly string[], invocation: Invocation): void {
  if (invocation.json)
    invocation.warn("--json has no effect on hook, which answers in the form that Claude Code reads.");
  if (extra.length > 0) invocation.warn(`${extra.join(" ")} has no effect on this hook.`);
}

async function runHook(event: string, invocation: Invocation): Promise<void> {
  const hook = Object.hasOwn(hooks, event) ? hooks[event] : undefined;
  if (!hook) return printToStderr(`Ignoring the event "${event}". The events are: ${Object.keys(hooks).join(", ")}.`);
  try {
    const input = await readHookInput();
    if (!input) return;
    const cwd = textAt(input, "cwd") ?? invocation.cwd;
    if (invocation.cwd && cwd !== invocation.cwd)
      invocation.warn(`-C has no effect, because the hook's input names ${cwd}.`);
    if (invocation.cwd && cwd) setHintDirectory(resolve(cwd));
    await hook(input, { ...invocation.options, interactive: false, cwd });
  } catch (thrown) {
    const error = toCoppiceError(thrown);
    invocation.printError(error);
    // Claude shows why it got no worktree only if the hook fails.
    process.exitCode = event === "worktree-create" && error.exitCode === 1 ? 1 : 0;
  }
}

export function addHook(program: Command, invocation: Invocation): void {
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
    .action(async (event: string | undefined, { detached }: { detached?: boolean }, command: Command) => {
      warnOfUnusedWords(command.args.slice(1), invocation);
      if (!detached) return runHook(event ?? "", invocation);
      const { sweepAfterSession } = await import("../../integrations/claude/hooks.js");
      return sweepAfterSession(invocation.options);
    });
}
