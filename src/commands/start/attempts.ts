// Gives one prompt to several agents, each in a worktree of its own:
// 1. Check every agent and every name, so that a mistake in the last one leaves nothing half made.
// 2. Settle the one commit that all start from. A repeated start takes it from the attempts that exist.
// 3. Start each as `start -d` does. One that is open already is left as it is.

import { CoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { withLock } from "../../base/lock.js";
import { firstFree, slug } from "../../base/text.js";
import { clashingBranch, requireBranchName } from "../../git/branch-name.js";
import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { branchesIn, branchRef, type Refs, readRefs } from "../../git/refs.js";
import { remoteBranchNamed } from "../../git/remote.js";
import { attemptSettings, attemptsIn } from "../../repo/attempt-groups.js";
import { startPointOf } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import { attemptsLock } from "../../repo/locks.js";
import { type Project, withProject } from "../../repo/project.js";
import { requireTmux } from "../../sessions/tmux.js";
import { agentSettings } from "./agent.js";
import { type GivenOptions, startCommand, withStartHint } from "./hints.js";
import { type StartSessionOptions, type StartSessionResult, startSession } from "./session.js";

export interface StartAttemptsOptions extends Omit<StartSessionOptions, "agent" | "agentCommand" | "pr" | "reset"> {
  /** One attempt is made for each. An agent may be named more than once. */
  agents: readonly string[];
}

export interface StartAttemptsResult {
  /** What `compare` takes. The branches are this name with `-1`, `-2` and so on. */
  name: string;
  /** The commit that they all started from. */
  commit: string;
  attempts: StartSessionResult[];
}

const branchesOf = (name: string, { agents }: StartAttemptsOptions): string[] =>
  agents.map((_, at) => `${name}-${at + 1}`);

/** The options as the user typed them, for hints. */
const asTyped = (options: StartAttemptsOptions): GivenOptions => ({
  ...options,
  agent: options.agents.join(","),
  detach: true,
});

async function checkAgents(project: Project, options: StartAttemptsOptions): Promise<void> {
  const { agents, model, agentArgs = [] } = options;
  if (agents.length === 0) throw new CoppiceError("usage", "No agent is named.", "Name some: --agent claude,codex");
  const names = new Set<string | undefined>();
  for (const agent of agents) names.add((await agentSettings(project, { ...options, agent })).name);
  if (names.size === 1 || (model === undefined && agentArgs.length === 0)) return;
  const what = model === undefined ? "Arguments after -- suit" : "--model suits";
  const hint = `Leave that out: ${startCommand(asTyped(options), { model: undefined, agentArgs: undefined })}`;
  throw new CoppiceError("usage", `${what} one agent, and these are different ones.`, hint);
}

/** A branch, here or on the remote, that is no attempt and is in the way of one. */
function strangerIn(project: Project, refs: Refs, name: string, options: StartAttemptsOptions): string | undefined {
  const own = attemptsIn(project, refs).map(({ branch }) => branch);
  return branchesOf(name, options)
    .filter((branch) => !own.includes(branch))
    .map((branch) => {
      if (refs.has(branchRef(branch))) return branch;
      const pushed = remoteBranchNamed(project, refs, branch);
      if (pushed) return `${pushed.remote}/${branch}`;
      return clashingBranch(branch, branchesIn(refs), false);
    })
    .find(Boolean);
}

function chooseName(project: Project, refs: Refs, wanted: string, options: StartAttemptsOptions): string {
  const isTaken = (name: string): boolean =>
    attemptsIn(project, refs).some((attempt) => attempt.name === name) ||
    strangerIn(project, refs, name, options) !== undefined;
  const stranger = strangerIn(project, refs, wanted, options);
  // Beside a branch `a`, git can hold no `a/b` whatever its number.
  const stem = stranger && wanted.startsWith(`${stranger}/`) ? wanted.replaceAll("/", "-") : wanted;
  const free = isTaken(stem) ? firstFree(`${stem}-again`, isTaken) : stem;
  if (options.unique) return free;
  if (!stranger) return wanted;
  const hint = `Take a free name: ${startCommand(asTyped(options), { branch: free })}`;
  throw new CoppiceError("branch-clash", `The branch ${stranger} is in the way, and is no attempt of ${wanted}.`, hint);
}

async function startEach(
  project: Project,
  wanted: string,
  options: StartAttemptsOptions,
): Promise<StartAttemptsResult> {
  const refs = await readRefs(project);
  const name = chooseName(project, refs, wanted, options);
  const earlier = attemptsIn(project, refs).find((attempt) => attempt.name === name);
  let base = options.base ?? branchSetting(project, earlier?.branch, BASE_KEY);
  let commit = earlier?.start;
  if (commit === undefined) {
    const fetched = await fetchBase(project, options);
    base = fetched.name;
    commit = (await startPointOf(project, fetched.refs, base)).commit;
  }
  const group = { first: `${name}-1`, typed: asTyped(options) };
  const shared = { base, at: commit, fetch: false, unique: false, attempts: group };
  const attempts: StartSessionResult[] = [];
  for (const [at, branch] of branchesOf(name, options).entries()) {
    const agent = options.agents[at];
    progress(project.context, `Starting ${branch}, for ${agent}`);
    attempts.push(
      await startSession({ ...options, ...shared, branch, agent, settings: attemptSettings(branch, commit) }),
    );
  }
  return { name, commit, attempts };
}

/** Opens several agents on one prompt, each on a branch of its own from one commit. Repeating it opens only the missing. */
export function startAttempts(options: StartAttemptsOptions): Promise<StartAttemptsResult> {
  return withProject(options, async (project) => {
    const { branch, prompt } = options;
    const name = branch ?? (prompt === undefined ? undefined : project.config.branchPrefix + slug(prompt));
    if (name === undefined) {
      const hint = `Name them, such as: ${startCommand(asTyped(options), { branch: "fix-login" })}`;
      throw new CoppiceError("usage", "Several attempts need a name or a prompt.", hint);
    }
    try {
      for (const candidate of [name, ...branchesOf(name, options)]) requireBranchName(candidate);
    } catch (error) {
      throw withStartHint(error, asTyped(options));
    }
    requireTmux();
    await checkAgents(project, options);
    // The project is opened again, since whoever held the lock may have recorded attempts in git's config.
    return withLock(attemptsLock(project, name), options.signal, () =>
      withProject(options, (reopened) => startEach(reopened, name, options)),
    );
  });
}
