import { CoppiceError } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { printable } from "../base/text.js";
import { MINUTE } from "../base/units.js";
import { type ExecResult, exec } from "../base/subprocess.js";
import { findProgram } from "../base/files.js";

/** gh finds the repository from the remotes of `cwd`, unless `repo` or `GH_REPO` names one. */
export interface Place {
  cwd: string;
  context: Context;
  /** `OWNER/NAME` or `HOST/OWNER/NAME`. */
  repo?: string | undefined;
}

/** No question, pager, colour or notice, whatever the user has set for their own use of gh. */
const plain = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_PAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  NO_COLOR: "1",
  GH_FORCE_TTY: undefined,
  CLICOLOR_FORCE: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
};

export function hasGh(): boolean {
  return findProgram("gh") !== undefined;
}

export async function tryGh({ cwd, context, repo }: Place, args: string[], input?: string): Promise<ExecResult> {
  if (!hasGh()) {
    const hint = "Install it from https://cli.github.com, then: gh auth login";
    throw new CoppiceError("missing-program", "gh, the GitHub command, is not installed.", hint);
  }
  const env = repo ? { ...plain, GH_REPO: repo } : plain;
  return exec("gh", args, { cwd, context, env, input, signal: context.signal, silenceMs: 5 * MINUTE });
}

/** `doing` completes "Could not …". */
export function ghFailure({ code, stderr, silent }: ExecResult, doing: string): CoppiceError {
  const failure = (cause: string, hint: string): CoppiceError =>
    new CoppiceError("forge-failed", `Could not ${doing}: ${cause}`, hint);
  if (/no git remotes|none of the git remotes/i.test(stderr)) {
    const hint = "Name the repository with GH_REPO=OWNER/NAME, or sign in to its host: gh auth login --hostname HOST";
    return new CoppiceError("no-remote", `Could not ${doing}: this repository has no GitHub remote.`, hint);
  }
  if (code === 4) return failure("gh is not signed in.", "gh auth login");
  if (/HTTP 401/.test(stderr)) {
    return failure("GitHub refused gh's credentials.", "Correct GH_TOKEN if it is set, or else: gh auth login");
  }
  if (silent) return failure("GitHub did not answer.", "Check the connection: gh api rate_limit");
  const said = printable(stderr.trim()).slice(0, 300) || `gh exited with ${code}.`;
  if (/rate limit/i.test(said)) return failure(said, "See when the limit ends: gh api rate_limit");
  return failure(said, "Check the repository and your access to it: gh repo view");
}

/** The stdout of a call that must succeed. */
export async function gh(place: Place, doing: string, args: string[], input?: string): Promise<string> {
  const result = await tryGh(place, args, input);
  if (result.code !== 0) throw ghFailure(result, doing);
  return result.stdout;
}
