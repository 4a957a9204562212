// `start --carry`: whether the work of the checkout that the command runs in can move, and what the user is told.
// safety/carry/ moves it.

import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { statOf } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { isTrusted } from "../../exec/trust.js";
import { git, splitRecords } from "../../git/git.js";
import { branchTip } from "../../git/refs.js";
import { rebaseUncommitted, type Uncommitted } from "../../git/uncommitted.js";
import { listWorktrees, placeOf, type Worktree, worktreeAround } from "../../git/worktrees.js";
import { holderOf } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { carryWork, isCarry, withCarryLock } from "../../safety/carry/carry.js";
import type { Checkout, Comparison } from "../../safety/carry/compare.js";
import { planArrival, readWork, requireAtRest, settingsFilesIn, statusCommand } from "../../safety/carry/plan.js";
import { withLease, writeCarried } from "../../safety/carry/undo.js";
import { locator } from "../../safety/facts/presence.js";
import { readHistory } from "../../safety/journal/history.js";
import type { EnsuredWorktree } from "../../worktree/ensure.js";
import { type GivenOptions, startCommand } from "./hints.js";
import type { BranchOrigin } from "./origin.js";

export interface Carried {
  /** What `restore` takes to undo it. */
  id: string;
  /** The checkout that the work came from. */
  from: string;
  /** The paths that were changed or staged there. */
  files: string[];
}

/** A carry that has been found possible. */
export interface CarryRequest {
  source: Worktree;
  /** False if the source holds a fork's code, which may have written the work. */
  trusted: boolean;
}

/** The user's command, changed so that it makes a new branch at the source's own commit, where the work always applies. */
function fromHeadHint(options: GivenOptions, branchExists: boolean): string {
  const typed = options.attempts?.typed ?? options;
  const changes = { base: "HEAD", pr: undefined, unique: typed.unique || branchExists };
  const branch = typed.branch ?? (typed.pr === undefined ? undefined : `pr-${typed.pr}`);
  return `Start a new branch where you are: ${startCommand(typed, { ...changes, branch })}`;
}

/** Where the work is to go. */
interface Destination {
  branch: string;
  commit: string;
  /** Where the branch is already, if it is not a new one. */
  exists: "here" | "remote" | undefined;
  /** Undefined until the branch has a worktree. */
  checkout: Checkout | undefined;
}

interface FittingWork {
  work: Uncommitted;
  paths: string[];
  /** Set if the destination has a checkout. */
  arrival: Comparison | undefined;
}

/** Reads the work, and throws unless it fits. Undefined if there is none. */
async function fitWork(
  project: Project,
  options: GivenOptions,
  source: Worktree,
  to: Destination,
): Promise<FittingWork | undefined> {
  const { uncommitted: work, paths } = await readWork(project, source);
  if (paths.length === 0) return undefined;
  const hint = fromHeadHint(options, to.exists !== undefined);
  if (to.exists === "here" && !isTrusted(project, source.branch) && isTrusted(project, to.branch)) {
    const message = `${source.branch} may come from a fork, and its work would be run as your own on ${to.branch}.`;
    throw new CoppiceError("preserved", message, hint);
  }
  const commit = to.checkout ? await requireAtRest(project, to.checkout) : to.commit;
  const rebased = await rebaseUncommitted(placeOf(project, source), work, commit);
  if ("conflicts" in rebased) {
    const where = rebased.conflicts.length > 0 ? `, in ${someOf(rebased.conflicts)}` : "";
    const message = `Nothing was carried: your changes conflict with ${commit.slice(0, 7)}, where ${to.branch} stands${where}.`;
    throw new CoppiceError("conflict", message, hint);
  }
  const arrival = to.checkout && (await planArrival(project, to.checkout, rebased));
  if (arrival?.taken.length) {
    const message = `Nothing was carried: ${to.branch} has uncommitted work of its own in ${someOf(arrival.taken)}.`;
    throw new CoppiceError("uncommitted-work", message, hint);
  }
  return { work, paths, arrival: arrival?.comparison };
}

/** Runs `work` while no other coppice command carries anything, or works in the source. */
async function withSource<T>(project: Project, source: Worktree, work: () => Promise<T>): Promise<T> {
  const done = await withCarryLock(project, () => withLease(project, source, async () => ({ result: await work() })));
  if (done) return done.result;
  const message = `Nothing was carried: another coppice command is working in ${source.path}.`;
  throw new CoppiceError("preserved", message, "Run it again when that is done. To see it: coppice list");
}

/** Refuses a carry that cannot work, before anything is made. Undefined if the start is to carry nothing. */
export async function checkCarry(
  project: Project,
  options: GivenOptions,
  { wanted, unique, origin }: { wanted: string; unique: boolean; origin: BranchOrigin },
): Promise<CarryRequest | undefined> {
  if (!options.carry) return undefined;
  const typed = options.attempts?.typed ?? options;
  if (options.reset) {
    const message = "--carry does not go with --reset: repeating the command would reset the carried work away.";
    throw new CoppiceError("usage", message, `Reset it first: ${startCommand(typed, { carry: false })}`);
  }
  const worktrees = await listWorktrees(project);
  const source = worktreeAround(project.cwd, worktrees);
  if (!source) {
    const hint = `Run it in the one that has the work, or leave that out: ${startCommand(typed, { carry: false })}`;
    throw new CoppiceError("usage", `--carry needs a checkout, and ${project.cwd} is in none.`, hint);
  }
  const holder = unique ? undefined : holderOf(worktrees, wanted);
  if (holder === source) {
    // A start of the main checkout's own branch fails by itself.
    if (!source.main) warn(project.context, `--carry has no effect: you are in ${wanted} already.`);
    return undefined;
  }
  const request = { source, trusted: isTrusted(project, source.branch) };
  if (options.attempts && (wanted !== options.attempts.first || (holder && assumedRecord(holder.gitDir).ready)))
    return request;
  const tip = unique ? undefined : await branchTip(project, wanted);
  const where = holder && holder.lock === undefined ? locator(project)(holder) : undefined;
  const checkout = holder && where?.presence === "present" ? { ...holder, path: where.path } : undefined;
  const exists = tip ? "here" : origin.tracks ? "remote" : undefined;
  const to: Destination = { branch: wanted, commit: tip ?? origin.commit, exists, checkout };
  const fit = await withSource(project, source, () => fitWork(project, options, source, to));
  return fit ? request : { source, trusted: true };
}

/** Names what `git status` still shows in the source. */
async function warnOfLeftovers(project: Project, source: Worktree): Promise<void> {
  const status = await git(placeOf(project, source), ["status", "--porcelain", "-z", "--no-renames", "-unormal"]);
  const paths = splitRecords(status, "\0").map((record) => record.slice(3));
  const settings = paths.filter((path) => settingsFilesIn(project, source).includes(path));
  const others = paths.filter((path) => !settings.includes(path));
  if (settings.length > 0)
    warn(project.context, `Left ${someOf(settings)} in ${source.path}, where coppice reads the project's settings.`);
  if (others.length > 0) {
    const what = "a submodule, a nested repository, a file that was ignored, or one that was saved meanwhile";
    warn(
      project.context,
      `Left ${someOf(others)} in ${source.path}: --carry does not move ${what}.`,
      statusCommand(source),
    );
  }
}

/** Gives a later attempt the work that was carried into the first one's present worktree. */
async function copyFromFirstAttempt(project: Project, first: string, worktree: EnsuredWorktree): Promise<void> {
  const holder = holderOf(await listWorktrees(project), first);
  const madeAt = holder && statOf(join(holder.gitDir, "commondir"))?.mtimeMs;
  const entry = [...readHistory(project).changes.values()]
    .flatMap(({ entry, state }) => (state === "restorable" && isCarry(entry) ? [entry] : []))
    .find(({ branch, at, carry }) => branch === first && madeAt && at >= madeAt && carry.arrived.head === worktree.tip);
  if (entry) await withCarryLock(project, () => writeCarried(project, entry, worktree, entry.carry.arrived));
}

/** Moves the work into a worktree that is leased. It is read again, since the checkout may have taken minutes. */
export async function carryInto(
  project: Project,
  options: GivenOptions,
  { source }: CarryRequest,
  worktree: EnsuredWorktree,
): Promise<Carried | null> {
  const { branch, tip } = worktree;
  const first = options.attempts?.first ?? branch;
  // Attempts must all begin alike, so none gets more once it has been set up.
  if (options.attempts && assumedRecord(worktree.gitDir).ready) {
    if (branch === first) warn(project.context, `--carry carries nothing more: ${first} has been started already.`);
    return null;
  }
  if (branch !== first) return copyFromFirstAttempt(project, first, worktree).then(() => null);
  const carried = await withSource(project, source, async (): Promise<Carried | null> => {
    const fit = await fitWork(project, options, source, { branch, commit: tip, exists: "here", checkout: worktree });
    if (!fit?.arrival) return null;
    const id = await carryWork(project, { source, branch, work: fit.work, arrival: fit.arrival });
    return { id, from: source.path, files: fit.paths };
  });
  if (!carried) warn(project.context, `--carry has no effect: ${source.path} has no uncommitted work to carry.`);
  await warnOfLeftovers(project, source);
  return carried;
}
