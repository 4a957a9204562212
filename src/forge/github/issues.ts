import type { Issue } from "../forge.js";
import { isCollaborator } from "./collaborators.js";
import { api, type GhRepository, gh } from "./gh.js";

interface IssueJson {
  number: number;
  title: string;
  body: string | null;
  association: string;
}

/** This asks the API, because `gh issue list` cannot tell whose issues are collaborators'. */
export async function listIssues(repository: GhRepository, label: string | undefined): Promise<Issue[]> {
  const query = new URLSearchParams({
    state: "open",
    direction: "asc",
    per_page: "100",
    ...(label && { labels: label }),
  });
  const lines = ".[] | select(.pull_request | not) | {number, title, body, association: .author_association} | tojson";
  const args = [`repos/${repository.owner}/${repository.name}/issues?${query}`, "--paginate", `--jq=${lines}`];
  const output = await api(repository, "list the open issues", args);
  const listed: IssueJson[] = output.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  // An issue shows on two pages if the list shifts between them.
  return [...new Map(listed.map((issue) => [issue.number, issue])).values()]
    .filter(({ association }) => label || isCollaborator(association))
    .map(({ number, title, body }) => ({ number, title, body: (body ?? "").replaceAll("\r\n", "\n") }));
}

export async function closeIssue(repository: GhRepository, number: number, comment: string): Promise<void> {
  await gh(repository, `close issue ${number}`, ["issue", "close", `--comment=${comment}`, "--", String(number)]);
}
