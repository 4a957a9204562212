// The facts about every checkout at once, the main one included, as `list` shows them.

import { establish, isUnknown } from "../../base/fact.js";
import { isWithin } from "../../base/paths.js";
import { callers, markedProcesses } from "../../base/processes.js";
import type { Refs } from "../../git/refs.js";
import { readStatus } from "../../git/status.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { Contents } from "../../safety/facts/contents.js";
import { NO_IGNORED_FILES } from "../../safety/facts/ignored.js";
import type { WorktreeFacts } from "../../safety/facts/inspect.js";
import { type Inspection, type InspectionOptions, inspectWorktrees } from "../../safety/facts/inspect.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import type { WorktreeUser } from "../../safety/facts/users.js";
import type { ServiceStatus } from "../../sessions/services/status.js";
import type { AgentStatus } from "../../sessions/status.js";
import { readSession, sessionMark } from "../../sessions/store.js";
import { known, type ListedUser } from "./entry.js";

/** The main checkout is never removed, so its ignored files, which hold all the other worktrees, need no walk. */
async function mainCheckoutEdits(project: Project, status: WorktreeStatus): Promise<Contents> {
  const { head, changes, untracked } = await readStatus(placeOf(project, status), "commits");
  const changed = changes.map(({ path }) => path);
  return { ...NO_IGNORED_FILES, head, changed, untracked, staged: [], hasSubmodules: false };
}

export async function inspectAll(project: Project, refs: Refs, options: InspectionOptions): Promise<Inspection> {
  const all = await listWorktrees(project);
  const statuses = await readWorktreeStatuses(project, all, all);
  const main = statuses.find(({ place }) => place === "main");
  // An unknown presence makes `inspectWorktrees` skip the main checkout's files, which `mainCheckoutEdits` reads instead.
  const unread = statuses.map((status) =>
    status === main ? { ...main, presence: { unknown: "read apart" } } : status,
  );
  const [inspection, contents] = await Promise.all([
    inspectWorktrees(project, refs, unread, options),
    main && establish(() => mainCheckoutEdits(project, main)),
  ]);
  const worktrees = inspection.worktrees.map((facts) =>
    contents && facts.gitDir === main?.gitDir ? { ...facts, presence: main.presence, contents } : facts,
  );
  return { ...inspection, worktrees };
}

/** The processes in each worktree, without those in a worktree nested inside it, and without the shell that runs `list`. */
export async function usersToShow(
  project: Project,
  shown: readonly WorktreeFacts[],
  all: readonly WorktreeFacts[],
): Promise<WorktreeUser[][]> {
  const usersOf = ({ users }: WorktreeStatus): WorktreeUser[] => (isUnknown(users) ? [] : users);
  const pidsOf = (worktrees: readonly WorktreeStatus[]): number[] => worktrees.flatMap(usersOf).map(({ pid }) => pid);
  const asking = await callers(project.context);
  const used = all.filter((facts) => usersOf(facts).length > 0);
  return shown.map((facts) => {
    const inner = pidsOf(used.filter((other) => other !== facts && isWithin(other.path, facts.path)));
    return usersOf(facts).filter(({ pid }) => !inner.includes(pid) && !(facts.current && asking.has(pid)));
  });
}

/** Marks the users that the worktree's agents account for. */
export async function markAgentUsers(
  { context }: Project,
  gitDir: string,
  users: readonly WorktreeUser[],
  agents: readonly AgentStatus[],
): Promise<ListedUser[]> {
  const live = agents.filter(({ pid }) => pid !== null);
  const session = users.length > 0 && live.some(({ hosted }) => hosted) ? known(readSession(gitDir)) : undefined;
  const pids = users.map(({ pid }) => pid);
  const own = [
    ...live.map(({ pid }) => pid),
    ...(session ? await markedProcesses(sessionMark(session.openedIn), context, pids) : []),
  ];
  return users.map((user) => (own.includes(user.pid) ? { ...user, ofAgent: true } : user));
}

/** Marks the users that the worktree's services account for. */
export function markServiceUsers(users: readonly ListedUser[], services: readonly ServiceStatus[]): ListedUser[] {
  const own = services.flatMap(({ state, pids }) => (state === "running" ? pids : []));
  return users.map((user) => (own.includes(user.pid) ? { ...user, ofService: true } : user));
}
