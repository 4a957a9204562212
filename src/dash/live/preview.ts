// What stands beside the list for the selected row: its agent's screen, its task's log, or its diff.

import { toCoppiceError } from "../../base/errors.js";
import { readFrom } from "../../base/files.js";
import { SECOND } from "../../base/units.js";
import type { DiffFile } from "../../commands/review/files.js";
import type { Project } from "../../repo/project.js";
import { ReadableLog } from "../../run/logs/readable.js";
import { screenOf } from "../../sessions/screen.js";
import type { Row } from "../rows.js";

export type PreviewKind = "screen" | "log" | "diff";

export interface PreviewContent {
  text?: string | undefined;
  files?: DiffFile[];
  /** How many review comments wait to be sent. */
  unsent?: number;
  problem?: string;
}

const SCREEN_LINES = 200;
const LOG_BYTES = 32_000;
/** Reading a screen starts tmux, so one that stands still is read less and less often, down to this. */
const LONGEST_REST = 3 * SECOND;

/** The row's own output if it has any, and otherwise its diff. */
export function previewKind({ task, agent }: Row, wantsDiff: boolean): PreviewKind {
  if (wantsDiff) return "diff";
  if (task) return "log";
  return agent?.hosted ? "screen" : "diff";
}

function endOfLog({ worktreesDir }: Project, path: string): string {
  const bytes = readFrom(path, -LOG_BYTES);
  const log = new ReadableLog({ worktreesDir, isCut: bytes.length === LOG_BYTES });
  return (log.read(bytes.toString()) + log.end()).trimEnd();
}

async function read(project: Project, { name, worktree, task }: Row, kind: PreviewKind): Promise<PreviewContent> {
  if (kind === "log") return { text: task?.log ? endOfLog(project, task.log) : "" };
  if (!worktree && task) return { problem: "This task has no worktree here at the moment." };
  const unsent = worktree ? (await import("../../commands/review/comments.js")).commentsIn(worktree.gitDir).length : 0;
  if (kind === "screen" && worktree) return { unsent, text: await screenOf({ ...project, ...worktree }, SCREEN_LINES) };
  const { diff } = await import("../../commands/review/diff.js");
  return {
    unsent,
    files: (await diff({ cwd: project.root, signal: project.context.signal, worktree: worktree?.path ?? name })).files,
  };
}

export class Preview {
  readonly #project: Project;
  readonly #onChange: () => void;
  #last = { subject: "", version: "", content: {} as PreviewContent, readAt: 0, changedAt: 0 };
  #reading = false;

  constructor(project: Project, onChange: () => void) {
    this.#project = project;
    this.#onChange = onChange;
  }

  /** Undefined until it has been read, so that one row is never shown with another's screen. */
  of(row: Row, kind: PreviewKind): PreviewContent | undefined {
    return this.#last.subject === `${kind} ${row.id}` ? this.#last.content : undefined;
  }

  /** `listings` counts the calls of `list`. A diff is costly, so it is read again only after another of those. */
  async refresh(row: Row, kind: PreviewKind, listings: number): Promise<void> {
    const subject = `${kind} ${row.id}`;
    const version = subject + (kind === "diff" ? listings : JSON.stringify(row.agent));
    const last = this.#last;
    const readAt = performance.now();
    const rest = Math.min(LONGEST_REST, Math.max(300, (readAt - last.changedAt) / 4));
    const isDue = version !== last.version || (kind !== "diff" && readAt - last.readAt >= rest);
    if (this.#reading || !isDue) return;
    this.#reading = true;
    const content = await read(this.#project, row, kind).catch((error) => ({ problem: toCoppiceError(error).message }));
    this.#reading = false;
    const isSame = version === last.version && JSON.stringify(content) === JSON.stringify(last.content);
    this.#last = { subject, version, content, readAt, changedAt: isSame ? last.changedAt : readAt };
    this.#onChange();
  }
}
