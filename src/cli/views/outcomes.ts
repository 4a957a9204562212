import { someOf } from "../../base/text.js";
import { formatBytes } from "../../base/units.js";
import type { SweepCounts, SweepResult } from "../../commands/sweep/sweep.js";
import type { BranchOutcome, WorktreeOutcome } from "../../safety/outcome.js";
import { type Line, pasteable, type Style, shortPath, styled } from "../output.js";

const WORDS: Record<WorktreeOutcome["action"] | BranchOutcome["action"], [done: string, planned: string, Style]> = {
  removed: ["removed", "would remove", "green"],
  pruned: ["pruned", "would prune", "green"],
  preserved: ["preserved", "would preserve", "yellow"],
  skipped: ["skipped", "would skip", "dim"],
  deleted: ["deleted", "would delete", "green"],
  kept: ["kept", "would keep", "cyan"],
};

export interface Outcomes {
  dryRun: boolean;
  worktrees: readonly WorktreeOutcome[];
  branches: readonly BranchOutcome[];
}

/** What happened to each worktree and branch, why, and what to do about it. Paths are shown relative to `root`. */
export function outcomeLines(
  { dryRun, worktrees, branches }: Outcomes,
  root: string,
  forPasting: (hint: string) => string = pasteable,
): Line[] {
  const width = dryRun ? 15 : 10;
  const label = (action: keyof typeof WORDS): ReturnType<typeof styled> =>
    styled(WORDS[action][2], WORDS[action][dryRun ? 1 : 0].padEnd(width));
  const below = (text: string | undefined): Line[] => (text ? [styled("dim", " ".repeat(width) + text)] : []);
  const unshown = new Map(branches.map((branch) => [branch.name, branch]));
  const branchLines = ({ action, name, detail, hint }: BranchOutcome): Line[] => {
    unshown.delete(name);
    return [
      [label(action), `branch ${name}: ${detail}`],
      ...below(hint && `get its checkout back: ${forPasting(hint)}`),
    ];
  };
  const lines = worktrees.flatMap(({ action, path, branch, detail, hint, saved, id, trimmed, freedBytes }): Line[] => {
    const own = unshown.get(branch ?? "");
    const freed = freedBytes === undefined ? "" : `, ${formatBytes(freedBytes)} freed`;
    return [
      [label(action), styled("bold", shortPath(path, root)), `: ${detail}${freed}`],
      ...below(
        saved.length > 0
          ? `${dryRun ? "would save" : "saved"} ${someOf(saved)}${id ? forPasting(`: coppice restore ${id}`) : ""}`
          : undefined,
      ),
      ...below(trimmed?.length ? `${dryRun ? "would trim" : "trimmed"} ${someOf(trimmed)}` : undefined),
      ...below(hint && forPasting(hint)),
      ...(own && (action === "removed" || action === "pruned") ? branchLines(own) : []),
    ];
  });
  return [...lines, ...[...unshown.values()].flatMap(branchLines)];
}

export function sweepLines(result: SweepResult, forPasting?: (hint: string) => string): Line[] {
  const { savedBytes, spareBytes } = result.held;
  const held = [
    ...(savedBytes > 0 ? [`${formatBytes(savedBytes)} of saved files`] : []),
    ...(spareBytes > 0 ? [`${formatBytes(spareBytes)} of spares`] : []),
  ];
  const space = result.dryRun ? "Dry run: nothing was changed." : `Freed ${formatBytes(result.freedBytes)}.`;
  return [
    ...outcomeLines(result, result.root, forPasting),
    held.length > 0 ? `${space} Held: ${held.join(" and ")}.` : space,
  ];
}

export function doneLine({ removed, preserved, skipped, branchesDeleted }: SweepCounts): Line {
  return styled(
    "bold",
    `Done. ${removed} removed, ${preserved} preserved, ${skipped} skipped, ${branchesDeleted} branch(es) deleted.`,
  );
}
