import { join } from "node:path";
import { shortHash } from "../base/text.js";

interface State {
  stateDir: string;
}

const lockFile = ({ stateDir }: State, kind: string, name = ""): string =>
  join(stateDir, "locks", name ? `${kind}-${shortHash(name)}` : kind);

/** Guards git's metadata and coppice's own. Held briefly: never over a checkout, a script or the network. */
export const repositoryLock = (state: State): string => lockFile(state, "repository");

/** Held from merging onto a base until that base has moved. */
export const landingLock = (state: State): string => lockFile(state, "landing");

/** Held for a whole restore, so that two never bring back the same entry. */
export const restoreLock = (state: State): string => lockFile(state, "restore");

/** Held by whoever is making a worktree or working in it. */
export const leaseLock = (state: State, path: string): string => lockFile(state, "lease", path);

/** Held by whoever is removing a worktree, so that its teardown runs once. */
export const removalLock = (state: State, path: string): string => lockFile(state, "removal", path);

/** Held by a live run for each branch that it owns, with or without a worktree. */
export const claimLock = (state: State, branch: string): string => lockFile(state, "claim", branch);
