import { git } from "../git/git.js";
import { type Refs, readRefs, remoteRef } from "../git/refs.js";
import { askDefaultBranch, fetchBranches } from "../git/remote.js";
import { baseNamed, defaultBaseName, remoteDefault, unknownBase } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { isValidBranchName } from "../git/branch-name.js";
import { messageOf, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";

export interface FetchOptions {
  /** Default: the config's base, else the repository's default branch. */
  base?: string | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
  /** Other branches to fetch, if the remote has them. */
  also?: readonly string[] | undefined;
}

/** Settles which base is meant, and fetches it. A fetch that fails is a warning: what is already here will do. */
export async function fetchBase(project: Project, options: FetchOptions): Promise<{ refs: Refs; name: string }> {
  const { remote, context } = project;
  let refs = await readRefs(project);
  let name = options.base ?? (await defaultBaseName(project, refs));
  if (remote && options.fetch !== false) {
    try {
      const guessed = !(options.base ?? project.config.base) && !(await remoteDefault(project, refs));
      const asked = guessed ? await askDefaultBranch(project, remote) : undefined;
      const wanted = asked ?? (name && baseNamed(project, refs, name).name) ?? "";
      const branches = [wanted, ...(options.also ?? [])].filter(isValidBranchName);
      if (branches.length > 0) await fetchBranches(project, remote, branches);
      refs = await readRefs(project);
      if (asked && refs.has(remoteRef(remote, asked))) {
        name = asked;
        await git(project, ["symbolic-ref", remoteRef(remote, "HEAD"), remoteRef(remote, asked)], { expect: "any" });
      }
    } catch (error) {
      throwIfAborted(context.signal);
      warn(context, `Could not fetch from ${remote}, so going on with what is here: ${messageOf(error)}`);
    }
  }
  if (name === undefined) throw unknownBase(project, refs, "HEAD");
  return { refs, name };
}
