import { MINUTE } from "../base/units.js";

/** Why a project's code is run. The purpose alone decides the rules that it runs under. */
export type Purpose =
  | "post-checkout"
  | "submodules"
  | "setup"
  | "teardown"
  | "lockfile"
  | "baseline"
  | "pre-commit"
  | "verify"
  | "task"
  | "agent";

export interface Rules {
  /** It runs although nobody asked for this very command, so it is skipped for a fork's code. */
  automatic: boolean;
  /** It gets the worktree's variables and ports. Git's own steps do without, as they would under plain git. */
  variables: boolean;
  /** What it leaves running is ended when it exits. Setup may start a service on purpose, for teardown to stop. */
  endLeftovers: boolean;
  /** It is confined in a confined worktree. Fetching submodules takes credentials, and runs none of the project's files. */
  confinable: boolean;
  /** The time limit, unless the user sets one. */
  timeoutMs?: number;
}

export const RULES: Readonly<Record<Purpose, Rules>> = {
  "post-checkout": { automatic: true, variables: false, endLeftovers: false, confinable: true },
  submodules: { automatic: true, variables: false, endLeftovers: false, confinable: false, timeoutMs: 10 * MINUTE },
  setup: { automatic: true, variables: true, endLeftovers: false, confinable: true },
  teardown: { automatic: true, variables: true, endLeftovers: false, confinable: true, timeoutMs: 10 * MINUTE },
  lockfile: { automatic: true, variables: true, endLeftovers: true, confinable: true, timeoutMs: 10 * MINUTE },
  baseline: { automatic: true, variables: true, endLeftovers: true, confinable: true },
  "pre-commit": { automatic: true, variables: true, endLeftovers: true, confinable: true, timeoutMs: 10 * MINUTE },
  verify: { automatic: false, variables: true, endLeftovers: true, confinable: true },
  task: { automatic: false, variables: true, endLeftovers: true, confinable: true },
  agent: { automatic: false, variables: true, endLeftovers: true, confinable: true },
};
