// Which branches a sync is about, and what each is to be put on.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { branchRef, type Refs, readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { type Base, baseNamed, baseOfBranch, tipsOf, unknownBase } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import { holderOf, isOnlyBranch, requireWorktree } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { readWorktreeStatuses, type WorktreeStatus } from "../../safety/facts/status.js";
import { ancestorsOf, readLinks } from "../../stacks/parents.js";
import { withRecords } from "../../stacks/record.js";
import { readStacks, type Stacks } from "../../stacks/stacks.js";
import { resolveFlags } from "../resolve/options.js";
import type { SyncOptions } from "./result.js";

interface Named {
  /** Undefined for a detached worktree. */
  branch: string | undefined;
  worktree: WorktreeStatus | undefined;
}

export interface SyncSubject extends Named {
  /** What it lands on now. */
  base: Base;
  /** What it is to be put on: the same, unless the user named another. */
  target: Base;
}

export interface Chosen {
  subjects: SyncSubject[];
  refs: Refs;
  stacks: Stacks;
  defaultBase: string;
}

const named = (worktree: WorktreeStatus): Named => ({ branch: worktree.branch ?? worktree.busyBranch, worktree });

async function findNamed(project: Project, all: readonly WorktreeStatus[], name: string | undefined): Promise<Named> {
  if (name && (await isOnlyBranch(project, all, name))) return { branch: name, worktree: undefined };
  const { gitDir } = await requireWorktree(project, all, name);
  const worktree = all.find((other) => other.gitDir === gitDir && other.place !== "main");
  if (worktree) return named(worktree);
  throw new CoppiceError(
    "main-checkout",
    `${name ?? "This"} is the main checkout, and sync is for worktrees.`,
    `Name one, or sync them all: ${coppiceCommand(["sync"], { "--all": true })}`,
  );
}

async function whatWasNamed(project: Project, all: readonly WorktreeStatus[], options: SyncOptions): Promise<Named[]> {
  if (options.all)
    return all.filter(({ place, record }) => place !== "main" && (isUnknown(record) || !record.scratch)).map(named);
  const found = new Map<unknown, Named>();
  for (const name of options.worktrees?.length ? options.worktrees : [undefined]) {
    const one = await findNamed(project, all, name);
    found.set(one.worktree ?? one.branch, one);
  }
  return [...found.values()];
}

/** Fetches the branches, their ancestors and their bases, with one call to each remote. */
async function fetchFor(
  project: Project,
  branches: readonly string[],
  options: SyncOptions,
): ReturnType<typeof fetchBase> {
  const links = await readLinks(project, await readRefs(project));
  const stacked = branches.flatMap((branch) => [branch, ...ancestorsOf(links, branch)]);
  const bases = stacked.flatMap(
    (branch) => links.get(branch)?.bottom ?? (branchSetting(project, branch, BASE_KEY) || []),
  );
  const also = [...new Set([...stacked, ...bases, ...(options.onto ? [options.onto] : [])])];
  const hint = `To sync with what is here: ${syncCommand({ ...options, fetch: false })}`;
  return fetchBase(project, { fetch: options.fetch, also, failWith: hint });
}

/** The command line that repeats a sync. */
export function syncCommand({ worktrees = [], all, onto, push, fetch, setup, ...rest }: SyncOptions): string {
  const flags = {
    "--all": all,
    "--onto": onto,
    ...resolveFlags(rest),
    "--verify": rest.verify,
    "--push": push,
    "--no-fetch": fetch === false,
    "--no-setup": setup === false,
  };
  return coppiceCommand(["sync", ...worktrees], flags);
}

/** Fetches, and adds to what the user named the ancestors that have no worktree, since nothing else would move those. */
export async function chooseSubjects(project: Project, options: SyncOptions): Promise<Chosen> {
  const worktrees = await listWorktrees(project);
  const all = await readWorktreeStatuses(project, worktrees, worktrees, { ignoreCaller: true });
  const chosen = await whatWasNamed(project, all, options);
  const branches = chosen.flatMap(({ branch }) => branch ?? []);
  const { refs, name: defaultBase } = await fetchFor(project, branches, options);
  const stacks = await readStacks(project, refs, { branches });
  const ancestors = options.onto ? [] : new Set(branches.flatMap((branch) => ancestorsOf(stacks, branch)));
  for (const branch of ancestors)
    if (!branches.includes(branch) && !holderOf(worktrees, branch) && refs.has(branchRef(branch)))
      chosen.push({ branch, worktree: undefined });

  const onto = options.onto === undefined ? undefined : baseNamed(project, refs, options.onto);
  if (onto && tipsOf(onto).length === 0) throw unknownBase(project, refs, options.onto ?? "");
  const following = withRecords(project, stacks);
  const subjects = chosen.map(({ branch, worktree }): SyncSubject => {
    const base = baseOfBranch(following, refs, branch, stacks.get(branch ?? "")?.bottom ?? defaultBase) ?? onto;
    if (!base) throw unknownBase(project, refs, defaultBase);
    return { branch, worktree, base, target: onto ?? base };
  });
  return { subjects, refs, stacks, defaultBase };
}
