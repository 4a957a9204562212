// How `list` and `dash` show a pull request.

import { coppiceCommand } from "../../base/command-line.js";
import { plural } from "../../base/text.js";
import { formatDuration, MINUTE } from "../../base/units.js";
import type { ListedPullRequest } from "../../commands/list/entry.js";
import type { ListResult } from "../../commands/list/list.js";
import { type Span, styled } from "../output.js";
import type { Cell } from "./table.js";

/** From this age on, an answer of the forge is shown with its age. */
const OLD = 10 * MINUTE;

const CHECKS: Record<NonNullable<ListedPullRequest["checks"]>["state"], Span[]> = {
  passing: [styled("green", "passing")],
  failing: [styled("red", "failing")],
  pending: [styled("yellow", "pending")],
  none: [],
};

const REVIEWS: Record<ListedPullRequest["review"], Span[]> = {
  approved: [styled("green", "approved")],
  "changes-requested": [styled("red", "changes requested")],
  required: [styled("dim", "needs review")],
  none: [],
};

/** Such as `#12 failing, approved`. */
export function pullRequestCell(request: ListedPullRequest | null | undefined): Cell {
  if (!request) return [];
  const { number, state, draft, checks, review } = request;
  if (state !== "open") return [`#${number} `, styled(state === "merged" ? "green" : "dim", state)];
  const words = [
    ...(checks ? CHECKS[checks.state] : [styled("dim", "outdated")]),
    ...REVIEWS[review],
    ...(draft ? [styled("dim", "draft")] : []),
  ];
  return [`#${number} `, ...(words.length > 0 ? words.flatMap((word) => [", ", word]).slice(1) : ["open"])];
}

/** What its agent could be told, such as `2 failed checks`. Empty if the request is known to need nothing. */
export function feedbackOf(request: ListedPullRequest | null | undefined): string {
  if (request?.state !== "open") return "";
  const failed = request.checks?.failed ? [plural(request.checks.failed, "failed check")] : [];
  return [...failed, ...(request.review === "changes-requested" ? ["a request for changes"] : [])].join(" and ");
}

/** Such as `3h`. Undefined while it is recent. */
export const ageIfOld = (fetchedAt: number): string | undefined =>
  Date.now() - fetchedAt >= OLD ? formatDuration(Date.now() - fetchedAt) : undefined;

/** The lines below the table, each with its next command. */
export function pullRequestNotes({ worktrees, branches }: ListResult): { note: Cell; hint: string }[] {
  const notes = worktrees.flatMap(({ name, agent, pullRequest }) => {
    const feedback = feedbackOf(pullRequest);
    if (!feedback || agent?.state === "working") return [];
    const hint = agent ? `Tell its agent: ${coppiceCommand(["send", name, "--from-pr"])}` : (pullRequest?.url ?? "");
    return { note: [styled("red", "! "), `${name}: #${pullRequest?.number} has ${feedback}.`], hint };
  });
  const times = [...worktrees, ...branches].flatMap(({ pullRequest }) => pullRequest?.fetchedAt ?? []);
  const age = ageIfOld(Math.min(...times));
  const old = {
    note: [styled("yellow", `Pull requests are as of ${age} ago.`)],
    hint: "Refresh: coppice list --fetch",
  };
  return age ? [...notes, old] : notes;
}
