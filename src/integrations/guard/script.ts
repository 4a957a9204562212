import { basename, resolve } from "node:path";
import { printable, shellWord } from "../../base/text.js";
import type { Denial, GuardOptions } from "../guard.js";
import { type Harm, harmOfGit, outputOfGit, readGitCommand } from "./git.js";
import { checkoutAround, harmOfRm } from "./rm.js";
import { Scope } from "./shell/scope.js";
import { type Call, type Observer, ShellWalk } from "./shell/walk.js";
import { isKnown, UNKNOWN } from "./shell/words.js";

const OVERRIDE = "ALLOW_BRANCH_FORCE_DELETE";

const shown = (text: string): string =>
  printable(text.length > 300 ? `${text.slice(0, 300)}…` : text).replaceAll(UNKNOWN, "…");

function explain({ kind, target }: Harm, segment: string): string {
  const name = isKnown(target) ? shown(shellWord(target)) : kind === "branch" ? "<branch>" : "<worktree>";
  const deed = {
    branch: "force-deletes a branch, whether or not its commits have landed",
    worktree: "force-removes a worktree, with any uncommitted work in it",
    directory: "deletes a worktree's directory, with any uncommitted work in it",
    parent: `deletes a directory that holds the worktree ${name}`,
  }[kind];
  // finish needs a worktree, which a branch may lack.
  const discard =
    kind === "branch"
      ? `coppice start ${name} --no-setup && coppice finish ${name} --discard --confirm ${name}`
      : `coppice finish ${name} --discard --confirm <branch>`;
  return [
    `coppice denied \`${segment}\`: it ${deed}.`,
    "Nothing in this command chain ran. Run the other parts again without it, and use one of these:",
    `- coppice remove ${name}  (removes the worktree unless it holds work, and its branch if that has landed, even by squash)`,
    kind === "branch"
      ? "- coppice sweep --merged-branches  (also deletes landed branches that have no worktree)"
      : "- coppice sweep  (the same for every idle worktree)",
    `- ${discard}  (only if the user wants the work thrown away; coppice restore undoes it)`,
    ...(kind === "branch" ? [`If the user has asked for this very deletion, put ${OVERRIDE}=1 before it.`] : []),
  ].join("\n");
}

/** The first harm that reading the script finds. */
export function judgeScript(command: string, options: GuardOptions): Denial | undefined {
  const home = resolve(options.cwd ?? ".");
  let denial: Denial | undefined;
  const judge = (harm: Harm | undefined, { scope, segment }: Call): void => {
    if (!harm || (harm.kind === "branch" && scope.get(OVERRIDE)?.[0] === "1")) return;
    denial ??= { segment: shown(segment), reason: explain(harm, shown(segment)) };
  };
  const observe: Observer = (call) => {
    const [program = "", ...args] = call.words;
    if (basename(program) === "rm") judge(harmOfRm(args, call.scope.cwd, home), call);
    if (basename(program) !== "git") return undefined;
    const git = readGitCommand(args);
    judge(harmOfGit(git, call.input), call);
    const top = (): string | undefined => {
      const there = call.scope.fork();
      for (const directory of git.directories) there.enter(directory);
      return isKnown(there.cwd) ? checkoutAround(there.cwd) : undefined;
    };
    return { output: outputOfGit(git, top), runs: git.runs };
  };
  try {
    new ShellWalk(observe).script(command, new Scope(home, options.env ?? process.env));
  } catch {
    // Such as a script nested too deeply to follow. What was found before that stands.
  }
  return denial;
}
