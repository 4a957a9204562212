import { CoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { findProgram } from "../../base/files.js";
import { type Environment, type ProgramResult, runProgram } from "../../base/subprocess.js";
import { shellWord } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import { forgeFailure } from "../failure.js";

/** Where gh runs, and the repository that it is asked about. Without `repo`, it goes by the remotes of `cwd`. */
export interface GhTarget {
  cwd: string;
  context: Context;
  env?: Environment | undefined;
  /** `OWNER/NAME` or `HOST/OWNER/NAME`. */
  repo?: string | undefined;
}

/** A repository that gh has found. */
export interface GhRepository extends GhTarget {
  host: string;
  owner: string;
  name: string;
  /** `HOST/OWNER/NAME`. */
  repo: string;
}

/** gh's exit code when it has no login at all. */
export const NOT_SIGNED_IN = 4;

/** No question, pager, colour or notice, whatever the user has set for their own use of gh. */
const UNATTENDED_ENV: Environment = {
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

export async function tryGh(target: GhTarget, args: string[], input?: string): Promise<ProgramResult> {
  if (!hasGh()) {
    const hint = "Install it from https://cli.github.com, then: gh auth login";
    throw new CoppiceError("missing-program", "gh, the GitHub command, is not installed.", hint);
  }
  const { cwd, context } = target;
  const env = { ...UNATTENDED_ENV, ...target.env, GH_REPO: target.repo };
  return runProgram("gh", args, { cwd, context, env, input, signal: context.signal, silenceMs: MINUTE });
}

/** Whether gh stopped because none of the remotes is on a host that it knows. It has then sent no request. */
export function knowsNoRemote({ stderr }: ProgramResult): boolean {
  return /no git remotes|none of the git remotes|set the GH_HOST environment variable/i.test(stderr);
}

/** The error for a failed call. `action` completes the sentence "Could not …". */
export function ghFailure(result: ProgramResult, action: string, { repo }: GhTarget): CoppiceError {
  const { code, stderr, silent } = result;
  if (knowsNoRemote(result)) {
    const hint = "Name the repository with GH_REPO=OWNER/NAME, or sign in to its host: gh auth login";
    return new CoppiceError("no-remote", `Could not ${action}: this repository has no GitHub remote.`, hint);
  }
  if (code === NOT_SIGNED_IN) return forgeFailure(action, "gh is not signed in.", "gh auth login");
  if (/HTTP 401/.test(stderr)) {
    const hint = "Correct GH_TOKEN if it is set, or else: gh auth login";
    return forgeFailure(action, "GitHub refused gh's credentials, which may have expired.", hint);
  }
  if (/rate limit/i.test(stderr))
    return forgeFailure(action, "GitHub's rate limit is reached.", "See when the limit ends: gh api rate_limit");
  if (silent) return forgeFailure(action, "GitHub did not answer.", "Check the connection: gh auth status");
  const said = stderr.trim().replace(/^gh: /, "") || `gh exited with ${code}.`;
  // Go words every failure of a connection as the method, the quoted address and the cause.
  if (
    /error connecting to|\b(Get|Post|Patch|Put|Delete) "https?:\S+": |\bdial (tcp|unix)|connection reset|: EOF$|HTTP 50\d/m.test(
      stderr,
    )
  )
    return forgeFailure(action, `GitHub cannot be reached (${said}).`, "Check the connection: gh auth status");
  return forgeFailure(
    action,
    said,
    `Check the repository and your access to it: gh repo view${repo ? ` ${shellWord(repo)}` : ""}`,
  );
}

/** The stdout of a call that must succeed. */
export async function gh(target: GhTarget, action: string, args: string[], input?: string): Promise<string> {
  const result = await tryGh(target, args, input);
  if (result.code !== 0) throw ghFailure(result, action, target);
  return result.stdout;
}

/** A call of `gh api`, which would otherwise ask gh's default host, and that need not be the repository's. */
export function api(repository: GhRepository, action: string, args: string[], body?: object): Promise<string> {
  const flags = [`--hostname=${repository.host}`, ...(body ? ["--input=-"] : [])];
  return gh(repository, action, ["api", ...args, ...flags], body && JSON.stringify(body));
}
