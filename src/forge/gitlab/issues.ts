import { warn } from "../../base/events.js";
import { someOf } from "../../base/text.js";
import type { Issue } from "../forge.js";
import { collaboratorsAmong } from "./collaborators.js";
import { withoutQuickActions } from "./description.js";
import { call, list } from "./glab.js";
import type { Repository } from "./repository.js";

interface IssueJson {
  id: number;
  iid: number;
  title: string;
  description: string | null;
  state: string;
  labels: string[];
  confidential: boolean;
  author: { id: number };
}

/** GitLab reads the labels `None` and `Any` as filters, and those vouch for no issue. */
function withLabels(issues: IssueJson[], label: string): IssueJson[] {
  const wanted = label.split(",").map((name) => name.trim().toLowerCase());
  return issues.filter(({ labels }) => wanted.every((name) => labels.some((own) => own.toLowerCase() === name)));
}

async function byCollaborators(repository: Repository, issues: IssueJson[]): Promise<IssueJson[]> {
  const authors = issues.map(({ author }) => author.id);
  const collaborators = await collaboratorsAmong(repository, authors);
  return issues.filter(({ author }) => collaborators.has(author.id));
}

export async function listIssues(repository: Repository, label: string | undefined): Promise<Issue[]> {
  const { server, api } = repository;
  const query = { state: "opened", issue_type: "issue", order_by: "created_at", sort: "asc" };
  const open = await list<IssueJson>(
    server,
    { action: "list the open issues", path: `${api}/issues` },
    Object.entries({ ...query, ...(label && { labels: label }) }),
  );
  const chosen = label ? withLabels(open, label) : await byCollaborators(repository, open);
  const secret = chosen.filter(({ confidential }) => confidential).map(({ iid }) => `#${iid}`);
  if (secret.length > 0) {
    warn(server.context, `Left out as confidential, since a task's title goes into its commit: ${someOf(secret)}.`);
  }
  return chosen
    .filter(({ confidential }) => !confidential)
    .map(({ iid, title, description }) => ({ number: iid, title, body: (description ?? "").replaceAll("\r\n", "\n") }));
}

export async function closeIssue({ server, api }: Repository, number: number, comment: string): Promise<void> {
  const action = `close issue ${number}`;
  const path = `${api}/issues/${number}`;
  if ((await call<IssueJson>(server, { action, path })).state === "closed") return;
  // Closing comes first, so that a repeat after a failure cannot comment twice.
  await call(server, { action, path, method: "PUT", body: { state_event: "close" } });
  const body = { body: withoutQuickActions(comment) };
  await call(server, { action: `comment on the closed issue ${number}`, path: `${path}/notes`, method: "POST", body });
}
