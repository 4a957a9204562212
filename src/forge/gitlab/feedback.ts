import type { Feedback } from "../forge.js";
import { collaboratorsAmong } from "./collaborators.js";
import { failedChecks, type PipelineJson } from "./failed-jobs.js";
import { call, list } from "./glab.js";
import type { Repository } from "./repository.js";

interface NoteJson {
  id: number;
  body: string;
  author: { id: number; username: string };
  /** GitLab's own record of an event, such as a push. */
  system: boolean;
  resolvable: boolean;
  resolved?: boolean;
  position?: { new_path: string | null; old_path: string | null; new_line: number | null } | null;
}

interface ReviewerJson {
  user: { id: number };
  state: string;
}

export async function readFeedback(repository: Repository, number: number): Promise<Feedback> {
  const { server, api } = repository;
  const action = `read merge request ${number}`;
  const path = `${api}/merge_requests/${number}`;
  const request = await call<{ web_url: string; head_pipeline?: PipelineJson | null }>(server, { action, path });
  const threads = await list<{ id: string; notes: NoteJson[] }>(server, { action, path: `${path}/discussions` });
  const reviewers = await list<ReviewerJson>(server, { action, path: `${path}/reviewers` });
  const written = threads.flatMap(({ notes }) => notes).filter(({ system }) => !system);
  // The summary of a review is stored as a plain comment, so a reviewer's latest one stands for it.
  const summaries = reviewers
    .filter(({ state }) => state === "requested_changes")
    .map(({ user }) => written.findLast(({ author, resolvable }) => author.id === user.id && !resolvable));
  const open = written.filter((note) => (note.resolvable ? !note.resolved : summaries.includes(note)));
  const collaborators = await collaboratorsAmong(
    repository,
    open.map(({ author }) => author.id),
  );
  return {
    failedChecks: request.head_pipeline ? await failedChecks(server, request.head_pipeline) : [],
    comments: open.map(({ id, author, position, body }) => ({
      author: author.username,
      collaborator: collaborators.has(author.id),
      file: position?.new_path ?? position?.old_path ?? null,
      line: position?.new_line ?? null,
      body,
      url: `${request.web_url}#note_${id}`,
    })),
  };
}
