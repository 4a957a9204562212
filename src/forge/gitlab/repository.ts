import { printable } from "../../base/text.js";
import { forgeFailure } from "../failure.js";
import type { ForgePlace, Remote } from "../forge.js";
import { hostOf } from "../remote-url.js";
import { bodyOf, isUnknownRemote, readDefaultHost, type Server, send } from "./glab.js";

interface ProjectJson {
  id: number;
  path_with_namespace: string;
  web_url: string;
  forked_from_project?: { id: number };
  remove_source_branch_after_merge?: boolean | null;
  merge_requests_template?: string | null;
}

/** What GitLab calls a project. */
export interface Repository extends ProjectJson {
  server: Server;
  /** Its path in the REST API. */
  api: string;
  /** The name of the remote that points at it, if one is known to. */
  remote: string | undefined;
}

export interface Repositories {
  /** It has the merge requests and the issues. */
  target: Repository;
  /** It has the user's branches. Undefined if those are not on the same server. */
  source: Repository | undefined;
}

/** The remote's repository, or another on its server. Undefined if glab does not know the remote. */
async function lookUp(server: Server, path?: string): Promise<Repository | undefined> {
  const action = `find ${printable(path ?? server.remote.name)} on GitLab`;
  // glab fills in `:fullpath`, and sends nothing if it cannot. It would ask its default host about any other path.
  const project = path === undefined ? ":fullpath" : encodeURIComponent(path);
  const reply = await send(server, { action, path: `projects/${project}` });
  if (isUnknownRemote(reply)) return undefined;
  if (reply.status === 404) {
    const cause = "there is no such project, or glab is not signed in as someone who may see it.";
    throw forgeFailure(action, cause, "Check the address and who is signed in: git remote -v; glab auth status");
  }
  const json = bodyOf<ProjectJson>(reply, action);
  return { ...json, server, api: `projects/${json.id}`, remote: path === undefined ? server.remote.name : undefined };
}

function onSameServer(one: Repository, other: Repository): boolean {
  return new URL(one.web_url).origin === new URL(other.web_url).origin;
}

/** Undefined if the merge requests and issues are on no server that glab is signed in to. */
export async function findRepositories(place: ForgePlace): Promise<Repositories | undefined> {
  const { context, remotes } = place;
  const wanted = place.repo || process.env.GITLAB_REPO;
  if (!wanted && !(place.upstream ?? place.own)?.urls.some(hostOf)) return undefined;
  const defaultHost = await readDefaultHost(place.cwd, context);
  const ask = async (remote: Remote | undefined): Promise<Repository | undefined> =>
    remote && lookUp({ remote, context, defaultHost });

  /** A name is a URL, `HOST/GROUP/NAME`, or `GROUP/NAME` on the server of a remote. A group's name may have dots. */
  async function named(name: string, near: Repository | undefined): Promise<Repository | undefined> {
    const isUrl = /:\/\/|@/.test(name);
    const elsewhere = await ask({ name, urls: [isUrl ? name : `https://${name}`] });
    if (elsewhere) return { ...elsewhere, remote: undefined };
    return near && !isUrl ? lookUp(near.server, name) : undefined;
  }

  /** As glab does in a clone of a fork, this prefers the remote called `upstream`. */
  async function parentOf(own: Repository | undefined): Promise<Repository | undefined> {
    if (!own?.forked_from_project) return undefined;
    const upstream = await ask(remotes.find(({ name }) => name === "upstream"));
    return upstream?.id === own.forked_from_project.id && onSameServer(upstream, own) ? upstream : undefined;
  }

  const own = await ask(place.own);
  const base = place.upstream ? await ask(place.upstream) : ((await parentOf(own)) ?? own);
  const found = wanted ? await named(wanted, base) : base;
  if (!found) return undefined;
  const target = [base, own].find((known) => known?.web_url === found.web_url) ?? found;
  return { target, source: own && onSameServer(own, target) ? own : undefined };
}
