import { plural, someOf } from "../../base/text.js";
import type { Line } from "../../cli/output.js";
import { styled } from "../../cli/output.js";
import { ageIfOld, feedbackOf, pullRequestCell } from "../../cli/views/pull-requests.js";
import { outputLines, serviceLine } from "../../cli/views/services.js";
import type { Cell } from "../../cli/views/table.js";
import { widthOf } from "../../cli/views/table.js";
import { isWorktree } from "../../commands/list/entry.js";
import type { PreviewContent } from "../live/preview.js";
import type { Row } from "../rows.js";
import { diffPreviewLines } from "./diff.js";
import { questionLines } from "./list.js";
import type { Size } from "./text.js";
import { expandTabs, wrap } from "./text.js";

export function conflictLines({ listed }: Row): Line[] {
  const lines = (listed?.conflicts ?? []).map(
    (conflict): Line => [styled("red", `✗ conflicts with ${conflict.with}`), ` in ${someOf(conflict.files)}`],
  );
  const unknown = listed?.conflictsUnknown;
  return unknown ? [...lines, styled("yellow", `? Not all merges were tried: ${unknown}`)] : lines;
}

function pullRequestLines({ listed, agent }: Row): Line[] {
  const request = listed?.pullRequest;
  if (!request) return [];
  const [age, feedback] = [ageIfOld(request.fetchedAt), feedbackOf(request)];
  return [
    [...pullRequestCell(request), styled("yellow", age ? ` (${age} ago)` : ""), styled("dim", ` ${request.url}`)],
    ...(feedback && agent ? [styled("red", `It has ${feedback}. Press p to tell the agent.`)] : []),
  ];
}

/** What the user must know of a row, and its line in the list has no room for. */
function factLines(row: Row, listWidth: number, unsent = 0): Line[] {
  const { agent, task, listed } = row;
  const setup = listed && isWorktree(listed) && listed.setupProblem?.state !== "pending" ? listed.setupProblem : null;
  const isCut = questionLines(row).some((line) => widthOf(line) > listWidth);
  const showsMessage = agent?.state === "waiting" ? isCut : agent?.state === "exited" || agent?.hosted === false;
  return [
    ...(task ? [styled("bold", task.title)] : []),
    ...(showsMessage && agent?.message ? [styled("yellow", agent.message)] : []),
    ...(agent?.approval ? [styled("dim", "A dialog is open. Attach to answer it.")] : []),
    ...conflictLines(row),
    ...(row.services ?? []).flatMap((service) => [serviceLine(service), ...outputLines(service, 3)]),
    ...(listed?.stackProblem ? [styled("red", `! ${listed.stackProblem.message}`), listed.stackProblem.hint] : []),
    ...(listed && !isWorktree(listed) ? [styled("dim", `It has no worktree. Next: ${listed.hint}`)] : []),
    ...pullRequestLines(row),
    ...(unsent > 0 ? [styled("yellow", `┃ ${plural(unsent, "unsent comment")}`)] : []),
    ...(setup ? [styled("yellow", `! ${setup.reason}`)] : []),
  ];
}

/** An agent draws its rules and boxes as wide as its own pane. Shortening them keeps them from wrapping here. */
function narrowed(line: string, columns: number): string {
  let excess = widthOf([line]) - columns;
  return line.replace(/(?<=\S)([ \u2500-\u259f])\1{3,}/g, (run) => {
    const cut = Math.max(0, Math.min(excess, run.length - 1));
    excess -= cut;
    return run.slice(cut);
  });
}

/** A line that is empty but for the sides of a box. Of several in a row one is shown, so that more words fit. */
const isSpacing = (line: string): boolean => /^[\s│┃]*$/.test(line);

function endOf(text: string, { width, height }: Size): Cell[] {
  const lines = text.split("\n").filter((line, at, all) => !(isSpacing(line) && isSpacing(all[at - 1] ?? "")));
  const last = lines.slice(-height).map((line) => expandTabs(line.slice(-width * height)));
  return last.flatMap((line) => wrap(narrowed(line, width), width)).slice(-height);
}

export function detailLines(
  row: Row,
  content: PreviewContent | undefined,
  { width, height }: Size,
  listWidth: number,
): Cell[] {
  const facts = factLines(row, listWidth, content?.unsent)
    .flatMap((line) => wrap(line, width))
    .slice(0, Math.floor(height / 2) - 1);
  const head = facts.length > 0 ? [...facts, [styled("dim", "─".repeat(width))]] : [];
  const room = { width, height: Math.max(1, height - head.length) };
  if (content?.problem) return [...head, ...wrap(styled("dim", content.problem), width)];
  return [...head, ...(content?.files ? diffPreviewLines(content.files, room) : endOf(content?.text ?? "", room))];
}
