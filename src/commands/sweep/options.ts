import { coppiceCommand } from "../../base/command-line.js";
import { type CommonOptions, warn } from "../../base/events.js";
import { exactDuration, MINUTE } from "../../base/units.js";
import type { WorktreeOutcome } from "../../safety/outcome.js";
import type { Policy } from "../../safety/policy.js";

export interface SweepOptions extends CommonOptions {
  dryRun?: boolean | undefined;
  /** Also preserve clean worktrees whose branch has not landed. */
  conservative?: boolean | undefined;
  /** Include worktrees outside the managed directories. */
  all?: boolean | undefined;
  /** Only this one, wherever it is and however recent. */
  worktree?: string | undefined;
  keepBranches?: boolean | undefined;
  /** Also delete landed branches that have no worktree. */
  mergedBranches?: boolean | undefined;
  /** In milliseconds. Default: 15 minutes. */
  minAge?: number | undefined;
  /** Delete build output from worktrees that are preserved but idle. */
  trim?: boolean | undefined;
  /** The base of branches that remember none. */
  base?: string | undefined;
}

export function sweepPolicy(options: SweepOptions): Policy {
  const named = options.worktree !== undefined;
  return {
    scope: named ? "named" : options.all ? "all" : "managed",
    now: Date.now(),
    minAge: named ? 0 : (options.minAge ?? 15 * MINUTE),
    conservative: options.conservative ?? false,
    branches: options.keepBranches ? "keep" : "landed",
    work: "preserve",
  };
}

export function warnOfUnusedSweepOptions(options: SweepOptions): void {
  const { worktree, minAge, all, mergedBranches, keepBranches } = options;
  if (worktree !== undefined) {
    const unused = (flag: string, why: string): void => warn(options, `${flag} has no effect with --worktree, ${why}.`);
    if (minAge !== undefined) unused("--min-age", "which sweeps that one however recent it is");
    if (all) unused("--all", "which sweeps only that one");
    if (mergedBranches) unused("--merged-branches", "which leaves other branches alone");
  } else if (mergedBranches && keepBranches) warn(options, "--merged-branches deletes nothing with --keep-branches.");
}

/** The gate's hints know nothing of the options. Without them, pasting one would turn a dry run into a real one. */
export function withOptionsInHint(outcome: WorktreeOutcome, options: SweepOptions): WorktreeOutcome {
  const shared = { "--dry-run": options.dryRun, "--keep-branches": options.keepBranches };
  if (outcome.reason === "recent" && outcome.hint) {
    const flags = Object.entries(shared).flatMap(([flag, given]) => (given ? [flag] : []));
    return { ...outcome, hint: [outcome.hint, ...flags].join(" ") };
  }
  if (outcome.reason !== "outside") return outcome;
  const hint = coppiceCommand(["sweep", "--all"], {
    ...shared,
    "--conservative": options.conservative,
    "--merged-branches": options.mergedBranches,
    "--min-age": options.minAge === undefined ? undefined : exactDuration(options.minAge),
    "--base": options.base,
    "--trim": options.trim,
  });
  return { ...outcome, hint };
}
