import type { Command } from "commander";
import { type StartOptions, type StartResult, shellWord, start } from "../../index.js";
import { type Line, sayJson, sayPath, styled, tell } from "../output.js";
import type { Session } from "../session.js";

function summary({ action, branch, from, commit, setup, path }: StartResult): Line[] {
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
  return [...lines, styled("bold", `cd ${shellWord(path)}`)];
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
    .option("--unique", "if the name is taken, take a free one")
    .option("--reset", "reset an existing branch and worktree to the base; restore undoes it")
    .option("--no-fetch", "do not fetch the base first")
    .option("--no-setup", "do not install dependencies or run setup")
    .option("--no-warm", "install afresh, without spare dependencies")
    .action(async (branch: string | undefined, base: string | undefined, flags: StartOptions) => {
      const result = await start({
        ...flags,
        ...session.options,
        branch,
        base: base ?? flags.base,
        warm: flags.warm ? undefined : false,
      });
      tell(...summary(result));
      if (session.json) sayJson(result);
      else sayPath(result.path);
    });
}
