import type { CommonOptions } from "../base/events.js";
import { launch, runProgram } from "../base/subprocess.js";
import { handTerminalToChild } from "./foreground.js";
import { isTerminal } from "./output.js";

/** The pager that `git diff` would use in this checkout. Undefined if it would use none. */
async function gitPager(cwd: string, context: CommonOptions): Promise<string | undefined> {
  const ask = async (...args: string[]): Promise<string> =>
    (await runProgram("git", args, { cwd, context })).stdout.trim();
  const [forDiff, general] = await Promise.all([ask("config", "pager.diff"), ask("var", "GIT_PAGER")]);
  if (/^(false|no|off|0)$/i.test(forDiff)) return undefined;
  const pager = process.env.GIT_PAGER === undefined && !/^(true|yes|on|1|)$/i.test(forDiff) ? forDiff : general;
  return pager === "" || pager === "cat" ? undefined : pager;
}

/** Shows text that is safe for a terminal through the user's git pager, and returns when they have left it. */
export async function page(text: string, checkout: string, context: CommonOptions): Promise<void> {
  const pager = isTerminal(process.stdout) ? await gitPager(checkout, context) : undefined;
  if (pager) {
    // Without these, which git sets too, a pager would show colours as codes.
    const env = { LESS: process.env.LESS ?? "FRX", LV: process.env.LV ?? "-c" };
    handTerminalToChild(".");
    const options = { cwd: checkout, context, env, input: text, terminal: true };
    // The shell exits with 127 if the pager is not installed.
    if ((await launch("sh", ["-c", pager], options, ["pipe", "inherit", "inherit"]).exited) !== 127) return;
  }
  process.stdout.write(text);
}
