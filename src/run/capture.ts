import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ScriptSite } from "../apply/environment.js";
import { ANONYMOUS } from "../git/commits.js";
import { type GitOptions, type GitPlace, git, records } from "../git/git.js";
import { withSpareIndex } from "../git/index-file.js";
import { changedPaths } from "../git/merge.js";
import { branchRef, branchTip, updateRefs } from "../git/refs.js";
import { readStatus } from "../git/status.js";
import { placeOf, readHead } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { ignorePattern } from "../base/paths.js";
import { readRecord } from "../state/record.js";
import { readDocument, writeDocument } from "../state/stored.js";
import { listDirectory } from "../base/files.js";
import type { OpenJob } from "./attempts/job.js";
import { onlyTicked } from "./own-ticks.js";

/** What setup left in a worktree, which is not the task's work. */
interface Baseline {
  /** Never committed, whatever the task does to the ignore rules. */
  ignored: string[];
  /** The files with setup's edits, if it made any. */
  tree?: string | undefined;
}

const baselineFile = ({ gitDir }: ScriptSite): string => join(gitDir, "coppice-baseline.json");

/** Stages every edit and new file, but for `excluded` and repositories inside. Returns those repositories. */
async function stageAll(place: GitPlace, excluded: readonly string[], options: GitOptions = {}): Promise<string[]> {
  const patterns = excluded.map((path) => `--exclude=${ignorePattern(path)}`);
  // Quoted names pass from one command to the other whole, whatever their encoding.
  const listing = ["ls-files", "--modified", "--others", "--exclude-standard", ...patterns];
  const listed = records(await git(place, listing, { ...options, config: ["core.quotePath=true"] }), "\n");
  const paths = listed.filter((path) => !/\/"?$/.test(path));
  // Tracked paths come last in the listing, and must go first where a file and a directory have traded places.
  const input = `${[...new Set(paths.reverse())].join("\n")}\n`;
  if (paths.length > 0)
    await git(place, ["update-index", "--add", "--remove", "--replace", "--stdin"], { ...options, input });
  return listed.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
}

/** Notes what setup left, before the task begins. */
export async function noteBaseline(project: Project, site: ScriptSite): Promise<void> {
  const place = placeOf(project, site);
  const { ignored, changes, untracked } = await readStatus(place, "ignored");
  const baseline: Baseline = { ignored };
  if (changes.length + untracked.length > 0) {
    baseline.tree = await withSpareIndex(async (spare) => {
      await git(place, ["read-tree", "HEAD"], spare);
      await stageAll(place, readRecord(site.gitDir).included ?? [], spare);
      return git(place, ["write-tree"], spare);
    });
  }
  writeDocument(baselineFile(site), baseline);
}

export interface Captured {
  commit: string;
  /** Commits of the agent's that `commit` replaces, because they hold included files. */
  superseded: string[];
  /** Repositories that the attempt made inside the worktree, which a commit cannot hold. */
  nested: string[];
}

async function headOf(project: Project, place: GitPlace): Promise<string | undefined> {
  const { branch, detachedAt } = await readHead(place);
  return branch ? branchTip(project, branch) : detachedAt;
}

/** Stages the task's work, and none of what coppice or setup put there. */
async function stageWork(
  place: GitPlace,
  site: ScriptSite,
  job: OpenJob,
  unwanted: readonly string[],
): Promise<string[]> {
  const baseline = readDocument<Baseline>(baselineFile(site));
  const excluded = [...unwanted, ...(baseline?.ignored ?? [])];
  const nested = await stageAll(place, excluded);
  if (baseline?.tree) {
    const touched = new Set(await changedPaths(place, baseline.tree, await git(place, ["write-tree"])));
    excluded.push(...(await changedPaths(place, job.from, baseline.tree)).filter((path) => !touched.has(path)));
  }
  const reset = ["--literal-pathspecs", "reset", "--quiet", job.from, "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (excluded.length > 0) await git(place, reset, { input: excluded.join("\0") });
  return nested;
}

/** This commit only carries the work to the merge queue, so no hook or signature may refuse it. */
async function commitStaged(project: Project, place: GitPlace, title: string): Promise<void> {
  const config = ["core.hooksPath=/dev/null", "maintenance.auto=false", "gc.auto=0"];
  const args = ["commit", "--quiet", "--no-gpg-sign", "--cleanup=whitespace", "--untracked-files=no", "--file=-"];
  const identity = project.settings.has("user.email") ? {} : ANONYMOUS;
  // It exits with 1 when there is nothing to commit.
  await git(place, args, { ...identity, config, input: title, expect: [0, 1] });
}

/** Commits whatever the attempt left, wherever its HEAD ended up, and puts the job's branch and the worktree on it. */
export async function capture(project: Project, site: ScriptSite, job: OpenJob, began: number): Promise<Captured> {
  const place = placeOf(project, site);
  const ref = branchRef(job.branch);
  // Every process of the attempt has ended, so a lock here was left by one that was killed.
  for (const name of listDirectory(site.gitDir))
    if (name.endsWith(".lock")) rmSync(join(site.gitDir, name), { force: true });
  const included = readRecord(site.gitDir).included ?? [];
  const head = (await headOf(project, place)) ?? job.from;
  const leaks = ["--literal-pathspecs", "rev-list", "-1", "--full-history", `${job.from}..${head}`, "--", ...included];
  const tainted = head !== job.from && included.length > 0 && (await git(place, leaks)) !== "";
  const parent = tainted ? await git(place, ["merge-base", job.from, head]) : head;
  const own = await branchTip(project, job.branch);
  if (parent !== own || (await readHead(place)).branch !== job.branch) {
    await updateRefs(project, [{ ref, to: parent }], "task");
    await git(place, ["symbolic-ref", "HEAD", ref]);
  }
  const ticked = await onlyTicked(project, site, job, began);
  const nested = await stageWork(place, site, job, [...included, ...ticked]);
  await commitStaged(project, place, job.title);
  if (ticked.length > 0) await git(place, ["checkout-index", "--force", "--index", "--", ...ticked]);

  const commit = (await branchTip(project, job.branch)) ?? parent;
  if (commit !== job.from || !own || own === head) return { commit, superseded: tainted ? [head] : [], nested };
  // The agent committed on the branch, and then went back to look at where it began.
  await git(place, ["reset", "--quiet", "--hard", own, "--"]);
  return capture(project, site, job, began);
}
