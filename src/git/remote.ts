import { CoppiceError, messageOf } from "../base/errors.js";
import { retry } from "../base/retry.js";
import { shellWord } from "../base/text.js";
import { SECOND } from "../base/units.js";
import { branchSetting } from "./branch-settings.js";
import { type GitPlace, gitErrorText, isContention, runGit } from "./git.js";
import { branchRef, type Refs, remoteRef } from "./refs.js";
import type { Repository } from "./repository.js";

const SILENCE_LIMIT = 10 * SECOND;

/**
 * Where a branch is pushed to. As in git, that can be a URL. Unlike in git, the remote that the branch tracks does not
 * count, since in a fork that is the upstream repository.
 */
export function pushRemoteOf(repository: Repository, branch: string | undefined): string | undefined {
  const { settings, remote } = repository;
  return branchSetting(repository, branch, "pushremote") || settings.get("remote.pushdefault") || remote;
}

/** The branch of that name on the remote that it is pushed to, else on the default remote, where others push theirs. */
export function remoteBranchNamed(
  repository: Repository,
  refs: Refs,
  branch: string,
): { remote: string; commit: string } | undefined {
  return [pushRemoteOf(repository, branch), repository.defaultRemote].flatMap((remote) => {
    const commit = remote && refs.get(remoteRef(remote, branch));
    return remote && commit ? [{ remote, commit }] : [];
  })[0];
}

/** The user's own remote, or with `branch`, the one that this branch is pushed to. */
export function requireRemote(repository: Repository, branch?: string): string {
  const remote = pushRemoteOf(repository, branch);
  if (remote) return remote;
  if (repository.remotes.length > 0) {
    const message = `None of the remotes (${repository.remotes.join(", ")}) is origin, so it is not clear which to push to.`;
    throw new CoppiceError("no-remote", message, "Name your own: git config remote.pushDefault <remote>");
  }
  throw new CoppiceError("no-remote", "This repository has no remote to push to.", "git remote add origin <url>");
}

/** Runs a git command that reads from a remote. It never prompts, and gives up after ten seconds without output. */
async function readFromRemote(
  place: GitPlace,
  args: readonly string[],
  config: readonly string[] = [],
): Promise<string> {
  const env = { GIT_ASKPASS: "", SSH_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never" };
  const result = await runGit(place, args, {
    expect: "any",
    silenceMs: SILENCE_LIMIT,
    signal: place.context.signal,
    env,
    config,
  });
  if (result.code === 0) return result.stdout;
  const cause = result.silent ? "the remote was silent for 10 s" : gitErrorText(result);
  throw new CoppiceError("git-failed", cause, "Check the remote: git fetch");
}

/** Fetches only the refs named: no tags or submodules, and no pruning, whatever the config says. */
export async function fetchRefs(place: GitPlace, remote: string, refspecs: readonly string[]): Promise<void> {
  const only = ["--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc"];
  const args = ["fetch", "--progress", "--refmap=", ...only, "--", remote, ...refspecs];
  const raced = (error: unknown): boolean =>
    isContention(error) || /cannot lock ref|unable to update local ref|shallow file has changed/.test(messageOf(error));
  // A bare repository keeps no reflogs unless asked, and only a reflog shows what a forced push has dropped.
  await retry(() => readFromRemote(place, args, ["core.logAllRefUpdates=true"]), raced);
}

/** Updates the remote-tracking refs of those branches that the remote has. */
export function fetchBranches(place: GitPlace, remote: string, branches: readonly string[]): Promise<void> {
  // Fetching a name that the remote lacks is an error, but a pattern may match nothing. So `main` becomes `mai*n`: with
  // the star before the last letter, few other branches match.
  const patterns = [...new Set(branches)].map((name) => name.replace(/(?<=.).$|$/u, "*$&"));
  const refspecs = patterns.map((pattern) => `+refs/heads/${pattern}:refs/remotes/${remote}/${pattern}`);
  return fetchRefs(place, remote, refspecs);
}

/** Where the remote has each of these branches now. */
export async function askBranchTips(
  place: GitPlace,
  remote: string,
  branches: readonly string[],
): Promise<Map<string, string>> {
  const listed = await readFromRemote(place, ["ls-remote", "--heads", "--", remote, ...branches.map(branchRef)]);
  return new Map(
    [...listed.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, tip = "", branch = ""]) => [branch, tip]),
  );
}

export async function askDefaultBranch(place: GitPlace, remote: string): Promise<string | undefined> {
  return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(
    await readFromRemote(place, ["ls-remote", "--symref", "--", remote, "HEAD"]),
  )?.[1];
}

/** Why the push was rejected, with what the remote said, in place of git's table of refs. */
function rejection(stderr: string): string | undefined {
  const rejected = [...stderr.matchAll(/^ ! \[(?:remote )?rejected\] +(?:\S+ -> )?(\S+) \((.*)\)\s*$/gm)];
  if (rejected.length === 0) return undefined;
  const said = [...stderr.matchAll(/^remote: (?:error: )?(\S.*)$/gm)].flatMap(([, line = ""]) =>
    /^\w+ (objects|deltas):/.test(line) ? [] : line.trim(),
  );
  const reasons = rejected.map(([, branch, reason]) => `${branch} was rejected (${reason})`).join(", ");
  return said.length > 0 ? `${reasons}: ${said.slice(-4).join("; ")}` : `${reasons}.`;
}

/** Pushes the refspecs and no tags. The push is forced only if `flags` or a refspec says so. */
export async function push(
  place: GitPlace,
  remote: string,
  refspecs: readonly string[],
  flags: readonly string[] = [],
): Promise<void> {
  const { interactive: terminal, signal } = place.context;
  const args = ["push", "--no-follow-tags", ...flags, "--", remote, ...refspecs];
  // The limit is long because a pre-push hook may run a whole test suite without printing anything.
  const silenceMs = terminal ? undefined : 600 * SECOND;
  const result = await runGit(place, args, { expect: "any", terminal, signal, silenceMs });
  if (result.code === 0) return;
  const cause = result.silent ? "it was silent for ten minutes" : (rejection(result.stderr) ?? gitErrorText(result));
  throw new CoppiceError(
    "push-failed",
    `The push to ${remote} failed: ${cause}`,
    `Check the remote: git push --dry-run ${[...flags, remote, ...refspecs].map(shellWord).join(" ")}`,
  );
}
