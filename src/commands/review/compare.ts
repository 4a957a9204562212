// `compare` sets the attempts at one prompt side by side. Each is read as `diff` reads it, and that snapshot is verified
// in a scratch worktree, so an agent that is still at work neither disturbs the check nor is disturbed by it.

import { rmSync } from "node:fs";
import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, messageOf, throwIfAborted } from "../../base/errors.js";
import { type CommonOptions, progress, warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import { someOf } from "../../base/text.js";
import { logOf } from "../../exec/run-code.js";
import { git } from "../../git/git.js";
import { type IsolatedRepository, withIsolatedRepository } from "../../git/isolated/repository.js";
import { readRefs } from "../../git/refs.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import { Verifier } from "../../land/verify.js";
import { type AttemptBranch, attemptsIn } from "../../repo/attempt-groups.js";
import { holderOf } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { withRecovery } from "../../safety/with-recovery.js";
import { type AgentStatus, agentsIn } from "../../sessions/status.js";
import { listFiles } from "./files.js";
import { packOf } from "./seen.js";
import { readBranchWork, readWork, startOf, type Work } from "./work.js";

export interface CompareOptions extends CommonOptions {
  /** The name that they were started with, or one of their branches. Default: those of the worktree around `cwd`. */
  name?: string | undefined;
  /** Default: the config's `verify`; empty runs none. */
  verify?: string | undefined;
}

export interface ComparedAttempt {
  branch: string;
  /** Null if only its branch is left. */
  path: string | null;
  agent: AgentStatus | null;
  /** Of all its work, committed or not. Null if it could not be read. */
  size: { files: number; added: number; deleted: number } | null;
  /** Some of that work is not committed. */
  uncommitted: boolean;
  /** Null if there is no command, or no work. Only a failure has a log, and `tail` is the end of it. */
  verify: { passed: boolean; log: string | null; tail: string } | null;
  /** Null unless the agent says. */
  costUsd: number | null;
  /** Why it could not be read or checked. */
  problem: string | null;
}

export interface CompareResult {
  name: string;
  /** The command that checked them. */
  verify: string | null;
  attempts: ComparedAttempt[];
}

const namesOf = (attempts: readonly AttemptBranch[]): string[] => [...new Set(attempts.map(({ name }) => name))];

/** @internal The names that `compare` takes, for a shell to complete. */
export function attemptNames(options: CommonOptions): Promise<string[]> {
  return withProject(options, async (project) => namesOf(attemptsIn(project, await readRefs(project))));
}

async function findAttempts(project: Project, given: string | undefined): Promise<[string, AttemptBranch[]]> {
  const all = attemptsIn(project, await readRefs(project));
  const names = namesOf(all);
  const wanted = given ?? worktreeAround(project.cwd, await listWorktrees(project))?.branch;
  const name =
    names.find((one) => one === given) ??
    all.find(({ branch }) => branch === wanted)?.name ??
    (given === undefined && names.length === 1 ? names[0] : undefined);
  if (name) return [name, all.filter((attempt) => attempt.name === name)];
  if (names[0] === undefined) {
    const start = coppiceCommand(["start", given ?? "fix-login"], { "-d": true, "--agent": "claude,codex" });
    throw new CoppiceError("usage", "There are no attempts to compare.", `Start some: ${start}`);
  }
  const better = given === undefined ? undefined : nearest(given, names);
  const lead = given === undefined ? "compare needs a name." : `"${given}" has no attempts.${didYouMean(better)}`;
  const hint = `Such as: ${coppiceCommand(["compare", better ?? names[0]])}`;
  throw new CoppiceError("usage", `${lead} There are attempts at ${someOf(names, 8)}.`, hint);
}

async function verifyWork(
  project: Project,
  isolated: IsolatedRepository,
  { branch = "", base = "", commit, parents, leftOut }: Work,
  command: string,
): Promise<ComparedAttempt["verify"]> {
  progress(project.context, `Verifying ${branch}`);
  if (leftOut.length > 0)
    warn(project.context, `${branch} is verified without ${someOf(leftOut.map(({ path }) => path))}.`);
  // A scratch worktree can only check out what the real repository has. No ref holds these objects, so gc drops them.
  if (commit !== parents[0])
    await git(project, ["unpack-objects", "-q"], { input: await packOf(isolated, commit, parents) });
  const log = logOf(project, { path: branch.slice(-40) }, "verify");
  const verifier = new Verifier(project, { command, base, branch });
  const { passed, tail } = await verifier.check(commit, log).finally(() => verifier.close());
  if (!passed) return { passed, log, tail };
  rmSync(log, { force: true });
  return { passed, log: null, tail: "" };
}

async function compareOne(project: Project, branch: string, command: string | null): Promise<ComparedAttempt> {
  const holder = holderOf(await listWorktrees(project), branch);
  const worktree = holder && exists(holder.path) ? holder : undefined;
  const agent = (holder && (await agentsIn(project, [holder]))[0]?.[0]) ?? null;
  const attempt: ComparedAttempt = {
    branch,
    path: worktree?.path ?? null,
    agent,
    size: null,
    uncommitted: false,
    verify: null,
    costUsd: agent?.costUsd ?? null,
    problem: null,
  };
  await withIsolatedRepository(project, async (isolated) => {
    const work = await (worktree ? readWork(project, isolated, worktree) : readBranchWork(project, isolated, branch));
    const files = await listFiles(isolated, [await startOf(isolated, work), work.commit], work.uncommitted);
    const sum = (count: "added" | "deleted"): number => files.reduce((total, file) => total + file[count], 0);
    attempt.size = { files: files.length + work.leftOut.length, added: sum("added"), deleted: sum("deleted") };
    attempt.uncommitted = work.uncommitted.size + work.leftOut.length > 0;
    if (command && files.length > 0) attempt.verify = await verifyWork(project, isolated, work, command);
  }).catch((error: unknown) => {
    throwIfAborted(project.context.signal);
    attempt.problem = messageOf(error);
  });
  return attempt;
}

/** The size, `verify` result and cost of each attempt at one prompt, with its work as it stands. */
export function compare(options: CompareOptions = {}): Promise<CompareResult> {
  return withRecovery(options, async (project) => {
    const [name, branches] = await findAttempts(project, options.name);
    const verify = (options.verify ?? project.config.verify)?.trim() || null;
    const attempts: ComparedAttempt[] = [];
    // One at a time, since a project's tests may need the machine or a port to themselves.
    for (const { branch } of branches) attempts.push(await compareOne(project, branch, verify));
    return { name, verify, attempts };
  });
}
