// Why is a task open although it has landed? It runs again only if it had a tick after that landing, and the user took
// the tick away. There are two witnesses:
//
// - This clone's record of its ticks. But `git stash`, `git checkout FILE` and `git reset --hard` also take an
//   uncommitted tick away, and mean nothing by it. So a tick that git seems to have taken is written once more. The
//   second time counts as an untick, unless there is a new stash, since an untick by hand can look just the same.
// - The file's history, if a commit that has the landing also has the tick.

import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { realPath, statOf } from "../../base/files.js";
import { addTo } from "../../base/maps.js";
import { type GitPlace, git, gitAnswersYes, splitRecords } from "../../git/git.js";
import { listWorktrees, placeOf, worktreeAround } from "../../git/worktrees.js";
import type { TaskLanding } from "../../land/task-trailers.js";
import type { Project } from "../../repo/project.js";
import { textAt } from "../../safety/ticks/committed.js";
import { type KnownList, recordedTicks, type Ticked } from "../../safety/ticks/record.js";
import { EntryIndex, type ListedTask } from "../../tasks/identity.js";
import { entriesOf } from "../../tasks/mark-changes.js";
import { openPlan } from "../../tasks/readers/choose.js";
import { type Parse, quietParser } from "../../tasks/tick.js";

export interface LandedTask extends TaskLanding, Ticked {
  task: ListedTask;
}

/** A task file that lies in a checkout. */
interface CheckedOut {
  checkout: GitPlace;
  file: string;
  /** Within the checkout. */
  path: string;
}

/** How many of a file's latest versions are searched for a tick. */
const MOST_VERSIONS = 50;

/** Whether git was the last to write the file: the index has its very time, and the user has not staged or committed it. */
async function wasWrittenByGit({ checkout, file, path }: CheckedOut, landing: string): Promise<boolean> {
  const entry = await git(checkout, ["--literal-pathspecs", "ls-files", "--debug", "--", path]);
  const [, seconds, nanoseconds] = /mtime: (\d+):(\d+)/.exec(entry) ?? [];
  if (!seconds || !nanoseconds) return false;
  if (BigInt(seconds) * 10n ** 9n + BigInt(nanoseconds) !== statSync(file, { bigint: true }).mtimeNs) return false;
  if (
    !(await gitAnswersYes(checkout, ["--literal-pathspecs", "diff-index", "--cached", "--quiet", "HEAD", "--", path]))
  )
    return false;
  // A commit that is pulled is older than the file that it brings. One that the user made of the file is not.
  const later = ["-1", `--max-age=${seconds}`, "--invert-grep", "--grep=^Coppice-Task: ", "HEAD", `^${landing}`];
  return (await git(checkout, ["--literal-pathspecs", "rev-list", ...later, "--", path])) === "";
}

/** The tasks that a commit in the history of `tip` has ticked after their landing, unless `tip` has them ticked still. */
async function untickedInHistory(
  { checkout, file, path }: CheckedOut,
  parse: Parse,
  landed: readonly LandedTask[],
  tip: string,
): Promise<LandedTask[]> {
  const args = ["--literal-pathspecs", "rev-list", "--ignore-missing", `--max-count=${MOST_VERSIONS}`, tip, "--", path];
  const unticked: LandedTask[] = [];
  let left = landed;
  for (const [age, commit] of splitRecords(await git(checkout, args), "\n").entries()) {
    const input = `${[...left.map((landing) => landing.commit), `^${commit}`].join("\n")}\n`;
    const newer = new Set(splitRecords(await git(checkout, ["rev-list", "--stdin"], { input }), "\n"));
    left = left.filter((landing) => !newer.has(landing.commit));
    if (left.length === 0) break;
    const index = new EntryIndex(
      entriesOf(parse, { file, bom: "", text: (await textAt(checkout, commit, path)) ?? "" }),
    );
    const ticked = new Set(left.filter(({ task }) => index.find(task)?.completed));
    // A tick at the tip of the base is one that this checkout has yet to pull. One at its own HEAD was taken away here.
    if (age > 0 || tip === "HEAD") unticked.push(...ticked);
    left = left.filter((landing) => !ticked.has(landing));
  }
  return unticked;
}

/** Those of the landed tasks that the user has not unticked since. `tips` are the base's. */
export async function withoutUnticked(
  project: Project,
  list: KnownList,
  landed: readonly LandedTask[],
  tips: readonly string[],
): Promise<LandedTask[]> {
  if (landed.length === 0) return [];
  const [worktrees, recorded] = [await listWorktrees(project), recordedTicks(project, list)];
  const parse = quietParser(await openPlan(list.path, list.format));
  const byFile = new Map<string, LandedTask[]>();
  for (const one of landed) addTo(byFile, join(list.path, one.task.origin?.file ?? ""), one);
  const stashedAt = statOf(join(project.gitDir, "logs/refs/stash"))?.mtimeMs ?? 0;
  const standing: LandedTask[] = [];
  for (const [given, all] of byFile) {
    const file = realPath(given);
    const worktree = worktreeAround(file, worktrees);
    const place = worktree && { checkout: placeOf(project, worktree), file, path: relative(worktree.path, file) };
    let byGit: boolean | undefined;
    let left: LandedTask[] = [];
    for (const one of all) {
      const tick = recorded[one.key];
      // A landing that was undone and has landed again has had no tick since.
      if (!tick || tick.run < one.run || (tick.run === one.run && tick.undone)) left.push(one);
      else if (place && !tick.undone && (!tick.rewrittenAt || stashedAt > tick.rewrittenAt)) {
        byGit ??= await wasWrittenByGit(place, one.commit);
        if (byGit) left.push({ ...one, rewrittenAt: Date.now() });
      }
    }
    for (const tip of ["HEAD", ...new Set(tips)]) {
      const unticked = new Set(place && left.length > 0 ? await untickedInHistory(place, parse, left, tip) : []);
      left = left.filter((one) => !unticked.has(one));
    }
    standing.push(...left);
  }
  return standing;
}
