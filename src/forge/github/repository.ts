import type { ForgePlace, Remote } from "../forge.js";
import { withLoneRemote } from "../lone-remote.js";
import { hostOf, isGitHubHost } from "../remote-url.js";
import { type GhRepository, type GhTarget, gh, ghFailure, knowsNoRemote, NOT_SIGNED_IN, tryGh } from "./gh.js";

export interface Found extends GhRepository {
  isFork: boolean;
}

/** The repository that has the pull requests and issues, and how the user's own branches relate to it. */
export interface Home extends GhRepository {
  forked: boolean;
  /** The owner of the user's fork. Undefined without one, or if it is not on GitHub. */
  forkOwner: string | undefined;
}

const VIEW = ["repo", "view", "--json=url,isFork"];

function found({ cwd, context }: GhTarget, output: string): Found {
  const { url, isFork }: { url: string; isFork: boolean } = JSON.parse(output);
  const { host, pathname } = new URL(url);
  const [, owner = "", name = ""] = pathname.split("/");
  return { cwd, context, host, owner, name, repo: `${host}/${owner}/${name}`, isFork };
}

/** The repository behind a remote, under its present name. Undefined if gh does not know the host. */
export async function repositoryOf({ cwd, context }: ForgePlace, remote: Remote): Promise<Found | undefined> {
  const hosts = remote.urls.flatMap((url) => hostOf(url) ?? []);
  if (hosts.length === 0) return undefined;
  const result = await withLoneRemote(remote, (where) => tryGh({ ...where, context }, VIEW));
  if (result.code === 0) return found({ cwd, context }, result.stdout);
  // With no login that it can read, gh does not look at the remote. That is a failure only if the host names GitHub.
  const hasNoLogin = result.code === NOT_SIGNED_IN || /failed to read configuration/.test(result.stderr);
  if (knowsNoRemote(result) || (hasNoLogin && !hosts.some(isGitHubHost))) return undefined;
  throw ghFailure(result, `read the repository of ${remote.name}`, { cwd, context });
}

/** The repository with that name, or with none the one that gh chooses among the remotes. */
export async function viewRepository({ cwd, context }: ForgePlace, repo?: string): Promise<Found> {
  const target = { cwd, context, repo };
  // Unlike the other commands, `repo view` takes no notice of GH_REPO.
  return found(target, await gh(target, `read ${repo ?? "the repository"}`, [...VIEW, ...(repo ? ["--", repo] : [])]));
}

/** gh prefers the repository of `gh repo set-default`, and then a remote called `upstream`, to the user's own. */
export async function preferredTo(place: ForgePlace, own: Found): Promise<Found> {
  if (!own.isFork && place.remotes.length === 1) return own;
  const target = { cwd: place.cwd, context: place.context };
  const result = await tryGh(target, VIEW);
  if (result.code === 0) return found(target, result.stdout);
  if (knowsNoRemote(result)) return own;
  throw ghFailure(result, "read the repository", target);
}
