import { join } from "node:path";
import { exists } from "../base/files.js";

/** The file in a worktree's metadata directory that says that confined code may have written to the worktree. */
export const confinedMark = (gitDir: string): string => join(gitDir, "coppice-confined.json");

/** Whether the worktree's files may be the work of confined code, so that none of them may run outside confinement. */
export const isConfined = (gitDir: string): boolean => exists(confinedMark(gitDir));

/** Names the private repository, in the environment of the confined code that works in it. */
export const CONFINED_VARIABLE = "COPPICE_CONFINED";
