import { plural } from "../../base/text.js";
import type { SyncedBranch, SyncResult } from "../../commands/sync/result.js";
import { type Line, pasteable, type Style, shortPath, styled } from "../output.js";
import { resolutionLines } from "./resolution.js";

const STYLES: Record<SyncedBranch["action"], Style> = {
  rebased: "green",
  landed: "green",
  current: "dim",
  skipped: "yellow",
  conflict: "red",
  failed: "red",
};

const WIDTH = 9;

/** `withAgent` is the same command with `--resolve`, if that was not given. */
export function syncLines({ root, branches, undo }: SyncResult, withAgent?: string): Line[] {
  if (branches.length === 0) return ["No worktree to sync."];
  const lines = branches.flatMap(
    ({ action, branch, path, detail, dropped, hint, pushed, pushProblem, resolution }): Line[] => [
      [
        styled(STYLES[action], action.padEnd(WIDTH)),
        styled("bold", branch ?? shortPath(path ?? "", root)),
        `: ${detail}`,
        action === "rebased" && dropped > 0 ? `, without ${plural(dropped, "commit")} that it no longer needs` : "",
        pushed ? "; pushed" : "",
      ],
      ...resolutionLines(resolution, " ".repeat(WIDTH)),
      ...(pushProblem
        ? [
            [" ".repeat(WIDTH), styled("red", "Not pushed: "), pushProblem.message],
            styled("dim", " ".repeat(WIDTH) + pasteable(pushProblem.hint)),
          ]
        : []),
      ...(hint ? [styled("dim", " ".repeat(WIDTH) + pasteable(hint))] : []),
    ],
  );
  if (withAgent && branches.some(({ action }) => action === "conflict"))
    lines.push(styled("dim", pasteable(`To give conflicts to an agent: ${withAgent}`)));
  return undo
    ? [
        ...lines,
        styled(
          "dim",
          pasteable(
            `To undo it${branches.some(({ pushed }) => pushed) ? " here, though not on the remote" : ""}: coppice restore ${undo}`,
          ),
        ),
      ]
    : lines;
}
