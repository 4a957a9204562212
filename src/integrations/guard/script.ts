import { realpathSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import { orUndefined } from "../../base/errors.js";
import { readText } from "../../base/files.js";
import { printable, shellWord } from "../../base/text.js";
import { checkoutAround } from "../../git/find-repository.js";
import { linkedMetadata } from "../../git/links.js";
import { type Deletion, deletionByGit, outputOfGit, readGitCommand } from "./git.js";
import { deletionByRm } from "./rm.js";
import { Scope } from "./shell/scope.js";
import { type Observer, type ProgramCall, ShellWalk } from "./shell/walk.js";
import { isKnown, pathFrom, UNKNOWN } from "./shell/words.js";
import type { Denial, GuardOptions } from "./types.js";

const OVERRIDE = "ALLOW_BRANCH_FORCE_DELETE";

const shown = (text: string): string =>
  printable(text.length > 300 ? `${text.slice(0, 300)}…` : text).replaceAll(UNKNOWN, "…");

/** What `finish --discard` takes as confirmation: the worktree's branch, or its directory's name if it is on none. */
function confirmationFor(worktree: string): string | undefined {
  const metadata = isAbsolute(worktree) && isKnown(worktree) ? linkedMetadata(worktree) : undefined;
  const head = metadata && readText(join(metadata, "HEAD"))?.trim();
  // With reftable, the HEAD file holds only this stand-in.
  if (!head || head === "ref: refs/heads/.invalid") return undefined;
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? basename(worktree);
}

/** Names a worktree by its full path, since the agent does not stand where a `cd` or `-C` in the denied command led. */
function withFullPath(deletion: Deletion | undefined, cwd: string): Deletion | undefined {
  if (deletion?.kind !== "worktree") return deletion;
  const path = pathFrom(cwd, deletion.target);
  const target = isKnown(path) && orUndefined(() => realpathSync.native(path));
  return target ? { ...deletion, target } : deletion;
}

function explain({ kind, target }: Deletion, segment: string): string {
  const name = isKnown(target) ? shown(shellWord(target)) : kind === "branch" ? "<branch>" : "<worktree>";
  const effect = {
    branch: "force-deletes a branch, whether or not its commits have landed",
    worktree: "force-removes a worktree, with any uncommitted work in it",
    directory: "deletes a worktree's directory, with any uncommitted work in it",
    parent: `deletes a directory that holds the worktree ${name}`,
  }[kind];
  const confirmation = orUndefined(() => confirmationFor(target));
  const discard =
    kind === "branch"
      ? `coppice finish ${name} --discard --confirm ${name}`
      : `coppice finish ${name} --discard --confirm ${confirmation ? shown(shellWord(confirmation)) : "<branch>"}`;
  return [
    `coppice denied \`${segment}\`: it ${effect}.`,
    "Nothing in this command chain ran. Run the other parts again without it, and use one of these:",
    `- coppice remove ${name}  (removes the worktree unless it holds work, and its branch if that has landed, even by squash)`,
    kind === "branch"
      ? "- coppice sweep --merged-branches  (also deletes landed branches that have no worktree)"
      : "- coppice sweep  (the same for every idle worktree)",
    `- ${discard}  (only if the user wants the work thrown away; coppice restore undoes it)`,
    ...(kind === "branch" ? [`If the user has asked for this very deletion, put ${OVERRIDE}=1 before it.`] : []),
  ].join("\n");
}

/** Denies the first forced deletion that reading the script finds. */
export function checkScript(command: string, options: GuardOptions): Denial | undefined {
  const agentCwd = resolve(options.cwd ?? ".");
  let denial: Denial | undefined;
  const denyIfFound = (deletion: Deletion | undefined, { scope, segment }: ProgramCall): void => {
    if (!deletion || (deletion.kind === "branch" && scope.get(OVERRIDE)?.[0] === "1")) return;
    denial ??= { segment: shown(segment), reason: explain(deletion, shown(segment)) };
  };
  const observe: Observer = (call) => {
    const [program = "", ...args] = call.words;
    if (basename(program) === "rm") denyIfFound(deletionByRm(args, call.scope.cwd, agentCwd), call);
    if (basename(program) !== "git") return undefined;
    const git = readGitCommand(args);
    const there = call.scope.fork();
    for (const directory of git.directories) there.enter(directory);
    denyIfFound(withFullPath(deletionByGit(git, call.input), there.cwd), call);
    const top = (): string | undefined => (isKnown(there.cwd) ? checkoutAround(there.cwd) : undefined);
    return { output: outputOfGit(git, top), runs: git.runs };
  };
  try {
    new ShellWalk(observe).script(command, new Scope(agentCwd, options.env ?? process.env));
  } catch {
    // A script can be nested too deeply to follow. A denial that was found before that point still holds.
  }
  return denial;
}
