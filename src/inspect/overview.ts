// The facts about every checkout at once, the main one included, as `list` shows them.
import type { Refs } from "../git/refs.js";
import { readStatus } from "../git/status.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { establish, isUnknown } from "../base/fact.js";
import type { Contents, Surface, User, WorktreeFacts } from "../model/facts.js";
import { isWithin } from "../base/paths.js";
import { callers } from "../system/processes.js";
import type { Project } from "../repo/project.js";
import { inspectSurfaces } from "../safety/facts/status.js";
import { type Inspection, inspectDeeply } from "../safety/facts/inspect.js";

/** The main checkout is never removed, so its ignored files, which hold all the other worktrees, need no walk. */
async function editsOf(project: Project, surface: Surface): Promise<Contents> {
  const { head, changes, untracked } = await readStatus(placeOf(project, surface), "commits");
  const ignored = { repositories: [], rebuildable: [], copies: [], unique: [], uniqueBytes: 0 };
  return { ...ignored, head, changed: changes.map(({ path }) => path), untracked, staged: [], hasSubmodules: false };
}

export async function inspectAll(project: Project, refs: Refs, base: string | undefined): Promise<Inspection> {
  const all = await listWorktrees(project);
  const surfaces = await inspectSurfaces(project, all, all);
  const main = surfaces.find(({ place }) => place === "main");
  const unread = surfaces.map((surface) =>
    surface === main ? { ...main, presence: { unknown: "read apart" } } : surface,
  );
  const [inspection, contents] = await Promise.all([
    inspectDeeply(project, refs, unread, { base }),
    main && establish(() => editsOf(project, main)),
  ]);
  const worktrees = inspection.worktrees.map((facts) =>
    contents && facts.gitDir === main?.gitDir ? { ...facts, presence: main.presence, contents } : facts,
  );
  return { ...inspection, worktrees };
}

/** Who is worth naming in each worktree: not those in a worktree inside it, nor the shell that is asking. */
export async function occupants(project: Project, all: readonly WorktreeFacts[]): Promise<User[][]> {
  const usersOf = ({ users }: Surface): User[] => (isUnknown(users) ? [] : users);
  const pidsOf = (worktrees: readonly Surface[]): number[] => worktrees.flatMap(usersOf).map(({ pid }) => pid);
  const asking = await callers(pidsOf(all.filter(({ current }) => current)), project.context);
  const used = all.filter((facts) => usersOf(facts).length > 0);
  return all.map((facts) => {
    const inner = pidsOf(used.filter((other) => other !== facts && isWithin(other.path, facts.path)));
    return usersOf(facts).filter(({ pid }) => !inner.includes(pid) && !(facts.current && asking.has(pid)));
  });
}
