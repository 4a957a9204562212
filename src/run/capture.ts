import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ScriptSite } from "../apply/environment.js";
import { ANONYMOUS, snapshotCommit } from "../git/commits.js";
import { type GitOptions, type GitPlace, git, records } from "../git/git.js";
import { withSpareIndex } from "../git/index-file.js";
import { changedPaths } from "../git/merge.js";
import { branchRef, resolveCommit, updateRefs } from "../git/refs.js";
import { readStatus } from "../git/status.js";
import { placeOf, readHead } from "../git/worktrees.js";
import type { Project } from "../inspect/project.js";
import { parentsOf } from "../model/paths.js";
import { readRecord } from "../state/record.js";
import { readDocument, writeDocument } from "../state/stored.js";
import { listDirectory } from "../system/files.js";
import type { Job } from "./attempt.js";

/** What setup left in a worktree, which is not the task's work. */
interface Baseline {
  /** Never committed, whatever the task does to the ignore rules. */
  ignored: string[];
  /** The files with setup's edits, if it made any. */
  tree?: string | undefined;
}

const baselineFile = ({ gitDir }: ScriptSite): string => join(gitDir, "coppice-baseline.json");

/** Stages every edit and new file, but for `excluded` and repositories inside. */
async function stageAll(place: GitPlace, excluded: ReadonlySet<string>, options: GitOptions = {}): Promise<void> {
  const listed = records(
    await git(place, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"], options),
    "\0",
  );
  const paths = listed.filter(
    (path) => !path.endsWith("/") && ![path, ...parentsOf(path)].some((part) => excluded.has(part)),
  );
  if (paths.length === 0) return;
  // Tracked paths come last in the listing, and must go first where a file and a directory have traded places.
  const input = `${[...new Set(paths.reverse())].join("\0")}\0`;
  await git(place, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { ...options, input });
}

function unstage(place: GitPlace, commit: string, paths: readonly string[]): Promise<string> {
  const args = ["--literal-pathspecs", "reset", "--quiet", commit, "--pathspec-from-file=-", "--pathspec-file-nul"];
  return git(place, args, { input: paths.join("\0") });
}

/** Notes what setup left, before the task begins. */
export async function noteBaseline(project: Project, site: ScriptSite): Promise<void> {
  const place = placeOf(project, site);
  const { ignored, changes, untracked } = await readStatus(place, "ignored");
  const baseline: Baseline = { ignored };
  if (changes.length + untracked.length > 0) {
    baseline.tree = await withSpareIndex(async (spare) => {
      await git(place, ["read-tree", "HEAD"], spare);
      await stageAll(place, new Set(readRecord(site.gitDir).included), spare);
      return git(place, ["write-tree"], spare);
    });
  }
  writeDocument(baselineFile(site), baseline);
}

export interface Captured {
  commit: string;
  /** Commits of the agent's that `commit` replaces, because they hold included files. */
  superseded: string[];
}

/** Commits whatever the attempt left, wherever its HEAD ended up, and puts the job's branch and the worktree on it. */
export async function capture(project: Project, site: ScriptSite, job: Job): Promise<Captured> {
  const place = placeOf(project, site);
  const ref = branchRef(job.branch);
  // Every process of the attempt has ended, so a lock here was left by one that was killed.
  for (const name of listDirectory(site.gitDir))
    if (name.endsWith(".lock")) rmSync(join(site.gitDir, name), { force: true });
  const baseline = readDocument<Baseline>(baselineFile(site));
  const included = readRecord(site.gitDir).included ?? [];
  const excluded = [...included, ...(baseline?.ignored ?? [])];

  const [heads] = await Promise.all([
    git(place, ["rev-parse", "HEAD", "HEAD^{tree}"], { expect: "any" }),
    stageAll(place, new Set(excluded)),
  ]);
  const [head = job.from, headTree] = heads.match(/^[0-9a-f]{40,64}$/gm) ?? [];
  if (excluded.length > 0) await unstage(place, job.from, excluded);
  let tree = await git(place, ["write-tree"]);
  if (baseline?.tree) {
    const touched = new Set(await changedPaths(place, baseline.tree, tree));
    const setupsOwn = (await changedPaths(place, job.from, baseline.tree)).filter((path) => !touched.has(path));
    if (setupsOwn.length > 0) tree = await unstage(place, head, setupsOwn).then(() => git(place, ["write-tree"]));
  }

  const leaks = ["--literal-pathspecs", "rev-list", "-1", "--full-history", `${job.from}..${head}`, "--", ...included];
  const tainted = head !== job.from && included.length > 0 && (await git(place, leaks)) !== "";
  const parent = tainted ? await git(place, ["merge-base", job.from, head]) : head;
  const identity = project.settings.has("user.email") ? {} : ANONYMOUS;
  const commit =
    tree === headTree && !tainted ? head : await snapshotCommit(place, tree, [parent], `${job.title}\n`, identity);

  if ((await readHead(place)).branch !== job.branch) {
    // The agent may have committed on the branch and then gone back to look at where it began.
    const tip = await resolveCommit(place, ref);
    if (commit === job.from && tip && tip !== job.from) {
      await git(place, ["read-tree", "--reset", "-u", tip]);
      await git(place, ["symbolic-ref", "HEAD", ref]);
      return capture(project, site, job);
    }
    await updateRefs(place, [{ ref, to: commit }], "task");
    await git(place, ["symbolic-ref", "HEAD", ref]);
  } else if (commit !== head) await updateRefs(place, [{ ref, to: commit }], "task");
  return { commit, superseded: tainted ? [head] : [] };
}
