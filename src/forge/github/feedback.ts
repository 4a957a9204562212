import type { Feedback, PullRequestComment } from "../forge.js";
import { CHECK_DETAILS, checksField, failedChecks, latestChecks, type WithChecks } from "./checks.js";
import { isCollaborator } from "./collaborators.js";
import type { GhRepository } from "./gh.js";
import { firstPage, type List, type Page, queryRepository, wholeList } from "./graphql.js";

/** A review, or a comment in a thread. */
interface CommentJson {
  /** Null once the account is deleted. */
  author: { login: string } | null;
  authorAssociation: string;
  body: string;
  url: string;
  state: string;
  isMinimized: boolean;
}

interface ThreadJson {
  id: string;
  isResolved: boolean;
  path: string;
  /** Null once a later commit has changed the line. */
  line: number | null;
  originalLine: number | null;
  comments: Page<CommentJson>;
}

interface FeedbackJson extends WithChecks {
  id: string;
  latestOpinionatedReviews: Page<CommentJson>;
  reviewThreads: Page<ThreadJson>;
}

const COMMENT = "author { login } authorAssociation body url state isMinimized";
const REVIEWS: List = { type: "PullRequest", field: "latestOpinionatedReviews", item: COMMENT };
const REPLIES: List = { type: "PullRequestReviewThread", field: "comments", item: COMMENT };
const THREADS: List = {
  type: "PullRequest",
  field: "reviewThreads",
  item: `id isResolved path line originalLine ${firstPage(REPLIES)}`,
};

const QUERY = `query PullRequestFeedback($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) { id ${checksField(CHECK_DETAILS)} ${firstPage(REVIEWS)} ${firstPage(THREADS)} }
  }
}`;

/** Leaves out what a maintainer has hidden, and the user's own drafts, which nobody else can see yet. */
function toComments(listed: readonly CommentJson[], thread?: ThreadJson): PullRequestComment[] {
  return listed
    .filter(({ body, state, isMinimized }) => body.trim() !== "" && state !== "PENDING" && !isMinimized)
    .map(({ author, authorAssociation, body, url }) => ({
      author: author?.login ?? "ghost",
      collaborator: isCollaborator(authorAssociation),
      file: thread?.path ?? null,
      line: thread?.line ?? thread?.originalLine ?? null,
      body: body.replaceAll("\r\n", "\n"),
      url,
    }));
}

export async function readFeedback(repository: GhRepository, number: number): Promise<Feedback> {
  const action = `read the checks and comments of pull request ${number}`;
  const { pullRequest } = await queryRepository<{ pullRequest: FeedbackJson }>(repository, action, QUERY, { number });
  const { id, latestOpinionatedReviews, reviewThreads } = pullRequest;
  const reviews = await wholeList(repository, action, REVIEWS, id, latestOpinionatedReviews);
  const comments = toComments(reviews.filter(({ state }) => state === "CHANGES_REQUESTED"));
  for (const thread of await wholeList(repository, action, THREADS, id, reviewThreads)) {
    if (thread.isResolved) continue;
    comments.push(...toComments(await wholeList(repository, action, REPLIES, thread.id, thread.comments), thread));
  }
  return { failedChecks: failedChecks(await latestChecks(repository, action, CHECK_DETAILS, pullRequest)), comments };
}
