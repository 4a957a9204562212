import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";
import { isValidBranchName } from "../git/branch-name.js";
import { git } from "../git/git.js";
import { type Refs, readRefs, remoteRef } from "../git/refs.js";
import { askDefaultBranch, fetchBranches, pushRemoteOf } from "../git/remote.js";
import { baseNamed, defaultBaseName, remoteDefault, unknownBase } from "./bases.js";
import type { Project } from "./project.js";
import { mainPlace } from "./project.js";

export interface FetchOptions {
  /** Default: the config's base, else the repository's default branch. */
  base?: string | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
  /** Other branches and bases to fetch, each from its own remote if that has it. */
  also?: readonly string[] | undefined;
  /** Makes a fetch that fails an error, with this hint. */
  failWith?: string | undefined;
}

/** The branches to ask each remote for. */
function branchesByRemote(project: Project, refs: Refs, base: string, also: readonly string[]): Map<string, string[]> {
  const bases = [base, ...also].map((name) => baseNamed(project, refs, name));
  // Until it has been fetched once, `alice/fix` could as well be a branch of that whole name on the default remote.
  const unsettled = bases[0]?.remoteName !== project.defaultRemote && !bases[0]?.remote;
  const wanted = [
    ...bases,
    ...(unsettled ? [{ remoteName: project.defaultRemote, name: base }] : []),
    ...also.map((name) => ({ remoteName: pushRemoteOf(project, name), name })),
  ].filter(({ name }) => isValidBranchName(name));
  const namesOn = (remote: string): string[] =>
    wanted.flatMap(({ remoteName, name }) => (remoteName === remote ? name : []));
  return new Map(project.remotes.flatMap((remote) => (namesOn(remote).length > 0 ? [[remote, namesOn(remote)]] : [])));
}

/**
 * Settles which base is meant, and fetches it. `name` is as it was given, for `baseNamed` or `startPointOf`. A fetch that
 * fails is a warning: what is already here will do.
 */
export async function fetchBase(project: Project, options: FetchOptions): Promise<{ refs: Refs; name: string }> {
  const { defaultRemote, context } = project;
  let refs = await readRefs(project);
  let name = options.base ?? (await defaultBaseName(project, refs));
  if (project.remotes.length > 0 && options.fetch !== false) {
    const unreachable = new Set<string>();
    const goOnWithout = (remote: string, error: unknown): undefined => {
      throwIfAborted(context.signal);
      if (options.failWith)
        throw new CoppiceError("git-failed", `Could not fetch from ${remote}: ${messageOf(error)}`, options.failWith);
      unreachable.add(remote);
      warn(context, `Could not fetch from ${remote}, so going on with what is here: ${messageOf(error)}`);
    };
    const place = mainPlace(project);
    const guessed = defaultRemote && !(options.base ?? project.config.base) && !(await remoteDefault(project, refs));
    const asked = guessed
      ? await askDefaultBranch(place, defaultRemote).catch((error: unknown) => goOnWithout(defaultRemote, error))
      : undefined;
    const fetches = [...branchesByRemote(project, refs, asked ?? name ?? "", options.also ?? [])]
      .filter(([remote]) => !unreachable.has(remote))
      .map(([remote, names]) =>
        fetchBranches(place, remote, names).catch((error: unknown) => goOnWithout(remote, error)),
      );
    await Promise.all(fetches);
    refs = await readRefs(project);
    if (asked && defaultRemote && refs.has(remoteRef(defaultRemote, asked))) {
      name = asked;
      const args = ["symbolic-ref", remoteRef(defaultRemote, "HEAD"), remoteRef(defaultRemote, asked)];
      await git(project, args, { expect: "any" });
    }
  }
  if (name === undefined) throw unknownBase(project, refs, "HEAD");
  return { refs, name };
}
