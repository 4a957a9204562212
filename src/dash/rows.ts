import { basename } from "node:path";
import type { TaskReport } from "../base/task.js";
import { asTree } from "../cli/views/tree.js";
import type { ListedBranch, ListedWorktree } from "../commands/list/entry.js";
import type { Worktree } from "../git/worktrees.js";
import type { ServiceStatus } from "../sessions/services/status.js";
import type { AgentStatus } from "../sessions/status.js";
import { BY_URGENCY } from "../sessions/status.js";

export type LiveTask = TaskReport & { run: string };

/** A worktree, a run's task with the worktree that it has at the moment, or an unlanded branch that has none. */
export interface Row {
  /** Stays the same for as long as the row is shown. */
  id: string;
  name: string;
  worktree: Worktree | undefined;
  agent: AgentStatus | undefined;
  task: LiveTask | undefined;
  services?: readonly ServiceStatus[] | undefined;
  /** What `list` last said, which comes later than the rest. */
  listed: ListedWorktree | ListedBranch | undefined;
  /** Joins it to its parent, if it is stacked. */
  prefix?: string;
}

function urgency({ agent, task, worktree }: Row): number {
  if (task) return BY_URGENCY.indexOf("working");
  if (agent) return BY_URGENCY.indexOf(agent.state);
  return BY_URGENCY.length + (worktree ? 2 * Number(worktree.main) : 1);
}

const since = ({ agent, task }: Row): number => task?.startedAt ?? agent?.since ?? 0;

/**
 * The most urgent first, and among equals whoever has been in that state longest. A stack stays together, in the place
 * of its most urgent branch.
 */
export function rowsOf(
  worktrees: readonly { worktree: Worktree; agent: AgentStatus | undefined; services?: Row["services"] }[],
  tasks: readonly LiveTask[],
  listed: ReadonlyMap<string, ListedWorktree>,
  branches: readonly ListedBranch[],
): Row[] {
  const plain = worktrees.map(({ worktree, agent, services }): Row => {
    const { path, branch } = worktree;
    const name = branch ?? listed.get(path)?.name ?? basename(path);
    return { id: path, name, worktree, agent, services, task: undefined, listed: listed.get(path) };
  });
  const ofTasks = tasks.map((task): Row => {
    const { worktree, listed } = plain.find(({ worktree }) => worktree?.branch === task.branch) ?? {};
    return { id: `${task.run} ${task.id}`, name: task.id, worktree, agent: undefined, task, listed };
  });
  const others = plain.filter(({ worktree }) => !ofTasks.some((row) => row.worktree === worktree));
  // `list` comes later than the rest, so one of its branches may have a worktree by now.
  const ofBranches = branches
    .filter(({ branch }) => !plain.some(({ worktree }) => worktree?.branch === branch))
    .map((listed): Row => {
      const name = listed.branch;
      return { id: `branch ${name}`, name, worktree: undefined, agent: undefined, task: undefined, listed };
    });
  const rows = [...others, ...ofTasks, ...ofBranches].sort(
    (a, b) => urgency(a) - urgency(b) || since(a) - since(b) || Number(a.name > b.name) - Number(a.name < b.name),
  );
  const parentOf = ({ listed }: Row): Row | undefined =>
    listed?.parent ? rows.find((row) => row.listed?.branch === listed.parent) : undefined;
  return asTree(rows, parentOf).map(({ row, prefix }) => ({ ...row, prefix }));
}
