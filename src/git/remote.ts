import { CoppiceError, messageOf } from "../base/errors.js";
import { SECOND } from "../base/units.js";
import { retry } from "../base/retry.js";
import { complaintOf, type GitPlace, isContention, runGit } from "./git.js";
import type { Repository } from "./repository.js";

const SILENCE = 10 * SECOND;

export function requireRemote({ remote }: Repository): string {
  if (remote) return remote;
  throw new CoppiceError("no-remote", "This repository has no remote to push to.", "git remote add origin <url>");
}

/** Never prompts, and gives up on a remote that says nothing for ten seconds. */
async function contact(place: GitPlace, args: readonly string[]): Promise<string> {
  const env = { GIT_ASKPASS: "", SSH_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never" };
  const result = await runGit(place, args, { expect: "any", silenceMs: SILENCE, signal: place.context.signal, env });
  if (result.code === 0) return result.stdout;
  const cause = result.silent ? "the remote was silent for 10 s" : complaintOf(result);
  throw new CoppiceError("git-failed", cause, "Check the remote: git fetch");
}

/** Updates exactly the refs named, and nothing else. */
export async function fetchRefs(place: GitPlace, remote: string, refspecs: readonly string[]): Promise<void> {
  const only = ["--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc"];
  const args = ["fetch", "--progress", "--refmap=", ...only, "--", remote, ...refspecs];
  const raced = (error: unknown): boolean =>
    isContention(error) || /cannot lock ref|unable to update local ref|shallow file has changed/.test(messageOf(error));
  await retry(() => contact(place, args), raced);
}

/** Updates the remote-tracking refs of those branches that the remote has. */
export function fetchBranches(place: GitPlace, remote: string, branches: readonly string[]): Promise<void> {
  // A pattern, unlike a name, is no error when it matches nothing. Before the last letter, the star matches least.
  const patterns = [...new Set(branches)].map((name) => name.replace(/(?<=.).$|$/u, "*$&"));
  const refspecs = patterns.map((pattern) => `+refs/heads/${pattern}:refs/remotes/${remote}/${pattern}`);
  return fetchRefs(place, remote, refspecs);
}

export async function askDefaultBranch(place: GitPlace, remote: string): Promise<string | undefined> {
  return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(
    await contact(place, ["ls-remote", "--symref", "--", remote, "HEAD"]),
  )?.[1];
}

/** Forces nothing unless `flags` or a refspec does. */
export async function push(
  place: GitPlace,
  remote: string,
  refspecs: readonly string[],
  flags: readonly string[] = [],
): Promise<void> {
  const { interactive: terminal, signal } = place.context;
  const args = ["push", "--no-follow-tags", ...flags, "--", remote, ...refspecs];
  // A pre-push hook may run a whole test suite without a word.
  const silenceMs = terminal ? undefined : 600 * SECOND;
  const result = await runGit(place, args, { expect: "any", terminal, signal, silenceMs });
  if (result.code === 0) return;
  const cause = result.silent ? "it was silent for ten minutes" : complaintOf(result);
  throw new CoppiceError(
    "push-failed",
    `The push to ${remote} failed: ${cause}`,
    "Check the remote: git push --dry-run",
  );
}
