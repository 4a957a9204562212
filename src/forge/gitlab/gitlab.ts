// Merge requests and issues on GitLab. Everything goes through `glab api` (`glab.ts`), because glab's other commands
// choose among the remotes themselves, may push, and have no batched form.
//
// 1. Ask glab about the remotes, to learn which project has the merge requests and which has the user's branches
//    (`repository.ts`). They differ in a fork.
// 2. Each method then makes its calls about those two.

import { findProgram } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import type { Forge, ForgePlace } from "../forge.js";
import { descriptionOf, templateFile } from "./description.js";
import { readFeedback } from "./feedback.js";
import { closeIssue, listIssues } from "./issues.js";
import { findMergeRequest, openMergeRequest, retarget, viewMergeRequest } from "./merge-requests.js";
import { findRepositories } from "./repository.js";
import { readStatuses } from "./statuses.js";

export async function findGitLab(place: ForgePlace): Promise<Forge | undefined> {
  const repositories = findProgram("glab") && (await findRepositories(place));
  if (!repositories) return undefined;
  const { target, source } = repositories;
  const repo = `--repo ${shellWord(target.web_url)}`;
  // The templates that were handed out. In a body, they alone keep some of their quick actions.
  const templates = new Set<string>();
  return {
    name: "GitLab",
    noun: "merge request",
    forked: source?.id !== target.id,
    findPullRequest: (branch) => findMergeRequest(repositories, branch),
    openPullRequest: (request) =>
      openMergeRequest(repositories, { ...request, body: descriptionOf(request, templates) }),
    viewPullRequest: (number) => viewMergeRequest(target, number),
    retarget: (number, base) => retarget(target, number, base),
    statuses: (branches) => readStatuses(repositories, branches),
    feedback: (number) => readFeedback(target, number),
    template(checkout) {
      // As on GitLab, the one in the project's settings comes before the files.
      const text = target.merge_requests_template || templateFile(checkout);
      if (text) templates.add(text);
      return text;
    },
    listIssues: (label) => listIssues(target, label),
    closeIssue: (number, comment) => closeIssue(target, number, comment),
    commands: {
      listPullRequests: () => `glab mr list ${repo}`,
      retarget: (number, base) => `glab mr update ${number} --target-branch ${shellWord(base)} ${repo}`,
      closeIssue: (number) => `glab issue close ${number} ${repo}`,
    },
  };
}
