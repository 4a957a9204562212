import { join } from "node:path";
import type { ScriptSite } from "../apply/environment.js";
import { link } from "../safety/repair/branch.js";
import { branchTip } from "../git/refs.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { tearDown } from "../lifecycle/clearing.js";
import { warn } from "../base/events.js";
import { someOf } from "../base/text.js";
import { readDocument, writeDocument } from "../state/stored.js";
import { exists, statOf } from "../base/files.js";
import type { AttemptResult, OpenJob, Outcome } from "./attempts/job.js";
import { capture } from "./capture.js";
import { flawIn, halfDone, submodulesOf } from "./attempts/flaws.js";

/** Ties a worktree to its job, since the agent may leave it on any branch or none. */
interface Tag {
  job: string;
  /** Setup is not over, so nothing here is the task's work. */
  preparing?: boolean;
  /** An interrupt left the worktree behind with its work committed. Whatever is new in it is the user's. */
  result?: AttemptResult;
}

const tagFile = (gitDir: string): string => join(gitDir, "coppice-job.json");

export const readTag = (gitDir: string): Tag | undefined => readDocument<Tag>(tagFile(gitDir));

export const writeTag = (gitDir: string, tag: Tag): void => writeDocument(tagFile(gitDir), tag);

interface Committed {
  result: AttemptResult;
  superseded: string[];
  /** The submodules and other repositories in the worktree. */
  repositories: string[];
}

async function commitWork(project: Project, site: ScriptSite, job: OpenJob, outcome: Outcome): Promise<Committed> {
  const tag = readTag(site.gitDir);
  if (tag?.preparing || !exists(site.path))
    return { result: { ...outcome, commit: job.from }, superseded: [], repositories: [] };
  if (!exists(join(site.path, ".git"))) link(site.path, site.gitDir);
  const paused = halfDone(site);
  const { commit, superseded, nested } = await capture(project, site, job, statOf(tagFile(site.gitDir))?.mtimeMs ?? 0);
  const submodules = await submodulesOf(project, site);
  const flaw = outcome.ended === "done" && (paused ?? (await flawIn(project, site, job, commit, submodules)));
  const result: AttemptResult = flaw ? { ...outcome, ended: "failed", message: flaw, commit } : { ...outcome, commit };
  return { result, superseded, repositories: [...nested, ...submodules] };
}

/**
 * Commits what the attempt left, and removes its worktree. Ignored files that exist nowhere else are saved. The
 * project's signal can cut only the removal short, which throws: collecting the job again completes it.
 */
export async function collect(
  project: Project,
  site: ScriptSite,
  job: OpenJob,
  outcome: Outcome,
  leaseHeld: boolean,
): Promise<AttemptResult> {
  const earlier = readTag(site.gitDir)?.result;
  const { result, superseded, repositories }: Committed = earlier
    ? { result: earlier, superseded: [], repositories: [] }
    : await commitWork(uninterruptible(project), site, job, outcome);
  if (job.keepIfFailed && (result.ended === "failed" || result.ended === "timeout")) return result;
  if (earlier && (await branchTip(project, job.branch)) !== earlier.commit) return result;
  const { worktree } = await tearDown(project, site, {
    work: earlier ? "preserve" : "save",
    branches: "keep",
    routine: true,
    held: [job.from, result.commit, ...superseded],
    leaseHeld,
  }).catch((error: unknown) => {
    if (!project.context.signal?.aborted) throw error;
    writeTag(site.gitDir, { job: job.id, result });
    warn(project.context, `Left ${site.path} for the resume to tear down. Its work is committed.`);
    throw error;
  });
  if (worktree.action === "preserved")
    warn(project.context, `Left ${site.path} in place: ${worktree.detail}`, worktree.hint);
  const unlanded = worktree.saved.filter((path) => repositories.includes(path));
  if (unlanded.length > 0) {
    const message = `${job.taskId} left work in the repository ${someOf(unlanded)}. That cannot land, and was saved.`;
    warn(project.context, message, `coppice restore ${worktree.id}`);
  }
  return result;
}
