// Turns a message into what must be written to a terminal for its program to read it as one message, and as text.

import { stripVTControlCharacters } from "node:util";
import type { Context } from "../base/events.js";
import { processTable } from "../base/processes.js";
import { runProgramOrThrow } from "../base/subprocess.js";
import type { LiveSession } from "./status.js";
import { paneFacts } from "./tmux.js";

export interface Terminal {
  /** The kernel gathers whole lines for the program, as for a shell's `read`. */
  takesLines: boolean;
  /** The program has asked for pastes to be marked. */
  takesPastes: boolean;
  /** The interactive shell that has taken the terminal, if one has. */
  shell?: string | undefined;
}

const SHELLS = /^-?(a|ba|c|da|fi|k|mk|tc|z)?sh$|^(nu|pwsh)$/;

/** The kernel drops the rest of a line after 1,024 bytes on macOS. Ctrl-D hands over a part without ending the line. */
const PART_OF_LONG_LINE = /[^\n]{250}(?=[^\n])/gu;

/** At Ctrl-U the kernel drops an unfinished line: the user's draft, or what a killed `send` has left. */
const ERASE_LINE = "\x15";

/** An interactive shell below the agent that is running a command. It leads a process group, and gives the command another. */
async function busyShell(agent: number, context: Context): Promise<string | undefined> {
  const table = await processTable(context);
  const family = table.filter(({ pid }) => pid === agent);
  // A process with a session of its own has left this terminal.
  for (const { pid } of family) family.push(...table.filter((info) => info.parent === pid && !info.leadsSession));
  const leaders = family.filter(({ pid, group }) => pid === group);
  return leaders.find(({ pid, name }) => SHELLS.test(name) && leaders.some(({ parent }) => parent === pid))?.name;
}

export async function terminalOf(session: LiveSession, context: Context): Promise<Terminal> {
  const { pane, status, takesPastes = false } = session;
  // The host leads the pane's foreground group. Only a program with job control, such as a shell, takes that over.
  const [tty = "", leader = ""] = await paneFacts(pane.socket, pane.id, ["pane_tty", "pane_current_command"], context);
  const modes = await runProgramOrThrow("sh", ["-c", 'stty -a <"$1"', "sh", tty], { cwd: "/", context });
  const takesLines = /\sicanon\b/.test(modes);
  if (SHELLS.test(leader)) return { takesLines, takesPastes, shell: leader };
  // A line that the shell's command leaves unread goes to the shell once that command ends.
  return { takesLines, takesPastes, shell: takesLines ? await busyShell(status.pid, context) : undefined };
}

/** A message without the control characters that would act as keys or end a paste. Lines and tabs stay. */
export function plainText(text: string): string {
  const lines = stripVTControlCharacters(text).replace(/\r\n?/g, "\n");
  return lines
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/^\n+/, "")
    .trimEnd();
}

export function keystrokes(text: string, { takesLines, takesPastes }: Terminal): string {
  // Outside a marked paste, a new line would submit the message, and a tab could complete a word.
  const joined = takesPastes ? text : text.replace(takesLines ? /\n+/g : /[\n\t]+/g, " ");
  if (!takesLines) return joined;
  return (takesPastes ? "" : ERASE_LINE) + joined.replace(PART_OF_LONG_LINE, "$&\x04");
}
