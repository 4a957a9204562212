// The paths of coppice's locks. To rule out a deadlock, whoever holds the repository's lock never waits for another:
// it only tries a lease, and lets go of the repository's lock before it waits for one.

import { basename, join } from "node:path";
import { shortHash } from "../base/text.js";

interface State {
  stateDir: string;
}

const lockFile = ({ stateDir }: State, kind: string, name = ""): string =>
  join(stateDir, "locks", name ? `${kind}-${shortHash(name)}` : kind);

/**
 * Guards git's metadata and coppice's own. Every command waits for it, so it is never held over a checkout, a script
 * or the network.
 */
export const repositoryLock = (state: State): string => lockFile(state, "repository");

/** Held from merging onto a base until that base has moved, and while a base is pushed. */
export const landingLock = (state: State): string => lockFile(state, "landing");

/** Held for a whole sync, so that two never rebase a parent and its child apart. */
export const syncLock = (state: State): string => lockFile(state, "sync");

/** Held for a whole restore, so that two never bring back the same entry. */
export const restoreLock = (state: State): string => lockFile(state, "restore");

/** Held while uncommitted work is carried or put back. Its holder only tries a lease, and never waits for one. */
export const carryLock = (state: State): string => lockFile(state, "carry");

/** Held by whoever is making, resetting or restoring a worktree, or working in it. */
export const leaseLock = (state: State, path: string): string => lockFile(state, "lease", path);

/** Held for a whole `finish`, so that a second one never inspects a worktree that the first is removing. */
export const finishLock = (state: State, path: string): string => lockFile(state, "finish", path);

/** Held by whoever is removing a worktree, so that its teardown runs once. */
export const removalLock = (state: State, path: string): string => lockFile(state, "removal", path);

/** Held by a live run for each branch that it owns, with or without a worktree. */
export const claimLock = (state: State, branch: string): string => lockFile(state, "claim", branch);

/**
 * Held by the host of a session for as long as it lives. It is named for the metadata's full path, because a host
 * cannot keep a state true once its repository has been moved.
 */
export const hostLock = (state: State & { gitDir: string }, session: string): string =>
  lockFile(state, "host", `${state.gitDir} ${session}`);

/** Held by whoever opens, types into or ends a worktree's session. */
export const sessionLock = (state: State, gitDir: string): string => lockFile(state, "session", basename(gitDir));

/** Held by whoever starts or stops a worktree's services. */
export const servicesLock = (state: State, gitDir: string): string => lockFile(state, "services", gitDir);

/** Held for the moment in which the state of one of a worktree's agents is rewritten. */
export const agentStateLock = (state: State, gitDir: string): string => lockFile(state, "agent", basename(gitDir));

/** Lets one command at a time move commits between a confined worktree's private repository and the real one. */
export const exchangeLock = (state: State, gitDir: string): string => lockFile(state, "exchange", basename(gitDir));

/** Held for the moment in which a worktree's review comments, or the note of what was seen, are rewritten. */
export const reviewLock = (state: State, gitDir: string): string => lockFile(state, "review", basename(gitDir));

/** Held while a worktree's review comments are sent, so that its agent gets each of them once. */
export const commentsSendingLock = (state: State, gitDir: string): string =>
  lockFile(state, "comments", basename(gitDir));

/** Held while a start with no branch name looks for the agent that has its prompt, and opens one if there is none. */
export const promptLock = (state: State, promptHash: string): string => lockFile(state, "prompt", promptHash);

/** Held while the attempts of one name are started, so that they all start from one commit. */
export const attemptsLock = (state: State, name: string): string => lockFile(state, "attempts", name);
