import type { Command } from "commander";
import { CoppiceError, type StartAgentOptions, type StartResult, shellWord, start, startAgent } from "../../index.js";
import { wholeNumber } from "../arguments.js";
import { changeDirectory } from "../cd.js";
import { yieldTo } from "../foreground.js";
import { type Line, sayJson, sayPath, styled, tell } from "../output.js";
import type { Session } from "../invocation.js";

function summary({ action, branch, from, commit, setup, baseline }: StartResult): Line[] {
  const at = commit.slice(0, 7);
  const what = {
    created: `Started ${branch} from ${from} (${at}).`,
    attached: `Attached the existing branch ${branch} (${at}).`,
    reused: `${branch} (${at}) already has a worktree.`,
    reset: `${branch} is now at ${from} (${at}).`,
  };
  const lines: Line[] = [what[action]];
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

function report(result: StartResult, session: Session): void {
  const entered = !session.json && changeDirectory(result.path);
  const shown = entered && process.stdout.isTTY;
  tell(...summary(result), styled("bold", `${shown ? "Now in" : "cd"} ${shellWord(result.path)}`));
  if (session.json) sayJson(result);
  else if (!shown) sayPath(result.path);
}

function checkAgentFlags({ agent, model }: Partial<StartAgentOptions>, session: Session): void {
  const hint = 'coppice start --prompt "Fix the login" --agent claude';
  if (model !== undefined && agent === undefined) throw new CoppiceError("usage", "--model goes with --agent.", hint);
  if (agent !== undefined && session.json)
    throw new CoppiceError("usage", "--agent takes over the terminal, so it cannot go with --json.", hint);
}

export function addStart(program: Command, session: Session): void {
  program
    .command("start")
    .summary("make or reuse a worktree, and print its path")
    .description(
      "Get a worktree that is ready to work in, and print its path. Repeating it prints the same path and changes nothing.",
    )
    .argument("[branch]", "made if need be; one that exists, here or on the remote, is taken up")
    .argument("[base]", "where a new branch starts (default: config, else the default branch)")
    .option("--base <ref>", "the same as [base]")
    .option("--prompt <text>", "with no branch given, name one from the text")
    .option("--agent <name>", "then open this agent there, on the prompt")
    .option("--model <model>", "the agent's model")
    .option("--pr <number>", "check out a pull request; a fork's gets no setup and no included files", (text) =>
      wholeNumber(1)(text.replace(/^#/, "")),
    )
    .option("--baseline", "run verify, else the project's usual tests; a failure is a warning")
    .option("--unique", "if the name is taken, take a free one")
    .option("--reset", "reset an existing branch and worktree to the base; restore undoes it")
    .option("--no-fetch", "do not fetch the base first")
    .option("--no-setup", "do not install dependencies or run setup")
    .option("--no-warm", "install afresh, without spare dependencies")
    .action(async (branch: string | undefined, base: string | undefined, flags: Partial<StartAgentOptions>) => {
      checkAgentFlags(flags, session);
      const options = {
        ...flags,
        ...session.options,
        branch,
        base: base ?? flags.base,
        warm: flags.warm ? undefined : false,
      };
      const { agent } = flags;
      if (agent === undefined) return report(await start(options), session);
      const onReady = (result: StartResult): void => {
        report(result, session);
        yieldTo(result.path);
      };
      process.exitCode = await startAgent({ ...options, agent, onReady });
    });
}
