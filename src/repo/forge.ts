import { findForge } from "../forge/find.js";
import type { Forge, ForgePlace, Remote } from "../forge/forge.js";
import { git } from "../git/git.js";
import { readRefs } from "../git/refs.js";
import { pushRemoteOf } from "../git/remote.js";
import { baseNamed, defaultBaseName } from "./bases.js";
import type { Project } from "./project.js";

export interface ForgeChoice {
  /** The base that work goes to. By default, the project's. */
  base?: string | undefined;
  /** The remote that the base is on, if the caller knows it already. */
  remote?: string | undefined;
  /** A branch that may be pushed elsewhere than the others. */
  branch?: string | undefined;
  /** A repository that the user named. */
  repo?: string | undefined;
}

export async function readRemotes(project: Project): Promise<Remote[]> {
  const listed = await git(project, ["remote", "--verbose"]);
  return [...listed.matchAll(/^(.+)\t(.+) \(fetch\)/gm)].map(([, name = "", url = ""]) => ({
    name,
    urls: [...new Set([url, project.settings.get(`remote.${name}.url`) ?? url])],
  }));
}

export async function remoteOfBase(project: Project, base: string | undefined): Promise<string | undefined> {
  const refs = await readRefs(project);
  return baseNamed(project, refs, base ?? (await defaultBaseName(project, refs)) ?? "").remoteName;
}

export async function forgePlace(project: Project, choice: ForgeChoice = {}): Promise<ForgePlace> {
  const { repo } = choice;
  const remote = choice.remote ?? (await remoteOfBase(project, choice.base));
  const remotes = await readRemotes(project);
  const pushedTo = pushRemoteOf(project, choice.branch);
  // Git takes a URL in place of a remote's name.
  const own = pushedTo
    ? (remotes.find(({ name }) => name === pushedTo) ?? { name: pushedTo, urls: [pushedTo] })
    : undefined;
  const upstream = remotes.find((other) => other.name === remote && other !== own);
  return { cwd: project.mainCheckout, context: project.context, remotes, own, upstream, repo };
}

/** The forge that has the project's pull requests and issues. Undefined if no installed command knows the remote. */
export async function forgeOf(project: Project, choice?: ForgeChoice): Promise<Forge | undefined> {
  return findForge(await forgePlace(project, choice));
}
