import { rmSync } from "node:fs";
import { scriptLog } from "../apply/environment.js";
import { moveBase } from "../apply/move-base.js";
import { createCommit, requireIdentity } from "../git/commits.js";
import { git } from "../git/git.js";
import { mergeCommits, treeOf } from "../git/merge.js";
import { branchRef, isAncestor, readRefs, resolveCommit } from "../git/refs.js";
import { push, requireRemote } from "../git/remote.js";
import { type Base, baseNamed, tipsOf, unknownBase } from "../repo/bases.js";
import { readContents } from "../safety/facts/contents.js";
import { proveLanded } from "../proof/prove.js";
import type { Project } from "../repo/project.js";
import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { establish, isUnknown } from "../base/fact.js";
import { shellWord, someOf } from "../base/text.js";
import { preserve } from "../safety/gate.js";
import { landingLock } from "../state/locks.js";
import { isLocked, withLock } from "../base/lock.js";
import { type Cleared, outcomeOf, tearDown } from "./clearing.js";
import { type Finishing, landingTip, mainPlace } from "../commands/finish/state.js";
import { Verifier } from "./verifier.js";

export interface MergeOptions {
  /** Default: made from the branch's commits. */
  message?: string | undefined;
  /** A command that must pass on the merged result. Default: the config's `verify`; empty runs none. */
  verify?: string | undefined;
  /** Push the base afterwards, never with force. */
  push?: boolean | undefined;
}

const catchUp = (project: Project, { name }: Base): string =>
  `To catch up, on ${name}: git rebase ${shellWord(`${project.remote}/${name}`)}`;

/** A local base with commits of its own is never rewritten, so the work lands without the remote's newer ones. */
async function checkDivergence(project: Project, { state }: Finishing, base: Base, onto: string): Promise<void> {
  if (!base.remote || (await isAncestor(project, base.remote, onto))) return;
  const diverged = `${base.name} has diverged from ${project.remote}/${base.name}`;
  const shared = await git(project, ["merge-base", state.head ?? "", base.remote], { expect: [0, 1] });
  if (!shared || (await isAncestor(project, shared, onto)))
    return warn(project.context, `${diverged}, so this lands on the local one.`, catchUp(project, base));
  const message = `${diverged}, and a squash of ${state.name} would take in the remote's commits.`;
  throw new CoppiceError("base-blocked", message, catchUp(project, base));
}

/** The squash of the branch on top of `onto`, or undefined if it would add nothing. */
async function squash(project: Project, job: Finishing, onto: string, message: string): Promise<string | undefined> {
  const { state, hookPlace } = job;
  const { tree, clean, conflicts } = await mergeCommits(hookPlace, onto, state.head ?? "").catch((error: unknown) => {
    if (!/unrelated histories/.test(messageOf(error))) throw error;
    const hint = "Name its base with --base, or in a shallow clone: git fetch --unshallow";
    throw new CoppiceError("conflict", `${state.name} shares no history with ${state.base}.`, hint);
  });
  if (!clean) {
    const theirs = onto === job.base.remote && onto !== job.base.local ? `${project.remote}/${state.base}` : state.base;
    throw new CoppiceError(
      "conflict",
      `${state.name} conflicts with ${state.base} in ${someOf(conflicts, 8)}. Nothing was changed.`,
      `Resolve it there, commit, and finish again: git -C ${shellWord(state.path)} merge ${shellWord(theirs)}`,
    );
  }
  if (tree === (await treeOf(project, onto))) return undefined;
  await requireIdentity(project);
  return createCommit(project, hookPlace, { tree, parent: onto, message });
}

async function verify(project: Project, { state }: Finishing, verifier: Verifier, commit: string): Promise<void> {
  progress(project.context, `Verifying ${state.name} merged onto ${state.base}`);
  const log = scriptLog(project, state.path, "verify");
  const { passed, tail } = await verifier.check(commit, log, { COPPICE_BRANCH: state.branch ?? "" });
  if (passed) return rmSync(log, { force: true });
  for (const line of tail.split("\n").filter(Boolean).slice(-15)) progress(project.context, line);
  const message = `Verify failed on ${state.name} merged onto ${state.base}. Nothing was changed.`;
  throw new CoppiceError("verify-failed", message, `See its output: cat ${shellWord(log)}`);
}

/** One try. The base moves once, at the end, so a failure leaves it where it was. False means that it moved first. */
async function tryLanding(
  project: Project,
  job: Finishing,
  message: string,
  verifier: Verifier | undefined,
): Promise<string | undefined | false> {
  const { state } = job;
  const refs = await readRefs(project);
  const base = baseNamed(project, refs, state.base);
  if (tipsOf(base).length === 0) throw unknownBase(project, refs, state.base);
  const onto = await landingTip(project, base);
  const [landing] = await proveLanded(project, [{ commit: state.head ?? "", bases: tipsOf(base) }]);
  const landed = landing && !isUnknown(landing) && landing.landed;
  if (!landed) await checkDivergence(project, job, base, onto);
  const commit = landed ? undefined : await squash(project, job, onto, message);
  if (commit && verifier) await verify(project, job, verifier, commit);
  throwIfAborted(project.context.signal);
  if (commit) return (await moveBase(project, base.name, base.local, commit)) && commit;
  await moveBase(project, base.name, base.local, onto).catch((error: unknown) =>
    warn(project.context, messageOf(error)),
  );
  return undefined;
}

/** Squashes the branch onto the local base. Returns the new commit, or undefined if the base has the work already. */
export async function landSquash(project: Project, job: Finishing, options: MergeOptions): Promise<string | undefined> {
  const { state, trusted } = job;
  const message = options.message ?? state.message;
  if (!message.trim()) throw new CoppiceError("usage", "The commit message is empty.", 'Give one: -m "Fix the login"');
  const command = options.verify ?? project.config.verify;
  const verifier = command?.trim() ? new Verifier(project, { command, base: state.base, trusted }) : undefined;
  if (await isLocked(landingLock(project))) progress(project.context, "Waiting for another landing to end");
  try {
    return await withLock(landingLock(project), project.context.signal, async () => {
      for (;;) {
        const commit = await tryLanding(project, job, message, verifier);
        if (commit !== false) return commit;
      }
    });
  } finally {
    await verifier?.close();
  }
}

/** Under the landing lock, so that pushes of the same base do not overtake one another. */
export function pushBase(project: Project, name: string): Promise<void> {
  return withLock(landingLock(project), project.context.signal, async () => {
    const { local, remote } = baseNamed(project, await readRefs(project), name);
    if (!local || (remote && (await isAncestor(project, local, remote)))) return;
    await push(mainPlace(project), requireRemote(project), [`${branchRef(name)}:${branchRef(name)}`]);
  });
}

/** Removes a worktree whose commit has landed, unless work went on in it meanwhile. */
export async function tearDownLanded(project: Project, { facts, state }: Finishing): Promise<Cleared> {
  const now = await establish(() => resolveCommit({ gitDir: facts.gitDir, context: project.context }, "HEAD"));
  if (typeof now === "string" && now !== state.head) {
    const verdict = preserve("changed", "it has a newer commit", `coppice finish ${shellWord(state.name)}`);
    return { worktree: outcomeOf(facts, verdict), trash: [] };
  }
  if (facts.branch) return tearDown(project, facts, { branches: "any", expected: facts.head });
  // No ref holds a detached worktree's commits, so the gate lets it go only as a discard, which pins them.
  const contents = await establish(() => readContents(project, facts));
  const clean =
    !isUnknown(contents) && [contents.changed, contents.untracked, contents.repositories].flat().length === 0;
  return tearDown(project, facts, { work: clean ? "save" : "preserve" });
}
