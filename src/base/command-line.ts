import { basename } from "node:path";
import { shellWord } from "./text.js";

/** Flags by their spelling. True gives the bare flag, text or a number gives it a value, and the rest leave it out. */
export type Flags = Readonly<Record<string, string | number | boolean | undefined>>;

/** A `coppice` command for the user to paste, with every word quoted. `rest` goes after `--`. */
export function coppiceCommand(words: readonly string[], flags: Flags = {}, rest: readonly string[] = []): string {
  const given = Object.entries(flags).flatMap(([flag, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? [flag] : [flag, String(value)];
  });
  return ["coppice", ...words, ...given, ...(rest.length > 0 ? ["--", ...rest] : [])].map(shellWord).join(" ");
}

/** A command that commits all of a checkout's work. */
export function commitAllCommand(checkout: string): string {
  const git = `git -C ${shellWord(checkout)}`;
  return `${git} add -A && ${git} commit`;
}

/** A command that opens a file in the user's editor, at a line if one is given. It works when `EDITOR` is not set. */
export function editCommand(file: string, line?: number): string {
  return `\${EDITOR:-vi} ${line === undefined ? "" : `+${line} `}${shellWord(file)}`;
}

/** The flag that the user gave for confinement, if they gave one. */
export const confineFlags = (confine: boolean | undefined): Flags => ({
  "--confine": confine,
  "--no-confine": confine === false,
});

/** What the user calls a worktree, in a command or a message: its branch, or else the name of its directory. */
export function nameOfWorktree({ branch, path }: { branch?: string | null | undefined; path: string }): string {
  return branch ?? basename(path);
}
