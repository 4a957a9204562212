// The guard denies an agent's shell command if it would force a branch or a worktree away. It stops mistakes, not a
// hostile agent, and it runs before every command, so it must be quick:
//
// 1. Allow at once a command that has none of the telltale words (here). The shell parser is not even loaded.
// 2. Read the rest as a shell would, but run nothing (`shell/walk.ts`). Matching text would miss a deletion behind a
//    variable or `xargs`, and deny one that a commit message merely quotes.
// 3. Ask of each call of `git` (`git.ts`) and `rm` (`rm.ts`) what it would delete.
// 4. Deny the first such deletion, and name the coppice commands that do the job safely (`script.ts`).

import type { Denial, GuardOptions } from "./types.js";

/** Every command that is denied has one of these in it, so the rest need no parser. */
const MAY_DELETE = /branch|update-ref|worktree|\brm\b|\bpush\s+(-\S+\s+)*\.\s/;

/**
 * Says why a shell command must not run, if it would force a branch or a worktree away. It runs nothing, and what it
 * cannot parse or foresee is allowed.
 */
export async function guardCommand(command: string, options: GuardOptions = {}): Promise<Denial | undefined> {
  if (!MAY_DELETE.test(command.replace(/\\\n|["'\\]/g, ""))) return undefined;
  const { checkScript } = await import("./script.js");
  return checkScript(command, options);
}
