// Gives a branch's conflicts to an agent, for `sync --resolve` and `finish --merge --resolve`:
//
// 1. Choose the agent (`agent.ts`), before anything has changed.
// 2. For each conflict, let it work in a scratch worktree, and judge its files by the rules of a run (`attempt.ts`).
// 3. The caller commits those files as it would have without a conflict, and verifies the result.
// 4. The caller looks at the user's worktree again, since minutes may have passed, and only then moves anything.
//
// Up to the last step there are only loose commits and a scratch worktree, so a kill leaves nothing to take back.

import { appendFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Agent } from "../../agents/choose.js";
import { progress } from "../../base/events.js";
import { makePrivateDirectory } from "../../base/files.js";
import { sumUsage } from "../../base/task.js";
import { shellWord, shortHash, slug, someOf } from "../../base/text.js";
import { logOf } from "../../exec/run-code.js";
import { isTrusted } from "../../exec/trust.js";
import type { Project } from "../../repo/project.js";
import { resolvingAgent } from "./agent.js";
import { type Attempt, attemptToResolve, type Conflict } from "./attempt.js";
import type { Resolution, ResolveOptions } from "./options.js";

export interface ResolveSubject {
  /** What messages call it. */
  name: string;
  branch: string | undefined;
  /** Its worktree's metadata directory, if it has a worktree. */
  gitDir: string | undefined;
  /** What it is being put on. */
  base: string;
}

/** A stranger's files could tell an agent to do anything, with the user's credentials. That goes for both sides. */
export function distrustOf(project: Project, { branch, base }: ResolveSubject): string | undefined {
  const side = [branch, base].find((name) => !isTrusted(project, name));
  return side && `${side} may come from a fork, so it gets no agent.`;
}

/** The agent of one branch, and the record of what it has done. */
export class Resolver {
  readonly resolution: Resolution;
  readonly #project: Project;
  readonly #subject: ResolveSubject;
  readonly #agent: Agent;
  readonly #timeoutMs: number | undefined;

  /** Throws if there is no agent. */
  constructor(project: Project, subject: ResolveSubject, options: ResolveOptions, verify: string | undefined) {
    this.#project = project;
    this.#subject = subject;
    this.#agent = resolvingAgent(project, subject.gitDir, options, verify);
    this.#timeoutMs = options.timeout ?? project.config.run.timeout;
    this.resolution = {
      agent: this.#agent.label,
      accepted: false,
      files: [],
      otherFiles: [],
      verified: false,
      usage: {},
      log: logOf(project, { path: `${slug(subject.name)}-${shortHash(subject.name)}` }, "agent"),
    };
  }

  /** The hint for a result that was not taken. */
  get logHint(): string {
    return `See what it did: cat ${shellWord(this.resolution.log)}`;
  }

  /** Adds a line of coppice's own to the log. */
  note(text: string): void {
    makePrivateDirectory(dirname(this.resolution.log));
    appendFileSync(this.resolution.log, `[${text}, at ${new Date().toISOString()}]\n`, { mode: 0o600 });
  }

  async resolve(conflict: Conflict): Promise<Attempt> {
    const { name, branch, base } = this.#subject;
    const { resolution } = this;
    progress(this.#project.context, `Asking ${resolution.agent} to resolve ${someOf(conflict.files)} for ${name}`);
    this.note(`resolve ${conflict.work.slice(0, 7)} on ${conflict.onto.slice(0, 7)}`);
    const settings = { agent: this.#agent, branch, base, log: resolution.log, timeoutMs: this.#timeoutMs };
    const attempt = await attemptToResolve(this.#project, conflict, settings);
    this.note("refusal" in attempt ? `refused: ${attempt.refusal}` : `resolved as ${attempt.commit}`);
    resolution.usage = sumUsage([resolution.usage, attempt.outcome.usage]);
    resolution.files = [...new Set([...resolution.files, ...conflict.files])];
    const changed = new Set([...resolution.otherFiles, ...("changed" in attempt ? attempt.changed : [])]);
    resolution.otherFiles = [...changed].filter((path) => !resolution.files.includes(path));
    return attempt;
  }
}
