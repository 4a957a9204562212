import type { Command } from "commander";
import { confineFlags, coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { plural } from "../../base/text.js";
import type { ExecAllOptions, ExecAllResult } from "../../commands/exec-all.js";
import { WORKTREE_HELP, wholeNumber } from "../arguments.js";
import { handTerminalToChild } from "../foreground.js";
import type { Invocation } from "../invocation.js";
import { type Line, printJson, printToStderr, render, styled } from "../output.js";
import { correctedHint } from "../typed-words.js";

interface Flags {
  all?: boolean;
  parallel?: number;
  main: boolean;
  confine?: boolean;
}

/** The text is the program's own, and passes as it is, like that of a plain `exec`. */
const printLabelled: ExecAllOptions["onLine"] = ({ name, stream, text }) =>
  void process[stream].write(`${render(styled("cyan", `[${name}]`), process[stream])} ${text}\n`);

function summary({ worktrees }: ExecAllResult): Line {
  const ran = worktrees.filter(({ status }) => status !== "skipped");
  const failed = ran.filter(({ status }) => status === "failed").map(({ name, code }) => `${name} (exit ${code})`);
  const skipped = ran.length < worktrees.length ? `, and skipped ${worktrees.length - ran.length}` : "";
  const total = `Ran in ${plural(ran.length, "worktree")}${skipped}.`;
  return failed.length > 0 ? [`${total} `, styled("red", "Failed"), ` in ${failed.join(", ")}.`] : total;
}

async function execInAll(command: string[], { parallel, main, confine }: Flags, invocation: Invocation): Promise<void> {
  const { execAll } = await import("../../commands/exec-all.js");
  const onLine = invocation.json ? undefined : printLabelled;
  const result = await execAll({ ...invocation.options, command, parallel, main: main && undefined, confine, onLine });
  if (invocation.json) printJson(result);
  printToStderr(summary(result));
  if (result.worktrees.some(({ status }) => status === "failed")) process.exitCode = 1;
}

async function execInOne(worktree: string, command: string[], flags: Flags, invocation: Invocation): Promise<void> {
  if (invocation.json)
    invocation.warn("--json has no effect on the program's output. Only a failure to start it is printed as JSON.");
  if (flags.parallel !== undefined) invocation.warn("--parallel has no effect without --all.");
  if (!flags.main) invocation.warn("--no-main has no effect without --all.");
  const { execIn } = await import("../../commands/exec.js");
  try {
    const options = { ...invocation.options, worktree, command, confine: flags.confine };
    process.exitCode = await execIn({ ...options, onSpawn: ({ path, kill }) => handTerminalToChild(path, kill) });
  } catch (error) {
    if (!(error instanceof CoppiceError) || error.code !== "missing-program") throw error;
    invocation.fail(error);
    process.exitCode = 127;
  }
}

function bothNamed(worktree: string, command: string[], { parallel, main, confine }: Flags): CoppiceError {
  const all = coppiceCommand(
    ["exec"],
    { "--all": true, "--parallel": parallel, "--no-main": !main, ...confineFlags(confine) },
    command,
  );
  return new CoppiceError("usage", `--all takes no worktree, and was given "${worktree}".`, `Leave it out: ${all}`);
}

function noWorktree({ words }: Invocation): CoppiceError {
  const dashes = words.find(({ role }) => role === "passed-on");
  const hint = correctedHint(words, "For the one you are in", (word) => (word === dashes ? [".", "--"] : undefined));
  return new CoppiceError("usage", "exec needs a worktree before --, or --all.", hint);
}

export function addExec(program: Command, invocation: Invocation): void {
  program
    .command("exec")
    .summary("run a command in a worktree, or in all, with its ports and variables")
    .description(
      "Run a command in a worktree, with COPPICE_PORT and the other variables set, and exit with its code: 127 if there is no such program. With --all, each line of output is labelled, and it exits with 1 if any failed.",
    )
    .usage("[options] <worktree> -- <command...>")
    .argument("[worktree]", `${WORKTREE_HELP}; none with --all`)
    .argument("[command...]", "the program and its arguments, which no shell reads")
    .option("--all", "in every worktree, one after another and with no input")
    .option("--parallel <count>", "with --all: in this many at once", wholeNumber(1))
    .option("--no-main", "with --all: leave out the main checkout")
    .option("--confine", "let it write only to its worktree; with --all, the main checkout is left out")
    .option("--no-confine", "do not, although the config says so or the worktree was started confined")
    .passThroughOptions()
    .action(async (first: string | undefined, words: string[], _flags: unknown, exec: Command) => {
      if (exec.opts<Flags>().all) {
        const namesOne = words[0] === "--" && invocation.words.some(({ role }) => role === "operand");
        if (namesOne) throw bothNamed(first ?? "", words.slice(1), exec.opts<Flags>());
        return execInAll(exec.args, exec.opts<Flags>(), invocation);
      }
      if (first === undefined) return exec.error("missing required argument 'worktree'");
      // With every word after `--`, the program's name has been read as the worktree's.
      const unnamed = invocation.words.some(({ role }) => role === "operand") ? undefined : noWorktree(invocation);
      if (words.length === 0 && unnamed) throw unnamed;
      if (words.length === 0) exec.error("missing required argument 'command'");
      // Parsing stopped at the worktree's name, and flags between it and the program are still ours.
      const { operands: command, unknown } = exec.parseOptions(words);
      if (unknown.length > 0) exec.error(`unknown option '${unknown[0]}'`);
      const flags = exec.opts<Flags>();
      if (flags.all) throw bothNamed(first, command, flags);
      return execInOne(first, command, flags, invocation).catch((error: unknown) => {
        throw unnamed && error instanceof CoppiceError && error.code === "not-a-worktree" ? unnamed : error;
      });
    });
}
