// A commit that lands a task says so in a trailer: `Coppice-Task: KEY RUN`. The key stands for the task's file, id and
// text, and the run's id tells a later landing of the same task from an earlier one. A message outlives a rebase, a
// squash and a clone, which no commit id and no file of coppice's does.

import { branchSetting } from "../git/branch-settings.js";
import { type GitPlace, git, splitRecords } from "../git/git.js";
import { type LoggedCommit, readCommits } from "../git/log.js";
import type { Repository } from "../git/repository.js";
import { withTrailers } from "./message.js";

/** The branch setting that names the task of a kept branch whose commits have no trailer. It holds a trailer's value. */
export const TASK_KEY = "coppicetask";

/** How far back the history is read. It is twice what the longest list can land. */
const MOST_COMMITS = 20_000;

/** A forge's squash joins messages, so a trailer counts anywhere in the body. */
const TRAILER = /^[ \t]*Coppice-Task: ([0-9a-f]{16}) ([0-9a-z]+)[ \t\r]*$/gim;
const REVERTS = /^This reverts commit ([0-9a-f]{7,64})(, reversing)?/gm;

export interface TaskLanding {
  key: string;
  run: string;
  commit: string;
}

const landingsIn = ({ commit, body }: Pick<LoggedCommit, "commit" | "body">): TaskLanding[] =>
  [...body.matchAll(TRAILER)].map(([, key = "", run = ""]) => ({ key, run, commit }));

/** `values` are those of trailers: a key and a run's id. */
export function withTaskTrailers(text: string, values: readonly string[]): string {
  const present = new Set(landingsIn({ commit: "", body: text }).map(({ key, run }) => `${key} ${run}`));
  const missing = [...new Set(values)].filter((value) => !present.has(value));
  return withTrailers(
    text,
    missing.map((value) => `Coppice-Task: ${value}`),
  );
}

/** The commits that `revert` takes back. `older` are those before it. After a rebase, only the subject still tells. */
async function revertedBy(place: GitPlace, revert: LoggedCommit, older: readonly LoggedCommit[]): Promise<string[]> {
  const reverted: string[] = [];
  for (const [, id = "", isMerge] of revert.body.matchAll(REVERTS)) {
    const target =
      older.find(({ commit }) => commit.startsWith(id)) ??
      older.find(({ subject }) => revert.subject.startsWith(`Revert "${subject}"`));
    if (!target) continue;
    const { commit } = target;
    const merged = isMerge ? await git(place, ["rev-list", "--ignore-missing", commit, `^${commit}^`, "--"]) : commit;
    reverted.push(...splitRecords(merged, "\n"));
  }
  return reverted;
}

/** The landings among commits, newest first, that no later one reverts. A revert can itself be reverted. */
async function standingIn(
  place: GitPlace,
  commits: readonly LoggedCommit[],
  wanted: (key: string) => boolean,
): Promise<TaskLanding[]> {
  const landings = commits.flatMap(landingsIn).filter(({ key }) => wanted(key));
  const oldest = landings.at(-1)?.commit;
  if (!oldest) return [];
  const reverted = new Set<string>();
  for (const [index, commit] of commits.entries()) {
    if (commit.commit === oldest) break;
    if (reverted.has(commit.commit) || !commit.body.includes("This reverts commit")) continue;
    for (const target of await revertedBy(place, commit, commits.slice(index + 1))) reverted.add(target);
  }
  return landings.filter(({ commit }) => !reverted.has(commit));
}

/** The latest landing that stands of each wanted task, by its key, among the commits that `revisions` pick. */
export async function readTaskLandings(
  place: GitPlace,
  revisions: readonly string[],
  wanted: (key: string) => boolean = () => true,
): Promise<Map<string, TaskLanding>> {
  const commits = await readCommits(place, [`--max-count=${MOST_COMMITS}`, "--ignore-missing"], revisions);
  const latest = new Map<string, TaskLanding>();
  for (const landing of await standingIn(place, commits, wanted))
    if (landing.run > (latest.get(landing.key)?.run ?? "")) latest.set(landing.key, landing);
  return latest;
}

/** The trailers' values that a squash or a pull request of a branch must carry. `commits` are its own, oldest first. */
export async function tasksOfBranch(
  repository: Repository,
  branch: string | null,
  commits: readonly LoggedCommit[],
): Promise<string[]> {
  const landings = await standingIn(repository, commits.toReversed(), () => true);
  const own = branchSetting(repository, branch ?? undefined, TASK_KEY);
  return [...landings.reverse().map(({ key, run }) => `${key} ${run}`), ...(own ? [own] : [])];
}
