import type { Command } from "commander";
import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { shellWord, someOf } from "../../base/text.js";
import type { StartAgentOptions } from "../../commands/start/agent.js";
import type { StartSessionResult } from "../../commands/start/session.js";
import type { StartResult } from "../../commands/start/start.js";
import type { RequestName } from "../../forge/request-name.js";
import { extraOperandsHint, splitOperands } from "../agent-flags.js";
import { requestName } from "../arguments.js";
import { changeDirectory } from "../cd.js";
import { handTerminalToChild } from "../foreground.js";
import type { Invocation } from "../invocation.js";
import { type Line, pasteable, printJson, printPath, printToStderr, styled } from "../output.js";

function summary({ action, branch, from, commit, setup, baseline, carried }: StartResult): Line[] {
  const at = commit.slice(0, 7);
  const what = {
    created: `Started ${branch} from ${from} (${at}).`,
    attached: `Attached the existing branch ${branch} (${at}).`,
    reused: `${branch} (${at}) already has a worktree.`,
    reset: `${branch} is now at ${from} (${at}).`,
  };
  const lines: Line[] = [what[action]];
  if (carried)
    lines.push(["Carried ", someOf(carried.files), pasteable(`. To undo that: coppice restore ${carried.id}`)]);
  if (setup?.status === "failed") lines.push(["Setup ", styled("red", "failed"), `: see ${setup.log}`]);
  else if (setup?.status === "ok") {
    const how = [setup.warm && "warm dependencies", ...setup.commands].filter(Boolean).join(", ");
    lines.push(["Setup ", styled("green", "done"), `: ${how}`]);
  }
  if (baseline?.status === "passed") lines.push(["Tests ", styled("green", "passed"), `: ${baseline.command}`]);
  else if (baseline?.status === "failed") lines.push(["Tests ", styled("red", "failed"), `: see ${baseline.log}`]);
  else if (baseline) lines.push(`Tests not run: ${baseline.reason}.`);
  return lines;
}

function report(result: StartResult, invocation: Invocation): void {
  const entered = !invocation.json && changeDirectory(result.path);
  const shown = entered && process.stdout.isTTY;
  printToStderr(...summary(result), styled("bold", `${shown ? "Now in" : "cd"} ${shellWord(result.path)}`));
  if (invocation.json) printJson(result);
  else if (!shown) printPath(result.path);
}

type Flags = Omit<Partial<StartAgentOptions>, "pr"> & { detach?: boolean; pr?: RequestName };

const opensAgent = ({ agent, agentCommand, detach }: Flags): boolean =>
  detach === true || agent !== undefined || agentCommand !== undefined;

const namesSeveral = ({ agent, agentCommand }: Flags): boolean =>
  agentCommand === undefined && agent?.includes(",") === true;

function checkAttemptFlags({ detach, pr, reset }: Flags, invocation: Invocation): void {
  if (!detach) {
    const hint = invocation.correctedHint("Add -d", ({ role, option, text }) =>
      role === "flag" && option?.long === "--agent" ? ["-d", text] : undefined,
    );
    throw new CoppiceError("usage", "Several agents cannot share the terminal.", hint);
  }
  const stray = pr !== undefined ? "--pr" : reset && "--reset";
  if (stray)
    throw new CoppiceError("usage", `${stray} does not go with several agents.`, invocation.hintWithout(stray));
}

function checkAgentFlags(flags: Flags, invocation: Invocation): void {
  if (namesSeveral(flags)) checkAttemptFlags(flags, invocation);
  const needsAgent = flags.model !== undefined ? "--model" : flags.bypassPermissions && "--bypass-permissions";
  if (needsAgent && !opensAgent(flags)) {
    const hint = invocation.hintWithout(needsAgent, "Add --agent with an agent's name, or leave it out");
    throw new CoppiceError("usage", `${needsAgent} goes with --agent.`, hint);
  }
  if (opensAgent(flags) && !flags.detach && invocation.json) {
    const message = "--agent takes over the terminal, so it cannot go with --json.";
    throw new CoppiceError("usage", message, invocation.hintWithout("--json", "Add -d, or leave that out"));
  }
}

function readOptions(flags: Flags, command: Command, invocation: Invocation): StartAgentOptions {
  const { own, agentArgs } = opensAgent(flags)
    ? splitOperands(command.args)
    : { own: command.args, agentArgs: undefined };
  const [branch, base, extra] = own;
  if (extra !== undefined) {
    const message = `start takes a branch and a base, and was also given "${extra}".`;
    throw new CoppiceError("usage", message, extraOperandsHint(invocation, 2));
  }
  if (base !== undefined && flags.base !== undefined && base !== flags.base)
    invocation.warn(`--base ${flags.base} has no effect, because the argument ${base} names the base.`);
  const warm = flags.warm ? undefined : false;
  const request = { pr: flags.pr?.number, prRepository: flags.pr?.repository };
  return { ...flags, ...invocation.options, ...request, branch, base: base ?? flags.base, warm, agentArgs };
}

function sessionLine({ agent, branch, opened }: StartSessionResult): Line {
  const what = `${agent?.name} ${opened ? "is open" : "was open already"}`;
  return pasteable(`${what}. Go to it: ${coppiceCommand(["attach", branch])}`);
}

async function startDetached(options: StartAgentOptions, invocation: Invocation): Promise<void> {
  const { startSession } = await import("../../commands/start/session.js");
  const result = await startSession(options);
  printToStderr(...summary(result), sessionLine(result));
  if (invocation.json) printJson(result);
  else printPath(result.path);
}

async function startSeveral(options: StartAgentOptions, invocation: Invocation): Promise<void> {
  const { startAttempts } = await import("../../commands/start/attempts.js");
  const agents = (options.agent ?? "").split(",").filter((name) => name.trim() !== "");
  const result = await startAttempts({ ...options, agents });
  for (const attempt of result.attempts) printToStderr(...summary(attempt), sessionLine(attempt));
  printToStderr(pasteable(`To see how they do: ${coppiceCommand(["compare", result.name])}`));
  if (invocation.json) printJson(result);
  else for (const { path } of result.attempts) printPath(path);
}

export function addStart(program: Command, invocation: Invocation): void {
  program
    .command("start")
    .summary("make or reuse a worktree, and print its path")
    .description(
      "Get a worktree that is ready to work in, and print its path. Repeating it prints the same path, and runs setup again only if that failed or is outdated.",
    )
    .argument("[branch]", "made if need be; one that exists, here or on the remote, is taken up")
    .argument("[base]", "where a new branch starts (default: config, else the default branch)")
    .option("--base <ref>", "the same as [base]")
    .option("--prompt <text>", "the agent's first message; with no branch given, it names one")
    .option("--agent <name>", "then open this agent there, on the prompt; with -d, a,b,c makes one attempt for each")
    .option("--agent-command <cmd>", "any program as the agent: run by sh -c, with the prompt in $COPPICE_PROMPT")
    .option("-d, --detach", "open the agent in tmux, and return (default agent: config, else the first installed)")
    .option("--model <model>", "the agent's model")
    .option("--bypass-permissions", "turn off the agent's permission checks and sandbox")
    .option("--confine", "let the agent, setup and verify write only to this worktree, for good")
    .option("--no-confine", "do not, although the config says so")
    .option("--pr <number|url>", "check out a pull request; a fork's gets no setup and no included files", requestName)
    .option("--baseline", "run verify, else the project's usual tests; a failure is a warning")
    .option("--unique", "if the name is taken, take a free one")
    .option("--reset", "reset an existing branch and worktree to the base; restore undoes it")
    .option("--carry", "move the uncommitted work of the checkout you are in there; restore undoes it")
    .option("--no-fetch", "do not fetch the base first")
    .option("--no-setup", "do not install dependencies or run setup")
    .option("--no-warm", "check out and install afresh, without spares")
    .usage("[options] [branch] [base] [-- agent arguments...]")
    .allowExcessArguments()
    .action(async (_branch: unknown, _base: unknown, flags: Flags, command: Command) => {
      checkAgentFlags(flags, invocation);
      const options = readOptions(flags, command, invocation);
      if (namesSeveral(flags)) return startSeveral(options, invocation);
      if (flags.detach) return startDetached(options, invocation);
      if (!opensAgent(flags)) {
        const { start } = await import("../../commands/start/start.js");
        return report(await start(options), invocation);
      }
      const { startAgent } = await import("../../commands/start/agent.js");
      const onReady = (result: StartResult): void => {
        report(result, invocation);
        handTerminalToChild(result.path);
      };
      process.exitCode = await startAgent({
        ...options,
        onReady,
        onSpawn: ({ path, kill }) => handTerminalToChild(path, kill),
      });
    });
}
