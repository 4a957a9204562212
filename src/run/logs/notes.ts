// What coppice itself writes in a task's log, between the output of the commands: one line in square brackets.

import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateDirectory } from "../../base/files.js";
import { printable } from "../../base/text.js";
import type { Stage } from "../state/task-state.js";

/** Appends a note on a line of its own, and then `output`. A log that cannot be written must not stop its task. */
export function writeNote(log: string, text: string, output = ""): void {
  try {
    makePrivateDirectory(dirname(log));
    const fd = openSync(log, "a+", 0o600);
    try {
      const last = Buffer.from("\n");
      readSync(fd, last, 0, 1, Math.max(0, fstatSync(fd).size - 1));
      const note = `[${printable(text)}, at ${new Date().toISOString()}]`;
      appendFileSync(fd, `${last.toString() === "\n" ? "" : "\n"}${note}\n${output && `${output}\n`}`);
    } finally {
      closeSync(fd);
    }
  } catch {}
}

/** What the log says when its task reaches this stage. A task that goes straight to the base gets no such note. */
export function stageNote(stage: Stage): string | undefined {
  if (!("reason" in stage) || !stage.reason || stage.status === "unmerged") return undefined;
  if (stage.status === "waiting") return `starting again: ${stage.reason}`;
  return `${stage.status === "backing-off" ? "waiting" : stage.status}: ${stage.reason}`;
}

export interface Note {
  text: string;
  at: Date | undefined;
  /** The output before it on the same line, where that lacked its newline. */
  before: string;
  /** Set if it begins an attempt. */
  attempt?: { role: string; from: string } | undefined;
}

const TIME = /, at (\d{4}-[\d-]{5}T[\d:.]{12}Z)\]$/.source;
const ATTEMPT = new RegExp(`\\[((\\w+), from ([0-9a-f]{7}))${TIME}`);
const TIMED = new RegExp(`^\\[(.*)${TIME}`);
const UNTIMED = /^\[(verify (?:failed|timed out)|on the worker .*|regenerating .*|the log is full: .*)\]$/;

export function readNote(line: string): Note | undefined {
  if (!line.endsWith("]")) return undefined;
  const [whole, head, role = "", from = "", began = ""] = ATTEMPT.exec(line.slice(-100)) ?? [];
  if (whole && head)
    return { text: head, at: new Date(began), before: line.slice(0, -whole.length), attempt: { role, from } };
  const [, text, at] = TIMED.exec(line) ?? UNTIMED.exec(line) ?? [];
  return text === undefined ? undefined : { text, at: at ? new Date(at) : undefined, before: "" };
}
