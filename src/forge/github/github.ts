// GitHub, through the user's `gh` (`gh.ts`). Finding it settles once which repository is meant (`repository.ts`), and
// every later call names that one. It is the first of:
//
// 1. The one that the user named, by a flag or `GH_REPO`.
// 2. That of the base's remote, if this is not the user's own.
// 3. The one that gh chooses among the remotes, which in the clone of a fork is the upstream one.

import { shellWord } from "../../base/text.js";
import type { Forge, ForgePlace } from "../forge.js";
import { readFeedback } from "./feedback.js";
import { hasGh } from "./gh.js";
import { closeIssue, listIssues } from "./issues.js";
import { findPullRequest, openPullRequest, retarget, viewPullRequest } from "./pull-requests.js";
import { type Found, type Home, preferredTo, repositoryOf, viewRepository } from "./repository.js";
import { readStatuses } from "./statuses.js";
import { pullRequestTemplate } from "./template.js";

const namedRepository = (place: ForgePlace): string | undefined => place.repo || process.env.GH_REPO;

/** The remote that leads to the repository. One that gh cannot read, such as a deleted fork, is passed over. */
async function remoteOf(place: ForgePlace, home: Home): Promise<string | undefined> {
  if (!home.forked) return place.own?.name;
  const { upstream, own } = place;
  if (upstream && !namedRepository(place)) return upstream.name;
  for (const remote of place.remotes.filter(({ name }) => name !== own?.name)) {
    const found = await repositoryOf(place, remote).catch(() => undefined);
    if (found?.repo === home.repo) return remote.name;
  }
  return undefined;
}

function forgeFor(place: ForgePlace, repository: Found, own: Found | undefined): Forge {
  const forked = own ? own.repo !== repository.repo : place.upstream !== undefined;
  const home: Home = { ...repository, forked, forkOwner: forked && own?.isFork ? own.owner : undefined };
  const repoFlag = `--repo ${shellWord(home.repo)}`;
  return {
    name: "GitHub",
    noun: "pull request",
    forked,
    findPullRequest: (branch) => findPullRequest(home, branch),
    openPullRequest: (request) => openPullRequest(home, request),
    viewPullRequest: async (number) => {
      const request = await viewPullRequest(home, number);
      return request && { ...request, ref: `refs/pull/${number}/head`, remote: await remoteOf(place, home) };
    },
    retarget: (number, base) => retarget(home, number, base),
    statuses: (branches) => readStatuses(home, branches),
    feedback: (number) => readFeedback(home, number),
    template: pullRequestTemplate,
    listIssues: (label) => listIssues(home, label),
    closeIssue: (number, comment) => closeIssue(home, number, comment),
    commands: {
      listPullRequests: () => `gh pr list ${repoFlag}`,
      retarget: (number, base) => `gh pr edit ${number} --base ${shellWord(base)} ${repoFlag}`,
      closeIssue: (number) => `gh issue close ${number} ${repoFlag}`,
    },
  };
}

/** `GH_REPO` makes it GitHub whatever the remotes are, as it does for gh. */
export async function findGitHub(place: ForgePlace): Promise<Forge | undefined> {
  if (!hasGh()) return undefined;
  const [own, upstream] = await Promise.all(
    [place.own, place.upstream].map((remote) => remote && repositoryOf(place, remote)),
  );
  const known = place.upstream ? upstream : own;
  if (!known && !process.env.GH_REPO) return undefined;
  const named = namedRepository(place);
  if (named) return forgeFor(place, await viewRepository(place, named), own);
  return known && forgeFor(place, upstream ?? (await preferredTo(place, known)), own);
}

/** For a user who has asked for GitHub, even if their own remote is elsewhere. */
export async function requireGitHub(place: ForgePlace): Promise<Forge> {
  if (place.repo) return forgeFor(place, await viewRepository(place, place.repo), undefined);
  return (await findGitHub(place)) ?? forgeFor(place, await viewRepository(place), undefined);
}
