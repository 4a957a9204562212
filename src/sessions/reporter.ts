// Finds the process whose state a call of `coppice report` tells of. That state counts for as long as the process lives.

import { isAgentProgram } from "../agents/choose.js";
import { CoppiceError } from "../base/errors.js";
import type { ProcessInfo } from "../base/processes.js";
import { lineageOf, processLookup } from "../base/processes.js";
import { programLine } from "../base/programs.js";
import type { HostPlace } from "./place.js";

export type Reporter = Pick<ProcessInfo, "name" | "pid" | "birth">;

/** A process that ends with the report: a shell that was given only that to run, or a package runner. */
const ONLY_REPORTS =
  /^(\S*sh -\w*c .*\breport\b((?!;|&&).)*|(npx|npm exec|pnpm exec|yarn|bunx|timeout|sudo) .*\breport\b.*)$/s;

/** An agent runs a hook through a shell and perhaps a script. One further up has only started the program that reports. */
const HOOK_DEPTH = 3;

const programOf = (info: ProcessInfo): string => programLine(info).split(" ")[0] || info.name;

/**
 * The given process; or else, of those above this one, the worktree's hosted agent, the nearest known agent, or the
 * nearest that outlives the report.
 */
export async function callingAgent(
  { context }: HostPlace,
  given: number | undefined,
  hosted: number | undefined,
): Promise<Reporter> {
  const lineage = lineageOf(given ?? process.ppid, await processLookup(context));
  const found =
    given === undefined
      ? (lineage.find(({ pid }) => pid === hosted) ??
        lineage.slice(0, HOOK_DEPTH).find((info) => isAgentProgram(programOf(info))) ??
        lineage.find((info) => !ONLY_REPORTS.test(programLine(info).trim())))
      : lineage[0];
  if (found) return { name: programOf(found), pid: found.pid, birth: found.birth };
  const message = `There is no process ${given ?? process.ppid} to report on.`;
  throw new CoppiceError("usage", message, "Name the agent's own process with --pid.");
}
