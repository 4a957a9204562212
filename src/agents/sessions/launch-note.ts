// Notes where and when an agent was launched, so that its records can be told from those of other launches. The note also
// names the home that holds those records, which a later command with another environment could not work out.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText, statOf } from "../../base/files.js";
import type { InteractiveLaunch } from "../interactive.js";

export interface NotedLaunch {
  cwd: string;
  home: string;
  /** In milliseconds since the epoch. */
  at: number;
}

const noteIn = (directory: string, name: "cwd" | "home"): string => join(directory, name);

export function noteLaunch({ directory, cwd }: InteractiveLaunch, home: string): void {
  writeFileSync(noteIn(directory, "home"), home);
  writeFileSync(noteIn(directory, "cwd"), cwd);
}

export function notedLaunch(directory: string): NotedLaunch | undefined {
  const [cwd, home] = [readText(noteIn(directory, "cwd")), readText(noteIn(directory, "home"))];
  const stat = statOf(noteIn(directory, "cwd"));
  return cwd && home && stat ? { cwd, home, at: stat.mtimeMs } : undefined;
}

/**
 * The time at which a turn ended, if that was after the launch. The last turn of a resumed conversation must not pass
 * for the answer to this launch's prompt.
 */
export function turnSince(launch: NotedLaunch | undefined, endedAt: string | undefined): string | undefined {
  return Date.parse(endedAt ?? "") >= (launch?.at ?? 0) ? endedAt : undefined;
}
